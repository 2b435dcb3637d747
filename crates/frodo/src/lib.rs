//! FrodoKEM: post-quantum key exchange from plain learning with errors, the lattice problem with
//! the least structure for an attacker to use. `no_std`, with no heap. The code has not been audited.
//!
//! ```
//! use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey, FrodoKem976Aes};
//!
//! // The receiver makes a key and publishes its public half.
//! let key = DecapsulationKey::<FrodoKem976Aes>::generate()?;
//! let published = key.encapsulation_key().as_bytes();
//!
//! // The sender makes a secret and a ciphertext that carries it.
//! let public = EncapsulationKey::<FrodoKem976Aes>::from_bytes(published)?;
//! let (ciphertext, sent) = public.encapsulate()?;
//!
//! let received = key.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?);
//! assert_eq!(sent, received);
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! A KEM does not say who is at the other end: authenticate the public key some other way.
//!
//! # Choosing a set
//!
//! | Size | NIST category | Public key | Ciphertext (eFrodoKEM) | Shared secret |
//! |---|---|--:|--:|--:|
//! | 640 | 1 | 9,616 | 9,752 (9,720) | 16 |
//! | 976 | 3 | 15,632 | 15,792 (15,744) | 24 |
//! | 1344 | 5 | 21,520 | 21,696 (21,632) | 32 |
//!
//! - `FrodoKem…` keys serve without limit. `EFrodoKem…` is for ephemeral keys: use it with
//!   [`EphemeralSecret`]. Older libraries call it FrodoKEM.
//! - `…Aes` is several times as fast where the CPU has AES instructions. Without them it is about
//!   twice as fast on a Cortex-M4, and level in WebAssembly. Both parties must use the same set.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `getrandom` | yes | The calls without `_with_rng` |
//! | `alloc` | no | Prepared keys (`EncapsulationKey::prepare`), and `kex::CachedMatrix` |
//! | `pkcs8`, `pem` | no | Key files for the 976 and 1344 sets; the 640 sets have no identifier |
//! | `x25519`, `p384`, `x448` | no | The sets of `hybrid` that pair FrodoKEM with that curve |
//! | `hpke` | no | `hpke`, which encrypts messages to a hybrid key. It turns on `x25519` and `alloc` |
//! | `kem` | no | The traits of the `kem` crate |
//! | `serde` | no | Keys and ciphertexts as hexadecimal or bytes |
//! | `research` | no | The two 2016 sets that nobody should deploy |
//!
//! The key types' own methods shadow the `kem` traits' methods of the same names. Call those from
//! generic code, or by path: `kem::Encapsulate::encapsulate(&public)`.
//!
//! # Key files
//!
//! ```
//! # #[cfg(feature = "pem")] {
//! use frodo::pkcs8::{EncodePrivateKey, LineEnding};
//! use frodo::{DecapsulationKey, FrodoKem976Aes};
//!
//! let key = DecapsulationKey::<FrodoKem976Aes>::generate()?;
//! let pem = key.to_pkcs8_pem(LineEnding::LF)?;
//! let loaded = DecapsulationKey::<FrodoKem976Aes>::from_pkcs8_pem(&pem)?;
//! assert_eq!(loaded.encapsulation_key(), key.encapsulation_key());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

mod frodo_kem;
#[cfg(feature = "hpke")]
pub mod hpke;
#[cfg(any(feature = "p384", feature = "x25519", feature = "x448"))]
pub mod hybrid;
pub mod kex;
mod level;

pub use frodo_kem::sets::*;
#[cfg(feature = "pkcs8")]
pub use lattice_core::{KeyFileError, KeyFileSet};
#[doc(hidden)]
pub use level::Level;
#[cfg(feature = "pkcs8")]
pub use pkcs8;

lattice_core::reexport_key_types!();

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
