//! An honest client with default settings gets back in by itself after each fault.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use rustls_pq::pake::{Credentials, Error, MemoryLimiter, Outcome, PakeAcceptor};
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
use tokio::time::{Instant, advance, sleep};

use crate::lax::{self, pake};
use crate::pipes::{address, log_in, stall};
use crate::wire::Wire;
use crate::{acceptor, connector, credentials, logged, watched};

const SECOND: Duration = Duration::from_secs(1);

/// Retries every second, as a careless pool would, and gives the seconds until it is in.
async fn retry(acceptor: &PakeAcceptor, alice: &Credentials) -> u64 {
    let (start, connector) = (Instant::now(), connector());
    while log_in(acceptor, &connector, alice, address(1)).await.0.is_err() {
        assert!(start.elapsed() < 900 * SECOND, "it never recovers");
        sleep(SECOND).await;
    }
    start.elapsed().as_secs()
}

/// The server has a guess again after 90 seconds. The retries have spent the client's budget by then,
/// and that has one again after 120.
#[tokio::test(start_paused = true)]
async fn after_ten_timeouts_or_cancelled_futures() {
    for is_cancelled in [false, true] {
        let (acceptor, outcomes) = logged(acceptor());
        let mut clients = Vec::new();
        for _ in 0..10 {
            clients.push(stall(&acceptor, "alice", address(1)).await);
        }
        for client in &mut clients {
            if is_cancelled {
                client.server.abort();
            }
            assert!(!matches!((&mut client.server).await, Ok(Ok(()))));
        }
        assert_eq!(outcomes(), [Outcome::Abandoned; 10]);
        assert_eq!(retry(&acceptor, &credentials("alice", "right")).await, 120);
        assert_eq!(outcomes(), [&[Outcome::Throttled; 10][..], &[Outcome::LoggedIn]].concat());
    }
}

#[tokio::test(start_paused = true)]
async fn at_once_after_alpn_mismatches() {
    let acceptor = acceptor().with_alpn_protocols(vec![b"h2".into()]);
    let mismatched = connector().with_alpn_protocols(vec![b"other".into()]);
    let alice = credentials("alice", "right");
    for _ in 0..20 {
        let result = log_in(&acceptor, &mismatched, &alice, address(1)).await;
        assert!(matches!(result, (Err(Error::Tls(_)), Err(Error::Tls(_)))));
    }
    assert_eq!((retry(&acceptor, &alice).await, alice.failures_left()), (0, 10));
}

#[tokio::test(start_paused = true)]
async fn within_seconds_from_a_known_address_whatever_a_stranger_does() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let (alice, mut strangers) = (credentials("alice", "right"), Vec::new());
    assert_eq!(retry(&acceptor, &alice).await, 0);
    // First they hold the allowance and queue for more, and then they have spent it.
    for host in 100..130 {
        strangers.push(stall(&acceptor, "alice", address(host)).await);
    }
    assert_eq!(retry(&acceptor, &alice).await, 4);
    // Nor is she turned away by a server that has little time, or lets nobody wait.
    assert_eq!(retry(&acceptor.clone().with_deadline(SECOND), &alice).await, 0);
    assert_eq!(retry(&acceptor.clone().with_queue(0, Duration::ZERO), &alice).await, 0);
    sleep(11 * SECOND).await;
    strangers.push(stall(&acceptor, "alice", address(200)).await);
    assert_eq!((retry(&acceptor, &alice).await, limiter.charges("alice")), (0, 10));
    assert!(log_in(&acceptor, &connector(), &alice, address(2)).await.0.is_err());
}

#[tokio::test(start_paused = true)]
async fn the_default_budget_refills_to_its_size_and_a_chosen_one_never() {
    let (refilling, server) = (credentials("alice", "right"), [pake("guess")]);
    let capped = refilling.clone().with_failure_budget(10);
    advance(86_400 * SECOND).await;
    for alice in [&refilling, &capped] {
        let connect = || connector().connect_blocking_over(alice, lax::server(&server));
        let is_guess = |_: &u32| matches!(connect(), Err(Error::AuthenticationFailed));
        assert_eq!((0..20).filter(is_guess).count(), 10);
    }
    for (seconds, left) in [(119, 0), (1, 1), (300, 3), (60, 4), (86_400, 10)] {
        advance(seconds * SECOND).await;
        assert_eq!([refilling.failures_left(), capped.failures_left()], [left, 0]);
    }
}

/// Takes the ClientHello and gives the server's flight, and is then reset.
struct Reset(Wire);

impl Read for Reset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Reset {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.heard.is_empty() {
            self.0.write(bytes)
        } else {
            Err(ErrorKind::ConnectionReset.into())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn a_reset_after_the_servers_proof_costs_the_client_nothing() {
    let (connector, alice) = (connector(), credentials("alice", "right"));
    let server = || lax::server(&[pake("right")]);
    let blocking = connector.connect_blocking_over(&alice, Reset(server())).err();

    let (near, mut far) = duplex(1 << 16);
    let answer_and_leave = async move {
        let (mut server, mut hello, mut flight) = (server(), Vec::with_capacity(4096), Vec::new());
        far.read_buf(&mut hello).await.unwrap();
        server.write_all(&hello).unwrap();
        server.read_to_end(&mut flight).unwrap();
        far.write_all(&flight).await.unwrap();
    };
    let (awaited, ()) = tokio::join!(connector.connect(&alice, near), answer_and_leave);
    assert!(matches!([blocking, awaited.err()], [Some(Error::Io(_)), Some(Error::Io(_))]));
    assert_eq!(alice.failures_left(), 10);
}
