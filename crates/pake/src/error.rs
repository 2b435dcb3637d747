//! What can go wrong in a run, or with a password, its costs or its record.

use core::fmt;

use crate::Costs;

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
    /// An identity, context, salt or password is 4 GiB or longer.
    TooLong,
    /// The password is empty.
    EmptyPassword,
    /// An Argon2id cost is outside the range that [`Costs`] states.
    AbsurdCosts,
    /// The memory for Argon2id could not be allocated.
    OutOfMemory,
    /// A stored record cannot be read.
    InvalidRecord(Flaw),
}

/// What is wrong with a message or a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The length is wrong. Often the message belongs to another protocol or step.
    #[non_exhaustive]
    Length {
        /// The right length in bytes.
        expected: usize,
        /// The length that was given.
        actual: usize,
    },
    /// A coefficient is not below the modulus.
    CoefficientOutOfRange,
    /// A record has this version, which this release does not know.
    UnknownVersion(u8),
}

impl Flaw {
    pub(crate) fn check_length(bytes: &[u8], expected: usize) -> Result<(), Self> {
        let actual = bytes.len();
        if actual == expected { Ok(()) } else { Err(Self::Length { expected, actual }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(flaw) => write!(f, "malformed message: {flaw}"),
            Self::AuthenticationFailed => f.write_str("password authentication failed"),
            Self::Random => f.write_str("the random number generator failed"),
            Self::TooLong => f.write_str("an identity, context, salt or password reaches 4 GiB"),
            Self::EmptyPassword => f.write_str("the password is empty"),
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

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, actual } => {
                write!(f, "expected {expected} bytes, got {actual}")
            }
            Self::CoefficientOutOfRange => f.write_str("a coefficient is not below the modulus"),
            Self::UnknownVersion(version) => write!(f, "unknown version {version}"),
        }
    }
}
