//! FrodoKEM, a post-quantum key encapsulation mechanism (KEM): two parties use it to agree on a
//! secret key that a quantum computer cannot recover from their messages.
//!
//! It rests on plain learning with errors, the lattice problem with the least structure for an
//! attacker to use. That caution makes it larger and slower than ML-KEM, so choose it for secrets
//! that must last. The crate is `no_std`, and runs without a heap too. **The code has not been audited.**
//!
//! ```
//! use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey, FrodoKem976Aes};
//!
//! // The receiver makes a private key, and publishes its public half.
//! let key = DecapsulationKey::<FrodoKem976Aes>::generate()?;
//! let published = key.encapsulation_key().as_bytes();
//!
//! // The sender makes a secret, and a ciphertext that carries it.
//! let public = EncapsulationKey::<FrodoKem976Aes>::from_bytes(published)?;
//! let (ciphertext, sent) = public.encapsulate()?;
//!
//! // The receiver gets the same secret from the ciphertext.
//! let received = key.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?);
//! assert_eq!(sent, received);
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! A KEM does not say who is at the other end. Check whose public key you hold in some other way,
//! such as by comparing its [`Fingerprint`] with its owner.
//!
//! # Where to start
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | Agree on a secret that is safe while either FrodoKEM or an elliptic curve holds | The module `hybrid`. **Choose this first.** | `x25519` |
//! | Encrypt a message to a public key | The module `hpke` | `hpke` |
//! | Use FrodoKEM alone, with a key that lasts | [`DecapsulationKey`], as above | |
//! | Use a key for one exchange | [`EphemeralSecret`] | |
//! | Encrypt a file of any size, for several readers | The crate `age-plugin-frodo` | |
//! | Keep a key in a file | [Key files](#key-files) | `pem`, `passphrase` |
//! | Store a private key as bytes | [`DecapsulationKey::to_bytes`] | |
//! | Let a name or a key's file choose the set | The module `any` | `alloc` |
//! | Run on a device with no heap | [`Slot`] | without `alloc` |
//!
//! # Choosing a set
//!
//! A *set* is a type that fixes the parameters, such as [`FrodoKem976Aes`]. Both parties must use
//! the same one. The number in its name gives the strength and the sizes, in bytes:
//!
//! | Number | NIST category | Public key | Ciphertext (eFrodoKEM) | Shared secret |
//! |---|---|--:|--:|--:|
//! | 640 | 1 | 9,616 | 9,752 (9,720) | 16 |
//! | 976 | 3 | 15,632 | 15,792 (15,744) | 24 |
//! | 1344 | 5 | 21,520 | 21,696 (21,632) | 32 |
//!
//! - A `FrodoKem…` key may receive any number of ciphertexts. The `EFrodoKem…` sets are for
//!   short-lived keys, so use them with [`EphemeralSecret`]. Older libraries call those FrodoKEM.
//! - The `…Aes` sets are several times as fast as the `…Shake` sets where the CPU has AES
//!   instructions. They are about twice as fast on a Cortex-M4, and level in WebAssembly.
//!
//! # A bad ciphertext gives no error
//!
//! Decapsulating a damaged or forged ciphertext gives an unrelated secret, which its sender cannot
//! know. This is called *implicit rejection*. The two sides find out when they use their secrets,
//! so protect what follows with an authenticated cipher, as `hpke` does.
//!
//! ```
//! use frodo::{Ciphertext, DecapsulationKey, FrodoKem976Aes};
//!
//! let key = DecapsulationKey::<FrodoKem976Aes>::generate()?;
//! let (ciphertext, sent) = key.encapsulation_key().encapsulate()?;
//!
//! let mut damaged = ciphertext.as_bytes().to_vec();
//! damaged[0] ^= 1;
//! assert_ne!(key.decapsulate(&Ciphertext::from_bytes(&damaged)?), sent);
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! # Key files
//!
//! The keys of every set have `to_pem` and `from_pem`, and a private key can have a passphrase. In
//! the repository, `docs/key-files.md` is the guide.
//!
//! ```
//! # #[cfg(feature = "passphrase")] {
//! use frodo::{DecapsulationKey, FrodoKem976Aes, LineEnding};
//!
//! type Key = DecapsulationKey<FrodoKem976Aes>;
//!
//! let key = Key::generate()?;
//! let pem = key.to_encrypted_pem("correct horse", LineEnding::LF)?;
//! let loaded = Key::from_encrypted_pem(&pem, "correct horse")?;
//! assert_eq!(loaded.encapsulation_key(), key.encapsulation_key());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The files are PKCS#8 and SubjectPublicKeyInfo if a standard gives the set an identifier. None does
//! for the 640 sets or the hybrids, so their files are this family's own, and a call that names the
//! standard does not compile:
//!
//! ```compile_fail
//! frodo::DecapsulationKey::<frodo::FrodoKem640Aes>::from_pkcs8_der(&[]);
//! ```
//!
//! # Your own random number generator
//!
//! Each call that needs randomness has a twin that ends in `_with_rng`. It takes a generator of
//! **`rand` 0.10** or [`rand_core`] 0.10. One from an older `rand` gets a compiler error that says
//! "`DerefMut` is not implemented".
//!
//! ```
//! use frodo::{DecapsulationKey, FrodoKem976Aes};
//!
//! let key = DecapsulationKey::<FrodoKem976Aes>::generate_with_rng(&mut rand::rng())?;
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `alloc` | yes | Secrets on the heap, where moving one leaves no copy; the module `any`; prepared keys (`EncapsulationKey::prepare`) and `kex::CachedMatrix`, which cache work |
//! | `avx2`, `neon` | yes | Fast code for x86-64 and for aarch64, chosen at run time |
//! | `getrandom` | yes | The calls without `_with_rng`. On `wasm32-unknown-unknown`, also turn on `wasm_js` in `getrandom` 0.4. |
//! | `x25519`, `p384`, `x448` | no | The sets of `hybrid` that pair FrodoKEM with that curve |
//! | `hpke` | no | The module `hpke`. It turns on `x25519` and `alloc`. |
//! | `aws-lc-rs` | no | P-384, X25519 and HPKE's ciphers from AWS-LC, with the same bytes in less time. It needs `std` and a C compiler. |
//! | `pkcs8`, `pem` | no | Key files in DER, for the sets that have an identifier, and in PEM, for all |
//! | `passphrase` | no | Encrypted key files. It turns on `pem`. |
//! | `certificate` | no | Reading the key in an X.509 certificate. It turns on `pem`. |
//! | `kem` | no | The traits of the `kem` crate, which is exported as `frodo::kem` |
//! | `serde` | no | Keys and ciphertexts as hexadecimal or bytes. A key is stored with its set's name and a check. |
//! | `research` | no | The two sets of [`kex`], the exchange of 2016, that nobody should deploy |
//!
//! **With `kem`,** the key types' own methods shadow the traits' methods of the same names. Call
//! those from generic code, or by path: `frodo::kem::Encapsulate::encapsulate(&public)`. Of the
//! private keys, only a hybrid's implements `KeyExport`, because the others have no seed to export
//! once they are read from a key file. That trait gives the raw seed, so store
//! [`DecapsulationKey::to_bytes`] instead.
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

#[cfg(feature = "alloc")]
pub mod any;
mod frodo_kem;
#[cfg(feature = "hpke")]
pub mod hpke;
#[cfg(any(feature = "p384", feature = "x25519", feature = "x448"))]
pub mod hybrid;
pub mod kex;
mod level;

pub use frodo_kem::sets::*;
#[cfg(all(feature = "pkcs8", not(feature = "pem")))]
pub use lattice_core::KeyFileError;
#[cfg(feature = "pkcs8")]
pub use lattice_core::KeyFileSet;
#[doc(hidden)]
pub use level::Level;
#[cfg(feature = "pkcs8")]
pub use pkcs8;

lattice_core::internal::reexport_key_types!();

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
