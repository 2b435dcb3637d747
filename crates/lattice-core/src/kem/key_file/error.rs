//! Why a key file was refused.

use core::fmt;

use pkcs8::{ObjectIdentifier, der, spki};

use super::Content;
use crate::Error;

/// Why a key file was refused, or could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFileError {
    /// The file is above 1 MiB, far more than any key needs.
    TooLarge,
    /// The key is encrypted, and was given to a call that takes no passphrase.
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
    /// The text between the PEM lines is not the Base64 of a key.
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
    /// The key inside is invalid or, in writing, the generator failed.
    Key(Error),
    /// The passphrase is wrong, or the file is damaged. The format cannot tell which.
    WrongPassphrase,
    /// The passphrase for a new file is empty, as it is when a variable was never set.
    EmptyPassphrase,
    /// Deriving the file's key would cost more than any honest writer asks. The limits for scrypt
    /// are 1 GiB of memory, N·r·p = 2^24 and r·p = 2^16. PBKDF2 may have ten million iterations.
    TooCostly,
    /// The file is encrypted with an algorithm, or with parameters, that we cannot use.
    #[non_exhaustive]
    UnsupportedEncryption {
        /// That algorithm's identifier.
        oid: ObjectIdentifier,
    },
}

impl fmt::Display for KeyFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the key file is too large: the limit is 1 MiB"),
            Self::Encrypted => f.write_str(
                "the key file is encrypted: read it with `from_encrypted_pem` or \
                 `from_encrypted_der`, from the `passphrase` feature",
            ),
            Self::Truncated => f.write_str("the key file is cut off before the end of the key"),
            Self::Missing { expected, found } => {
                write!(f, "expected {expected}, found {found}")?;
                if *self == Content::PublicKey.instead(Content::Certificate) {
                    f.write_str(
                        ": read its key with `from_certificate_pem` or `from_certificate_der`, \
                         from the `certificate` feature",
                    )?;
                }
                Ok(())
            }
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
            Self::WrongPassphrase => {
                f.write_str("the passphrase is wrong, or the key file is damaged")
            }
            Self::EmptyPassphrase => f.write_str("the passphrase is empty"),
            Self::TooCostly => f.write_str(
                "the key file's passphrase costs too much to check: the limits are 1 GiB, \
                 N*r*p = 2^24 and r*p = 2^16 for scrypt, and 10,000,000 iterations for PBKDF2",
            ),
            Self::UnsupportedEncryption { oid } => write!(
                f,
                "the key file is encrypted with algorithm {oid} or parameters of it that are not \
                 supported: use AES-CBC, with scrypt or with PBKDF2 and SHA-2, and at most 32 bytes \
                 of salt",
            ),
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
