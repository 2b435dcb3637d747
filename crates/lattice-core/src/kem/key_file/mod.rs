//! SubjectPublicKeyInfo and PKCS#8.
//!
//! The `pkcs8` traits read and write. The inherent readers of the same names shadow the traits'
//! because they can name the cause of a refusal, and take PEM as people save it.

mod error;
#[cfg(feature = "pem")]
mod pem;

pub use error::KeyFileError;
use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::oid::AssociatedOid;
use pkcs8::der::{Decode, Encode, Reader, SliceReader, Tag, Tagged};
use pkcs8::{
    AlgorithmIdentifierRef, Document, EncodePrivateKey, EncodePublicKey, ObjectIdentifier,
    PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef, spki,
};
use zeroize::Zeroizing;

use super::{CcaSecure, DecapsulationKey, EncapsulationKey};
use crate::secret::{blank, build_in, build_in_place};
use crate::{Boxed, Held, Place};

const MAX_FILE_SIZE: usize = 1 << 20;

/// A set that has an object identifier, and so key files.
pub trait KeyFileSet: CcaSecure + AssociatedOid {
    /// The names of the related sets, for saying which one a file holds.
    #[doc(hidden)]
    const FAMILY: &'static [(ObjectIdentifier, &'static str)];
}

/// What a file may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    PublicKey,
    PrivateKey,
}

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::PublicKey => "a public key",
            Self::PrivateKey => "a PKCS#8 private key",
        }
    }

    fn missing(self, found: &'static str) -> KeyFileError {
        KeyFileError::Missing { expected: self.name(), found }
    }
}

/// Names the usual mix-ups, from the tags of the first two fields, before a parser says less.
fn check_outline(der: &[u8], expected: Content) -> Result<(), KeyFileError> {
    match der {
        _ if der.len() > MAX_FILE_SIZE => return Err(KeyFileError::TooLarge),
        [] => return Err(expected.missing("an empty file")),
        [0x30, ..] => {}
        _ => return Err(expected.missing("a file that is not DER")),
    }
    let mut fields = SliceReader::new(AnyRef::from_der(der)?.value())?;
    let found = match [fields.decode::<AnyRef>()?.tag(), fields.decode::<AnyRef>()?.tag()] {
        [Tag::Sequence, Tag::OctetString] => return Err(KeyFileError::Encrypted),
        [Tag::Sequence, Tag::Sequence] => return Err(expected.missing("a certificate")),
        [Tag::Sequence, _] => Content::PublicKey,
        _ => Content::PrivateKey,
    };
    if found == expected { Ok(()) } else { Err(expected.missing(found.name())) }
}

fn algorithm<K: KeyFileSet>() -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef { oid: K::OID, parameters: None }
}

fn check_algorithm<K: KeyFileSet>(algorithm: AlgorithmIdentifierRef) -> Result<(), KeyFileError> {
    let oid = algorithm.oid;
    if oid != K::OID {
        let found = K::FAMILY.iter().find(|(known, _)| *known == oid).map(|(_, name)| *name);
        return Err(KeyFileError::OtherAlgorithm { expected: K::NAME, found, oid });
    }
    match algorithm.parameters {
        Some(parameters) => Err(KeyFileError::Der(parameters.tag().unexpected_error(None).into())),
        None => Ok(()),
    }
}

fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8], KeyFileError> {
    bits.as_bytes().ok_or_else(|| KeyFileError::Der(Tag::BitString.value_error().into()))
}

impl<K: KeyFileSet> EncapsulationKey<K> {
    /// Reads a SubjectPublicKeyInfo.
    ///
    /// # Errors
    ///
    /// If the file is not exactly one valid public key of this set.
    pub fn from_public_key_der(der: &[u8]) -> Result<Self, KeyFileError> {
        Self::ref_from_public_key_der(der).cloned()
    }

    /// Borrows the key in a SubjectPublicKeyInfo, with no copy.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_public_key_der`].
    pub fn ref_from_public_key_der(der: &[u8]) -> Result<&Self, KeyFileError> {
        check_outline(der, Content::PublicKey)?;
        Self::from_info(SubjectPublicKeyInfoRef::from_der(der)?)
    }

    /// Reads the `PUBLIC KEY` block of a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one such block, with a valid key of this set.
    #[cfg(feature = "pem")]
    pub fn from_public_key_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        Self::from_public_key_der(&pem::decode(file.as_ref(), Content::PublicKey)?)
    }

    /// Reads the `PUBLIC KEY` block of a PEM file into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`Self::from_public_key_pem`].
    #[cfg(feature = "pem")]
    pub fn from_public_key_pem_in<'a>(
        place: impl Place<'a, Self>,
        file: impl AsRef<[u8]>,
    ) -> Result<Held<'a, Self>, KeyFileError> {
        let der = pem::decode(file.as_ref(), Content::PublicKey)?;
        Ok(Self::ref_from_public_key_der(&der)?.copy_in(place))
    }

    fn from_info(info: SubjectPublicKeyInfoRef<'_>) -> Result<&Self, KeyFileError> {
        check_algorithm::<K>(info.algorithm)?;
        Self::ref_from_bytes(whole_bytes(info.subject_public_key)?).map_err(KeyFileError::Key)
    }
}

impl<K: KeyFileSet> DecapsulationKey<K> {
    /// Reads an unencrypted PKCS#8 key, with the checks of [`Self::from_expanded_bytes`].
    ///
    /// # Errors
    ///
    /// If the file is not exactly one valid private key of this set.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self, KeyFileError> {
        build_in_place(blank, |key: &mut Self| key.read_der(der))
    }

    /// Reads an unencrypted PKCS#8 key into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`Self::from_pkcs8_der`].
    pub fn from_pkcs8_der_in<'a>(
        place: impl Place<'a, Self>,
        der: &[u8],
    ) -> Result<Held<'a, Self>, KeyFileError> {
        build_in(place, |key| key.read_der(der))
    }

    /// Reads the `PRIVATE KEY` block of a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one such block, with a valid key of this set.
    #[cfg(feature = "pem")]
    pub fn from_pkcs8_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        Self::from_pkcs8_der(&pem::decode(file.as_ref(), Content::PrivateKey)?)
    }

    /// Reads the `PRIVATE KEY` block of a PEM file into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`Self::from_pkcs8_pem`].
    #[cfg(feature = "pem")]
    pub fn from_pkcs8_pem_in<'a>(
        place: impl Place<'a, Self>,
        file: impl AsRef<[u8]>,
    ) -> Result<Held<'a, Self>, KeyFileError> {
        Self::from_pkcs8_der_in(place, &pem::decode(file.as_ref(), Content::PrivateKey)?)
    }

    fn read_der(&mut self, der: &[u8]) -> Result<(), KeyFileError> {
        check_outline(der, Content::PrivateKey)?;
        self.read_info(PrivateKeyInfoRef::from_der(der)?)
    }

    fn read_info(&mut self, info: PrivateKeyInfoRef) -> Result<(), KeyFileError> {
        check_algorithm::<K>(info.algorithm)?;
        let expanded = <&OctetStringRef>::from_der(info.private_key.as_bytes())?;
        self.read_expanded(expanded.as_bytes()).map_err(KeyFileError::Key)?;
        // Version 2 of the format may repeat the public key.
        match info.public_key.map(whole_bytes).transpose()? {
            Some(public) if public != self.encapsulation_key().as_bytes() => {
                let invalid = super::invalid::<K>(crate::Item::ExpandedKey);
                Err(KeyFileError::Key(invalid(crate::Flaw::SecretMismatch)))
            }
            _ => Ok(()),
        }
    }
}

impl<K: KeyFileSet> TryFrom<SubjectPublicKeyInfoRef<'_>> for EncapsulationKey<K> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        Ok(Self::from_info(info)?.clone())
    }
}

impl<K: KeyFileSet> TryFrom<PrivateKeyInfoRef<'_>> for DecapsulationKey<K> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        build_in_place(blank, |key: &mut Self| Ok(key.read_info(info)?))
    }
}

impl<K: KeyFileSet> EncodePublicKey for EncapsulationKey<K> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let subject_public_key = BitStringRef::from_bytes(self.as_bytes())?;
        SubjectPublicKeyInfoRef { algorithm: algorithm::<K>(), subject_public_key }.try_into()
    }
}

/// Writes the expanded form: no standard gives the seed an encoding.
impl<K: KeyFileSet> EncodePrivateKey for DecapsulationKey<K> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let expanded = self.to_expanded_bytes_in(Boxed);
        super::scrubbed::<K, _>(|| {
            let inner = Zeroizing::new(OctetStringRef::new(&expanded)?.to_der()?);
            PrivateKeyInfoRef::new(algorithm::<K>(), OctetStringRef::new(&inner)?).try_into()
        })
    }
}
