//! The server. In PAK it awaits a tag, and in PPK it is done when it has answered.

use core::marker::PhantomData;

use lattice_core::internal::secret::Random;
use lattice_core::rand_core::TryCryptoRng;

use crate::message::Outgoing;
use crate::protocol::Protocol;
use crate::suite::Suite;
use crate::{Error, Parties, PasswordKey, SessionKey, UnconfirmedKey};

/// A server of PAK on the suite `S`, which awaits the client's tag.
pub struct Server<S: Suite>(UnconfirmedKey, PhantomData<S>);

impl<S: Suite> Server<S> {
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
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
    ) -> Result<(Self, S::PakReply), Error> {
        Self::respond_with_rng(key, parties, hello, &mut lattice_core::internal::secret::SysRng)
    }

    /// Answers with the given generator. Count a guess before you send the reply.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the generator fails, or an identity or the context reaches 4 GiB.
    pub fn respond_with_rng(
        key: &PasswordKey,
        parties: &Parties<'_>,
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Self, S::PakReply), Error> {
        let pak = Protocol::<S>::PAK;
        let (mut outcome, mut reply) = (UnconfirmedKey::blank(), S::PakReply::blank());
        let (body, tag) = reply.bytes_mut().split_at_mut(pak.body_size());
        S::STACK.run(|| pak.respond(key, parties, hello, &mut rng, body, &mut outcome))?;
        tag.copy_from_slice(outcome.tag().as_bytes());
        Ok((Self(outcome, PhantomData), reply))
    }

    /// Checks the client's tag, and gives the key.
    ///
    /// # Errors
    ///
    /// If the tag has the wrong length, or the client has not proved that it knows the password.
    pub fn finish(self, tag: &[u8]) -> Result<SessionKey, Error> {
        self.0.verify(tag)
    }
}

lattice_core::internal::secret_type!(Server<S: Suite>);

#[inline(always)]
pub(crate) fn respond_in_ppk<S: Suite>(
    key: &PasswordKey,
    parties: &Parties<'_>,
    hello: &[u8],
    rng: &mut dyn Random,
) -> Result<(UnconfirmedKey, S::PpkReply), Error> {
    let (mut outcome, mut reply) = (UnconfirmedKey::blank(), S::PpkReply::blank());
    let (ppk, body) = (Protocol::<S>::PPK, reply.bytes_mut());
    S::STACK.run(|| ppk.respond(key, parties, hello, rng, body, &mut outcome))?;
    Ok((outcome, reply))
}
