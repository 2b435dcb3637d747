//! The client, which answers the challenge with a key that it derives from the password.

use bytemuck::{TransparentWrapper, Zeroable};
use lattice_core::protocol::{Role, check_length};
use lattice_core::scheme::Scheme;
use lattice_core::secret::{Placeable, Random, Wiped, blank};

use super::challenge::{self, Challenge, Envelope, PublicKey, UserKem, UserSecret};
use super::{Hello, PPK, Reply};
use crate::message::Outgoing;
use crate::password::KeyBytes;
use crate::protocol::ClientState;
use crate::suite::Standard;
use crate::{Error, Held, Parties, PasswordKey, Place, SessionKey, Tag, UnconfirmedKey, stack};

/// A client that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on drop.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Client(Contents);

#[derive(Zeroable)]
pub struct Contents {
    key: KeyBytes,
    ppk: ClientState<Standard>,
}

impl Placeable for Client {
    type Contents = Contents;
}

impl Client {
    crate::calls::start_calls!(Hello);

    /// Checks the server's reply, and gives the key and the tag to send.
    ///
    /// # Errors
    ///
    /// If the reply is malformed, or the server has not proved that it holds this user's verifier.
    pub fn finish(self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        stack::AUGMENTED.finish.run(|| self.answer(reply))
    }

    /// [`finish`](Self::finish) for a client in a [`Place`], which it wipes.
    ///
    /// # Errors
    ///
    /// As for `finish`.
    pub fn finish_in(client: Held<'_, Self>, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        stack::AUGMENTED.finish.run(|| client.answer(reply))
    }

    fn begin(
        &mut self,
        key: &PasswordKey,
        parties: &Parties<'_>,
        rng: &mut dyn Random,
        hello: &mut [u8],
    ) -> Result<(), Error> {
        stack::AUGMENTED.start.run(|| {
            self.0.key.copy_from_slice(key.as_bytes());
            let mut v = blank::<PasswordKey>();
            challenge::derive_inner_key(key, &mut v.0);
            PPK.start(&v, parties, rng, &mut self.0.ppk, hello)
        })
    }

    fn answer(&self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        check_length(reply, Reply::SIZE).map_err(Error::Malformed)?;
        let (body, rest) = reply.split_at(PPK.body_size());
        let (sealed, server_tag) = rest.split_at(challenge::SIZE);

        let mut k1 = UnconfirmedKey::blank();
        PPK.finish(&self.0.ppk, body, &mut k1)?;
        let (mut envelope, mut k2) = (Envelope::new(), Wiped::zeroed());
        self.decapsulate(&mut envelope, &k1, sealed, &mut k2);

        let mut outcome = UnconfirmedKey::blank();
        outcome.derive(Role::Initiator, envelope.transcript.part(&*k2));
        // The server's tag needs k2, so we answer no challenge whose sender lacks the answer.
        let key = outcome.verify(server_tag)?;
        Ok((key, outcome.tag()))
    }

    /// Apart from PPK's step, so that their buffers share the stack.
    #[inline(never)]
    fn decapsulate(
        &self,
        envelope: &mut Envelope,
        k1: &UnconfirmedKey,
        sealed: &[u8],
        k2: &mut [u8; 32],
    ) {
        let mut challenge = Wiped::<Challenge>::zeroed();
        envelope.open(k1, sealed, &mut challenge);
        let (c, blind) = challenge::split(&mut challenge);
        let (mut secret, mut public) =
            (Wiped::<UserSecret>::zeroed(), Wiped::<PublicKey>::zeroed());
        let key = PasswordKey::wrap_ref(&self.0.key);
        challenge::derive_user_key(key, blind, &mut secret, &mut public);
        UserKem::decapsulate(&secret, &public, c, k2);
    }
}

lattice_core::secret_type!(Client);
