//! The protocol of Fujioka, Suzuki, Xagawa and Yoneyama: two messages and no signatures.
//!
//! Each side encapsulates a secret to the other's long-term key, and a third goes to a key made for
//! this run. [`Fsxy::start_with_rng`] gives a [`Hello`], [`Fsxy::respond_with_rng`] a [`Reply`], and
//! that goes to [`Initiator::finish`]. The crate's front page shows a run.
//!
//! Authentication is implicit: an impostor, or an altered or replayed message, leads to a key that
//! nobody else holds, not to an error. See [`UnconfirmedKey`].
//!
//! The steps follow section 7.1 and Figure 9 of Bindel, Buchmann and Rieß,
//! "Comparing apples with apples" (2017), with the KEMs as black boxes.

mod keys;
mod steps;

use core::marker::PhantomData;

pub use keys::{PublicKey, SecretKey};
use lattice_core::rand_core::TryCryptoRng;
pub use steps::Initiator;

use crate::message::{Both, CiphertextOf, PublicKeyOf};
use crate::{Error, Kem, NewHope, NewHope1024Cca, Parties, Reusable, UnconfirmedKey};

const SUITE: &str = "fsxy/v1";

message! {
    /// The initiator's message: a ciphertext for the responder's key, and the ephemeral public key.
    Hello<S: Reusable = NewHope1024Cca, E: Kem = NewHope>,
    SIZE = Both<CiphertextOf<S>, PublicKeyOf<E>>
}

message! {
    /// The responder's message: ciphertexts for the initiator's long-term and ephemeral keys.
    Reply<S: Reusable = NewHope1024Cca, E: Kem = NewHope>,
    SIZE = Both<CiphertextOf<S>, CiphertextOf<E>>
}

/// FSXY with long-term keys of the KEM `S` and ephemeral keys of the KEM `E`.
///
/// A set whose keys wear out cannot be `S`:
///
/// ```compile_fail,E0277
/// fn keep(_: ake::Fsxy<ake::NewHope, ake::NewHope>) {}
/// ```
#[derive(Debug)]
pub struct Fsxy<S: Reusable, E: Kem>(PhantomData<(S, E)>);

impl<S: Reusable, E: Kem> Fsxy<S, E> {
    /// Begins a run with the owner of `peer`.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or an identity or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn start(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
    ) -> Result<(Initiator<S, E>, Hello<S, E>), Error> {
        Self::start_with_rng(own, peer, parties, &mut lattice_core::internal::secret::SysRng)
    }

    /// Begins a run with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails, or an identity or the context reaches 4 GiB.
    pub fn start_with_rng(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Initiator<S, E>, Hello<S, E>), Error> {
        let mut hello = Hello::empty();
        let room = hello.0.extend(Hello::<S, E>::SIZE);
        Ok((Initiator::start(own, peer, parties, room, &mut rng)?, hello))
    }

    /// Answers a hello that should come from the owner of `peer`.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the operating system's generator fails, or an identity or the
    /// context reaches 4 GiB. An impostor is not an error yet.
    #[cfg(feature = "getrandom")]
    pub fn respond(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &[u8],
    ) -> Result<(UnconfirmedKey, Reply<S, E>), Error> {
        Self::respond_with_rng(
            own,
            peer,
            parties,
            hello,
            &mut lattice_core::internal::secret::SysRng,
        )
    }

    /// Answers with the given generator.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the generator fails, or an identity or the context reaches 4 GiB.
    pub fn respond_with_rng(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(UnconfirmedKey, Reply<S, E>), Error> {
        let mut reply = Reply::empty();
        let room = reply.0.extend(Reply::<S, E>::SIZE);
        Ok((steps::respond::<S, E>(own, peer, parties, hello, room, &mut rng)?, reply))
    }
}
