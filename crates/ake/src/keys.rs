//! What a run yields.

use lattice_core::ct::Mask;
use lattice_core::hash::Labelled;
use lattice_core::wipe::Wiped;

use crate::parties::Role;
use crate::{Error, Flaw};

message! {
    /// A party's proof that it holds the session key.
    Tag, SIZE = [u8; 32]
}

/// A key that the peer has proved to hold. Wiped on drop; compared in constant time.
pub struct SessionKey(pub(crate) Wiped<[u8; 32]>);

impl SessionKey {
    /// The key. Derive one from it for each direction and purpose.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

/// A key that only the intended peer can share, though nothing has shown yet that it does.
///
/// To find out, each side sends its [`tag`](Self::tag) and gives the other's to
/// [`confirm`](Self::confirm). Until then, expect no forward secrecy against an active attacker.
/// Wiped on drop; compared in constant time.
pub struct UnconfirmedKey {
    key: Wiped<[u8; 32]>,
    own_tag: Wiped<[u8; Tag::SIZE]>,
    peer_tag: Wiped<[u8; Tag::SIZE]>,
}

impl UnconfirmedKey {
    /// The key, for a protocol that confirms it in its own way.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.key
    }

    /// This side's proof. The two sides' tags differ, so an echo does not pass.
    pub fn tag(&self) -> Tag {
        let mut tag = Tag::empty();
        tag.0.push(&*self.own_tag);
        tag
    }

    /// Checks the peer's tag.
    ///
    /// # Errors
    ///
    /// If the tag has the wrong length, or the peer holds another key.
    pub fn confirm(self, peer_tag: &[u8]) -> Result<SessionKey, Error> {
        Flaw::check_length(peer_tag, Tag::SIZE).map_err(Error::Malformed)?;
        check_tag(&self.peer_tag, peer_tag)?;
        Ok(SessionKey(self.key.clone()))
    }

    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self { key: Wiped::zeroed(), own_tag: Wiped::zeroed(), peer_tag: Wiped::zeroed() }
    }

    /// Reads the key, the initiator's tag and the responder's tag from the hash of a whole run.
    pub(crate) fn fill(&mut self, role: Role, transcript: &mut Labelled) {
        let (initiator_tag, responder_tag) = match role {
            Role::Initiator => (&mut self.own_tag, &mut self.peer_tag),
            Role::Responder => (&mut self.peer_tag, &mut self.own_tag),
        };
        transcript.squeeze(&mut *self.key);
        transcript.squeeze(&mut **initiator_tag);
        transcript.squeeze(&mut **responder_tag);
    }
}

pub(crate) fn check_tag(expected: &[u8; Tag::SIZE], received: &[u8]) -> Result<(), Error> {
    // The verdict is the outcome of the run, which the peer sees.
    Mask::equal(expected, received).reveal().then_some(()).ok_or(Error::AuthenticationFailed)
}

lattice_core::secret_type!(SessionKey);
lattice_core::constant_time_equality!(SessionKey);
lattice_core::secret_type!(UnconfirmedKey);
lattice_core::constant_time_equality!(UnconfirmedKey);
