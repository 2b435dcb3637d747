//! The default limiter.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::allowance::{Rate, Time};
use super::books::{Books, Settings};
use super::{Admission, AsyncLimiter, Attempt, Charge};
use crate::pake::{Username, clock, lock};

/// Allows each user 10 guesses at once and one more every 90 seconds, unless told otherwise.
///
/// - The last 4 addresses from which a user has logged in each have such an allowance of their own,
///   so a stranger elsewhere cannot lock the user out there.
/// - **In a time T, one password meets at most 5 × (10 + T / 90 s) guesses**, which is 4,850 a day.
///   All addresses that the user has never used share a fifth of that, 970 a day.
/// - A login that may find the allowance held by others in progress waits for them. That is decided
///   alike for known and unknown names.
/// - Each enrolled user is counted exactly, in memory of their own. Unknown names take none.
/// - Counts belong to this process, and end with it. Each `with_` method starts them afresh.
pub struct MemoryLimiter {
    made: Instant,
    /// With the latest time that they have seen.
    books: Mutex<(Books, Time)>,
}

impl MemoryLimiter {
    /// A limiter with the defaults.
    pub fn new() -> Self {
        let rate = Rate { guesses: 10, interval: Duration::from_secs(90).as_nanos() };
        Self::of(Settings { rate, known_addresses: 4, peer_limit: None, counters: 1 << 19 })
    }

    /// Makes each allowance this many guesses, of which one comes back every `interval`.
    #[must_use]
    pub fn with_refill(self, guesses: u32, interval: Duration) -> Self {
        let rate = Rate { guesses, interval: interval.as_nanos() };
        Self::of(Settings { rate, ..self.settings() })
    }

    /// Sets how many of a user's addresses have an allowance of their own, in place of 4. An IPv6 /64
    /// is one address. With 0, a name has one allowance, and whoever knows the name can use it up.
    #[must_use]
    pub fn with_known_addresses(self, addresses: u8) -> Self {
        Self::of(Settings { known_addresses: addresses, ..self.settings() })
    }

    /// Also limits each IPv4 address and IPv6 /64, whatever names it tries. Its allowance refills in
    /// the time that a name's does. This is off by default, because behind a proxy all clients have
    /// one address.
    #[must_use]
    pub fn with_peer_limit(self, guesses: u32) -> Self {
        Self::of(Settings { peer_limit: Some(guesses), ..self.settings() })
    }

    /// Sets how many counters of 16 bytes hold the recent failures of all names, known or not: 524,288
    /// by default, and at least one. When a flood fills them, each name's logins from one address go
    /// one at a time. A [peer limit](Self::with_peer_limit) takes as many again, and addresses that
    /// share a counter share that limit.
    #[must_use]
    pub fn with_capacity(self, counters: usize) -> Self {
        Self::of(Settings { counters: counters.max(1), ..self.settings() })
    }

    /// The guesses that are spent or held against an enrolled user, from all addresses.
    pub fn charges(&self, user: impl AsRef<[u8]>) -> u32 {
        let (books, now) = &*self.books();
        books.charges(user.as_ref(), *now)
    }

    /// The same, over all enrolled users. It holds up logins while it visits each.
    pub fn total_charges(&self) -> usize {
        let (books, now) = &*self.books();
        books.total_charges(*now)
    }

    fn of(settings: Settings) -> Self {
        Self { made: clock::now(), books: Mutex::new((Books::new(settings), 0)) }
    }

    fn settings(&self) -> Settings {
        lock(&self.books).0.settings
    }

    /// The books and the time, which is read under the lock so that it never goes back.
    fn books(&self) -> MutexGuard<'_, (Books, Time)> {
        let mut books = lock(&self.books);
        books.1 = books.1.max(clock::since(self.made).as_nanos());
        books
    }

    fn end(&self, charge: Charge, has_failed: bool) {
        let (books, now) = &mut *self.books();
        books.end(charge.id(), has_failed, *now);
    }
}

/// No call waits, so each future is ready at once.
impl AsyncLimiter for MemoryLimiter {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        let (books, now) = &mut *self.books();
        Ok(books.admit(attempt, *now))
    }

    async fn refund_async(&self, _: &Attempt<'_>, charge: Charge) {
        self.end(charge, false);
    }

    async fn remember_async(&self, attempt: &Attempt<'_>) {
        let (books, now) = &mut *self.books();
        books.seat(attempt, *now);
    }

    fn start_forfeit(&self, _: &Attempt<'_>, charge: Charge) {
        self.end(charge, true);
    }

    fn start_cancel(&self, _: &Attempt<'_>, charge: Charge) {
        self.end(charge, false);
    }

    /// The user's addresses stay known, and charges against an address stand.
    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        self.books().0.unlock(user);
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
        f.debug_struct("MemoryLimiter").field("settings", &self.settings()).finish_non_exhaustive()
    }
}
