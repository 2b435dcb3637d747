//! A connection pool's bursts, with the right password and the default limits.

use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use rustls_pq::pake::{Credentials, MemoryLimiter, PakeAcceptor};
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex, split};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::SECOND;
use crate::direct::{Kind, attempt};
use crate::pipes::{address, log_in, stall};
use crate::{acceptor, connector, credentials, watched};

/// How many of five bursts of 64 succeed on both sides.
async fn bursts(acceptor: &PakeAcceptor, alice: &Credentials) -> usize {
    let mut successes = 0;
    for _ in 0..5 {
        let logins =
            (0..64).map(|_| (acceptor.clone(), connector().with_deadline(None), alice.clone()));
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
    let ((acceptor, limiter), alice) =
        (watched(MemoryLimiter::new()), credentials("alice", "right"));
    assert_eq!(bursts(&acceptor, &alice).await, 320);
    assert_eq!((limiter.total_charges(), alice.failures_left()), (0, 10));
}

#[tokio::test(start_paused = true)]
async fn they_succeed_with_one_guess_left_on_either_side() {
    let limiter = MemoryLimiter::new().with_known_addresses(0);
    let (acceptor, wrong) = (watched(limiter).0, credentials("alice", "wrong"));
    for _ in 0..9 {
        log_in(&acceptor, &connector(), &wrong, address(1)).await.1.unwrap_err();
    }
    let alice = credentials("alice", "right");
    assert_eq!(bursts(&acceptor, &alice).await, 320);
    assert_eq!(bursts(&crate::acceptor(), &alice.with_failure_budget(1)).await, 320);
}

#[tokio::test(start_paused = true)]
async fn they_succeed_under_a_limit_on_their_address() {
    let (acceptor, _) = watched(MemoryLimiter::new().with_peer_limit(3));
    assert_eq!(bursts(&acceptor, &credentials("alice", "right")).await, 320);
}

#[tokio::test(start_paused = true)]
async fn they_succeed_at_a_new_address_after_a_stranger_and_under_a_flood() {
    for counters in [1, 1 << 10] {
        let (acceptor, limiter) = watched(MemoryLimiter::new().with_capacity(counters));
        assert!((0..9).all(|_| attempt(&limiter, "alice", address(9), Kind::Wrong)));
        attempt(&limiter, "junk", address(1), Kind::Unknown);
        assert_eq!(bursts(&acceptor, &credentials("alice", "right")).await, 320);
    }
}

#[tokio::test(start_paused = true)]
async fn they_succeed_beside_1064_idle_connections_under_other_names() {
    let (acceptor, mut idle) = (acceptor(), Vec::new());
    for name in ["a", "b", "c", "d"].repeat(266) {
        idle.push(stall(&acceptor, name, address(1)).await);
    }
    assert!(idle.iter().all(|connection| !connection.server.is_finished()));
    assert_eq!(bursts(&acceptor, &credentials("alice", "right")).await, 320);
}

/// They share one allowance, since a user has fewer seats than that.
#[tokio::test(start_paused = true)]
async fn many_distant_machines_of_one_user_all_log_in_at_once() {
    for (machines, logins, round_trip) in
        [(40, 320, SECOND / 10), (2, 20, SECOND), (20, 40, SECOND)]
    {
        assert_eq!(distant_logins(machines, logins, round_trip).await, vec![true; logins]);
    }
}

async fn distant_logins(machines: u8, logins: usize, round_trip: Duration) -> Vec<bool> {
    let acceptor = acceptor();
    let logins = (0..machines).cycle().take(logins).map(|host| (host, acceptor.clone()));
    let logins = logins.map(|(host, acceptor)| async move {
        let ((near, one), (two, far)) = (duplex(1 << 16), duplex(1 << 16));
        let ((mut up, mut to_client), (mut down, mut to_server)) = (split(one), split(two));
        tokio::spawn(async move { tokio::io::copy(&mut down, &mut to_client).await });
        tokio::spawn(async move {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = up.read(&mut bytes).await {
                sleep(round_trip).await;
                let _ = to_server.write_all(&bytes[..length]).await;
            }
        });
        let (connector, alice) = (connector(), credentials("alice", "right"));
        let both =
            tokio::join!(connector.connect(&alice, near), acceptor.accept(far, address(host)));
        both.0.is_ok() && both.1.is_ok()
    });
    JoinSet::from_iter(logins).join_all().await
}

/// These run on the real clock, where a busy machine must not exhaust the patience.
fn patient(acceptor: PakeAcceptor) -> PakeAcceptor {
    acceptor.with_queue(1024, Duration::MAX).with_deadline(None)
}

#[test]
fn without_a_deadline_a_login_needs_no_timer_even_to_wait() {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(4).build().unwrap();
    let alice = credentials("alice", "right");
    assert_eq!(runtime.block_on(bursts(&patient(acceptor()), &alice)), 320);
}

#[test]
fn blocking_logins_wait_too() {
    let (acceptor, alice) = (&patient(acceptor()), &credentials("alice", "right"));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    thread::scope(|scope| {
        for _ in 0..64 {
            let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let (far, peer) = listener.accept().unwrap();
            scope.spawn(move || connector().connect_blocking(alice, near).unwrap());
            scope.spawn(move || acceptor.accept_blocking(far, peer).unwrap());
        }
    });
}
