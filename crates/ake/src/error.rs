//! What can go wrong in a run, or with a stored key.

use core::fmt;

use lattice_core::random::Random;

use crate::EncodingFlaw;

/// Why a call failed.
///
/// A peer can cause only [`Malformed`](Self::Malformed), [`UntrustedPeer`](Self::UntrustedPeer) and
/// [`AuthenticationFailed`](Self::AuthenticationFailed). The rest are local.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A message cannot belong to this protocol. Only its public bytes decide that.
    Malformed(Flaw),
    /// The caller gave no key for the identity that the peer claims.
    UntrustedPeer,
    /// The peer has another key, identity or context, or a message was altered.
    AuthenticationFailed,
    /// A public key or a seed cannot be read.
    InvalidKey(Flaw),
    /// The random number generator failed.
    Random,
    /// An identity or a context is longer than this protocol allows.
    #[non_exhaustive]
    TooLong {
        /// The most bytes that it may have.
        limit: usize,
    },
}

/// What is wrong with a message or a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The length is wrong. Often the input belongs to another protocol, set or step.
    #[non_exhaustive]
    Length {
        /// The right length in bytes.
        expected: usize,
        /// The length that was given.
        actual: usize,
    },
    /// A field holds what no encoder writes.
    Encoding(EncodingFlaw),
}

impl Flaw {
    pub(crate) fn check_length(bytes: &[u8], expected: usize) -> Result<(), Self> {
        let actual = bytes.len();
        if actual == expected { Ok(()) } else { Err(Self::Length { expected, actual }) }
    }
}

impl Error {
    pub(crate) fn check_limit(bytes: &[u8], limit: usize) -> Result<(), Self> {
        if bytes.len() <= limit { Ok(()) } else { Err(Self::TooLong { limit }) }
    }

    /// Translates the error of a KEM that read a field of a message, or drew randomness.
    pub(crate) fn in_run(error: lattice_core::Error) -> Self {
        Self::translate(error, Self::Malformed)
    }

    /// Translates the error of a KEM that read or made a long-term key.
    pub(crate) fn in_key(error: lattice_core::Error) -> Self {
        Self::translate(error, Self::InvalidKey)
    }

    fn translate(error: lattice_core::Error, blame: fn(Flaw) -> Self) -> Self {
        match error {
            lattice_core::Error::Length { expected, actual, .. } => {
                blame(Flaw::Length { expected, actual })
            }
            lattice_core::Error::Invalid { flaw, .. } => blame(Flaw::Encoding(flaw)),
            _ => Self::Random,
        }
    }
}

/// Fills `bytes` with one request to the caller's generator.
pub(crate) fn draw(rng: &mut dyn Random, bytes: &mut [u8; 32]) -> Result<(), Error> {
    rng.fill(bytes).map_err(|_| Error::Random)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(flaw) => write!(f, "malformed message: {flaw}"),
            Self::UntrustedPeer => f.write_str("no key is trusted for the peer's identity"),
            Self::AuthenticationFailed => f.write_str("the peer failed to authenticate"),
            Self::InvalidKey(flaw) => write!(f, "invalid long-term key: {flaw}"),
            Self::Random => f.write_str("the random number generator failed"),
            Self::TooLong { limit } => write!(f, "an identity or context exceeds {limit} bytes"),
        }
    }
}

impl core::error::Error for Error {}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, actual } => {
                write!(f, "expected {expected} bytes, got {actual}")
            }
            Self::Encoding(flaw) => flaw.fmt(f),
        }
    }
}
