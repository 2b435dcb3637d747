//! How many guesses a client gives a false server.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::queue::{Queue, Timer};
use super::{Error, Username, clock, lock};

/// Slower than the server's default, so a client with an old password cannot keep its user locked out.
const REFILL: Duration = Duration::from_secs(120);

pub(super) struct Budget {
    size: u32,
    refills: bool,
    state: Mutex<State>,
    queue: Queue,
}

struct State {
    spent: u32,
    /// From when the next refill is counted.
    refilled: Instant,
    /// Version-1 handshakes of a connector that have begun to read a reply.
    readers: u32,
}

/// A reader's place in the count, until it is dropped.
pub(super) struct Reader<'a>(&'a Budget, &'a Username);

impl Budget {
    pub(super) fn refilling() -> Self {
        Self { refills: true, ..Self::for_life(10) }
    }

    pub(super) fn for_life(size: u32) -> Self {
        let state = State { spent: 0, refilled: clock::now(), readers: 0 };
        Self { size, refills: false, state: state.into(), queue: Queue::default() }
    }

    pub(super) fn left(&self) -> u32 {
        self.size - self.state().spent
    }

    /// Refuses a handshake that could not be completed, unless a refund may yet come.
    pub(super) fn check(&self) -> Result<(), Error> {
        let state = self.state();
        if state.spent < self.size || state.readers > 0 {
            Ok(())
        } else {
            Err(Error::BudgetExhausted)
        }
    }

    pub(super) fn charge(&self) -> Result<(), Error> {
        self.charged().map(drop)
    }

    pub(super) fn refund(&self) {
        let mut state = self.state();
        state.spent = state.spent.saturating_sub(1);
    }

    /// Charges, runs `check`, and refunds unless authentication fails. The lock is held throughout,
    /// so no handshake is refused over a charge that is about to come back.
    pub(super) fn stake<T>(&self, check: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let mut state = self.charged()?;
        let result = check();
        if !matches!(result, Err(Error::AuthenticationFailed)) {
            state.spent -= 1;
        }
        result
    }

    /// Waits until the budget covers one more reply in version 1, whose charge is held until the
    /// server's proof arrives. After too long it lets the handshake try its luck.
    pub(super) async fn reader<'a>(&'a self, user: &'a Username, timer: Timer) -> Reader<'a> {
        let mut turns = self.queue.turns(user, None, timer);
        loop {
            let has_turn = turns.next().await;
            let mut state = self.state();
            if !has_turn || state.readers == 0 || state.readers < self.size - state.spent {
                state.readers += 1;
                return Reader(self, user);
            }
        }
    }

    fn charged(&self) -> Result<MutexGuard<'_, State>, Error> {
        let mut state = self.state();
        if state.spent == self.size {
            return Err(Error::BudgetExhausted);
        }
        state.spent += 1;
        Ok(state)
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

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.0.state().readers -= 1;
        self.0.queue.wake(self.1);
    }
}

#[test]
fn a_spent_budget_lets_handshakes_begin_only_while_a_refund_may_come() {
    let (budget, user) = (Budget::for_life(1), Username::new("alice").unwrap());
    let reader = super::io::block_on(budget.reader(&user, Timer::Thread));
    budget.charge().unwrap();
    budget.check().unwrap();
    drop(reader);
    assert!(matches!(budget.check(), Err(Error::BudgetExhausted)));
}
