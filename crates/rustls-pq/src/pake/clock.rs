//! The time, and deadlines.

use std::time::{Duration, Instant};

/// Under tokio this follows the paused clock of a user's test. It needs no runtime and no timer.
pub(super) fn now() -> Instant {
    #[cfg(feature = "tokio")]
    return tokio::time::Instant::now().into_std();
    #[cfg(not(feature = "tokio"))]
    return Instant::now();
}

pub(super) fn since(start: Instant) -> Duration {
    now().saturating_duration_since(start)
}

/// What ends a wait.
#[derive(Clone, Copy)]
pub(super) enum Timer {
    #[cfg(feature = "tokio")]
    Tokio,
    /// For calls that must run without tokio's timer. It interrupts nothing.
    Thread,
}

/// The time that a handshake has, if that is limited.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    began: Instant,
    limit: Option<Duration>,
    pub(super) timer: Timer,
}

impl Deadline {
    pub(super) fn blocking(limit: Option<Duration>) -> Self {
        Self { began: now(), limit, timer: Timer::Thread }
    }

    /// Needs tokio's timer only if there is a `limit`.
    #[cfg(feature = "tokio")]
    pub(super) fn awaited(limit: Option<Duration>) -> Self {
        Self { timer: limit.map_or(Timer::Thread, |_| Timer::Tokio), ..Self::blocking(limit) }
    }

    /// By when a server must answer. A later answer would cost a guess, and leave no time to earn it
    /// back.
    pub(super) fn for_the_answer(self) -> Self {
        Self { limit: self.limit.map(|limit| limit / 5 * 4), ..self }
    }

    /// Most of what is left, so that a login which has waited can still ask once more.
    pub(super) fn for_waiting(self) -> Self {
        Self { limit: self.left().map(|left| left / 4 * 3), ..self.restarted() }
    }

    pub(super) fn restarted(self) -> Self {
        Self { began: now(), ..self }
    }

    pub(super) fn left(self) -> Option<Duration> {
        self.limit.map(|limit| limit.saturating_sub(since(self.began)))
    }

    pub(super) fn has_passed(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    /// Runs `work`, and gives `None` if the timer has ended it.
    pub(super) async fn within<T>(self, work: impl Future<Output = T>) -> Option<T> {
        match (self.timer, self.left()) {
            #[cfg(feature = "tokio")]
            (Timer::Tokio, Some(left)) => tokio::time::timeout(left, work).await.ok(),
            _ => Some(work.await),
        }
    }
}
