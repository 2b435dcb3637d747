//! Post-quantum authenticated key exchange: FSXY and Peikert's protocol.
//!
//! Two parties with long-term keys agree on a fresh session key, and each learns who the other is.
//! FSXY, named after its authors, does that with key encapsulation alone. Peikert's protocol adds
//! signatures. This is a run of FSXY, and [`peikert`] shows the other:
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use ake::{FsxyNewHope, Parties, fsxy::SecretKey};
//!
//! // Each side already holds the other's authentic public key.
//! let (alice, bob) = (SecretKey::generate()?, SecretKey::generate()?);
//! let parties = Parties::new(b"alice", b"bob").with_context(b"chat");
//!
//! let (initiator, hello) = FsxyNewHope::start(&alice, bob.public_key(), &parties)?;
//! let (bob_key, reply) =
//!     FsxyNewHope::respond(&bob, alice.public_key(), &parties, hello.as_bytes())?;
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
//! | | [`FsxyNewHope`] | [`PeikertNewHope`] |
//! |---|---|---|
//! | Messages | 2, and optional tags | 3 |
//! | Long-term key | NewHope-1024-CCA | ML-DSA-65 |
//! | You learn the peer's name | before the run | from its message |
//! | An impostor leads to | another key, and an error at the tags | an error |
//! | Forward secrecy | against an active attacker only after the tags | yes |
//!
//! [`Fsxy`] and [`Peikert`] take any other key encapsulation mechanism of this family, such as
//! FrodoKEM from the `frodo` crate.
//!
//! # Before you deploy
//!
//! - The code has not been audited, and neither has `ml-dsa`. The constructions depart from the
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
//! | `pem`, `passphrase` | no | Files for the keys that may be kept, plain and encrypted |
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

/// The choice without signatures: FSXY with NewHope-1024-CCA static keys and NewHope for each run.
pub type FsxyNewHope = Fsxy<NewHope1024Cca, NewHope>;

/// The choice with signatures: Peikert's protocol with NewHope and ML-DSA-65.
pub type PeikertNewHope = Peikert<NewHope, signature::MlDsa65>;

lattice_core::reexport_backend!();

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
