//! A PEM file's key before its set is known, and PEM from bytes. The typed keys, `frodo::any` and
//! `frodo-ake` are all built on these.

use alloc::string::String;

use pkcs8::LineEnding;
use zeroize::Zeroizing;

use super::content::Content;
use super::der::{private_info, public_info, read_private, read_public, set_of};
use super::{KeyFileError, pem};
use crate::kem::fingerprint::fingerprint_of;
use crate::kem::scheme::Identifier;
use crate::secret::Scrubber;
use crate::stored::{self, Kind};
use crate::{CcaSecure, DecapsulationKey, EncapsulationKey, Error, Flaw, Item, SetName};

/// Base64 passes through buffers on the stack.
const TEXT: Scrubber = crate::__scrubber!(8, device: 3);

/// DER or a labelled key, decoded and decrypted.
pub struct Block {
    content: Content,
    decoded: pem::Decoded,
}

impl Block {
    pub fn public(file: &[u8]) -> Result<Self, KeyFileError> {
        Self::find(file, Content::PublicKey)
    }

    pub fn private(file: &[u8]) -> Result<Self, KeyFileError> {
        Self::find(file, Content::PrivateKey)
    }

    #[cfg(feature = "passphrase")]
    pub fn encrypted(file: &[u8], passphrase: &[u8]) -> Result<Self, KeyFileError> {
        let mut decoded = Self::find(file, Content::EncryptedKey)?.decoded;
        decoded.bytes = super::passphrase::decrypt(&decoded.bytes, passphrase)?;
        Ok(Self { content: Content::PrivateKey, decoded })
    }

    fn find(file: &[u8], content: Content) -> Result<Self, KeyFileError> {
        Ok(Self { content, decoded: pem::decode(file, content)? })
    }

    fn labelled(&self) -> Option<&[u8]> {
        Some(&self.decoded.bytes[..]).filter(|bytes| stored::has_label(bytes))
    }

    /// What `find` makes of the set that the key names, or that its identifier stands for among the
    /// `known`.
    pub fn set<T>(
        &self,
        expected: &'static str,
        known: &[Identifier],
        find: impl FnOnce(SetName) -> Result<T, Error>,
    ) -> Result<T, KeyFileError> {
        if let Some(form) = self.labelled() {
            return Ok(stored::set_of(expected, form, find)?);
        }
        let oid = match self.content {
            Content::PublicKey => public_info(&self.decoded.bytes)?.algorithm.oid,
            _ => private_info(&self.decoded.bytes)?.algorithm.oid,
        };
        let other = KeyFileError::OtherAlgorithm { expected, found: None, oid };
        Ok(find(SetName::new(set_of(oid, known).ok_or(other)?.as_bytes()))?)
    }

    pub fn decapsulation_key<K: CcaSecure>(&self) -> Result<DecapsulationKey<K>, KeyFileError> {
        match self.labelled() {
            Some(form) => Ok(DecapsulationKey::from_bytes(form)?),
            None => read_private(private_info(&self.decoded.bytes)?),
        }
    }

    pub fn encapsulation_key<K: CcaSecure>(&self) -> Result<&EncapsulationKey<K>, KeyFileError> {
        let key = match self.labelled() {
            Some(form) => stored::read_public_key(form)?,
            None => read_public(public_info(&self.decoded.bytes)?)?,
        };
        self.check_fingerprint(K::NAME, key.as_bytes()).map(|()| key)
    }

    /// Gives the body to `read`, for a key that is no KEM's and so is always labelled.
    pub fn other_key<T>(
        &self,
        set: &'static str,
        kind: (Kind, usize),
        read: impl FnOnce(&[u8]) -> Result<T, Flaw>,
    ) -> Result<T, KeyFileError> {
        let form = self.labelled().ok_or(KeyFileError::Missing {
            expected: "a block with FRODO in its label",
            found: "PKCS#8 or SubjectPublicKeyInfo",
        })?;
        let body = stored::read_body(set, kind, form)?;
        self.check_fingerprint(set, body)?;
        read(body).map_err(|flaw| Error::Invalid { set, item: Item::StoredKey, flaw }.into())
    }

    fn check_fingerprint(&self, set: &str, key: &[u8]) -> Result<(), KeyFileError> {
        match self.decoded.fingerprint {
            Some(stated) if stated != fingerprint_of(set, key) => {
                Err(KeyFileError::WrongFingerprint)
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn encode(label: &str, line_ending: LineEnding, bytes: &[u8]) -> Zeroizing<String> {
    // It allocates once.
    let encode = || pkcs8::der::pem::encode_string(label, line_ending, bytes).ok();
    TEXT.run(encode).expect("our labels are valid, and a key is short").into()
}

/// The file of a private key, from its labelled form or its PKCS#8.
pub fn private_pem(key: &[u8]) -> Zeroizing<String> {
    let label = if stored::has_label(key) { "FRODO PRIVATE KEY" } else { "PRIVATE KEY" };
    encode(label, LineEnding::LF, key)
}

/// The file of a public key whose set has no identifier.
pub fn public_pem(set: &str, key: &[u8]) -> String {
    let form = stored::public_key(set, key);
    core::mem::take(&mut encode("FRODO PUBLIC KEY", LineEnding::LF, &form))
}
