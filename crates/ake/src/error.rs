//! What can go wrong in a run, or with a stored key.

use core::fmt;

use lattice_core::internal::protocol::flaw_of;
use lattice_core::internal::secret::{Random, Scrubber, Secret};

use crate::{Flaw, SetName};

/// Why a call failed.
///
/// A peer can cause only [`Malformed`](Self::Malformed), [`UntrustedPeer`](Self::UntrustedPeer) and
/// [`AuthenticationFailed`](Self::AuthenticationFailed). The rest are local.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A message cannot belong to this protocol. Only its public bytes decide that.
    Malformed(Flaw),
    /// The peer claims an identity that the caller did not expect, or has no key for.
    UntrustedPeer,
    /// The peer has another key, identity or context, or a message was altered.
    AuthenticationFailed,
    /// A long-term key cannot be read.
    InvalidKey(Flaw),
    /// A stored key is sound, and belongs to another parameter set.
    #[non_exhaustive]
    OtherSet {
        /// The name of the set that was expected.
        expected: &'static str,
        /// The set that the key names.
        found: SetName,
    },
    /// The random number generator failed.
    Random,
    /// An identity or a context is longer than this protocol allows.
    #[non_exhaustive]
    TooLong {
        /// The most bytes that it may have.
        limit: usize,
    },
}

impl Error {
    pub(crate) fn check_limit(bytes: &[u8], limit: usize) -> Result<(), Self> {
        if bytes.len() <= limit { Ok(()) } else { Err(Self::TooLong { limit }) }
    }

    /// Translates the error of a KEM that read a field of a message, or drew randomness.
    pub(crate) fn in_run(error: lattice_core::Error) -> Self {
        flaw_of(error).map_or(Self::Random, Self::Malformed)
    }

    /// Translates the error from reading or making a long-term key.
    pub(crate) fn in_key(error: lattice_core::Error) -> Self {
        match error {
            lattice_core::Error::OtherSet { expected, found, .. } => {
                Self::OtherSet { expected, found }
            }
            _ => flaw_of(error).map_or(Self::Random, Self::InvalidKey),
        }
    }
}

/// Fills `bytes` with one request to the caller's generator.
pub(crate) fn draw(rng: &mut dyn Random, bytes: &mut [u8; 32]) -> Result<(), Error> {
    rng.fill(bytes).map_err(|_| Error::Random)
}

/// A fresh seed for a long-term key.
pub(crate) fn draw_seed(rng: &mut dyn Random) -> Result<Secret<[u8; 32]>, Error> {
    let mut seed = Secret::zeroed();
    Scrubber::SHALLOW.run(|| draw(rng, &mut seed))?;
    Ok(seed)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(flaw) => write!(f, "malformed message: {flaw}"),
            Self::UntrustedPeer => f.write_str("the peer's identity is not one that was expected"),
            Self::AuthenticationFailed => f.write_str("the peer failed to authenticate"),
            Self::InvalidKey(flaw) => write!(f, "invalid long-term key: {flaw}"),
            Self::OtherSet { expected, found } => {
                write!(f, "the stored key is of the set {found}, not {expected}")
            }
            Self::Random => f.write_str("the random number generator failed"),
            Self::TooLong { limit } => write!(f, "an identity or context exceeds {limit} bytes"),
        }
    }
}

impl core::error::Error for Error {}
