//! The signature schemes and long-term keys of [Peikert's protocol](crate::peikert).

#[cfg(feature = "research")]
mod bliss;
mod keys;
mod ml_dsa;

use core::fmt::Debug;

#[cfg(feature = "research")]
pub use bliss::{Bliss128, Bliss192};
pub use keys::{SigningKey, VerifyingKey};
use lattice_core::scheme::Bytes;
use zeroize::ZeroizeOnDrop;

pub use self::ml_dsa::MlDsa65;
use crate::{EncodingFlaw, Error};

/// A strongly unforgeable signature scheme whose private keys come from 32-byte seeds.
///
/// Applications use it as a bound, and hold a [`SigningKey`] or a [`VerifyingKey`]. Implement it to
/// run the protocol on another scheme.
pub trait SignatureScheme: Copy + Debug + Send + Sync + 'static {
    /// The scheme's name, which enters every transcript.
    const NAME: &'static str;

    /// An encoded public key: `[u8; N]` for some `N`.
    type PublicKey: Bytes;
    /// An encoded signature: `[u8; N]` for some `N`.
    type Signature: Bytes;
    /// A private key, in whichever form signs fastest.
    type Signer: Clone + Send + Sync + ZeroizeOnDrop;
    /// A public key, in whichever form verifies fastest.
    type Verifier: Clone + Send + Sync;

    /// Derives a private key.
    fn signer(seed: &[u8; 32]) -> Self::Signer;

    /// The public key that goes with it.
    fn public_key(signer: &Self::Signer) -> Self::PublicKey;

    /// Refuses an encoding that is not a public key's.
    ///
    /// # Errors
    ///
    /// What is wrong with it.
    fn check_public_key(public: &Self::PublicKey) -> Result<(), EncodingFlaw>;

    /// Reads a key that has passed [`check_public_key`](Self::check_public_key).
    fn verifier(public: &Self::PublicKey) -> Self::Verifier;

    /// Signs `message` for the purpose that `context` names. `coins` are fresh and secret, but the
    /// key must stay safe if they are not.
    ///
    /// # Errors
    ///
    /// If the context or the message is too long. Up to 255 bytes of each are always allowed.
    fn sign(
        signer: &Self::Signer,
        context: &[u8],
        message: &[u8],
        coins: &[u8; 32],
    ) -> Result<Self::Signature, Error>;

    /// Whether `signature`, which may be any bytes, is the one encoding of a valid signature.
    #[must_use]
    fn verify(verifier: &Self::Verifier, context: &[u8], message: &[u8], signature: &[u8]) -> bool;
}
