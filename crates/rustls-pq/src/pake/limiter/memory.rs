//! The default limiter.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::books::{Books, Settings};
use super::ledger::{Expiry, Time};
use super::{Admission, Attempt, Charge, Limiter};
use crate::pake::{Username, clock, lock};

/// Allows each name 10 guesses at once and one more every 90 seconds, unless told otherwise.
///
/// - The last 4 addresses from which a user has logged in each have such an allowance of their own,
///   so a stranger elsewhere cannot lock the user out there. Someone *at* such an address can tell,
///   from which logins wait, that the name is enrolled and has logged in from it.
/// - **In a time T, one password meets at most 5 × (10 + T / 90 s) guesses**, which is 4,850 a day.
///   All addresses that the user has never used share a fifth of that, 970 a day.
/// - A login that finds the allowance held by others in progress waits for them.
/// - Memory is bounded, and no live charge is ever dropped. Past the capacity, names share counters,
///   which can only throttle them early. Unknown names are counted apart, so a flood of them neither
///   erases a user's count nor adds to it. During one, logins from a new address go one at a time.
/// - Counts belong to this process, and end with it.
pub struct MemoryLimiter {
    made: Instant,
    books: Mutex<Books>,
}

fn nanoseconds(duration: Duration) -> Time {
    duration.as_nanos().try_into().unwrap_or(Time::MAX)
}

impl MemoryLimiter {
    /// A limiter with the defaults.
    pub fn new() -> Self {
        let expiry = Expiry::Drip(nanoseconds(Duration::from_secs(90)));
        let settings =
            Settings { limit: 10, peer_limit: None, expiry, capacity: 1 << 14, chosen_seats: None };
        Self { made: clock::now(), books: Books::new(settings).into() }
    }

    /// Makes each allowance this many guesses, of which one comes back every `interval`.
    #[must_use]
    pub fn with_refill(self, guesses: u32, interval: Duration) -> Self {
        self.with(|it| (it.limit, it.expiry) = (guesses, Expiry::Drip(nanoseconds(interval))))
    }

    /// Allows each name this many guesses in any `lifetime`, from all addresses together. Guesses
    /// that were spent together come back together.
    ///
    /// Whoever knows a name can then lock its user out, unless you also call
    /// [`with_known_addresses`](Self::with_known_addresses), which adds an allowance for each.
    #[must_use]
    pub fn with_limit(self, guesses: u32, lifetime: Duration) -> Self {
        self.with(|it| (it.limit, it.expiry) = (guesses, Expiry::Window(nanoseconds(lifetime))))
    }

    /// Sets how many of a user's addresses have an allowance of their own, in place of 4, or of none
    /// under [`with_limit`](Self::with_limit). An IPv6 /64 is one address. With 0, a name has one
    /// allowance, and whoever knows the name can use it up.
    #[must_use]
    pub fn with_known_addresses(self, addresses: u8) -> Self {
        self.with(|it| it.chosen_seats = Some(addresses))
    }

    /// Also limits each IPv4 address and IPv6 /64, whatever names it tries. Its allowance refills in
    /// the time that a name's does. This is off by default, because behind a proxy all clients have
    /// one address.
    #[must_use]
    pub fn with_peer_limit(self, guesses: u32) -> Self {
        self.with(|it| it.peer_limit = Some(guesses))
    }

    /// Sets how many users with live charges are counted exactly, and how many have their addresses
    /// remembered: 16,384 by default, and at least one. As many unknown names are counted exactly,
    /// and as many addresses. Each of the five tables holds at most 2 × `names` × its limit charges.
    #[must_use]
    pub fn with_capacity(self, names: usize) -> Self {
        self.with(|it| it.capacity = names.max(1) as u64)
    }

    /// The live charges that count against an enrolled user, from all addresses.
    pub fn charges(&self, user: impl AsRef<[u8]>) -> u32 {
        self.books_at(clock::now).0.charges(user.as_ref()).try_into().unwrap_or(u32::MAX)
    }

    /// The live charges against all names, enrolled or not.
    pub fn total_charges(&self) -> usize {
        self.books_at(clock::now).0.total_charges()
    }

    fn with(self, change: impl FnOnce(&mut Settings)) -> Self {
        lock(&self.books).configure(change);
        self
    }

    /// Reads the clock under the lock, so that charges are in order of time.
    fn books_at(&self, clock: impl FnOnce() -> Instant) -> (MutexGuard<'_, Books>, Time) {
        let mut books = lock(&self.books);
        let now = nanoseconds(clock().saturating_duration_since(self.made));
        books.expire(now);
        (books, now)
    }

    fn charge_at(&self, attempt: &Attempt<'_>, clock: impl FnOnce() -> Instant) -> Option<Charge> {
        let (mut books, now) = self.books_at(clock);
        match books.admit(attempt, false, now) {
            Admission::Granted(charge) => Some(charge),
            Admission::Refused(_) | Admission::Wait => None,
        }
    }
}

impl Limiter for MemoryLimiter {
    fn charge(&self, attempt: &Attempt<'_>) -> Option<Charge> {
        self.charge_at(attempt, clock::now)
    }

    fn refund(&self, attempt: &Attempt<'_>, charge: Charge) {
        lock(&self.books).refund(attempt, charge.id());
    }

    fn admit(&self, attempt: &Attempt<'_>) -> Admission {
        let (mut books, now) = self.books_at(clock::now);
        books.admit(attempt, true, now)
    }

    fn forfeit(&self, _: &Attempt<'_>, charge: Charge) {
        lock(&self.books).forfeit(charge.id());
    }

    /// The user's addresses stay known, and charges against an address stand.
    fn unlock(&self, user: &Username) -> io::Result<()> {
        lock(&self.books).unlock(user.as_bytes());
        Ok(())
    }
}

impl Default for MemoryLimiter {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for MemoryLimiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = lock(&self.books).settings();
        f.debug_struct("MemoryLimiter").field("settings", &settings).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn charges_that_were_spent_together_drip_back_one_by_one() {
        let (limiter, start) = (MemoryLimiter::new().with_refill(3, 2 * MINUTE), Instant::now());
        let granted = [0, 1, 2, 3, 7, 8, 60].map(|minutes| {
            std::iter::from_fn(|| charge(&limiter, "alice", start + minutes * MINUTE)).count()
        });
        assert_eq!(granted, [3, 0, 1, 0, 2, 1, 3]);
    }

    #[test]
    fn a_login_waits_only_while_others_hold_its_last_guesses() {
        let alice = Username::new("alice").unwrap();
        let attempt = Attempt::new(&alice, "192.0.2.1:1".parse().ok(), true);
        for (by_name, by_peer) in [(2, 9), (9, 2)] {
            let limiter =
                MemoryLimiter::new().with_limit(by_name, Duration::MAX).with_peer_limit(by_peer);
            let open = [(); 2].map(|()| match limiter.admit(&attempt) {
                Admission::Granted(charge) => charge,
                other => panic!("{other:?}"),
            });
            for charge in open {
                assert_eq!(limiter.admit(&attempt), Admission::Wait);
                limiter.forfeit(&attempt, charge);
            }
            assert!(matches!(limiter.admit(&attempt), Admission::Refused(_)));
        }
    }

    #[test]
    fn an_address_refills_in_the_time_that_a_name_does() {
        let limiter = MemoryLimiter::new().with_refill(6, MINUTE).with_peer_limit(2);
        let (alice, start) = (Username::new("alice").unwrap(), Instant::now());
        let attempt = Attempt::new(&alice, "192.0.2.1:1".parse().ok(), true);
        let granted = [0, 2, 3, 9].map(|minutes| {
            std::iter::from_fn(|| limiter.charge_at(&attempt, || start + minutes * MINUTE)).count()
        });
        assert_eq!(granted, [2, 0, 1, 2]);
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
    fn a_count_survives_when_the_table_finds_room() {
        let (limiter, now) = (MemoryLimiter::new().with_limit(2, MINUTE), Instant::now());
        let limiter = limiter.with_capacity(1);
        let occupant = charge(&limiter, "bob", now).unwrap();
        charge(&limiter, "alice", now).unwrap();
        refund(&limiter, "bob", occupant);
        charge(&limiter, "alice", now).unwrap();
        assert_eq!(charge(&limiter, "alice", now), None);
    }
}
