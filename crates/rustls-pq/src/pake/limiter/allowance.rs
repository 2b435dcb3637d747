//! An allowance of guesses, stated as one time: that at which it is full again.

/// Nanoseconds: since the limiter was made, or between two such times. No product of a `Duration`
/// and a `u32` overflows it.
pub(super) type Time = u128;

/// So many guesses, of which one comes back in each interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    pub(super) guesses: u32,
    pub(super) interval: Time,
}

impl Rate {
    /// The guesses that have not wholly come back.
    pub(super) fn spent(self, full_at: Time, now: Time) -> u32 {
        let spent = full_at.saturating_sub(now).div_ceil(self.interval.max(1));
        spent.try_into().unwrap_or(u32::MAX)
    }

    /// Whether a guess is left beside those that `open` logins hold.
    pub(super) fn has_room(self, full_at: Time, open: u32, now: Time) -> bool {
        self.spent(full_at, now).saturating_add(open) < self.guesses
    }

    /// An allowance that is already empty stays just that, and runs up no debt.
    pub(super) fn spend(self, full_at: &mut Time, now: Time) {
        *full_at = (now.max(*full_at) + self.interval).min(now + self.time_to_fill());
    }

    /// A rate of another size that fills in the same time.
    pub(super) fn resized(self, guesses: u32) -> Self {
        Self { guesses, interval: self.time_to_fill() / Time::from(guesses.max(1)) }
    }

    fn time_to_fill(self) -> Time {
        self.interval * Time::from(self.guesses)
    }
}
