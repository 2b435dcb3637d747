//! The default limiter.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::{Attempt, Charge, Limiter};

/// Allows each name 10 unrefunded guesses in any 15 minutes, unless told otherwise.
///
/// - A login in progress holds a charge, so the limit also caps one user's parallel handshakes.
/// - Whoever knows a name can use up its guesses, and lock the user out until they expire.
/// - Memory is bounded, and no live charge is ever dropped. Past the capacity, names share counters,
///   which can only throttle them early. Unknown names are counted apart, so a flood of them neither
///   erases a user's count nor adds to it.
/// - Counts belong to this process, and end with it.
pub struct MemoryLimiter {
    limit: u32,
    peer_limit: Option<u32>,
    lifetime: Duration,
    capacity: u64,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    last_id: u64,
    users: Ledger,
    strangers: Ledger,
    peers: Ledger,
}

impl Books {
    fn ledgers(&mut self) -> [&mut Ledger; 3] {
        [&mut self.users, &mut self.strangers, &mut self.peers]
    }
}

impl MemoryLimiter {
    /// A limiter with the defaults.
    pub fn new() -> Self {
        let lifetime = Duration::from_secs(15 * 60);
        Self { limit: 10, peer_limit: None, lifetime, capacity: 1 << 14, books: Mutex::default() }
    }

    /// Allows each name this many charges, each of which expires after `lifetime`.
    #[must_use]
    pub fn with_limit(self, guesses: u32, lifetime: Duration) -> Self {
        Self { limit: guesses, lifetime, ..self }
    }

    /// Also limits each IPv4 address and IPv6 /64, whatever names it tries. This is off by default,
    /// because behind a proxy all clients have one address.
    #[must_use]
    pub fn with_peer_limit(self, guesses: u32) -> Self {
        Self { peer_limit: Some(guesses), ..self }
    }

    /// Sets how many users with live charges are counted exactly: 16,384 by default, and at least
    /// one. As many unknown names are, and as many addresses. Each of the three tables holds at most
    /// 2 × `names` × its limit charges.
    #[must_use]
    pub fn with_capacity(self, names: usize) -> Self {
        Self { capacity: names.max(1) as u64, ..self }
    }

    /// The live charges that count against an enrolled user.
    pub fn charges(&self, user: impl AsRef<[u8]>) -> u32 {
        self.books_at(Instant::now).0.users.count(user.as_ref(), self.capacity)
    }

    /// The live charges against all names, enrolled or not.
    pub fn total_charges(&self) -> usize {
        let (books, _) = self.books_at(Instant::now);
        books.users.len() + books.strangers.len()
    }

    /// Reads the clock under the lock, so that charges are in order of time.
    fn books_at(&self, clock: impl FnOnce() -> Instant) -> (MutexGuard<'_, Books>, Instant) {
        let mut books = self.books.lock().unwrap_or_else(PoisonError::into_inner);
        let now = clock();
        books.ledgers().into_iter().for_each(|ledger| ledger.expire(now, self.lifetime));
        (books, now)
    }

    fn charge_at(&self, attempt: &Attempt<'_>, clock: impl FnOnce() -> Instant) -> Option<Charge> {
        let (mut books, now) = self.books_at(clock);
        books.last_id += 1;
        let id = books.last_id;
        // The address pays even if the name is then refused. Otherwise its count would show which
        // of the two tables the name is in.
        if let Some((peer, limit)) = attempt.peer().map(network).zip(self.peer_limit) {
            if books.peers.count(peer, self.capacity) >= limit {
                return None;
            }
            books.peers.add(peer, self.capacity, id, now);
        }
        let names = if attempt.is_enrolled() { &mut books.users } else { &mut books.strangers };
        let name = attempt.user().as_bytes();
        if names.count(name, self.capacity) >= self.limit {
            return None;
        }
        names.add(name, self.capacity, id, now);
        Some(Charge::new(id))
    }
}

/// What one client can be expected to control.
fn network(peer: SocketAddr) -> IpAddr {
    match peer.ip().to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Limiter for MemoryLimiter {
    fn charge(&self, attempt: &Attempt<'_>) -> Option<Charge> {
        self.charge_at(attempt, Instant::now)
    }

    fn refund(&self, _: &Attempt<'_>, charge: Charge) {
        let mut books = self.books.lock().unwrap_or_else(PoisonError::into_inner);
        books.ledgers().into_iter().for_each(|ledger| ledger.remove(charge.id()));
    }
}

impl Default for MemoryLimiter {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for MemoryLimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryLimiter")
            .field("limit", &self.limit)
            .field("peer_limit", &self.peer_limit)
            .field("lifetime", &self.lifetime)
            .field("capacity", &self.capacity)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pake::Username;

    const MINUTE: Duration = Duration::from_secs(60);

    fn charge(limiter: &MemoryLimiter, name: &str, time: Instant) -> Option<Charge> {
        limiter.charge_at(&Attempt::new(&Username::new(name).unwrap(), None, true), || time)
    }

    fn refund(limiter: &MemoryLimiter, name: &str, charge: Charge) {
        limiter.refund(&Attempt::new(&Username::new(name).unwrap(), None, true), charge);
    }

    #[test]
    fn each_charge_expires_on_its_own() {
        let (limiter, start) = (MemoryLimiter::new().with_limit(2, 10 * MINUTE), Instant::now());
        let allowed = [0, 5, 9, 10, 14, 15, 15]
            .map(|minutes| charge(&limiter, "alice", start + minutes * MINUTE).is_some());
        assert_eq!(allowed, [true, true, false, true, false, true, false]);
    }

    #[test]
    fn a_refund_after_expiry_takes_back_nothing() {
        let (limiter, start) = (MemoryLimiter::new().with_limit(1, MINUTE), Instant::now());
        let slow_login = charge(&limiter, "alice", start).unwrap();
        charge(&limiter, "alice", start + MINUTE).unwrap();
        refund(&limiter, "alice", slow_login);
        assert_eq!(charge(&limiter, "alice", start + MINUTE), None);
    }

    #[test]
    fn a_count_follows_its_name_out_of_the_shared_counters() {
        let (limiter, now) = (MemoryLimiter::new().with_limit(2, MINUTE), Instant::now());
        let limiter = limiter.with_capacity(1);
        let occupant = charge(&limiter, "bob", now).unwrap();
        charge(&limiter, "alice", now).unwrap();
        refund(&limiter, "bob", occupant);
        charge(&limiter, "alice", now).unwrap();
        assert_eq!(charge(&limiter, "alice", now), None);
    }
}
