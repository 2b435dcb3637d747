//! The PEM file of every key that may be kept.

use alloc::format;
use alloc::string::String;

use pkcs8::LineEnding;
use zeroize::Zeroizing;

use super::block::{Block, encode, private_pem, public_pem};
use super::der::{standard_identifier, write_private, write_public};
use super::{KeyFileError, pem};
use crate::{CcaSecure, DecapsulationKey, EncapsulationKey};

const FITS: &str = "a key is within DER's bounds";

impl<K: CcaSecure> EncapsulationKey<K> {
    /// The key's file, which names its set and shows any damage.
    ///
    /// That is a SubjectPublicKeyInfo below the key's fingerprint if a standard gives the set an
    /// identifier, and otherwise this family's labelled form.
    #[must_use]
    pub fn to_pem(&self) -> String {
        let Some(oid) = standard_identifier::<K>() else {
            return public_pem(K::NAME, self.as_bytes());
        };
        let der = write_public(oid, self.as_bytes()).expect(FITS);
        let block = encode("PUBLIC KEY", LineEnding::LF, der.as_bytes());
        format!("{}: {}\n{}", pem::FINGERPRINT_LINE, self.fingerprint(), *block)
    }

    /// Reads the public key in a PEM file, in either form, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one public key, valid and of this set, or states another
    /// fingerprint than that key's.
    pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        Block::public(file.as_ref())?.encapsulation_key().cloned()
    }
}

impl<K: CcaSecure> DecapsulationKey<K> {
    /// The key's file, not encrypted. The text is wiped on drop.
    ///
    /// That is PKCS#8 if a standard gives the set an identifier, and otherwise this family's
    /// labelled form.
    #[must_use]
    pub fn to_pem(&self) -> Zeroizing<String> {
        with_file_form(self, private_pem)
    }

    /// Reads the private key in a PEM file, in either form, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one private key, valid and of this set.
    pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        Block::private(file.as_ref())?.decapsulation_key()
    }
}

/// Lends what the key's file holds: its PKCS#8, or its labelled form.
pub fn with_file_form<K: CcaSecure, T>(
    key: &DecapsulationKey<K>,
    write: impl FnOnce(&[u8]) -> T,
) -> T {
    match standard_identifier::<K>() {
        Some(oid) => write(write_private(oid, key).expect(FITS).as_bytes()),
        None => write(&key.to_bytes()),
    }
}
