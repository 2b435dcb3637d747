//! The client, whose first step differs between PAK and PPK only by name.

use core::marker::PhantomData;

use lattice_core::internal::protocol::check_length;
use lattice_core::rand_core::TryCryptoRng;

use crate::message::Outgoing;
use crate::protocol::{ClientState, Pak, Ppk, Protocol, Variant};
use crate::suite::Suite;
use crate::{Error, Parties, PasswordKey, SessionKey, Tag, UnconfirmedKey};

/// A client of the protocol `V` on the suite `S`, which awaits the reply.
pub struct Client<V: Variant, S: Suite>(ClientState<S>, PhantomData<V>);

impl<V: Variant, S: Suite> Client<V, S> {
    /// Begins a run, and gives the hello to send. A false server gets one guess from each run, so do
    /// not retry without limit.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn start(key: &PasswordKey, parties: &Parties<'_>) -> Result<(Self, S::Hello), Error> {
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
    ) -> Result<(Self, S::Hello), Error> {
        let (mut state, mut hello) = (ClientState::blank(), S::Hello::blank());
        let protocol = Protocol::of::<V>();
        S::STACK.run(|| protocol.start(key, parties, &mut rng, &mut state, hello.bytes_mut()))?;
        Ok((Self(state, PhantomData), hello))
    }
}

impl<S: Suite> Client<Pak, S> {
    /// Checks the server's reply, and gives the key and the tag to send.
    ///
    /// # Errors
    ///
    /// If the reply is malformed, or the server has not proved that it knows the password.
    pub fn finish(self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        S::STACK.run(|| self.confirm(reply))
    }

    fn confirm(&self, reply: &[u8]) -> Result<(SessionKey, Tag), Error> {
        let pak = Protocol::PAK;
        check_length(reply, pak.body_size() + Tag::SIZE).map_err(Error::Malformed)?;
        let (body, server_tag) = reply.split_at(pak.body_size());
        let mut outcome = UnconfirmedKey::blank();
        pak.finish(&self.0, body, &mut outcome)?;
        // PAK's reply is unmasked, so a false server can know the shared bits. Our tag would then
        // let it search for the password offline.
        let key = outcome.verify(server_tag)?;
        Ok((key, outcome.tag()))
    }
}

impl<S: Suite> Client<Ppk, S> {
    /// Derives the key from the server's reply.
    ///
    /// # Errors
    ///
    /// If the reply is malformed.
    pub fn finish(self, reply: &[u8]) -> Result<UnconfirmedKey, Error> {
        let mut key = UnconfirmedKey::blank();
        S::STACK.run(|| Protocol::PPK.finish(&self.0, reply, &mut key))?;
        Ok(key)
    }
}

lattice_core::internal::secret_type!(Client<V: Variant, S: Suite>);
