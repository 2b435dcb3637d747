//! What the operator's log learns of an attempt.

use std::fmt;
use std::net::SocketAddr;

use super::Username;

/// One attempt to log in, for [`PakeAcceptor::on_attempt`](super::PakeAcceptor::on_attempt).
///
/// It prints as one line, with the name last and escaped, since a stranger chose it. Never show it
/// to the client: it says who is enrolled.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) claimed: Username,
    pub(super) user: Username,
    pub(super) peer: Option<SocketAddr>,
    pub(super) outcome: Outcome,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The client proved that it knows the password.
    LoggedIn,
    /// The client was answered under the user's verifier, and sent something other than its proof.
    WrongPassword,
    /// The client left or missed the deadline, or the future was dropped. A guesser can choose this
    /// over [`WrongPassword`](Self::WrongPassword), so watch both.
    Abandoned,
    /// The store does not know the name. The client saw a wrong password.
    UnknownUser,
    /// The limiter refused a guess at this user's password. The client saw a wrong password.
    Throttled,
    /// The client speaks the withdrawn version 1 of the login, and must be updated. It got no answer.
    OtherVersion,
    /// The store gave a verifier that was salted for another name, server identity or
    /// [deployment](super::PakeAcceptor::with_salt). The client saw a wrong password.
    SaltMismatch,
    /// It waited in vain for other logins, as [`Error::Busy`](super::Error::Busy) says.
    Busy,
    /// The hello was refused before any guess, for its ALPN or a malformed share, for example.
    BadHello,
    /// The store, the limiter or the random number generator failed. The call's error says how.
    ServerError,
    /// The store had not answered when the login ended, or was so slow that the client had left.
    StoreStalled,
    /// The client proved itself, but its verifier was replaced or removed during the handshake.
    Revoked,
}

impl Report {
    /// The name as the client sent it.
    pub fn claimed_name(&self) -> &Username {
        &self.claimed
    }

    /// The name after folding, under which it was looked up and counted.
    pub fn user(&self) -> &Username {
        &self.user
    }

    /// The address that the acceptor was given.
    pub fn peer(&self) -> Option<SocketAddr> {
        self.peer
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "outcome={:?} ", self.outcome)?;
        if let Some(peer) = self.peer {
            write!(f, "peer={peer} ")?;
        }
        write!(f, "name={}", self.claimed)
    }
}
