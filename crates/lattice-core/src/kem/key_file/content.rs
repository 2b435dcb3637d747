//! The kinds of file, and how to tell them apart before they are parsed.

use pkcs8::der::asn1::AnyRef;
use pkcs8::der::{Decode, Reader, SliceReader, Tag, Tagged};

use super::{KeyFileError, MAX_FILE_SIZE};

/// The first byte of every key or certificate in DER.
pub(super) const SEQUENCE: u8 = 0x30;
pub(super) const KEY_STORE: &str = "a PKCS#12 key store, from which the key must first be exported";

/// What a file may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    PublicKey,
    PrivateKey,
    EncryptedKey,
    Certificate,
}

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::PublicKey => "a public key",
            Self::PrivateKey => "a private key",
            Self::EncryptedKey => "an encrypted private key",
            Self::Certificate => "a certificate",
        }
    }

    /// The error for a file that holds `found` instead.
    pub(super) fn instead(self, found: Self) -> KeyFileError {
        match (self, found) {
            (Self::PrivateKey, Self::EncryptedKey) => KeyFileError::Encrypted,
            (Self::EncryptedKey, Self::PrivateKey) => self.missing("a key that is not encrypted"),
            _ => self.missing(found.name()),
        }
    }

    pub(super) fn missing(self, found: &'static str) -> KeyFileError {
        KeyFileError::Missing { expected: self.name(), found }
    }
}

/// Names the usual mix-ups, from the tags of the first two fields, before a parser says less.
pub(super) fn check_outline(der: &[u8], expected: Content) -> Result<(), KeyFileError> {
    match der {
        _ if der.len() > MAX_FILE_SIZE => return Err(KeyFileError::TooLarge),
        [] => return Err(expected.missing("an empty file")),
        _ if is_key_store(der) => return Err(expected.missing(KEY_STORE)),
        [SEQUENCE, ..] => {}
        _ => return Err(expected.missing("a file that is not DER")),
    }
    let mut fields = SliceReader::new(AnyRef::from_der(der)?.value())?;
    let found = match [fields.decode::<AnyRef>()?.tag(), fields.decode::<AnyRef>()?.tag()] {
        [Tag::Sequence, Tag::OctetString] => Content::EncryptedKey,
        [Tag::Sequence, Tag::Sequence] => Content::Certificate,
        [Tag::Sequence, _] => Content::PublicKey,
        _ => Content::PrivateKey,
    };
    if found == expected { Ok(()) } else { Err(expected.instead(found)) }
}

/// PKCS#12 starts with version 3, where PKCS#8 has 0 or 1. It may be BER, of indefinite length.
pub(super) fn is_key_store(file: &[u8]) -> bool {
    let fields = match file {
        [SEQUENCE, long @ 0x80..=0x84, rest @ ..] => rest.get(usize::from(long - 0x80)..),
        [SEQUENCE, _, rest @ ..] => Some(rest),
        _ => None,
    };
    matches!(fields, Some([2, 1, 3, SEQUENCE, ..]))
}
