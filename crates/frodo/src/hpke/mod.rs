//! Encrypts messages to a public key, with HPKE (RFC 9180) in its base mode over a
//! [hybrid set](crate::hybrid).
//!
//! ```
//! use frodo::{DecapsulationKey, hpke, hybrid::FrodoKem976AesX25519};
//!
//! let key = DecapsulationKey::<FrodoKem976AesX25519>::generate()?;
//!
//! let sealed = hpke::seal(key.encapsulation_key(), b"backups v1", b"attack at dawn")?;
//! assert_eq!(hpke::open(&key, b"backups v1", &sealed)?, b"attack at dawn");
//! assert_eq!(hpke::open(&key, b"mail v1", &sealed), Err(hpke::Error::Rejected));
//! # Ok::<(), hpke::Error>(())
//! ```
//!
//! The second argument, which HPKE calls `info`, says what the message is for. It is not secret and
//! is not sent, and both sides must give the same bytes. It may be empty.
//!
//! Anyone who has the public key can seal a message, so opening one does not show who sent it, or
//! that it is new. Its length is not hidden. Whoever later gets the private key can open every
//! message that was sealed to it.
//!
//! To send several messages for the cost of one encapsulation, to derive further keys, or to choose
//! another [`Suite`], use a [`Sender`] and a [`Receiver`]. For a file, or for several readers, use
//! the crate `age-plugin-frodo`.
//!
//! The sets' [KEM identifiers](HybridSet::HPKE_KEM_ID) are not registered, so no other HPKE library
//! knows them. Later releases will still open what was sealed under them, and so does the Python
//! program `examples/open_sealed.py` in the repository.

mod cipher;
mod context;
mod error;
mod schedule;
mod suite;
#[cfg(all(test, feature = "p384", feature = "x448"))]
mod tests;

use alloc::vec::Vec;

pub use cipher::TAG_SIZE;
pub use context::{Receiver, Sender};
pub use error::Error;
use lattice_core::internal::hash::Xof;
use lattice_core::internal::secret::{Scrubber, Secret};
use rand_core::TryCryptoRng;
pub use suite::Suite;

use crate::hybrid::HybridSet;
use crate::{DecapsulationKey, EncapsulationKey, rand_core};

/// Encrypts `message` so that only the owner of `key` can read it.
///
/// The result is the set's ciphertext, the encrypted message and a tag of 16 bytes, under the default
/// [`Suite`].
///
/// # Errors
///
/// If the operating system's generator fails, or the message has 64 GiB or more.
#[cfg(feature = "getrandom")]
pub fn seal<K: HybridSet>(
    key: &EncapsulationKey<K>,
    info: &[u8],
    message: &[u8],
) -> Result<Vec<u8>, Error> {
    seal_with_rng(key, info, message, &mut lattice_core::internal::secret::SysRng)
}

/// Seals with the given generator.
///
/// # Errors
///
/// If the generator fails, or the message has 64 GiB or more.
pub fn seal_with_rng<K: HybridSet>(
    key: &EncapsulationKey<K>,
    info: &[u8],
    message: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<u8>, Error> {
    seal_whole(Sender::new_with_rng(key, Suite::default(), info, rng)?, message)
}

pub(crate) fn seal_whole(
    (mut sender, mut sealed): (Sender, Vec<u8>),
    message: &[u8],
) -> Result<Vec<u8>, Error> {
    sender.0.seal_onto(&mut sealed, &[], message)?;
    Ok(sealed)
}

/// Decrypts what `seal` made. The message is yours to wipe.
///
/// # Errors
///
/// If `sealed` is too short, was changed, or was made for another key or another `info`. No part of
/// the message is given out then.
pub fn open<K: HybridSet>(
    key: &DecapsulationKey<K>,
    info: &[u8],
    sealed: &[u8],
) -> Result<Vec<u8>, Error> {
    open_whole(K::CIPHERTEXT_SIZE, sealed, |enc| Receiver::new(key, Suite::default(), info, enc))
}

pub(crate) fn open_whole(
    enc_size: usize,
    sealed: &[u8],
    receiver: impl FnOnce(&[u8]) -> Result<Receiver, Error>,
) -> Result<Vec<u8>, Error> {
    error::at_least(enc_size + TAG_SIZE, sealed)?;
    let (enc, sealed) = sealed.split_at(enc_size);
    receiver(enc)?.open(&[], sealed)
}

/// HPKE's `DeriveKeyPair`: the key that 32 or more secret random bytes stand for in the set `K`.
///
/// HPKE requires that the bytes serve for this one key and nothing else, not even a key of another
/// set. A password is not random enough.
///
/// # Errors
///
/// If `secret` is too short.
pub fn derive_key<K: HybridSet>(secret: &[u8]) -> Result<DecapsulationKey<K>, Error> {
    // draft-ietf-hpke-pq's `LabeledDerive` with SHAKE256, which gives each length as two bytes.
    const LABEL: &[u8] = b"DeriveKeyPair";
    let mut seed = Secret::<[u8; 32]>::zeroed();
    error::at_least(seed.len(), secret)?;
    let [id, label_size, size] =
        [K::HPKE_KEM_ID, LABEL.len() as u16, seed.len() as u16].map(u16::to_be_bytes);
    let parts = [secret, schedule::VERSION, b"KEM", &id, &label_size, LABEL, &size];
    Scrubber::SHALLOW.run(|| Xof::Shake256.hash(&parts, &mut *seed));
    Ok(DecapsulationKey::from_seed(&*seed)?)
}
