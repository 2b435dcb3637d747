//! Limits on guessing.

mod addresses;
mod books;
mod ledger;
mod memory;

use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

pub use memory::MemoryLimiter;

use super::Username;

/// Decides whether a client may have a guess at a password.
///
/// The server's first flight tells a client whether it guessed right, so every attempt is charged
/// before the answer. Under tokio the calls run on the runtime's threads, and must not block;
/// implement `AsyncLimiter` if they would.
pub trait Limiter: Send + Sync {
    /// Checks and counts in one atomic step. With `None`, the login fails like a wrong password.
    #[must_use]
    fn charge(&self, attempt: &Attempt<'_>) -> Option<Charge>;

    /// Takes back this one charge, because its login succeeded. Others must stand, or each visit of
    /// the real user would give an attacker fresh guesses.
    fn refund(&self, attempt: &Attempt<'_>, charge: Charge);

    /// What the acceptor calls: [`charge`](Self::charge), but with the choice to let a login wait.
    /// The default never does, so the limit then also caps one user's parallel logins.
    #[must_use]
    fn admit(&self, attempt: &Attempt<'_>) -> Admission {
        self.charge(attempt).map_or(Admission::Refused(None), Admission::Granted)
    }

    /// Learns that this login failed. Its charge stands, and nobody should wait for it any more.
    fn forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        let _ = (attempt, charge);
    }

    /// Drops all charges against a user, as after a password reset.
    ///
    /// # Errors
    ///
    /// If the limiter cannot. The default is an error of the kind `Unsupported`.
    fn unlock(&self, user: &Username) -> io::Result<()> {
        let _ = user;
        Err(io::Error::new(io::ErrorKind::Unsupported, "it does not implement `unlock`"))
    }
}

impl<L: Limiter + ?Sized> Limiter for Arc<L> {
    fn charge(&self, attempt: &Attempt<'_>) -> Option<Charge> {
        L::charge(self, attempt)
    }

    fn refund(&self, attempt: &Attempt<'_>, charge: Charge) {
        L::refund(self, attempt, charge);
    }

    fn admit(&self, attempt: &Attempt<'_>) -> Admission {
        L::admit(self, attempt)
    }

    fn forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        L::forfeit(self, attempt, charge);
    }

    fn unlock(&self, user: &Username) -> io::Result<()> {
        L::unlock(self, user)
    }
}

/// A [`Limiter`] whose counts must be awaited, such as those that several servers share in a
/// database. Implement its calls as `async fn`.
///
/// A server can die during a login, and a future can be dropped. So stop counting a charge as in
/// progress once it is older than the acceptor's deadline.
#[cfg_attr(not(feature = "tokio"), allow(unreachable_pub, dead_code, reason = "not exported"))]
pub trait AsyncLimiter: Send + Sync {
    /// As [`Limiter::admit`]. After an error the client gets no answer.
    fn admit_async(
        &self,
        attempt: &Attempt<'_>,
    ) -> impl Future<Output = io::Result<Admission>> + Send;

    /// As [`Limiter::refund`]. The login has succeeded, so a failure here is yours to log.
    fn refund_async(
        &self,
        attempt: &Attempt<'_>,
        charge: Charge,
    ) -> impl Future<Output = ()> + Send;

    /// As [`Limiter::forfeit`]. It also runs when a future is dropped, so it can neither await nor
    /// block: hand the work to a channel or a task.
    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge);

    /// As [`Limiter::unlock`].
    fn unlock_async(&self, user: &Username) -> impl Future<Output = io::Result<()>> + Send;
}

impl<L: Limiter> AsyncLimiter for L {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        Ok(self.admit(attempt))
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        self.refund(attempt, charge);
    }

    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        self.forfeit(attempt, charge);
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        self.unlock(user)
    }
}

/// A limiter's verdict on an attempt.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// The guess is counted. The receipt comes back in a refund or a forfeit.
    Granted(Charge),
    /// The login fails like a wrong password. A receipt, if there is one, comes back in a forfeit.
    Refused(Option<Charge>),
    /// Nothing is counted: logins in progress hold the allowance, and may yet give it back. The
    /// acceptor asks again when one of its own ends, and every 50 ms, until its patience is up.
    ///
    /// A client can see that it waits. So decide this from counts that are kept alike for known and
    /// unknown names, and never from [`Attempt::is_enrolled`].
    Wait,
}

/// A client's request to log in.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    user: &'a Username,
    peer: Option<SocketAddr>,
    enrolled: bool,
}

impl<'a> Attempt<'a> {
    /// Describes an attempt, to test a limiter or to use one outside TLS.
    pub fn new(user: &'a Username, peer: Option<SocketAddr>, enrolled: bool) -> Self {
        Self { user, peer, enrolled }
    }

    /// The name that the client claims, after any folding.
    pub fn user(&self) -> &'a Username {
        self.user
    }

    /// The address that the acceptor was given.
    pub fn peer(&self) -> Option<SocketAddr> {
        self.peer
    }

    /// What that client can be expected to control: its IPv4 address, or the start of its IPv6 /64.
    pub fn network(&self) -> Option<IpAddr> {
        self.peer.map(|peer| match peer.ip().to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    /// Whether the store knows the name. Nothing that a client can observe may depend on this.
    pub fn is_enrolled(&self) -> bool {
        self.enrolled
    }
}

/// A limiter's receipt for one guess.
#[derive(Debug, PartialEq, Eq)]
pub struct Charge(u64);

impl Charge {
    /// A receipt with a number that means something to the limiter.
    pub fn new(id: u64) -> Self {
        Self(id)
    }

    /// That number.
    pub fn id(&self) -> u64 {
        self.0
    }
}
