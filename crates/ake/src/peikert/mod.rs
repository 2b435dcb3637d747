//! Peikert's protocol: a KEM, and then a signature and a tag from each side. Three messages.
//!
//! Each side names itself in its message. The other asks its caller for that identity's key, and
//! releases nothing until the signature and the tag verify under it.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::peikert::{Credentials, Hello, Initiator, Proof, Reply, Responder};
//! use ake::{PeikertNewHope, Slot, signature::SigningKey};
//!
//! // These keys are large, so each is made in a slot and never moves.
//! let (alice_slot, bob_slot) = (&mut Slot::new(), &mut Slot::new());
//! let alice_key = SigningKey::generate_in(alice_slot)?;
//! let bob_key = SigningKey::generate_in(bob_slot)?;
//! let alice = Credentials::new(b"alice", &alice_key)?;
//! let bob = Credentials::new(b"bob", &bob_key)?;
//! let mut trusted = Slot::new();
//!
//! let (state, mut hello) = (&mut Slot::new(), [0; <Hello>::SIZE]);
//! let initiator = PeikertNewHope::start_in(state, b"chat", &mut hello)?;
//!
//! let (state, mut reply) = (&mut Slot::new(), [0; <Reply>::MAX_SIZE]);
//! let (responder, reply) = PeikertNewHope::respond_in(state, &bob, b"chat", &hello, &mut reply)?;
//!
//! // Each side would read its peer's stored key with `VerifyingKey::from_bytes_in`.
//! let mut proof = [0; <Proof>::MAX_SIZE];
//! let (at_alice, proof) = Initiator::finish_in(initiator, &alice, reply, &mut proof, |name| {
//!     (name == b"bob").then(|| bob_key.verifying_key_in(&mut trusted))
//! })?;
//! let at_bob = Responder::finish_in(responder, proof, |name| {
//!     (name == b"alice").then(|| alice_key.verifying_key_in(&mut trusted))
//! })?;
//! assert_eq!(at_bob.peer(), b"alice");
//! assert_eq!(at_alice.key(), at_bob.key());
//! # }
//! # Ok::<(), ake::Error>(())
//! ```
//!
//! [`Peikert::start`], [`Peikert::respond`] and the two `finish` methods run the same steps, and
//! return each state and message by value.
//!
//! Identities travel in the clear, and the initiator gets no proof that the responder accepted it.
//!
//! The steps follow section 7.2 and Figure 10 of Bindel, Buchmann and Rieß, "Comparing apples with
//! apples" (2017).

mod proof;
mod steps;

use core::marker::PhantomData;

use lattice_core::rand_core::TryCryptoRng;
use lattice_core::secret::{blank, build_in, build_in_place};
use proof::{ProofOf, proof_size};
pub use steps::{Initiator, Responder};

use crate::message::{Both, Buffer, CiphertextOf, PublicKeyOf, front};
use crate::signature::{MlDsa65, SignatureScheme, SigningKey};
use crate::{Error, Held, Kem, NewHope, Place, SessionKey};

const SUITE: &str = "peikert-ake/v1";
const SESSION_ID_SIZE: usize = 32;

/// The most bytes in an identity.
pub const MAX_IDENTITY_SIZE: usize = u8::MAX as usize;

message! {
    /// The first message: a session identifier and the ephemeral public key.
    Hello<K: Kem = NewHope>, SIZE = Both<[u8; SESSION_ID_SIZE], PublicKeyOf<K>>
}

message! {
    /// The second message: a ciphertext, and the responder's identity, signature and tag.
    Reply<K: Kem = NewHope, S: SignatureScheme = MlDsa65>,
    MAX_SIZE = Both<CiphertextOf<K>, ProofOf<S>>
}

message! {
    /// The third message: the initiator's identity, signature and tag.
    Proof<S: SignatureScheme = MlDsa65>, MAX_SIZE = ProofOf<S>
}

/// The identity that a party claims, and the key that backs it.
#[derive(Clone, Copy, Debug)]
pub struct Credentials<'a, S: SignatureScheme = MlDsa65> {
    identity: &'a [u8],
    key: &'a SigningKey<S>,
}

impl<'a, S: SignatureScheme> Credentials<'a, S> {
    /// Pairs an identity, which may be any bytes, with a key.
    ///
    /// # Errors
    ///
    /// If the identity is longer than [`MAX_IDENTITY_SIZE`].
    pub fn new(identity: &'a [u8], key: &'a SigningKey<S>) -> Result<Self, Error> {
        Error::check_limit(identity, MAX_IDENTITY_SIZE)?;
        Ok(Self { identity, key })
    }

    fn proof_size(&self) -> usize {
        proof_size::<S>(self.identity.len())
    }
}

/// A key, and the peer that has proved to hold it. Wiped on drop.
pub struct Session {
    key: SessionKey,
    peer: Buffer<[u8; MAX_IDENTITY_SIZE]>,
}

impl Session {
    /// The session key.
    pub fn key(&self) -> &SessionKey {
        &self.key
    }

    /// The session key, to keep without the identity.
    pub fn into_key(self) -> SessionKey {
        self.key
    }

    /// The peer's authenticated identity.
    pub fn peer(&self) -> &[u8] {
        self.peer.as_slice()
    }
}

lattice_core::secret_type!(Session);

/// Peikert's protocol with ephemeral keys of the KEM `K` and long-term keys of the scheme `S`.
#[derive(Debug)]
pub struct Peikert<K: Kem, S: SignatureScheme>(PhantomData<(K, S)>);

impl<K: Kem, S: SignatureScheme> Peikert<K, S> {
    /// Begins a run. Both sides must give the same `context`, such as an application's name or a
    /// channel binding. It is not sent.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails, or the context reaches 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn start(context: &[u8]) -> Result<(Initiator<K, S>, Hello<K>), Error> {
        Self::start_with_rng(context, &mut lattice_core::secret::SysRng)
    }

    /// Begins a run with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails, or the context reaches 4 GiB.
    pub fn start_with_rng(
        context: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Initiator<K, S>, Hello<K>), Error> {
        build_in_place(
            || (blank::<Initiator<K, S>>(), Hello::empty()),
            |(initiator, hello)| {
                initiator.start(context, hello.0.extend(Hello::<K>::SIZE), &mut rng)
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
        place: impl Place<'a, Initiator<K, S>>,
        context: &[u8],
        hello: &mut [u8],
    ) -> Result<Held<'a, Initiator<K, S>>, Error> {
        Self::start_in_with_rng(place, context, hello, &mut lattice_core::secret::SysRng)
    }

    /// Begins a run in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::start_with_rng`], and if the buffer's length is wrong.
    pub fn start_in_with_rng<'a>(
        place: impl Place<'a, Initiator<K, S>>,
        context: &[u8],
        hello: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Initiator<K, S>>, Error> {
        Error::check_buffer(hello, Hello::<K>::SIZE)?;
        build_in(place, |initiator| initiator.start(context, hello, &mut rng))
    }

    /// Answers a hello. Anyone can send one, and so make the responder sign and name itself.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the operating system's generator fails, or the context reaches
    /// 4 GiB.
    #[cfg(feature = "getrandom")]
    pub fn respond(
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
    ) -> Result<(Responder<S>, Reply<K, S>), Error> {
        Self::respond_with_rng(own, context, hello, &mut lattice_core::secret::SysRng)
    }

    /// Answers with the given generator.
    ///
    /// # Errors
    ///
    /// If the hello is malformed, the generator fails, or the context reaches 4 GiB.
    pub fn respond_with_rng(
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Responder<S>, Reply<K, S>), Error> {
        build_in_place(
            || (blank::<Responder<S>>(), Reply::empty()),
            |(responder, reply)| {
                let reply = reply.0.extend(K::CIPHERTEXT_SIZE + own.proof_size());
                responder.respond::<K>(own, context, hello, reply, &mut rng)
            },
        )
    }

    /// Answers in a [`Place`]. It writes the reply at the start of `buffer`, and returns that part.
    /// [`Reply::MAX_SIZE`] bytes are enough for any identity.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond`], and if the buffer is too short.
    #[cfg(feature = "getrandom")]
    pub fn respond_in<'a, 'b>(
        place: impl Place<'a, Responder<S>>,
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
        buffer: &'b mut [u8],
    ) -> Result<(Held<'a, Responder<S>>, &'b [u8]), Error> {
        let rng = &mut lattice_core::secret::SysRng;
        Self::respond_in_with_rng(place, own, context, hello, buffer, rng)
    }

    /// Answers in a [`Place`], with the given generator.
    ///
    /// # Errors
    ///
    /// As for [`Self::respond_with_rng`], and if the buffer is too short.
    pub fn respond_in_with_rng<'a, 'b>(
        place: impl Place<'a, Responder<S>>,
        own: &Credentials<'_, S>,
        context: &[u8],
        hello: &[u8],
        buffer: &'b mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Held<'a, Responder<S>>, &'b [u8]), Error> {
        let reply = front(buffer, K::CIPHERTEXT_SIZE + own.proof_size())?;
        let responder = build_in(place, |responder| {
            responder.respond::<K>(own, context, hello, reply, &mut rng)
        })?;
        Ok((responder, reply))
    }
}
