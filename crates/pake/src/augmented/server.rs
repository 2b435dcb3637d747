//! The server, which hides a challenge to the user's key under PPK's.

use lattice_core::internal::protocol::Role;
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::Random;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::Wiped;

use super::challenge::{self, Challenge, Envelope, UserKem};
use super::verifier::UserKey;
use super::{PPK, Reply, STACK, Verifier};
use crate::message::Outgoing;
use crate::{Error, Parties, SessionKey, UnconfirmedKey};

/// A server that awaits the client's tag. It serves once, cannot be cloned or stored, and is wiped
/// on drop.
pub struct Server(UnconfirmedKey);

impl Server {
    /// Answers a client's hello.
    ///
    /// The reply tells the client whether its password is right, and it need not come back. So count
    /// a guess before you send the reply, and take it back when [`finish`](Self::finish) succeeds.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the operating system's generator fails, or an identity or the
    /// context reaches 4 GiB. A wrong password is not an error yet.
    #[cfg(feature = "getrandom")]
    pub fn respond(
        verifier: &Verifier,
        parties: &Parties<'_>,
        hello: &[u8],
    ) -> Result<(Self, Reply), Error> {
        Self::respond_with_rng(
            verifier,
            parties,
            hello,
            &mut lattice_core::internal::secret::SysRng,
        )
    }

    /// Answers with the given generator. Count a guess before you send the reply.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the generator fails, or an identity or the context reaches 4 GiB.
    pub fn respond_with_rng(
        verifier: &Verifier,
        parties: &Parties<'_>,
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Reply), Error> {
        // Filled as a pair, since pairing them afterwards would copy the reply once more.
        let mut pair = (Self(UnconfirmedKey::blank()), Reply::blank());
        let (server, reply) = &mut pair;
        let (body, rest) = reply.bytes_mut().split_at_mut(PPK.body_size());
        STACK.run(|| {
            let mut k1 = UnconfirmedKey::blank();
            PPK.respond(&verifier.v, parties, hello, &mut rng, body, &mut k1)?;
            server.challenge(&verifier.user, &k1, &mut rng, rest)
        })?;
        Ok(pair)
    }

    /// Checks the client's tag, and gives the key.
    ///
    /// # Errors
    ///
    /// If the tag has the wrong length, or the client has not proved that it knows the password.
    pub fn finish(self, tag: &[u8]) -> Result<SessionKey, Error> {
        self.0.verify(tag)
    }

    /// Writes sealed ‖ server tag. Apart from PPK's step, so that their buffers share the stack.
    #[inline(never)]
    fn challenge(
        &mut self,
        user: &UserKey,
        k1: &UnconfirmedKey,
        rng: &mut dyn Random,
        output: &mut [u8],
    ) -> Result<(), Error> {
        let (sealed, tag) = output.split_at_mut(challenge::SIZE);
        let (mut challenge, mut k2) = (Wiped::<Challenge>::zeroed(), Wiped::zeroed());
        let (c, blind) = challenge::split(&mut challenge);
        UserKem::encapsulate(rng, &user.public_key, c, &mut k2).map_err(|_| Error::Random)?;
        blind.copy_from_slice(&user.blind);
        let mut envelope = Envelope::new();
        envelope.seal(k1, &challenge, sealed);

        self.0.derive(Role::Responder, envelope.transcript.part(&*k2));
        tag.copy_from_slice(self.0.tag().as_bytes());
        Ok(())
    }
}

lattice_core::internal::secret_type!(Server);

/// For `rustls-pq`, where the Finished message replaces the client's tag. Not part of the stable
/// interface.
pub fn key_for_tls(server: &Server) -> &[u8; 32] {
    server.0.as_bytes()
}
