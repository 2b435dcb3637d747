//! The protocol of Fujioka, Suzuki, Xagawa and Yoneyama: two messages and no signatures.
//!
//! Each side encapsulates a secret to the other's long-term key, and a third goes to a key made for
//! this run. [`Fsxy::start_with_rng`] gives a [`Hello`], [`Fsxy::respond_with_rng`] a [`Reply`], and
//! that goes to [`Initiator::finish`]. The crate's front page shows those. This is the same run with
//! every key and state in a [`Place`], and the messages in your buffers:
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::fsxy::{Hello, Initiator, Reply, SecretKey};
//! use ake::{FsxyNewHope, Parties, Slot};
//!
//! let (mut alice, mut bob, mut state) = (Slot::new(), Slot::new(), Slot::new());
//! let (alice, bob) = (SecretKey::generate_in(&mut alice)?, SecretKey::generate_in(&mut bob)?);
//! let parties = Parties::new(b"alice", b"bob");
//! let (mut hello, mut reply) = ([0; <Hello>::SIZE], [0; <Reply>::SIZE]);
//!
//! let initiator = FsxyNewHope::start_in(&mut state, &alice, bob.public_key(), &parties, &mut hello)?;
//! let bob_key = FsxyNewHope::respond_into(&bob, alice.public_key(), &parties, &hello, &mut reply)?;
//! assert_eq!(Initiator::finish_in(initiator, &alice, &reply)?, bob_key);
//! # }
//! # Ok::<(), ake::Error>(())
//! ```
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
use lattice_core::secret::{blank, build_in, build_in_place};
pub use steps::Initiator;

use crate::message::{Both, CiphertextOf, PublicKeyOf};
use crate::{Error, Held, Kem, NewHope, NewHope1024Cca, Parties, Place, Reusable, UnconfirmedKey};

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
        Self::start_with_rng(own, peer, parties, &mut lattice_core::secret::SysRng)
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
        build_in_place(
            || (blank::<Initiator<S, E>>(), Hello::empty()),
            |(initiator, hello)| {
                initiator.start(own, peer, parties, hello.0.extend(Hello::<S, E>::SIZE), &mut rng)
            },
        )
    }

    /// Begins a run in a [`Place`], and writes the hello to a buffer of [`Hello::SIZE`] bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::start`], and if the buffer's length is wrong.
    #[cfg(feature = "getrandom")]
    pub fn start_in<'a>(
        place: impl Place<'a, Initiator<S, E>>,
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &mut [u8],
    ) -> Result<Held<'a, Initiator<S, E>>, Error> {
        Self::start_in_with_rng(place, own, peer, parties, hello, &mut lattice_core::secret::SysRng)
    }

    /// Begins a run in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::start_with_rng`], and if the buffer's length is wrong.
    pub fn start_in_with_rng<'a>(
        place: impl Place<'a, Initiator<S, E>>,
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Initiator<S, E>>, Error> {
        Error::check_buffer(hello, Hello::<S, E>::SIZE)?;
        build_in(place, |initiator| initiator.start(own, peer, parties, hello, &mut rng))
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
        Self::respond_with_rng(own, peer, parties, hello, &mut lattice_core::secret::SysRng)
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
        build_in_place(
            || (UnconfirmedKey::blank(), Reply::empty()),
            |(key, reply)| {
                let reply = reply.0.extend(Reply::<S, E>::SIZE);
                steps::respond::<S, E>(own, peer, parties, hello, reply, key, &mut rng)
            },
        )
    }

    /// Answers a hello, and writes the reply to a buffer of [`Reply::SIZE`] bytes.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond`], and if the buffer's length is wrong.
    #[cfg(feature = "getrandom")]
    pub fn respond_into(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &[u8],
        reply: &mut [u8],
    ) -> Result<UnconfirmedKey, Error> {
        let rng = &mut lattice_core::secret::SysRng;
        Self::respond_into_with_rng(own, peer, parties, hello, reply, rng)
    }

    /// Answers into a buffer, with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond_with_rng`], and if the buffer's length is wrong.
    pub fn respond_into_with_rng(
        own: &SecretKey<S>,
        peer: &PublicKey<S>,
        parties: &Parties<'_>,
        hello: &[u8],
        reply: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<UnconfirmedKey, Error> {
        Error::check_buffer(reply, Reply::<S, E>::SIZE)?;
        build_in_place(UnconfirmedKey::blank, |key| {
            steps::respond::<S, E>(own, peer, parties, hello, reply, key, &mut rng)
        })
    }
}
