//! Post-quantum authenticated key exchange: FSXY and Peikert's protocol.
//!
//! Two parties with long-term keys agree on a fresh session key, and each learns who the other is.
//! FSXY, named after its authors, does that with key encapsulation alone. Peikert's protocol adds
//! signatures. [`peikert`] shows that one. This is a run of FSXY on the hybrid of FrodoKEM and
//! X25519, which the `frodo` crate has under its `x25519` feature:
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::{Fsxy, Parties, fsxy::SecretKey};
//! use frodo::hybrid::FrodoKem976AesX25519 as Set;
//!
//! type Exchange = Fsxy<Set, Set>;
//!
//! // Each side already holds the other's authentic public key.
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let parties = Parties::new(b"alice", b"bob").with_context(b"chat");
//!
//! let (initiator, hello) = Exchange::start(&alice, bob.public_key(), &parties)?;
//! let (bob_key, reply) = Exchange::respond(&bob, alice.public_key(), &parties, hello.as_bytes())?;
//! let alice_key = initiator.finish(&alice, reply.as_bytes())?;
//!
//! // An impostor would now hold another key. The tags show that neither side is one.
//! let (alice_tag, bob_tag) = (alice_key.tag(), bob_key.tag());
//! assert_eq!(alice_key.confirm(bob_tag.as_bytes())?, bob_key.confirm(alice_tag.as_bytes())?);
//! # }
//! # Ok::<(), ake::Error>(())
//! ```
//!
//! # Choosing a protocol
//!
//! | | [`Fsxy`] | [`Peikert`] |
//! |---|---|---|
//! | Messages | 2, and optional tags | 3 |
//! | Long-term key | a [`DecapsulationKey`] of any [`Reusable`] set | ML-DSA-65 |
//! | You learn the peer's name | before the run | from its message |
//! | An impostor leads to | another key, and an error at the tags | an error |
//! | Forward secrecy | against an active attacker only after the tags | yes |
//!
//! Both run on any key encapsulation mechanism of this family. [`FsxyNewHope`] and [`PeikertNewHope`]
//! need no other crate and have short messages, but rest on structured lattices alone.
//!
//! # Storing keys
//!
//! Every long-term key has `to_pem` and `from_pem`, and a private one also `to_encrypted_pem` and
//! `from_encrypted_pem`. With no heap, use a private key's `to_bytes` and `from_bytes`. FSXY's files
//! are those of its KEM, so it reads a FrodoKEM key from PKCS#8:
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "pem"))] {
//! use ake::fsxy::{PublicKey, SecretKey};
//! use frodo::{DecapsulationKey, FrodoKem976Aes};
//!
//! let made = DecapsulationKey::<FrodoKem976Aes>::generate()?;
//! let (private_file, public_file) = (made.to_pem(), made.encapsulation_key().to_pem());
//!
//! let key = SecretKey::<FrodoKem976Aes>::from_pem(private_file)?;
//! assert_eq!(key.public_key(), &PublicKey::from_pem(public_file)?);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Before you deploy
//!
//! - The code has not been audited. Its ML-DSA is libcrux's. The constructions depart from the
//!   published protocols and have no security proofs of their own.
//! - A run is only as authentic as your copy of the peer's public key.
//! - Neither protocol hides who takes part.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `alloc` | yes | Keys, states and messages on the heap, where moving a secret leaves no copy |
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `getrandom` | yes | The operating system's generator. Without it, give a generator of `rand` 0.10 or `rand_core` 0.10 to the calls that end in `_with_rng` |
//! | `pem`, `passphrase` | no | Files for the long-term keys, plain and encrypted |
//! | `serde` | no | The long-term keys as hexadecimal or bytes, with their set's name and a check |
//! | `research` | no | BLISS-B in `signature`, and `zzdsd`, which are too weak to deploy |
#![no_std]
#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a step returns its state and its message")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "pem")]
extern crate alloc;
#[cfg(test)]
extern crate std;

#[macro_use]
mod key_macros;
#[macro_use]
mod macros;

mod derived_rng;
mod error;
pub mod fsxy;
mod message;
pub mod peikert;
pub mod signature;
mod transcript;
#[cfg(feature = "research")]
pub mod zzdsd;

pub use error::Error;
pub use fsxy::Fsxy;
pub use lattice_core::{
    DecapsulationKey, EncapsulationKey, Fingerprint, Flaw, Kem, Parties, Reusable, SessionKey,
    SetName, StoredKey, Tag, rand_core,
};
#[cfg(feature = "pem")]
pub use lattice_core::{KeyFileError, LineEnding};
pub use newhope::{NewHope, NewHope1024Cca};
pub use peikert::Peikert;
pub use transcript::UnconfirmedKey;

/// FSXY with NewHope-1024-CCA static keys and NewHope for each run.
pub type FsxyNewHope = Fsxy<NewHope1024Cca, NewHope>;

/// Peikert's protocol with NewHope and ML-DSA-65.
pub type PeikertNewHope = Peikert<NewHope, signature::MlDsa65>;

lattice_core::internal::reexport_backend!();

/// For the family's own tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::signature::operations::SignatureOperations;
}

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
