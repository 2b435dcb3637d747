//! What can go wrong with a key file or an encrypted file.

use std::{fmt, io};

use frodo::any::Set;
use frodo::{KeyFileError, hpke};

/// Why a key was refused, or a file could not be encrypted or decrypted. None quotes a secret.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The key is FrodoKEM alone, and only a hybrid encrypts.
    NoCurve(Set),
    /// A key file is damaged, or does not hold what was asked for. This says how.
    InvalidKey(String),
    /// The key file is encrypted, and was given to a call that takes no passphrase.
    NeedsPassphrase,
    /// The passphrase does not open the key file. This is the one to ask again after.
    WrongPassphrase,
    /// A PEM file or a new passphrase was refused, or memory or random bytes could not be had.
    KeyFile(KeyFileError),
    /// The list of recipients is empty.
    NoRecipients,
    /// age would not open a file with so many recipients.
    #[non_exhaustive]
    TooManyRecipients {
        /// How many were given.
        given: usize,
        /// How many of those fit.
        fit: usize,
    },
    /// The file was not encrypted to any of the identities.
    NoMatchingKey,
    /// The encrypted file is damaged, or is not age's. This says how.
    InvalidFile(String),
    /// Reading or writing failed.
    Io(io::Error),
}

impl Error {
    pub(crate) fn invalid_key(cause: impl fmt::Display) -> Self {
        Self::InvalidKey(cause.to_string())
    }

    pub(crate) fn invalid_file(cause: &str) -> Self {
        Self::InvalidFile(cause.into())
    }

    pub(crate) fn not_age() -> Self {
        Self::invalid_file("the file was not encrypted with age")
    }

    pub(crate) fn damaged_header(cause: impl fmt::Display) -> Self {
        Self::InvalidFile(format!("the file's header is damaged: {cause}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCurve(set) => hpke::Error::NoCurve(*set).fmt(f),
            Self::InvalidKey(cause) | Self::InvalidFile(cause) => f.write_str(cause),
            Self::NeedsPassphrase => {
                f.write_str("the key file holds a private key under a passphrase")
            }
            Self::WrongPassphrase => KeyFileError::WrongPassphrase.fmt(f),
            Self::KeyFile(error) => error.fmt(f),
            Self::NoRecipients => f.write_str("there is no recipient, so nobody could decrypt"),
            Self::TooManyRecipients { given, fit } => write!(
                f,
                "age opens no file whose header is above 2 MiB, which holds {fit} of these {given} \
                 recipients"
            ),
            Self::NoMatchingKey => f.write_str("the file was not encrypted to any of these keys"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<KeyFileError> for Error {
    fn from(error: KeyFileError) -> Self {
        match error {
            KeyFileError::Encrypted => Self::NeedsPassphrase,
            KeyFileError::WrongPassphrase => Self::WrongPassphrase,
            other => Self::KeyFile(other),
        }
    }
}

/// An error of ours that travelled inside an [`io::Error`] comes out as itself.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error,
            other => Self::new(io::ErrorKind::InvalidData, other),
        }
    }
}

impl From<age::DecryptError> for Error {
    fn from(error: age::DecryptError) -> Self {
        match error {
            age::DecryptError::Io(error) => error.into(),
            age::DecryptError::NoMatchingKeys => Self::NoMatchingKey,
            age::DecryptError::InvalidMac => Self::damaged_header("it does not match its MAC"),
            _ => Self::damaged_header("it breaks the rules of age's format"),
        }
    }
}

impl From<age::EncryptError> for Error {
    fn from(error: age::EncryptError) -> Self {
        match error {
            age::EncryptError::Io(error) => error.into(),
            age::EncryptError::MissingRecipients => Self::NoRecipients,
            other => Self::Io(io::Error::other(other)),
        }
    }
}
