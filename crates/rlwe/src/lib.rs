//! Post-quantum key exchange with short messages. It rests on the lattice problem Ring-LWE in prime
//! cyclotomic rings, which come in many sizes, so a key need be no larger than its security demands.
//! The crate is `no_std` and can do without a heap. The code has not been audited.
//!
//! ```
//! use rlwe::{Ciphertext, Cyclotomic821, EncapsulationKey, EphemeralSecret};
//!
//! // The receiver makes a secret for this one exchange and sends its public half.
//! let (secret, public) = EphemeralSecret::<Cyclotomic821>::generate()?;
//!
//! // The sender makes a shared secret and a ciphertext that carries it.
//! let public = EncapsulationKey::<Cyclotomic821>::from_bytes(public.as_bytes())?;
//! let (ciphertext, sent) = public.encapsulate()?;
//!
//! let received = secret.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?);
//! assert_eq!(sent, received);
//! # Ok::<(), rlwe::Error>(())
//! ```
//!
//! Neither party learns who the other is, so your protocol must authenticate the messages. In every
//! set but `NewHopeFo`, a peer could extract a secret that was used many times. So the secret is an
//! [`EphemeralSecret`], which one use consumes. No standard covers these schemes and their papers
//! give no byte format, so the encodings are this crate's own.
//!
//! # Choosing a set
//!
//! | Set | Public key, bytes | Ciphertext, bytes | Classical bits | Quantum bits |
//! |---|--:|--:|--:|--:|
//! | [`Cyclotomic631`] | 1,292 | 1,339 | 135 | 123 |
//! | [`Cyclotomic739`] | 1,508 | 1,569 | 163 | 148 |
//! | [`Cyclotomic821`] | 1,672 | 1,743 | 184 | 167 |
//!
//! Each message of `Cyclotomic631` fits one Ethernet frame with IPv6 and TCP headers. Each set has a
//! twin with Gaussian noise, such as [`Cyclotomic631Gaussian`]. It has the same sizes, is slower,
//! and gains under one bit.
//!
//! Security figures here are core-SVP estimates, rounded down. They count one call to a lattice
//! sieve and no attack on the ring's structure, and are lower than the papers' claims.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `getrandom` | yes | The operating system's generator. Without it, give a generator of `rand` 0.10 or `rand_core` 0.10 to the calls that end in `_with_rng` |
//! | `alloc` | yes | Secrets on the heap, where moving one leaves no copy; and prepared keys for `NewHopeFo` |
//! | `kem` | no | The traits of the `kem` crate, for `NewHopeFo`. That crate is exported as `rlwe::kem` |
//! | `pem`, `passphrase` | no | Files for the keys that may be kept, plain and encrypted |
//! | `serde` | no | Keys and ciphertexts as hexadecimal or bytes. A key is stored with its set's name and a check. |
//! | `research` | no | Sets not to deploy: `Cyclotomic337` to `541`, BCNS, DXL, LPR and `NewHopeFo` |
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(test)]
extern crate std;

mod cyclotomic;
#[cfg(feature = "research")]
mod negacyclic;
#[cfg(feature = "research")]
mod newhope_fo;
#[doc(hidden)]
pub mod parameters;
mod passive;

pub use cyclotomic::*;
#[cfg(feature = "research")]
pub use negacyclic::*;
#[cfg(feature = "research")]
pub use newhope_fo::NewHopeFo;

lattice_core::internal::reexport_key_types!();

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
