//! The ciphers of `aes-gcm` and `chacha20poly1305`.

use aes_gcm::aead::inout::InOutBuf;
use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{AesGcm, aead::consts::U12, aes::Aes256Enc};
use chacha20poly1305::ChaCha20Poly1305;
use lattice_core::internal::secret::Scrubber;

use super::{Buffer, Key, LONGEST_MESSAGE, Nonce, Tag};
use crate::hpke::Suite;

const _: () = assert!(LONGEST_MESSAGE == aes_gcm::P_MAX);

#[expect(clippy::large_enum_variant, reason = "a `Secret` boxes it")]
pub(in crate::hpke) enum Cipher {
    Aes(AesGcm<Aes256Enc, U12>),
    ChaCha(ChaCha20Poly1305),
}

impl Cipher {
    /// Clears after one message.
    pub(in crate::hpke) const STACK: Scrubber = lattice_core::internal::scrubber!(10, device: 6);

    pub(in crate::hpke) fn new(suite: Suite, key: &Key) -> Self {
        match suite {
            Suite::Sha384Aes256Gcm => Self::Aes(KeyInit::new(key.into())),
            Suite::Sha256ChaCha20Poly1305 => Self::ChaCha(KeyInit::new(key.into())),
        }
    }

    pub(in crate::hpke) fn seal(&self, nonce: Nonce, data: &[u8], buffer: Buffer<'_>) -> Tag {
        let (nonce, buffer) = (&nonce.into(), in_out(buffer));
        let tag = match self {
            Self::Aes(cipher) => cipher.encrypt_inout_detached(nonce, data, buffer),
            Self::ChaCha(cipher) => cipher.encrypt_inout_detached(nonce, data, buffer),
        };
        tag.expect("the length was checked").into()
    }

    /// Writes nothing unless the tag is right.
    pub(in crate::hpke) fn open(
        &self,
        nonce: Nonce,
        data: &[u8],
        buffer: Buffer<'_>,
        tag: &Tag,
    ) -> bool {
        let (nonce, buffer, tag) = (&nonce.into(), in_out(buffer), tag.into());
        let opened = match self {
            Self::Aes(cipher) => cipher.decrypt_inout_detached(nonce, data, buffer, tag),
            Self::ChaCha(cipher) => cipher.decrypt_inout_detached(nonce, data, buffer, tag),
        };
        opened.is_ok()
    }
}

fn in_out(Buffer { input, output }: Buffer<'_>) -> InOutBuf<'_, '_, u8> {
    match input {
        Some(input) => InOutBuf::new(input, output).expect("the lengths are equal"),
        None => output.into(),
    }
}
