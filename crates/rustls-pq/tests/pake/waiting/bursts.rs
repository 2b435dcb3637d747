//! A connection pool's bursts, with the right password and the default limits.

use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use rustls_pq::pake::{Credentials, MemoryLimiter, PakeAcceptor, Version};
use tokio::task::JoinSet;

use crate::pipes::{address, log_in};
use crate::{VERSIONS, acceptor, acceptor_of_both, connector, credentials, watched};

/// How many of five bursts of 64 succeed on both sides.
async fn bursts(acceptor: &PakeAcceptor, version: Version, alice: &Credentials) -> usize {
    let mut successes = 0;
    for _ in 0..5 {
        let logins = (0..64).map(|_| (acceptor.clone(), connector(version), alice.clone()));
        let logins = logins.map(|(acceptor, connector, alice)| async move {
            log_in(&acceptor, &connector, &alice, address(1)).await
        });
        let results = JoinSet::from_iter(logins).join_all().await;
        successes += results.iter().filter(|result| matches!(result, (Ok(()), Ok(_)))).count();
    }
    successes
}

#[tokio::test(start_paused = true)]
async fn all_320_logins_succeed_and_cost_nothing() {
    for version in VERSIONS {
        let ((acceptor, limiter), alice) =
            (watched(MemoryLimiter::new()), credentials("alice", "right"));
        assert_eq!(bursts(&acceptor, version, &alice).await, 320);
        assert_eq!((limiter.total_charges(), alice.failures_left()), (0, 10));
    }
}

#[tokio::test(start_paused = true)]
async fn they_succeed_with_one_guess_left_on_either_side() {
    for version in VERSIONS {
        let limiter = MemoryLimiter::new().with_known_addresses(0);
        let (acceptor, wrong) = (watched(limiter).0, credentials("alice", "wrong"));
        for _ in 0..9 {
            log_in(&acceptor, &connector(version), &wrong, address(1)).await.1.unwrap_err();
        }
        let alice = credentials("alice", "right");
        assert_eq!(bursts(&acceptor, version, &alice).await, 320);
        assert_eq!(bursts(&acceptor_of_both(), version, &alice.with_failure_budget(1)).await, 320);
    }
}

#[tokio::test(start_paused = true)]
async fn they_succeed_under_a_limit_on_their_address() {
    let (acceptor, _) = watched(MemoryLimiter::new().with_peer_limit(3));
    assert_eq!(bursts(&acceptor, Version::V2, &credentials("alice", "right")).await, 320);
}

/// These run on the real clock, where a busy machine must not exhaust the patience.
fn patient(acceptor: PakeAcceptor) -> PakeAcceptor {
    acceptor.with_queue(1024, Duration::MAX)
}

#[test]
fn version_1_needs_no_timer_even_to_wait() {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(4).build().unwrap();
    let alice = credentials("alice", "right");
    assert_eq!(runtime.block_on(bursts(&patient(acceptor()), Version::V1, &alice)), 320);
}

#[test]
fn blocking_logins_wait_too() {
    for version in VERSIONS {
        let (acceptor, alice) = (&patient(acceptor_of_both()), &credentials("alice", "right"));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        thread::scope(|scope| {
            for _ in 0..64 {
                let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
                let (far, peer) = listener.accept().unwrap();
                scope.spawn(move || connector(version).connect_blocking(alice, near).unwrap());
                scope.spawn(move || acceptor.accept_blocking(far, peer).unwrap());
            }
        });
    }
}
