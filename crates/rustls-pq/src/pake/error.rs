//! Why a login fails.

use std::sync::Arc;
use std::{fmt, io};

use rustls::AlertDescription;

use super::PakeError;

/// TLS has no alert for overload. This one ends a handshake for a reason other than a fault.
pub(super) const OVERLOAD: AlertDescription = AlertDescription::UserCanceled;

/// Why a login, or its preparation, failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The peer did not prove that it knows the password. An unknown user, a throttled user and
    /// another server identity all look like this.
    AuthenticationFailed,
    /// These [`Credentials`](super::Credentials) have failed too often to be tried now.
    BudgetExhausted,
    /// A user's name has this many bytes, which is more than 255.
    NameTooLong(usize),
    /// The base provider lacks `TLS13_AES_256_GCM_SHA384`.
    MissingCipherSuite,
    /// A password or a key share was refused, or the random number generator failed.
    Pake(PakeError),
    /// The user store failed or timed out, which cost no guess.
    Store(io::Error),
    /// The peer does not speak this protocol, or broke it.
    Tls(rustls::Error),
    /// The transport failed, or the deadline passed.
    Io(io::Error),
    /// The base provider lacks X25519, which the login needs.
    MissingX25519,
    /// The server could not answer in time: other logins held this name's allowance, or it was
    /// overloaded. That cost no guess, so try again later. A client has this on the word of a peer
    /// that has proved nothing.
    Busy,
    /// The limiter failed or timed out.
    Limiter(io::Error),
    /// The credentials were made for another server identity than the connector. Nothing was sent.
    #[non_exhaustive]
    OtherServer {
        /// The identity that the credentials were made for.
        credentials: Box<[u8]>,
        /// The connector's.
        connector: Box<[u8]>,
    },
    /// The client speaks the withdrawn version 1 of the login.
    OtherVersion,
    /// A store holds a [`Record`](super::Record), which logs in as it stands. Replace it with
    /// [`Verifier::new`](super::Verifier::new), and not during a login, whose timing would show it.
    UnconvertedRecord,
}

impl Error {
    pub(super) fn timed_out() -> Self {
        Self::Io(io::ErrorKind::TimedOut.into())
    }

    /// Wraps the error so that it can pass through rustls.
    pub(super) fn into_tls(self) -> rustls::Error {
        match self {
            Self::Tls(error) => error,
            _ => rustls::Error::Other(rustls::OtherError(Arc::new(self))),
        }
    }

    /// Reads an error of a handshake, and undoes `into_tls`.
    pub(super) fn from_tls(error: rustls::Error) -> Self {
        match &error {
            // Another password gives other handshake keys.
            rustls::Error::DecryptError => Self::AuthenticationFailed,
            rustls::Error::AlertReceived(OVERLOAD) => Self::Busy,
            rustls::Error::Other(other) => match other.0.downcast_ref() {
                Some(Self::AuthenticationFailed) => Self::AuthenticationFailed,
                Some(Self::BudgetExhausted) => Self::BudgetExhausted,
                Some(Self::Pake(error)) => Self::Pake(*error),
                _ => Self::Tls(error),
            },
            _ => Self::Tls(error),
        }
    }

    /// Reads an error of a handshake's I/O, which may hold one of rustls.
    pub(super) fn from_io(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Io, Self::from_tls)
    }
}

impl From<PakeError> for Error {
    fn from(error: PakeError) -> Self {
        Self::Pake(error)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Io(error) => return error,
            Error::AuthenticationFailed | Error::BudgetExhausted => io::ErrorKind::PermissionDenied,
            Error::NameTooLong(_)
            | Error::MissingCipherSuite
            | Error::MissingX25519
            | Error::OtherServer { .. } => io::ErrorKind::InvalidInput,
            Error::Pake(PakeError::Malformed(_))
            | Error::Tls(_)
            | Error::OtherVersion
            | Error::UnconvertedRecord => io::ErrorKind::InvalidData,
            Error::Busy => io::ErrorKind::ResourceBusy,
            Error::Pake(_) | Error::Store(_) | Error::Limiter(_) => io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AuthenticationFailed => f.write_str("password authentication failed"),
            Self::BudgetExhausted => f.write_str("these credentials have failed too many logins"),
            Self::NameTooLong(length) => {
                write!(f, "a user's name is at most 255 bytes, got {length}")
            }
            Self::MissingCipherSuite => f.write_str("the provider lacks TLS13_AES_256_GCM_SHA384"),
            Self::Pake(error) => error.fmt(f),
            Self::Store(error) => write!(f, "the user store failed: {error}"),
            Self::Tls(error) => write!(f, "the TLS handshake failed: {error}"),
            Self::Io(error) => write!(f, "the connection failed: {error}"),
            Self::MissingX25519 => f.write_str("the provider lacks X25519"),
            Self::Busy => f.write_str("the server is too busy for this login"),
            Self::Limiter(error) => write!(f, "the limiter failed: {error}"),
            Self::OtherServer { credentials, connector } => write!(
                f,
                "the credentials are for the server \"{}\", and the connector for \"{}\"",
                credentials.escape_ascii(),
                connector.escape_ascii()
            ),
            Self::OtherVersion => f.write_str("the client speaks version 1 of the login"),
            Self::UnconvertedRecord => f.write_str(
                "a record is stored where a verifier belongs: convert it with `Verifier::new`",
            ),
        }
    }
}

impl std::error::Error for Error {}

#[test]
fn the_causes_that_a_caller_acts_on_pass_through_rustls() {
    let back = |error: Error| Error::from_tls(error.into_tls());
    assert!(matches!(back(Error::BudgetExhausted), Error::BudgetExhausted));
    assert!(matches!(back(Error::Tls(rustls::Error::DecryptError)), Error::AuthenticationFailed));
}
