//! Keys whose set is chosen at run time: by a name in a configuration, or by the key's own file.
//!
//! They hold a key of any FrodoKEM or hybrid set that the features turn on, and share every stored
//! form with the typed keys.
//!
//! ```
//! # #[cfg(all(feature = "hpke", feature = "pem"))] {
//! use frodo::any::{PrivateKey, PublicKey};
//!
//! let key = PrivateKey::generate("FrodoKEM976-AES-X25519".parse()?)?;
//! let (private_file, public_file) = (key.to_pem(), key.public_key().to_pem());
//!
//! let sealed = PublicKey::from_pem(&public_file)?.seal(b"backups v1", b"attack at dawn")?;
//! let key = PrivateKey::from_pem(&private_file)?;
//! assert_eq!(key.open(b"backups v1", &sealed)?, b"attack at dawn");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whoever writes a key's file chooses its set, so check [`PublicKey::set`] if you have a policy.
//! `From` and `TryFrom` convert from and to [`DecapsulationKey`](crate::DecapsulationKey) and
//! [`EncapsulationKey`](crate::EncapsulationKey). A program that uses this module links every set.

// Whatever reaches `Set::operations` is generic or inline, so that only a program that uses this
// module compiles all the sets.

mod erased;
#[cfg(feature = "pem")]
mod files;
mod private_key;
mod public_key;
#[cfg(feature = "hpke")]
mod sealing;
#[cfg(feature = "serde")]
mod serde;
mod set;
mod shared_secret;

pub use private_key::PrivateKey;
pub use public_key::PublicKey;
pub use set::{Member, ParseSetError, Set};
pub use shared_secret::SharedSecret;

/// What errors call a key whose set is not yet known.
const FAMILY: &str = "FrodoKEM";
