//! SubjectPublicKeyInfo and PKCS#8.
//!
//! The `pkcs8` traits read and write. The inherent readers of the same names shadow the traits'
//! because they can name the cause of a refusal, and take PEM as people save it.

#[cfg(feature = "certificate")]
mod certificate;
mod error;
#[cfg(feature = "passphrase")]
mod passphrase;
#[cfg(feature = "pem")]
mod pem;

pub use error::KeyFileError;
use pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pkcs8::der::oid::AssociatedOid;
use pkcs8::der::{Decode, Encode, Reader, SliceReader, Tag, Tagged};
use pkcs8::spki::AssociatedAlgorithmIdentifier;
use pkcs8::{
    AlgorithmIdentifierRef, Document, EncodePrivateKey, EncodePublicKey, ObjectIdentifier,
    PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef, spki,
};
use zeroize::Zeroizing;

use super::{CcaSecure, DecapsulationKey, EncapsulationKey, Kem};
use crate::scheme::Concrete;

const MAX_FILE_SIZE: usize = 1 << 20;

// The first byte of each of these DER values.
const SEQUENCE: u8 = 0x30;
const CONTEXT_TAG_0: u8 = 0x80;

/// A set that has a standard object identifier, and so key files.
///
/// Those are FrodoKEM's and eFrodoKEM's 976 and 1344 sets, without a curve. For any other, store the
/// private key's `to_bytes()`, or either key with serde.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no key files: no standard gives it an object identifier",
    note = "store the private key's `to_bytes()`, or either key with serde"
)]
pub trait KeyFileSet: CcaSecure + AssociatedOid + Concrete {
    /// Every identifier of the related sets, with the set's name. A set may have several.
    #[doc(hidden)]
    const FAMILY: &'static [(ObjectIdentifier, &'static str)];
}

/// A key of a [`KeyFileSet`]. When a trait's method does not apply, the compiler shows our
/// message only if the bound that failed is on the receiver's own type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no key files: no standard gives its set an object identifier",
    note = "store the private key's `to_bytes()`, or either key with serde"
)]
trait OfKeyFileSet {
    const ALGORITHM: AlgorithmIdentifierRef<'static>;
}

#[diagnostic::do_not_recommend]
impl<K: KeyFileSet> OfKeyFileSet for DecapsulationKey<K> {
    const ALGORITHM: AlgorithmIdentifierRef<'static> = algorithm::<K>();
}

#[diagnostic::do_not_recommend]
impl<K: KeyFileSet> OfKeyFileSet for EncapsulationKey<K> {
    const ALGORITHM: AlgorithmIdentifierRef<'static> = algorithm::<K>();
}

/// What a file may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    PublicKey,
    PrivateKey,
    EncryptedKey,
    Certificate,
}

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::PublicKey => "a public key",
            Self::PrivateKey => "a PKCS#8 private key",
            Self::EncryptedKey => "an encrypted PKCS#8 key",
            Self::Certificate => "a certificate",
        }
    }

    /// The error for a file that holds `found` instead.
    fn instead(self, found: Self) -> KeyFileError {
        match (self, found) {
            (Self::PrivateKey, Self::EncryptedKey) => KeyFileError::Encrypted,
            (Self::EncryptedKey, Self::PrivateKey) => self.missing("a key that is not encrypted"),
            _ => self.missing(found.name()),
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

const fn algorithm<K: KeyFileSet>() -> AlgorithmIdentifierRef<'static> {
    AlgorithmIdentifierRef { oid: K::OID, parameters: None }
}

fn check_algorithm<K: KeyFileSet>(algorithm: AlgorithmIdentifierRef) -> Result<(), KeyFileError> {
    let oid = algorithm.oid;
    let found = K::FAMILY.iter().find(|(known, _)| *known == oid).map(|(_, name)| *name);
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
fn private_key_parts<K: KeyFileSet>(field: &[u8]) -> Result<(&[u8], Option<&[u8]>), KeyFileError> {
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
        check_outline(der, Content::PublicKey)?;
        Self::from_info(SubjectPublicKeyInfoRef::from_der(der)?)
    }

    /// Reads the `PUBLIC KEY` block of a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one such block, with a valid key of this set.
    #[cfg(feature = "pem")]
    pub fn from_public_key_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::from_public_key_der(&pem::decode(file.as_ref(), Content::PublicKey)?)
    }

    fn from_info(info: SubjectPublicKeyInfoRef<'_>) -> Result<&Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        check_algorithm::<K>(info.algorithm)?;
        Self::ref_from_bytes(whole_bytes(info.subject_public_key)?).map_err(KeyFileError::Key)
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
        check_outline(der, Content::PrivateKey)?;
        Self::from_info(PrivateKeyInfoRef::from_der(der)?)
    }

    /// Reads the `PRIVATE KEY` block of a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one such block, with a valid key of this set.
    #[cfg(feature = "pem")]
    pub fn from_pkcs8_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::from_pkcs8_der(&pem::decode(file.as_ref(), Content::PrivateKey)?)
    }

    fn from_info(info: PrivateKeyInfoRef) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        check_algorithm::<K>(info.algorithm)?;
        let (expanded, appended) = private_key_parts::<K>(info.private_key.as_bytes())?;
        let key = Self::from_expanded_bytes(expanded).map_err(KeyFileError::Key)?;
        // Version 2 of the format has a field that may repeat the public key.
        let repeated = info.public_key.map(whole_bytes).transpose()?;
        let public = key.encapsulation_key().as_bytes();
        if [appended, repeated].into_iter().flatten().any(|copy| copy != public) {
            let invalid = super::invalid::<K>(crate::Item::ExpandedKey);
            return Err(KeyFileError::Key(invalid(crate::Flaw::SecretMismatch)));
        }
        Ok(key)
    }
}

impl<K: KeyFileSet> AssociatedAlgorithmIdentifier for EncapsulationKey<K> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm::<K>();
}

impl<K: KeyFileSet> AssociatedAlgorithmIdentifier for DecapsulationKey<K> {
    type Params = AnyRef<'static>;

    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = algorithm::<K>();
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
        Ok(Self::from_info(info)?)
    }
}

/// For every [`KeyFileSet`].
impl<K: Kem> EncodePublicKey for EncapsulationKey<K>
where
    Self: OfKeyFileSet,
{
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let subject_public_key = BitStringRef::from_bytes(self.as_bytes())?;
        SubjectPublicKeyInfoRef { algorithm: Self::ALGORITHM, subject_public_key }.try_into()
    }
}

/// For every [`KeyFileSet`]. Writes the expanded form: no standard gives the seed an encoding.
impl<K: CcaSecure> EncodePrivateKey for DecapsulationKey<K>
where
    Self: OfKeyFileSet,
{
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        let expanded = self.to_expanded_bytes();
        super::scrubbed::<K, _>(|| {
            let inner = Zeroizing::new(OctetStringRef::new(&expanded)?.to_der()?);
            PrivateKeyInfoRef::new(Self::ALGORITHM, OctetStringRef::new(&inner)?).try_into()
        })
    }

    #[cfg(feature = "pem")]
    fn to_pkcs8_pem(
        &self,
        line_ending: pkcs8::LineEnding,
    ) -> pkcs8::Result<Zeroizing<alloc::string::String>> {
        let der = self.to_pkcs8_der()?;
        Ok(super::scrubbed::<K, _>(|| der.to_pem("PRIVATE KEY", line_ending))?)
    }
}
