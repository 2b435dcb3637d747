//! The time, and deadlines.

use std::time::{Duration, Instant};

/// How long a handshake may take where there is a deadline, unless the caller says otherwise.
pub(super) const DEADLINE: Duration = Duration::from_secs(10);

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

/// Runs `work`, which touches tokio's timer only if there is a `limit`.
#[cfg(feature = "tokio")]
pub(super) async fn within<T>(
    limit: Option<Duration>,
    work: impl Future<Output = Result<T, super::Error>>,
) -> Result<T, super::Error> {
    let Some(limit) = limit else { return work.await };
    let timed = tokio::time::timeout(limit, work).await;
    timed.unwrap_or_else(|elapsed| Err(super::Error::Io(elapsed.into())))
}
