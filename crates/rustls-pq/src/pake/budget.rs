//! How many guesses a client gives a false server.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Error, clock, lock};

/// Slower than the server's default, so a client with an old password cannot keep its user locked out.
const REFILL: Duration = Duration::from_secs(120);

pub(super) struct Budget {
    size: u32,
    refills: bool,
    state: Mutex<State>,
}

struct State {
    spent: u32,
    /// From when the next refill is counted.
    refilled: Instant,
}

impl Budget {
    pub(super) fn refilling() -> Self {
        Self { refills: true, ..Self::for_life(10) }
    }

    pub(super) fn for_life(size: u32) -> Self {
        let state = State { spent: 0, refilled: clock::now() };
        Self { size, refills: false, state: state.into() }
    }

    pub(super) fn left(&self) -> u32 {
        self.size - self.state().spent
    }

    /// Refuses a handshake that could not be completed.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.stake(|| Ok(()))
    }

    /// Runs `check` if a guess is left, and spends it if authentication fails. The lock is held
    /// throughout, so handshakes that began together cannot overdraw the budget.
    pub(super) fn stake<T>(&self, check: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let mut state = self.state();
        if state.spent == self.size {
            return Err(Error::BudgetExhausted);
        }
        let result = check();
        state.spent += u32::from(matches!(result, Err(Error::AuthenticationFailed)));
        result
    }

    fn state(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while self.refills && state.spent > 0 && clock::since(state.refilled) >= REFILL {
            state.spent -= 1;
            state.refilled += REFILL;
        }
        // A full budget saves nothing up.
        if state.spent == 0 {
            state.refilled = clock::now();
        }
        state
    }
}
