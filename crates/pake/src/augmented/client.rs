//! The client, which answers the challenge with a key that it derives from the password.

use lattice_core::internal::protocol::{Role, check_length};
use lattice_core::internal::scheme::Scheme;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::Wiped;

use super::challenge::{self, Challenge, Envelope, PublicKey, UserKem, UserSecret};
use super::{Hello, PPK, Reply, STACK};
use crate::message::Outgoing;
use crate::protocol::ClientState;
use crate::suite::Standard;
use crate::{Error, Parties, PasswordKey, SessionKey, Tag, UnconfirmedKey};

/// A client that awaits the reply. It serves once, cannot be cloned or stored, and is wiped on drop.
pub struct Client {
    key: PasswordKey,
    ppk: ClientState<Standard>,
}

impl Client {
    /// Begins a run, and gives the hello to send. A false server gets one guess from each run, so do
    /// not retry without limit.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn start(key: &PasswordKey, parties: &Parties<'_>) -> Result<(Self, Hello), Error> {
        Self::start_with_rng(key, parties, &mut lattice_core::internal::secret::SysRng)
    }

    /// Begins a run with the given generator. Whoever can predict it can search for the password.
    ///
    /// # Errors
    ///
    /// If the generator fails, or an identity or the context reaches 4 GiB.
    pub fn start_with_rng(
        key: &PasswordKey,
        parties: &Parties<'_>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, Hello), Error> {
        let (mut ppk, mut hello) = (ClientState::blank(), Hello::blank());
        STACK.run(|| {
            let mut v = PasswordKey::blank();
            challenge::derive_inner_key(key, &mut v.0);
            PPK.start(&v, parties, &mut rng, &mut ppk, hello.bytes_mut())
        })?;
        Ok((Self { key: key.clone(), ppk }, hello))
    }

    /// Checks the server's reply, and gives the key and the tag to send.
    ///
    /// # Errors
    ///
    /// If the reply is malformed, or the server has not proved that it holds this user's verifier.
    pub fn finish(self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        STACK.run(|| self.answer(reply))
    }

    fn answer(&self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        check_length(reply, Reply::SIZE).map_err(Error::Malformed)?;
        let (body, rest) = reply.split_at(PPK.body_size());
        let (sealed, server_tag) = rest.split_at(challenge::SIZE);

        let mut k1 = UnconfirmedKey::blank();
        PPK.finish(&self.ppk, body, &mut k1)?;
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
        challenge::derive_user_key(&self.key, blind, &mut secret, &mut public);
        UserKem::decapsulate(&secret, &public, c, k2);
    }
}

lattice_core::internal::secret_type!(Client);
