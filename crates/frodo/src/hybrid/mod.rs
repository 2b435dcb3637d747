//! FrodoKEM paired with an elliptic curve. The shared secret stays safe while either of the two
//! holds, so these are the sets to choose first.
//!
//! Each pair is an ordinary [`Reusable`] set with the usual key types. To encrypt a message to such
//! a key, use the module `hpke`.
//!
//! ```
//! # #[cfg(feature = "x25519")] {
//! use frodo::{DecapsulationKey, hybrid::FrodoKem976AesX25519};
//!
//! let key = DecapsulationKey::<FrodoKem976AesX25519>::generate()?;
//! let (ciphertext, sent) = key.encapsulation_key().encapsulate()?;
//! assert_eq!(key.decapsulate(&ciphertext), sent);
//!
//! let stored = key.to_bytes();
//! let loaded = DecapsulationKey::<FrodoKem976AesX25519>::from_bytes(&stored)?;
//! assert_eq!(loaded.encapsulation_key(), key.encapsulation_key());
//! # }
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! | Sets | Feature | NIST category | Public key | Ciphertext |
//! |---|---|--:|--:|--:|
//! | `FrodoKem976AesX25519` (the one to start with), `FrodoKem976ShakeX25519` | `x25519` | 3 | 15,664 | 15,824 |
//! | `FrodoKem1344AesX448`, `FrodoKem1344ShakeX448` | `x448` | 5 | 21,576 | 21,752 |
//! | `FrodoKem976AesP384`, `FrodoKem976ShakeP384` | `p384` | 3 | 15,729 | 15,889 |
//!
//! The X25519 and X448 sets follow draft-song-lamps-pq-composite-frodokem-02, which is an individual
//! draft and no standard. The P-384 sets are this crate's own, on the UG framework of
//! draft-irtf-cfrg-hybrid-kems.
//!
//! These sets' PEM files are this family's own, and not PKCS#8. They do not implement `kem::Kem`,
//! because that crate's arrays do not come in their sizes.

mod construction;
// Public for the X448 groups of `rustls-pq`.
#[doc(hidden)]
pub mod curves;
mod sets;
#[cfg(all(test, feature = "p384", feature = "x25519", feature = "x448"))]
pub(crate) mod tests;

pub use sets::*;

use crate::Reusable;

/// A set that pairs FrodoKEM with a curve.
///
/// Use it as a bound. Implementing it outside this crate is not supported.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of the sets in `frodo::hybrid`",
    note = "start with `frodo::hybrid::FrodoKem976AesX25519`"
)]
pub trait HybridSet: Reusable {
    /// The set's KEM identifier in HPKE, from `0xFF01` to `0xFF06`. IANA has not registered these.
    const HPKE_KEM_ID: u16;
}
