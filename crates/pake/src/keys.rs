//! What a run yields.

use lattice_core::ct::{Mask, declassify};
use lattice_core::hash::Labelled;
use lattice_core::wipe::Wiped;

use crate::message::TAG_SIZE;
use crate::{Error, Flaw, Message, Tag};

/// A key that the peer has proved to hold. Wiped on drop; compared in constant time.
pub struct SessionKey(Wiped<[u8; 32]>);

impl SessionKey {
    /// The key. Derive one from it for each direction and purpose.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

lattice_core::secret_type!(SessionKey);
lattice_core::constant_time_equality!(SessionKey);

/// A key that equals the peer's only if the passwords matched, which nothing has shown yet.
///
/// To find out, each side sends its [`tag`](Self::tag) and gives the other's to
/// [`confirm`](Self::confirm). Until then, count the run as a failed guess, and expect no forward
/// secrecy against an active attacker. Wiped on drop; compared in constant time.
pub struct UnconfirmedKey {
    key: Wiped<[u8; 32]>,
    own_tag: Wiped<[u8; TAG_SIZE]>,
    peer_tag: Wiped<[u8; TAG_SIZE]>,
}

#[derive(Clone, Copy)]
pub(crate) enum Side {
    Client,
    Server,
}

impl UnconfirmedKey {
    /// The key, for a protocol that confirms it in its own way, as TLS does.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.key
    }

    /// This side's proof. The two sides' tags differ, so an echo does not pass.
    pub fn tag(&self) -> Tag {
        let mut tag = Message(*self.own_tag);
        // The tag is sent in the clear.
        declassify(&mut tag);
        tag
    }

    /// Checks the peer's tag.
    ///
    /// # Errors
    ///
    /// If the tag has the wrong length, or the peer holds another key.
    pub fn confirm(self, peer_tag: &[u8]) -> Result<SessionKey, Error> {
        self.verify(peer_tag)
    }

    pub(crate) fn verify(&self, peer_tag: &[u8]) -> Result<SessionKey, Error> {
        Flaw::check_length(peer_tag, TAG_SIZE).map_err(Error::Malformed)?;
        // The verdict is the outcome of the login, which the peer sees.
        if Mask::equal(&*self.peer_tag, peer_tag).reveal() {
            Ok(SessionKey(self.key.clone()))
        } else {
            Err(Error::AuthenticationFailed)
        }
    }

    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self { key: Wiped::zeroed(), own_tag: Wiped::zeroed(), peer_tag: Wiped::zeroed() }
    }

    /// Reads the server's tag, the client's tag and the key from the hash of a whole run.
    pub(crate) fn fill(&mut self, side: Side, transcript: &mut Labelled) {
        let (server_tag, client_tag) = match side {
            Side::Client => (&mut self.peer_tag, &mut self.own_tag),
            Side::Server => (&mut self.own_tag, &mut self.peer_tag),
        };
        transcript.squeeze(&mut **server_tag);
        transcript.squeeze(&mut **client_tag);
        transcript.squeeze(&mut *self.key);
    }
}

lattice_core::secret_type!(UnconfirmedKey);
lattice_core::constant_time_equality!(UnconfirmedKey);
