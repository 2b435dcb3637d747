//! Why a key file was refused.

use core::fmt;

use pkcs8::{ObjectIdentifier, der, spki};

use crate::Error;

/// Why a key file was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The file is above 1 MiB, far more than any key needs.
    TooLarge,
    /// The key is encrypted.
    Encrypted,
    /// The file ends before the key does.
    Truncated,
    /// The file holds no key of the kind that was asked for.
    #[non_exhaustive]
    Missing {
        /// What was asked for.
        expected: &'static str,
        /// What the file holds.
        found: &'static str,
    },
    /// The file holds more than one key of the kind that was asked for.
    SeveralKeys,
    /// The text between the PEM lines is not Base64.
    Base64,
    /// The key is of another set or algorithm.
    #[non_exhaustive]
    OtherAlgorithm {
        /// The name of the set that was asked for.
        expected: &'static str,
        /// The name of the file's set, if it is one of ours.
        found: Option<&'static str>,
        /// The file's algorithm identifier.
        oid: ObjectIdentifier,
    },
    /// The DER structure is wrong.
    Der(der::Error),
    /// The key inside is invalid.
    Key(Error),
}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the key file is too large: the limit is 1 MiB"),
            Self::Encrypted => f.write_str("the key file is encrypted: decrypt it first"),
            Self::Truncated => f.write_str("the key file is cut off before the end of the key"),
            Self::Missing { expected, found } => write!(f, "expected {expected}, found {found}"),
            Self::SeveralKeys => f.write_str("the key file holds more than one key"),
            Self::Base64 => f.write_str("the key file's PEM block is not valid Base64"),
            Self::OtherAlgorithm { expected, found: Some(found), .. } => {
                write!(f, "the key is for {found}, not {expected}")
            }
            Self::OtherAlgorithm { expected, found: None, oid } => {
                write!(f, "the key is for algorithm {oid}, not {expected}")
            }
            Self::Der(error) => write!(f, "the key file is not valid DER: {error}"),
            Self::Key(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for KeyFileError {}

impl From<der::Error> for KeyFileError {
    fn from(error: der::Error) -> Self {
        match error.kind() {
            der::ErrorKind::Incomplete { .. } => Self::Truncated,
            _ => Self::Der(error),
        }
    }
}

impl From<KeyFileError> for spki::Error {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::OtherAlgorithm { oid, .. } => Self::OidUnknown { oid },
            KeyFileError::Der(error) => Self::Asn1(error),
            _ => Self::KeyMalformed,
        }
    }
}

impl From<KeyFileError> for pkcs8::Error {
    fn from(error: KeyFileError) -> Self {
        match spki::Error::from(error) {
            spki::Error::KeyMalformed => pkcs8::KeyError::Invalid.into(),
            other => other.into(),
        }
    }
}
