//! The two suites, and their key derivations.

use hkdf::hmac::EagerHash;
use hkdf::{Hkdf, HkdfExtract};
use sha2::{Sha256, Sha384};

pub(super) const LONGEST_DIGEST: usize = 48;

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
            Self::Sha384Aes256Gcm => const { &Algorithms::of::<Sha384>(2, 2) },
            Self::Sha256ChaCha20Poly1305 => const { &Algorithms::of::<Sha256>(1, 3) },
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
}

impl Algorithms {
    const fn of<H: EagerHash>(kdf_id: u16, aead_id: u16) -> Self {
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
        }
    }
}
