//! The signature schemes and long-term keys of [Peikert's protocol](crate::peikert).

#[cfg(feature = "research")]
mod bliss;
mod keys;
mod ml_dsa;
pub(crate) mod operations;

use core::fmt::Debug;

#[cfg(feature = "research")]
pub use bliss::{Bliss128, Bliss192};
pub use keys::{SigningKey, VerifyingKey};
pub(crate) use operations::SignatureOperations;

pub use self::ml_dsa::MlDsa65;

/// A strongly unforgeable signature scheme whose private keys come from 32-byte seeds.
///
/// Use it as a bound, and hold a [`SigningKey`] or a [`VerifyingKey`]. Only this crate implements it,
/// and its keys sign nothing but the protocol's own messages.
pub trait SignatureScheme: Copy + Debug + Send + Sync + 'static {
    /// The scheme's name, which enters every transcript.
    const NAME: &'static str;
    /// Bytes in a public key.
    const PUBLIC_KEY_SIZE: usize = size_of::<<Self::Scheme as SignatureOperations>::PublicKey>();
    /// Bytes in a signature.
    const SIGNATURE_SIZE: usize = size_of::<<Self::Scheme as SignatureOperations>::Signature>();

    #[doc(hidden)]
    type Scheme: SignatureOperations;
}
