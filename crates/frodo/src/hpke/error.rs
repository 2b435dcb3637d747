//! What can go wrong in sealing and opening.

use core::fmt;

use crate::any::Set;

/// Why a message could not be sealed or opened, or a key derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The message was changed, is out of order, or was sealed for another key, suite, `info` or
    /// associated data. Nothing can tell these apart.
    Rejected,
    /// A sealed message has been cut off, or a secret is too short to derive a key from.
    #[non_exhaustive]
    TooShort {
        /// The fewest bytes allowed.
        minimum: usize,
        /// The length that was given.
        actual: usize,
    },
    /// A message or an export is longer than the suite allows.
    #[non_exhaustive]
    TooLong {
        /// The most bytes allowed.
        maximum: u64,
    },
    /// A sender or receiver has used every sequence number, and another message would repeat a nonce.
    Exhausted,
    /// A key of [`any`](crate::any) is FrodoKEM alone, and HPKE needs a hybrid.
    NoCurve(Set),
    /// The KEM refused its ciphertext, or the generator failed.
    Kem(crate::Error),
}

pub(super) fn at_least(minimum: usize, bytes: &[u8]) -> Result<(), Error> {
    let actual = bytes.len();
    if actual < minimum { Err(Error::TooShort { minimum, actual }) } else { Ok(()) }
}

pub(super) fn at_most(maximum: u64, length: usize) -> Result<(), Error> {
    if length as u64 > maximum { Err(Error::TooLong { maximum }) } else { Ok(()) }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Kem(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected => f.write_str(
                "the message was changed, or was sealed for another key or another purpose",
            ),
            Self::TooShort { minimum, actual } => {
                write!(f, "too short: expected at least {minimum} bytes, got {actual}")
            }
            Self::TooLong { maximum } => write!(f, "too long: the limit is {maximum} bytes"),
            Self::Exhausted => f.write_str("every sequence number is used: start a new sender"),
            Self::NoCurve(set) => write!(
                f,
                "a key of {set} cannot encrypt, because the set has no curve: use a hybrid, such \
                 as {}",
                Set::FrodoKem976AesX25519
            ),
            Self::Kem(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
