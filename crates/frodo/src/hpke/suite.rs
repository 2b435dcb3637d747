//! The two choices of key derivation and cipher, from their own crates.

use aes_gcm::Aes256Gcm;
use aes_gcm::aead::consts::{U12, U16, U32};
use aes_gcm::aead::inout::InOutBuf;
use aes_gcm::aead::{AeadInOut, KeyInit};
use chacha20poly1305::ChaCha20Poly1305;
use hkdf::hmac::EagerHash;
use hkdf::{Hkdf, HkdfExtract};
use sha2::{Sha256, Sha384};

pub(super) const LONGEST_DIGEST: usize = 48;
/// AES-GCM's limit, which is below ChaCha20-Poly1305's.
pub(super) const LONGEST_MESSAGE: u64 = aes_gcm::P_MAX;
/// The bytes of the tag that authenticates each message.
pub const TAG_SIZE: usize = 16;

pub(super) type Key = [u8; 32];
pub(super) type Nonce = [u8; 12];
pub(super) type Tag = [u8; TAG_SIZE];
/// A message and the room for its encryption, which may be the same bytes.
pub(super) type Buffer<'a> = InOutBuf<'a, 'a, u8>;

/// The key derivation and the cipher. Both sides must use the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suite {
    /// HKDF-SHA384 with AES-256-GCM, whose identifiers are 2 and 2.
    #[default]
    Sha384Aes256Gcm,
    /// HKDF-SHA256 with ChaCha20-Poly1305, whose identifiers are 1 and 3. It suits a CPU without AES
    /// instructions.
    Sha256ChaCha20Poly1305,
}

impl Suite {
    pub(super) fn algorithms(self) -> &'static Algorithms {
        match self {
            Self::Sha384Aes256Gcm => const { &Algorithms::of::<Sha384, Aes256Gcm>(2, 2) },
            Self::Sha256ChaCha20Poly1305 => {
                const { &Algorithms::of::<Sha256, ChaCha20Poly1305>(1, 3) }
            }
        }
    }
}

/// These keep their states on the stack, which the caller clears.
pub(super) struct Algorithms {
    pub(super) kdf_id: u16,
    pub(super) aead_id: u16,
    pub(super) digest_size: usize,
    pub(super) extract: fn(salt: &[u8], input: &[&[u8]], digest: &mut [u8]),
    /// Gives at most 255 digests.
    pub(super) expand: fn(key: &[u8], info: &[&[u8]], output: &mut [u8]),
    /// Takes at most [`LONGEST_MESSAGE`] bytes.
    pub(super) seal: fn(&Key, &Nonce, data: &[u8], Buffer<'_>) -> Tag,
    /// Decrypts in place, and only if the tag is right.
    pub(super) open: fn(&Key, &Nonce, data: &[u8], message: &mut [u8], &Tag) -> bool,
}

impl Algorithms {
    const fn of<H, A>(kdf_id: u16, aead_id: u16) -> Self
    where
        H: EagerHash,
        A: KeyInit<KeySize = U32> + AeadInOut<NonceSize = U12, TagSize = U16>,
    {
        Self {
            kdf_id,
            aead_id,
            digest_size: size_of::<hkdf::hmac::digest::Output<H>>(),
            extract: |salt, input, digest| {
                let mut extraction = HkdfExtract::<H>::new(Some(salt));
                input.iter().for_each(|part| extraction.input_ikm(part));
                digest.copy_from_slice(&extraction.finalize().0);
            },
            expand: |key, info, output| {
                let expansion = Hkdf::<H>::from_prk(key).expect("the key is a digest");
                expansion.expand_multi_info(info, output).expect("the length was checked");
            },
            seal: |key, nonce, data, buffer| {
                let tag = A::new(key.into()).encrypt_inout_detached(nonce.into(), data, buffer);
                tag.expect("the length was checked").into()
            },
            open: |key, nonce, data, message, tag| {
                let cipher = A::new(key.into());
                cipher
                    .decrypt_inout_detached(nonce.into(), data, message.into(), tag.into())
                    .is_ok()
            },
        }
    }
}
