//! Who waits and for how long, deadlines, and a limiter that is awaited.

mod bursts;
mod enrolment;

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use rustls_pq::pake::{
    Admission, AsyncLimiter, Attempt, Charge, Error, MemoryLimiter, Outcome, Username,
};
use tokio::io::{AsyncReadExt, duplex};
use tokio::time::{Instant, advance, sleep, timeout};

use crate::pipes::{address, log_in, stall};
use crate::{acceptor, connector, credentials, logged, logs_in, watched};

const SECOND: Duration = Duration::from_secs(1);

fn allowing(guesses: u32) -> MemoryLimiter {
    MemoryLimiter::new().with_refill(guesses, 90 * SECOND)
}

#[tokio::test(start_paused = true)]
async fn a_wait_is_bounded_and_costs_neither_side_a_guess() {
    let (acceptor, limiter) = watched(allowing(1));
    let (acceptor, outcomes) = logged(acceptor);
    let _holder = stall(&acceptor, "alice", None).await;
    let (start, alice) = (Instant::now(), credentials("alice", "right"));
    let result = log_in(&acceptor, &connector(), &alice, None).await;
    assert!(matches!(result, (Err(Error::Busy), Err(Error::Busy))), "{result:?}");
    assert_eq!((start.elapsed().as_secs(), outcomes()), (5, vec![Outcome::Busy]));
    assert_eq!((limiter.charges("alice"), alice.failures_left()), (1, 10));
}

#[tokio::test(start_paused = true)]
async fn without_places_or_patience_only_a_login_that_would_wait_is_refused() {
    for (places, patience) in [(0, SECOND), (8, Duration::ZERO)] {
        let acceptor = watched(allowing(1)).0.with_queue(places, patience);
        let (start, alice) = (Instant::now(), credentials("alice", "right"));
        log_in(&acceptor, &connector(), &alice, None).await.1.unwrap();
        let _holder = stall(&acceptor, "alice", None).await;
        let result = log_in(&acceptor, &connector(), &alice, None).await.1;
        assert!(matches!(result, Err(Error::Busy)), "{result:?}");
        assert_eq!(start.elapsed(), Duration::ZERO);
    }
}

/// A thread gives the ticks here, so this runs on the real clock.
#[tokio::test]
async fn a_wait_without_a_deadline_ends_too() {
    let acceptor = watched(allowing(1)).0.with_deadline(None).with_queue(8, SECOND / 10);
    let _holder = stall(&acceptor, "alice", None).await;
    let waiter = stall(&acceptor, "alice", None).await;
    let result = timeout(8 * SECOND, waiter.server).await.expect("nothing woke it").unwrap();
    assert!(matches!(result, Err(Error::Busy)), "{result:?}");
}

#[tokio::test(start_paused = true)]
async fn nobody_waits_for_failures_or_for_a_login_that_has_stalled() {
    let (acceptor, outcomes) = logged(watched(allowing(1)).0);
    assert!(!logs_in(&acceptor, "bob", "wrong"));
    let _endless = stall(&acceptor.clone().with_deadline(None), "alice", None).await;
    advance(60 * SECOND).await;
    let start = Instant::now();
    for user in ["alice", "bob"] {
        log_in(&acceptor, &connector(), &credentials(user, "any"), None).await.1.unwrap_err();
        assert_eq!(outcomes().last(), Some(&Outcome::Throttled));
    }
    assert_eq!(start.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn each_line_is_bounded() {
    let acceptor = watched(allowing(1).with_known_addresses(0)).0.with_queue(2, 5 * SECOND);
    let _holder = stall(&acceptor, "alice", None).await;
    // The second round finds the places that the first gave up.
    for _round in 0..2 {
        let mut clients = Vec::new();
        for host in [1, 1, 1, 2, 2, 3, 3, 4, 4, 5] {
            clients.push(stall(&acceptor, "alice", address(host)).await);
        }
        let refused = (0..10).filter(|index| clients[*index].server.is_finished());
        assert_eq!(Vec::from_iter(refused), [2]);
        for client in clients {
            client.server.abort();
            assert!(matches!(client.server.await, Err(_) | Ok(Err(Error::Busy))));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_deadline_is_ten_seconds_unless_it_is_changed() {
    let ((new, outcomes), alice) = (logged(acceptor()), credentials("alice", "right"));
    let ((near, _deaf), (_mute, far), start) = (duplex(1 << 16), duplex(1), Instant::now());
    let (answered, connector) = (stall(&new, "alice", None).await, connector());
    let (connected, accepted) =
        tokio::join!(connector.connect(&alice, near), new.accept(far, None));
    for error in [connected.err(), accepted.err()] {
        assert!(matches!(error, Some(Error::Io(error)) if error.kind() == ErrorKind::TimedOut));
    }
    assert!(matches!(answered.server.await.unwrap(), Err(Error::AuthenticationFailed)));
    assert_eq!((start.elapsed().as_secs(), outcomes()), (10, vec![Outcome::Abandoned]));

    for (deadline, ends) in [(None, false), (Some(60 * SECOND), true)] {
        let (patient, server) =
            (connector.clone().with_deadline(deadline), acceptor().with_deadline(deadline));
        let ((near, _deaf), (_mute, far)) = (duplex(1 << 16), duplex(1));
        assert_eq!(timeout(3600 * SECOND, patient.connect(&alice, near)).await.is_ok(), ends);
        assert_eq!(timeout(3600 * SECOND, server.accept(far, None)).await.is_ok(), ends);
    }
}

/// Counts that are a round trip away. Without any, the database is down.
struct Remote(Option<Arc<MemoryLimiter>>, Duration);

impl AsyncLimiter for Remote {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        sleep(self.1).await;
        self.0.as_ref().ok_or(io::Error::other("offline"))?.admit_async(attempt).await
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        sleep(self.1).await;
        self.0.as_ref().unwrap().refund_async(attempt, charge).await;
    }

    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        self.0.as_ref().unwrap().start_forfeit(attempt, charge);
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        self.0.as_ref().unwrap().unlock_async(user).await
    }
}

#[tokio::test(start_paused = true)]
async fn two_acceptors_share_an_awaited_count_and_wait_for_each_other() {
    let counts = Arc::new(allowing(1));
    let remote = || Remote(Some(counts.clone()), SECOND / 100);
    let [first, second] = [(); 2].map(|()| acceptor().with_async_limiter(remote()));
    let (connector, right, wrong) =
        (connector(), credentials("alice", "right"), credentials("alice", "no"));
    let both = tokio::join!(
        log_in(&first, &connector, &right, None),
        log_in(&second, &connector, &right, None)
    );
    assert!(matches!(both, ((Ok(()), Ok(_)), (Ok(()), Ok(_)))));

    log_in(&first, &connector, &wrong, None).await.1.unwrap_err();
    assert!(matches!(
        log_in(&second, &connector, &right, None).await.1,
        Err(Error::AuthenticationFailed)
    ));
    first.unlock_async("alice").await.unwrap();
    log_in(&second, &connector, &right, None).await.1.unwrap();
}

#[tokio::test]
async fn the_default_limiter_can_be_unlocked_from_a_task() {
    let (acceptor, _) = watched(allowing(1));
    assert!(!logs_in(&acceptor, "alice", "wrong"));
    acceptor.unlock_async("alice").await.unwrap();
    assert!(logs_in(&acceptor, "alice", "right"));
}

#[tokio::test(start_paused = true)]
async fn a_limiter_that_fails_or_hangs_lets_no_guess_through() {
    for (delay, cause, alert) in [
        (SECOND, "the limiter failed: offline", 80),
        (Duration::MAX, "the limiter failed: timed out", 90),
    ] {
        let (acceptor, outcomes) = logged(acceptor().with_async_limiter(Remote(None, delay)));
        let mut client = stall(&acceptor, "alice", None).await;
        assert_eq!(client.server.await.unwrap().unwrap_err().to_string(), cause);
        let mut heard = Vec::new();
        client.pipe.read_to_end(&mut heard).await.unwrap();
        assert_eq!(
            (heard, outcomes()),
            (vec![21, 3, 3, 0, 2, 2, alert], vec![Outcome::ServerError])
        );
    }
}
