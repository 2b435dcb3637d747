//! The server, which hides a challenge to the user's key under PPK's.

use bytemuck::TransparentWrapper;
use lattice_core::protocol::{KeyAndTags, Role};
use lattice_core::scheme::Scheme;
use lattice_core::secret::{Placeable, Random, Wiped};

use super::challenge::{self, Challenge, Envelope, UserKem};
use super::{PPK, Reply, Verifier};
use crate::message::Outgoing;
use crate::{Error, Held, Parties, PasswordKey, Place, SessionKey, UnconfirmedKey, stack};

/// A server that awaits the client's tag. It serves once, cannot be cloned or stored, and is wiped
/// on drop.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Server(KeyAndTags);

impl Placeable for Server {
    type Contents = KeyAndTags;
}

impl Server {
    crate::calls::server_calls!(verifier: Verifier, Reply);

    /// For TLS, whose Finished message replaces the client's tag. Not part of the stable interface.
    #[doc(hidden)]
    pub fn as_unconfirmed(&self) -> &UnconfirmedKey {
        UnconfirmedKey::wrap_ref(&self.0)
    }

    fn answer(
        &mut self,
        verifier: &Verifier,
        parties: &Parties<'_>,
        hello: &[u8],
        rng: &mut dyn Random,
        reply: &mut [u8],
    ) -> Result<(), Error> {
        stack::AUGMENTED.respond.run(|| {
            let (body, rest) = reply.split_at_mut(PPK.body_size());
            let mut k1 = UnconfirmedKey::blank();
            PPK.respond(PasswordKey::wrap_ref(&verifier.0.v), parties, hello, rng, body, &mut k1)?;
            self.challenge(verifier, &k1, rng, rest)
        })
    }

    /// Writes sealed ‖ server tag. Apart from PPK's step, so that their buffers share the stack.
    #[inline(never)]
    fn challenge(
        &mut self,
        Verifier(verifier): &Verifier,
        k1: &UnconfirmedKey,
        rng: &mut dyn Random,
        output: &mut [u8],
    ) -> Result<(), Error> {
        let (sealed, tag) = output.split_at_mut(challenge::SIZE);
        let (mut challenge, mut k2) = (Wiped::<Challenge>::zeroed(), Wiped::zeroed());
        let (c, blind) = challenge::split(&mut challenge);
        UserKem::encapsulate(rng, &verifier.public_key, c, &mut k2).map_err(|_| Error::Random)?;
        blind.copy_from_slice(&*verifier.blind);
        let mut envelope = Envelope::new();
        envelope.seal(k1, &challenge, sealed);

        let outcome = UnconfirmedKey::wrap_mut(&mut self.0);
        outcome.derive(Role::Responder, envelope.transcript.part(&*k2));
        tag.copy_from_slice(outcome.tag().as_bytes());
        Ok(())
    }
}

lattice_core::secret_type!(Server);
