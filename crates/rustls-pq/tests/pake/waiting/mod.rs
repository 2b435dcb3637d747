//! Who waits and for how long, deadlines, and a limiter that is awaited.

mod bursts;
mod clients;

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use pake::rand_core::Rng;
use rustls_pq::pake::Version::{V1, V2};
use rustls_pq::pake::{
    Admission, AsyncLimiter, Attempt, Charge, Error, Limiter, MemoryLimiter, Outcome, Username,
};
use testkit::seeded_rng;
use tokio::io::{AsyncReadExt, duplex};
use tokio::time::{Instant, advance, sleep, timeout};

use crate::pipes::{address, log_in, stall};
use crate::{acceptor, acceptor_of_both, connector, credentials, logged, logs_in, watched};

const SECOND: Duration = Duration::from_secs(1);

fn allowing(guesses: u32) -> MemoryLimiter {
    MemoryLimiter::new().with_refill(guesses, 90 * SECOND)
}

/// The times at which four silent clients of one name are answered, as one leaves every second.
async fn answer_times(name: &str, junk_names: usize) -> Vec<Option<u64>> {
    let (acceptor, _) = watched(allowing(2).with_capacity(1));
    for junk in 0..junk_names {
        assert!(!logs_in(&acceptor, &junk.to_string(), "any"));
    }
    let (start, mut clients) = (Instant::now(), Vec::new());
    for leaves in 1..=4 {
        let mut pipe = stall(&acceptor, V2, name, None).await.pipe;
        clients.push(tokio::spawn(async move {
            let answered = pipe.read_u8().await.ok().map(|_| start.elapsed().as_secs());
            tokio::time::sleep_until(start + leaves * SECOND).await;
            answered
        }));
    }
    let mut times = Vec::new();
    for client in clients {
        times.push(client.await.unwrap());
    }
    times
}

/// After a flood the limiter refuses every unknown name and no user, which must not show.
#[tokio::test(start_paused = true)]
async fn a_known_and_an_unknown_name_wait_alike() {
    for (junk_names, expected) in [(0, [0, 0, 2, 2]), (20, [0, 1, 2, 3])] {
        for name in ["alice", "carol"] {
            assert_eq!(answer_times(name, junk_names).await, expected.map(Some), "{name}");
        }
    }
}

/// With a capacity of one, the limiters' random keys do not matter.
#[tokio::test(start_paused = true)]
async fn no_sequence_of_attempts_makes_waiting_depend_on_enrolment() {
    let limiters = [(); 2].map(|()| allowing(3).with_capacity(1).with_peer_limit(6));
    let (mut rng, mut open) = (seeded_rng(0), VecDeque::new());
    let (mut waits, mut verdicts_that_differ) = (0, 0);
    for _ in 0..5000 {
        let [name, host, step, seconds] = rng.next_u32().to_le_bytes();
        let user = Username::new([name % 4]).unwrap();
        // The two worlds differ in whether name 0 is enrolled.
        let attempt = |world| {
            Attempt::new(&user, address(host % 3), name % 4 == 1 || (name % 4, world) == (0, 0))
        };
        let verdicts = [0, 1].map(|world| limiters[world].admit(&attempt(world)));
        assert_eq!(verdicts[0] == Admission::Wait, verdicts[1] == Admission::Wait);
        waits += usize::from(verdicts[0] == Admission::Wait);
        verdicts_that_differ += usize::from(verdicts[0] != verdicts[1]);
        open.push_back(verdicts);
        for verdicts in open.drain(..open.len().min(usize::from(step % 3))) {
            for (limiter, verdict) in limiters.iter().zip(verdicts) {
                if let Admission::Granted(charge) | Admission::Refused(Some(charge)) = verdict {
                    limiter.forfeit(&attempt(0), charge);
                }
            }
        }
        advance(SECOND * u32::from(if seconds < 32 { 150 } else { seconds % 2 })).await;
    }
    assert!(waits > 100 && verdicts_that_differ > 100, "{waits} {verdicts_that_differ}");
}

#[tokio::test(start_paused = true)]
async fn a_wait_is_bounded_and_costs_neither_side_a_guess() {
    let (acceptor, limiter) = watched(allowing(1));
    let (acceptor, outcomes) = logged(acceptor);
    let _holder = stall(&acceptor, V2, "alice", None).await;
    let (start, alice) = (Instant::now(), credentials("alice", "right"));
    let result = log_in(&acceptor, &connector(V2), &alice, None).await;
    assert!(matches!(result, (Err(Error::Io(_)), Err(Error::Busy))), "{result:?}");
    assert_eq!((start.elapsed().as_secs(), outcomes()), (5, vec![Outcome::Busy]));
    assert_eq!((limiter.charges("alice"), alice.failures_left()), (1, 10));
}

#[tokio::test(start_paused = true)]
async fn without_places_or_patience_only_a_login_that_would_wait_is_refused() {
    for (places, patience) in [(0, SECOND), (8, Duration::ZERO)] {
        let acceptor = watched(allowing(1)).0.with_queue(places, patience);
        let (start, alice) = (Instant::now(), credentials("alice", "right"));
        log_in(&acceptor, &connector(V2), &alice, None).await.1.unwrap();
        let _holder = stall(&acceptor, V2, "alice", None).await;
        let result = log_in(&acceptor, &connector(V2), &alice, None).await.1;
        assert!(matches!(result, Err(Error::Busy)), "{result:?}");
        assert_eq!(start.elapsed(), Duration::ZERO);
    }
}

/// A thread gives the ticks here, so this runs on the real clock.
#[tokio::test]
async fn a_wait_without_a_deadline_ends_too() {
    let acceptor = watched(allowing(1)).0.with_deadline(None).with_queue(8, SECOND / 10);
    let _holder = stall(&acceptor, V2, "alice", None).await;
    let waiter = stall(&acceptor, V2, "alice", None).await;
    let result = timeout(8 * SECOND, waiter.server).await.expect("nothing woke it").unwrap();
    assert!(matches!(result, Err(Error::Busy)), "{result:?}");
}

#[tokio::test(start_paused = true)]
async fn nobody_waits_for_failures_or_for_a_login_that_has_stalled() {
    let (acceptor, outcomes) = logged(watched(allowing(1)).0);
    assert!(!logs_in(&acceptor, "bob", "wrong"));
    let _endless = stall(&acceptor.clone().with_deadline(None), V2, "alice", None).await;
    advance(10 * SECOND).await;
    let start = Instant::now();
    for user in ["alice", "bob"] {
        let _throttled_too = stall(&acceptor, V2, user, None).await;
        log_in(&acceptor, &connector(V2), &credentials(user, "any"), None).await.1.unwrap_err();
        assert_eq!(outcomes().last(), Some(&Outcome::Throttled));
    }
    assert_eq!(start.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn the_queue_is_bounded_and_so_is_each_line() {
    let acceptor = watched(allowing(1)).0.with_queue(8, 5 * SECOND);
    let _holder = stall(&acceptor, V2, "alice", None).await;
    // The second round finds the places that the first gave up.
    for _round in 0..2 {
        let mut clients = Vec::new();
        for host in [1, 1, 1, 2, 2, 3, 3, 4, 4, 5] {
            clients.push(stall(&acceptor, V2, "alice", address(host)).await);
        }
        let refused = (0..10).filter(|index| clients[*index].server.is_finished());
        assert_eq!(Vec::from_iter(refused), [2, 9]);
        for client in clients {
            client.server.abort();
            assert!(matches!(client.server.await, Err(_) | Ok(Err(Error::Busy))));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn version_2_has_a_deadline_of_ten_seconds_and_version_1_none() {
    let ((new, outcomes), alice) = (logged(acceptor_of_both()), credentials("alice", "right"));
    let ((near, _deaf), (_mute, far), start) = (duplex(1 << 16), duplex(1), Instant::now());
    let (answered, v2) = (stall(&new, V2, "alice", None).await, connector(V2));
    let (connected, accepted) = tokio::join!(v2.connect(&alice, near), new.accept(far, None));
    for error in [connected.err(), accepted.err()] {
        assert!(matches!(error, Some(Error::Io(error)) if error.kind() == ErrorKind::TimedOut));
    }
    assert!(matches!(answered.server.await.unwrap(), Err(Error::AuthenticationFailed)));
    assert_eq!((start.elapsed().as_secs(), outcomes()), (10, vec![Outcome::Abandoned]));

    for (deadline, ends) in [(None, false), (Some(60 * SECOND), true)] {
        let (mut v1, mut old) = (connector(V1), acceptor());
        if let Some(deadline) = deadline {
            (v1, old) = (v1.with_deadline(deadline), old.with_deadline(deadline));
        }
        let ((near, _deaf), (_mute, far)) = (duplex(1 << 16), duplex(1));
        assert_eq!(timeout(3600 * SECOND, v1.connect(&alice, near)).await.is_ok(), ends);
        assert_eq!(timeout(3600 * SECOND, old.accept(far, None)).await.is_ok(), ends);
    }
}

/// Counts that are a round trip away. Without any, the database is down.
struct Remote(Option<Arc<MemoryLimiter>>, Duration);

impl AsyncLimiter for Remote {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        sleep(self.1).await;
        Ok(self.0.as_ref().ok_or(io::Error::other("offline"))?.admit(attempt))
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        sleep(self.1).await;
        self.0.as_ref().unwrap().refund(attempt, charge);
    }

    fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
        self.0.as_ref().unwrap().forfeit(attempt, charge);
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        self.0.as_ref().unwrap().unlock(user)
    }
}

#[tokio::test(start_paused = true)]
async fn two_acceptors_share_an_awaited_count_and_wait_for_each_other() {
    let counts = Arc::new(allowing(1));
    let remote = || Remote(Some(counts.clone()), SECOND / 100);
    let [first, second] = [(); 2].map(|()| acceptor_of_both().with_async_limiter(remote()));
    let (v2, right, wrong) =
        (connector(V2), credentials("alice", "right"), credentials("alice", "no"));
    let both = tokio::join!(log_in(&first, &v2, &right, None), log_in(&second, &v2, &right, None));
    assert!(matches!(both, ((Ok(()), Ok(_)), (Ok(()), Ok(_)))));

    log_in(&first, &v2, &wrong, None).await.1.unwrap_err();
    assert!(matches!(log_in(&second, &v2, &right, None).await.1, Err(Error::AuthenticationFailed)));
    first.unlock_async("alice").await.unwrap();
    log_in(&second, &v2, &right, None).await.1.unwrap();
}

#[tokio::test]
async fn a_blocking_limiter_can_be_unlocked_from_a_task() {
    let (acceptor, _) = watched(allowing(1));
    assert!(!logs_in(&acceptor, "alice", "wrong"));
    acceptor.unlock_async("alice").await.unwrap();
    assert!(logs_in(&acceptor, "alice", "right"));
}

#[tokio::test(start_paused = true)]
async fn a_limiter_that_fails_or_hangs_lets_no_guess_through() {
    for (delay, cause, outcome) in [
        (SECOND, "the limiter failed: offline", Outcome::ServerError),
        (Duration::MAX, "the connection failed: timed out", Outcome::Abandoned),
    ] {
        let (acceptor, outcomes) = logged(acceptor().with_async_limiter(Remote(None, delay)));
        let mut client = stall(&acceptor, V1, "alice", None).await;
        assert_eq!(client.server.await.unwrap().unwrap_err().to_string(), cause);
        assert!(client.pipe.read_u8().await.is_err());
        assert_eq!(outcomes(), [outcome]);
    }
}
