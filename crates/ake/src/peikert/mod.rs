//! Peikert's protocol: a KEM, and then a signature and a tag from each side. Three messages.
//!
//! Each side names itself in its message. The initiator accepts only the peer that it meant to reach.
//! The responder asks its caller for the key of whoever is calling. Neither releases a session key
//! until the peer's signature and tag verify.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::{PeikertNewHope, peikert::Credentials, signature::SigningKey};
//!
//! let (alice_key, bob_key) = (SigningKey::generate()?, SigningKey::generate()?);
//! let (alice_public, bob_public) = (alice_key.verifying_key(), bob_key.verifying_key());
//! let alice = Credentials::new(b"alice", &alice_key)?;
//! let bob = Credentials::new(b"bob", &bob_key)?;
//!
//! let (initiator, hello) = PeikertNewHope::start(b"chat")?;
//! let (responder, reply) = PeikertNewHope::respond(&bob, b"chat", hello.as_bytes())?;
//! let (at_alice, proof) = initiator.finish(&alice, b"bob", &bob_public, reply.as_bytes())?;
//! let at_bob =
//!     responder.finish(proof.as_bytes(), |name| (name == b"alice").then_some(&alice_public))?;
//! assert_eq!(at_bob.peer(), b"alice");
//! assert_eq!(at_alice.key(), at_bob.key());
//! # }
//! # Ok::<(), ake::Error>(())
//! ```
//!
//! Identities travel in the clear, and the initiator gets no proof that the responder accepted it.
//!
//! The steps follow section 7.2 and Figure 10 of Bindel, Buchmann and Rieß, "Comparing apples with
//! apples" (2017).

mod proof;
mod steps;

use core::marker::PhantomData;

use lattice_core::rand_core::TryCryptoRng;
use proof::{ProofOf, proof_size};
pub use steps::{Initiator, Responder};

use crate::message::{Both, Buffer, CiphertextOf, PublicKeyOf};
use crate::signature::{MlDsa65, SignatureScheme, SigningKey};
use crate::{Error, Kem, NewHope, SessionKey};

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
    fn new(key: SessionKey, identity: &[u8]) -> Self {
        let mut peer = Buffer::empty();
        peer.push(identity);
        Self { key, peer }
    }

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

lattice_core::internal::secret_type!(Session);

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
        Self::start_with_rng(context, &mut lattice_core::internal::secret::SysRng)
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
        let mut hello = Hello::empty();
        Ok((Initiator::start(context, hello.0.extend(Hello::<K>::SIZE), &mut rng)?, hello))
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
        Self::respond_with_rng(own, context, hello, &mut lattice_core::internal::secret::SysRng)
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
        let mut reply = Reply::empty();
        let room = reply.0.extend(K::CIPHERTEXT_SIZE + own.proof_size());
        Ok((Responder::respond::<K>(own, context, hello, room, &mut rng)?, reply))
    }
}
