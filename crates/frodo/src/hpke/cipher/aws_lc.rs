//! AWS-LC's ciphers. It keeps each key on its own heap, and wipes what it frees.

use aws_lc_rs::aead::{self, AES_256_GCM, Aad, CHACHA20_POLY1305, LessSafeKey, UnboundKey};
use lattice_core::internal::secret::Scrubber;

use super::{Buffer, Key, Nonce, Tag};
use crate::hpke::Suite;

pub(in crate::hpke) struct Cipher(LessSafeKey);

impl Cipher {
    /// Clears after one message.
    pub(in crate::hpke) const STACK: Scrubber = lattice_core::internal::scrubber!(4);

    pub(in crate::hpke) fn new(suite: Suite, key: &Key) -> Self {
        let algorithm = match suite {
            Suite::Sha384Aes256Gcm => &AES_256_GCM,
            Suite::Sha256ChaCha20Poly1305 => &CHACHA20_POLY1305,
        };
        Self(LessSafeKey::new(UnboundKey::new(algorithm, key).expect("both take 32 bytes")))
    }

    pub(in crate::hpke) fn seal(&self, nonce: Nonce, data: &[u8], buffer: Buffer<'_>) -> Tag {
        let (nonce, data) = (aead::Nonce::assume_unique_for_key(nonce), Aad::from(data));
        let (Buffer { input, output }, mut tag) = (buffer, Tag::default());
        let sealed = match input {
            Some(input) => {
                self.0.seal_out_of_place_scatter(nonce, data, input, output, &[], &mut tag)
            }
            None => self.0.seal_in_place_scatter(nonce, data, output, &[], &mut tag),
        };
        sealed.map(|()| tag).expect("the length was checked")
    }

    /// Unless the tag is right, it leaves no plaintext and keeps the input.
    pub(in crate::hpke) fn open(
        &self,
        nonce: Nonce,
        data: &[u8],
        buffer: Buffer<'_>,
        tag: &Tag,
    ) -> bool {
        let (nonce, data) = (aead::Nonce::assume_unique_for_key(nonce), Aad::from(data));
        let Buffer { input, output } = buffer;
        let open = |input: &[u8], output: &mut [u8]| {
            self.0.open_separate_gather(nonce, data, input, tag, output).is_ok()
        };
        if let Some(input) = input {
            return open(input, output);
        }
        // AWS-LC decrypts first, and zeroes its output if the tag is wrong.
        let encrypted = output.to_vec();
        let is_open = open(&encrypted, output);
        if !is_open {
            output.copy_from_slice(&encrypted);
        }
        is_open
    }
}
