//! SubjectPublicKeyInfo and PKCS#8.
//!
//! The inherent readers shadow those of the `pkcs8` traits, because they can name the cause of a refusal.

use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::{Decode, Encode, Tag, Tagged};
use pkcs8::{
    AlgorithmIdentifierRef, Document, ObjectIdentifier, PrivateKeyInfoRef, SecretDocument,
    SubjectPublicKeyInfoRef, spki,
};
use zeroize::Zeroizing;

use super::content::{Content, SEQUENCE, check_outline};
use super::{KeyFileError, KeyFileSet};
use crate::kem::scheme::{CcaScheme, Concrete, Identifier};
use crate::kem::{invalid, scrubbed};
use crate::{CcaSecure, DecapsulationKey, EncapsulationKey, Flaw, Item};

const CONTEXT_TAG_0: u8 = 0x80;

fn parsed(identifier: &Identifier) -> ObjectIdentifier {
    ObjectIdentifier::new_unwrap(identifier.oid)
}

/// The name of the set that `oid` stands for.
pub(super) fn set_of(oid: ObjectIdentifier, known: &[Identifier]) -> Option<&'static str> {
    known.iter().find(|known| parsed(known) == oid).map(|known| known.set)
}

#[cfg(feature = "pem")]
pub(super) fn standard_identifier<K: CcaSecure>() -> Option<ObjectIdentifier> {
    let mut known = K::Scheme::IDENTIFIERS.iter();
    known.find(|known| known.is_standard && known.set == K::NAME).map(parsed)
}

fn check_algorithm<K: CcaSecure>(algorithm: AlgorithmIdentifierRef) -> Result<(), KeyFileError> {
    let oid = algorithm.oid;
    let found = set_of(oid, K::Scheme::IDENTIFIERS);
    if found != Some(K::NAME) {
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

/// The expanded key in PKCS#8's `privateKey` field, and the public key if that follows it.
fn private_key_parts<K: CcaSecure>(field: &[u8]) -> Result<(&[u8], Option<&[u8]>), KeyFileError> {
    // Botan leaves out the inner OCTET STRING.
    if field.len() == K::EXPANDED_KEY_SIZE {
        return Ok((field, None));
    }
    let other_form = |found| KeyFileError::Missing { expected: "FrodoKEM's expanded form", found };
    let inner = match field {
        [CONTEXT_TAG_0, ..] => {
            return Err(other_form("the `seed` form, which only ML-KEM defines"));
        }
        [SEQUENCE, ..] => return Err(other_form("the `both` form, which only ML-KEM defines")),
        _ => <&OctetStringRef>::from_der(field)?.as_bytes(),
    };
    // oqs-provider appends the public key.
    Ok(match inner.split_at_checked(K::EXPANDED_KEY_SIZE) {
        Some((expanded, tail)) if tail.len() == K::ENCAPSULATION_KEY_SIZE => (expanded, Some(tail)),
        _ => (inner, None),
    })
}

pub(super) fn public_info(der: &[u8]) -> Result<SubjectPublicKeyInfoRef<'_>, KeyFileError> {
    check_outline(der, Content::PublicKey)?;
    Ok(SubjectPublicKeyInfoRef::from_der(der)?)
}

pub(super) fn private_info(der: &[u8]) -> Result<PrivateKeyInfoRef<'_>, KeyFileError> {
    check_outline(der, Content::PrivateKey)?;
    Ok(PrivateKeyInfoRef::from_der(der)?)
}

pub(super) fn read_public<K: CcaSecure>(
    info: SubjectPublicKeyInfoRef<'_>,
) -> Result<&EncapsulationKey<K>, KeyFileError> {
    check_algorithm::<K>(info.algorithm)?;
    Ok(EncapsulationKey::ref_from_bytes(whole_bytes(info.subject_public_key)?)?)
}

pub(super) fn read_private<K: CcaSecure>(
    info: PrivateKeyInfoRef,
) -> Result<DecapsulationKey<K>, KeyFileError> {
    check_algorithm::<K>(info.algorithm)?;
    let (expanded, appended) = private_key_parts::<K>(info.private_key.as_bytes())?;
    let key = DecapsulationKey::<K>::from_expanded_bytes(expanded)?;
    // Version 2 of the format has a field that may repeat the public key.
    let repeated = info.public_key.map(whole_bytes).transpose()?;
    let public = key.encapsulation_key().as_bytes();
    if [appended, repeated].into_iter().flatten().any(|copy| copy != public) {
        return Err(invalid::<K>(Item::ExpandedKey)(Flaw::SecretMismatch).into());
    }
    Ok(key)
}

pub(super) const fn algorithm(oid: ObjectIdentifier) -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef { oid, parameters: None }
}

pub(super) fn write_public(oid: ObjectIdentifier, key: &[u8]) -> spki::Result<Document> {
    let subject_public_key = BitStringRef::from_bytes(key)?;
    SubjectPublicKeyInfoRef { algorithm: algorithm(oid), subject_public_key }.try_into()
}

/// Writes the expanded form: no standard gives the seed an encoding.
pub(super) fn write_private<K: CcaSecure>(
    oid: ObjectIdentifier,
    key: &DecapsulationKey<K>,
) -> pkcs8::Result<SecretDocument> {
    let expanded = key.to_expanded_bytes();
    scrubbed::<K, _>(|| {
        let inner = Zeroizing::new(OctetStringRef::new(&expanded)?.to_der()?);
        PrivateKeyInfoRef::new(algorithm(oid), OctetStringRef::new(&inner)?).try_into()
    })
}

impl<K: Concrete> EncapsulationKey<K> {
    /// Reads a SubjectPublicKeyInfo.
    ///
    /// # Errors
    ///
    /// If the file is not exactly one valid public key of this set.
    pub fn from_public_key_der(der: &[u8]) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::ref_from_public_key_der(der).cloned()
    }

    /// Borrows the key in a SubjectPublicKeyInfo, with no copy.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_public_key_der`].
    pub fn ref_from_public_key_der(der: &[u8]) -> Result<&Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        read_public(public_info(der)?)
    }

    /// [`from_pem`](Self::from_pem), in the place of the `pkcs8` trait's stricter reader.
    ///
    /// # Errors
    ///
    /// The same.
    #[cfg(feature = "pem")]
    pub fn from_public_key_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::from_pem(file)
    }
}

impl<K: CcaSecure + Concrete> DecapsulationKey<K> {
    /// Reads an unencrypted PKCS#8 key, with the checks of [`Self::from_expanded_bytes`].
    ///
    /// # Errors
    ///
    /// If the file is not exactly one valid private key of this set.
    pub fn from_pkcs8_der(der: &[u8]) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        read_private(private_info(der)?)
    }

    /// [`from_pem`](Self::from_pem), in the place of the `pkcs8` trait's stricter reader.
    ///
    /// # Errors
    ///
    /// The same.
    #[cfg(feature = "pem")]
    pub fn from_pkcs8_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::from_pem(file)
    }
}
