//! The public key in an X.509 certificate.

use alloc::vec::Vec;

use pkcs8::der::Decode;
use pkcs8::der::referenced::OwnedToRef;
use x509_cert::Certificate;

use super::content::{Content, check_outline};
use super::der::read_public;
use super::{KeyFileError, KeyFileSet, pem};
use crate::EncapsulationKey;
use crate::kem::scheme::Concrete;

impl<K: Concrete> EncapsulationKey<K> {
    /// Reads the subject's key from an X.509 certificate.
    ///
    /// **This does not verify the certificate.** Its signature, names, dates and key usage go
    /// unchecked, so trust the key only as far as you trust the file.
    ///
    /// # Errors
    ///
    /// If the file is not exactly one certificate, for a valid key of this set.
    pub fn from_certificate_der(der: &[u8]) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::subject_key(&parse(der)?).cloned()
    }

    /// Reads the subject's key from the `CERTIFICATE` block of a PEM file. The file may hold the
    /// issuers' certificates too, in any order.
    ///
    /// **This does not verify the certificate,** as [`Self::from_certificate_der`] explains.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one certificate for a valid key of this set.
    pub fn from_certificate_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        Self::subject_key(&Self::choose_certificate(file.as_ref())?).cloned()
    }

    fn subject_key(certificate: &Certificate) -> Result<&Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        read_public(certificate.tbs_certificate().subject_public_key_info().owned_to_ref())
    }

    /// The file's one certificate for this set, or else its first, which by custom is the subject's.
    fn choose_certificate(file: &[u8]) -> Result<Certificate, KeyFileError>
    where
        K: KeyFileSet,
    {
        let chain = pem::decode_all(file, Content::Certificate)?;
        // To skip one that is unreadable or invalid could load an older key in its place.
        let certificates: Vec<_> =
            chain.iter().map(|block| parse(&block.bytes)).collect::<Result<_, _>>()?;
        let mut ours = certificates.into_iter().filter(|certificate| {
            !matches!(Self::subject_key(certificate), Err(KeyFileError::OtherAlgorithm { .. }))
        });
        match (ours.next(), ours.next()) {
            (Some(certificate), None) => Ok(certificate),
            (Some(_), Some(_)) => Err(KeyFileError::SeveralKeys),
            (None, _) => parse(&chain[0].bytes),
        }
    }
}

fn parse(der: &[u8]) -> Result<Certificate, KeyFileError> {
    check_outline(der, Content::Certificate)?;
    Ok(Certificate::from_der(der)?)
}
