//! The authenticated ciphers, from one library or the other.

#[cfg(feature = "aws-lc-rs")]
mod aws_lc;
#[cfg(not(feature = "aws-lc-rs"))]
mod rust_crypto;

#[cfg(feature = "aws-lc-rs")]
pub(super) use aws_lc::Cipher;
#[cfg(not(feature = "aws-lc-rs"))]
pub(super) use rust_crypto::Cipher;

/// AES-GCM's limit, which is below ChaCha20-Poly1305's.
pub(super) const LONGEST_MESSAGE: u64 = (1 << 36) - 32;
/// The bytes of the tag that authenticates each message.
pub const TAG_SIZE: usize = 16;

pub(super) type Key = [u8; 32];
pub(super) type Nonce = [u8; 12];
pub(super) type Tag = [u8; TAG_SIZE];

/// The bytes to encrypt or decrypt, and the room for the result.
pub(super) struct Buffer<'a> {
    /// As long as `output`. Without it, the work is done in place.
    pub(super) input: Option<&'a [u8]>,
    pub(super) output: &'a mut [u8],
}
