//! What can go wrong in a run, or with a password, its costs or its record.

use core::fmt;

use lattice_core::internal::hash::Labelled;

use crate::{Costs, Flaw};

/// Why a call failed.
///
/// A peer can cause only [`Malformed`](Self::Malformed) and
/// [`AuthenticationFailed`](Self::AuthenticationFailed). The rest are local.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A message cannot belong to this protocol. Only its public bytes decide that.
    Malformed(Flaw),
    /// The peer has another password, identity or context, or a message was altered.
    AuthenticationFailed,
    /// The random number generator failed.
    Random,
    /// An identity, context, salt or password is longer than this protocol allows.
    #[non_exhaustive]
    TooLong {
        /// The most bytes that it may have.
        limit: usize,
    },
    /// The password is empty.
    EmptyPassword,
    /// An Argon2id cost is outside the range that [`Costs`] states.
    AbsurdCosts,
    /// The memory for Argon2id could not be allocated.
    OutOfMemory,
    /// A stored record cannot be read.
    InvalidRecord(Flaw),
    /// A password to enrol ends in a line break, which its user could not type again.
    TrailingLineBreak,
}

/// Refuses a caller's input whose length does not fit the hash's four-byte prefix.
pub(crate) fn check_limits(parts: &[&[u8]]) -> Result<(), Error> {
    let limit = Labelled::MAX_PART;
    if parts.iter().all(|part| part.len() <= limit) {
        Ok(())
    } else {
        Err(Error::TooLong { limit })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(flaw) => write!(f, "malformed message: {flaw}"),
            Self::AuthenticationFailed => f.write_str("password authentication failed"),
            Self::Random => f.write_str("the random number generator failed"),
            Self::TooLong { limit } => {
                write!(f, "an identity, context, salt or password exceeds {limit} bytes")
            }
            Self::EmptyPassword => f.write_str("the password is empty"),
            Self::TrailingLineBreak => {
                f.write_str("the password ends in a line break: remove that")
            }
            Self::AbsurdCosts => write!(
                f,
                "Argon2id costs must be within {:?} KiB, {:?} passes and {:?} lanes",
                Costs::MEMORY_KIB,
                Costs::PASSES,
                Costs::LANES,
            ),
            Self::OutOfMemory => f.write_str("not enough memory for Argon2id"),
            Self::InvalidRecord(flaw) => write!(f, "invalid password record: {flaw}"),
        }
    }
}

impl core::error::Error for Error {}
