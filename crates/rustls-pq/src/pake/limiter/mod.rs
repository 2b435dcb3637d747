//! Limits on guessing.

mod allowance;
mod books;
mod memory;
mod traffic;
mod users;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

pub use memory::MemoryLimiter;

use super::Username;
use crate::network::network_of;

/// Decides whether a client may have a guess at a password. Implement it, with `async fn`, to share
/// counts between servers.
///
/// The server's first flight tells a client whether it guessed right, so every attempt is charged
/// before the answer. Each receipt then comes back in exactly one of a refund, a forfeit and a
/// cancellation. A server can die before that, so count a charge as spent once it is a minute old.
///
/// A blocking acceptor runs these futures on its own thread, with no runtime.
pub trait AsyncLimiter: Send + Sync {
    /// Checks and counts in one atomic step. After an error the client gets no answer. The future is
    /// dropped if it takes too long, and should then charge nothing.
    fn admit_async(
        &self,
        attempt: &Attempt<'_>,
    ) -> impl Future<Output = io::Result<Admission>> + Send;

    /// Takes back this one charge, because its client has proved itself. Others must stand, or each visit of
    /// the real user would give an attacker fresh guesses. A failure here is yours to log.
    fn refund_async(
        &self,
        attempt: &Attempt<'_>,
        charge: Charge,
    ) -> impl Future<Output = ()> + Send;

    /// Learns that the login, whose charge was refunded, has also passed its last check. Only now may
    /// its address count as one of the user's. The default does nothing.
    fn remember_async(&self, attempt: &Attempt<'_>) -> impl Future<Output = ()> + Send {
        let _ = attempt;
        async {}
    }

    /// Learns that this login failed. Its charge stands, and nobody should wait for it any more.
    ///
    /// It also runs when a future is dropped, so it can neither await nor block: hand the work to a
    /// channel or a task.
    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge);

    /// Takes back a charge whose client was never answered, as when it had left. Nobody has logged
    /// in, so it must earn the address nothing. It can neither await nor block.
    ///
    /// The default lets the charge stand.
    fn start_cancel(&self, attempt: &Attempt<'_>, charge: Charge) {
        self.start_forfeit(attempt, charge);
    }

    /// Drops the spent guesses of a user, as after a password reset.
    fn unlock_async(&self, user: &Username) -> impl Future<Output = io::Result<()>> + Send;
}

impl<L: AsyncLimiter> AsyncLimiter for Arc<L> {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        L::admit_async(self, attempt).await
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        L::refund_async(self, attempt, charge).await;
    }

    async fn remember_async(&self, attempt: &Attempt<'_>) {
        L::remember_async(self, attempt).await;
    }

    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        L::start_forfeit(self, attempt, charge);
    }

    fn start_cancel(&self, attempt: &Attempt<'_>, charge: Charge) {
        L::start_cancel(self, attempt, charge);
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        L::unlock_async(self, user).await
    }
}

/// A limiter's verdict on an attempt.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// The guess is counted.
    Granted(Charge),
    /// The login fails like a wrong password. A receipt, if there is one, is never refunded.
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
    waited: Duration,
}

impl<'a> Attempt<'a> {
    /// Describes an attempt, to test a limiter or to use one outside TLS.
    pub fn new(user: &'a Username, peer: Option<SocketAddr>, enrolled: bool) -> Self {
        Self { user, peer, enrolled, waited: Duration::ZERO }
    }

    /// The same attempt, so long after it first asked.
    #[must_use]
    pub fn after(self, waited: Duration) -> Self {
        Self { waited, ..self }
    }

    /// The name that the client claims, after any folding.
    pub fn user(&self) -> &'a Username {
        self.user
    }

    /// The address that the acceptor was given.
    pub fn peer(&self) -> Option<SocketAddr> {
        self.peer
    }

    /// What that client can be expected to control: its IPv4 address, even behind NAT64, or the start
    /// of its IPv6 /64.
    pub fn network(&self) -> Option<IpAddr> {
        self.peer.map(|peer| network_of(peer.ip()))
    }

    /// Whether the store knows the name. Nothing that a client can observe may depend on this.
    pub fn is_enrolled(&self) -> bool {
        self.enrolled
    }

    /// How long the login has waited for others, or `Duration::MAX` if it can wait no longer.
    pub fn waited(&self) -> Duration {
        self.waited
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
