//! Why a key file was refused.

use core::fmt;

use pkcs8::{ObjectIdentifier, der, spki};

use super::content::Content;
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
    /// The file states a fingerprint that is not its key's, so one of the two was changed.
    WrongFingerprint,
    /// The DER structure is wrong.
    Der(der::Error),
    /// The key inside is invalid or, in writing, the generator failed.
    Key(Error),
    /// The passphrase is wrong, or the file is damaged. The format cannot tell which.
    WrongPassphrase,
    /// The passphrase for a new file is empty, as it is when a variable was never set.
    EmptyPassphrase,
    /// The passphrase for a new file ends in a line break, as it does when read from a terminal.
    PassphraseEndsInLineBreak,
    /// The memory that the passphrase's stretching needs cannot be had.
    #[non_exhaustive]
    OutOfMemory {
        /// How much was asked for.
        bytes: usize,
    },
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
                         from the `certificate` feature, which do not verify it",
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
            Self::WrongFingerprint => f.write_str(
                "the key file was changed: its key does not have the fingerprint that it states",
            ),
            Self::Der(error) => write!(f, "the key file is not valid DER: {error}"),
            Self::Key(error) => error.fmt(f),
            Self::WrongPassphrase => {
                f.write_str("the passphrase is wrong, or the key file is damaged")
            }
            Self::EmptyPassphrase => f.write_str("the passphrase is empty"),
            Self::PassphraseEndsInLineBreak => {
                f.write_str("the passphrase ends in a line break: remove that first")
            }
            Self::OutOfMemory { bytes } => {
                write!(
                    f,
                    "the key file's passphrase needs {} MiB of memory, which cannot be had",
                    bytes.div_ceil(1 << 20)
                )
            }
            Self::TooCostly => f.write_str(
                "the key file's passphrase costs too much to check: the limits are 1 GiB, \
                 N*r*p = 2^24 and r*p = 2^16 for scrypt, and 10,000,000 iterations for PBKDF2",
            ),
            Self::UnsupportedEncryption { oid } => write!(
                f,
                "the key file is encrypted with {} ({oid}), which is not supported: use AES-CBC, \
                 with scrypt or with PBKDF2 and SHA-2",
                in_words(oid)
            ),
        }
    }
}

/// What other software encrypts keys with, by its identifier or the arc above that.
fn in_words(oid: &ObjectIdentifier) -> &'static str {
    const NAMES: &[(&str, &[&str])] = &[
        ("3DES", &["1.2.840.113549.3.7"]),
        ("DES", &["1.3.14.3.2.7"]),
        ("RC2", &["1.2.840.113549.3.2"]),
        ("PKCS#12's scheme on 3DES, RC2 or RC4", &["1.2.840.113549.1.12.1"]),
        ("unusual parameters of PBKDF2", &["1.2.840.113549.1.5.12"]),
        ("PBES1, on DES or RC2", &["1.2.840.113549.1.5"]),
        ("unusual parameters of scrypt", &["1.3.6.1.4.1.11591.4.11"]),
        (
            "AES-GCM",
            &["2.16.840.1.101.3.4.1.6", "2.16.840.1.101.3.4.1.26", "2.16.840.1.101.3.4.1.46"],
        ),
        ("AES in a mode other than CBC", &["2.16.840.1.101.3.4.1"]),
        ("HMAC-MD5", &["1.2.840.113549.2.6"]),
        ("HMAC-SHA-3", &["2.16.840.1.101.3.4.2"]),
        ("Camellia", &["1.2.392.200011.61.1.1.1"]),
    ];
    let matches = |known: &&str| {
        let known = ObjectIdentifier::new_unwrap(known);
        *oid == known || oid.parent() == Some(known)
    };
    let found = NAMES.iter().find(|(_, known)| known.iter().any(matches));
    found.map_or("an unknown algorithm", |(name, _)| name)
}

impl core::error::Error for KeyFileError {}

impl From<Error> for KeyFileError {
    fn from(error: Error) -> Self {
        Self::Key(error)
    }
}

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
