//! What a running server meets: stalls, revoked passwords, a broken log, and operators' slips.

use std::io::{self, ErrorKind, Write};
use std::net::TcpListener;
use std::time::Duration;

use rustls_pq::pake::{Account, AsyncUserStore, Costs, Credentials, Error, MemoryLimiter, Outcome};
use rustls_pq::pake::{PakeAcceptor, PakeConnector, PakeError, Parties, PasswordKey, Record};
use rustls_pq::pake::{Stretching, UserStore, Username, Verifier};
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
use tokio::task::JoinSet;
use tokio::time::{advance, sleep};

use crate::direct::{Kind, attempt};
use crate::pipes::{address, log_in};
use crate::{SERVER_ID, accept, acceptor, account, client, client_config, connector, credentials};
use crate::{logged, logs_in, watched};

const SECOND: Duration = Duration::from_secs(1);

/// Knows alice, after a delay.
struct Slow(Duration, Account);

impl AsyncUserStore for Slow {
    async fn lookup_account_async(&self, _: &Username) -> io::Result<Account> {
        sleep(self.0).await;
        Ok(self.1.clone())
    }
}

fn slow(delay: Duration) -> PakeAcceptor<Slow> {
    PakeAcceptor::v2(SERVER_ID, Slow(delay, account("alice", "right")))
}

/// Twelve clients that sent their hellos while the server stood still, and gave up.
fn abandoned_sockets() -> Vec<std::net::TcpStream> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let abandon = |_| {
        let mut near = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        near.write_all(&client(&client_config("alice", "right")).said).unwrap();
        listener.accept().unwrap().0
    };
    (0..12).map(abandon).collect()
}

#[tokio::test]
async fn clients_that_left_a_stalled_server_cost_no_guess() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let (acceptor, outcomes) = logged(acceptor);
    for socket in abandoned_sockets() {
        socket.set_nonblocking(true).unwrap();
        let socket = tokio::net::TcpStream::from_std(socket).unwrap();
        assert!(matches!(acceptor.accept(socket, None).await, Err(Error::Io(_))));
    }
    for socket in abandoned_sockets() {
        assert!(matches!(acceptor.accept_blocking(socket, None), Err(Error::Io(_))));
    }
    assert_eq!((limiter.total_charges(), outcomes()), (0, vec![Outcome::Abandoned; 24]));
}

/// The runtime's only thread is in the store when the client leaves, so tokio has not yet seen that.
#[tokio::test]
async fn a_client_that_leaves_while_the_runtime_is_blocked_costs_no_guess() {
    struct Closes(std::sync::Mutex<Option<std::net::TcpStream>>, Account);
    impl UserStore for Closes {
        fn lookup_account(&self, _: &Username) -> io::Result<Account> {
            *self.0.lock().unwrap() = None;
            Ok(self.1.clone())
        }
    }
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut near = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    near.write_all(&client(&client_config("alice", "right")).said).unwrap();
    let acceptor =
        PakeAcceptor::v2(SERVER_ID, Closes(Some(near).into(), account("alice", "right")));
    let (socket, peer) = listener.accept().await.unwrap();
    assert!(matches!(acceptor.accept(socket, peer).await, Err(Error::Io(_))));
}

#[tokio::test(start_paused = true)]
async fn clients_that_left_a_slow_store_cost_no_guess() {
    let (acceptor, outcomes) = logged(slow(3 * SECOND));
    let logins = (0..12).map(|_| acceptor.clone()).map(|acceptor| async move {
        let hasty = connector().with_deadline(2 * SECOND);
        log_in(&acceptor, &hasty, &credentials("alice", "right"), address(1)).await.1.is_err()
    });
    assert_eq!(JoinSet::from_iter(logins).join_all().await, [true; 12]);
    assert_eq!(outcomes(), [Outcome::StoreStalled; 12]);
    log_in(&acceptor, &connector(), &credentials("alice", "right"), address(1)).await.1.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_patient_pool_gets_through_a_slow_store() {
    let acceptor = slow(6 * SECOND);
    let logins = (0..32).map(|_| acceptor.clone()).map(|acceptor| async move {
        log_in(&acceptor, &connector(), &credentials("alice", "right"), address(1)).await.1.is_ok()
    });
    assert_eq!(JoinSet::from_iter(logins).join_all().await, [true; 32]);
}

#[tokio::test(start_paused = true)]
async fn no_answer_goes_out_in_the_time_that_is_kept_for_the_proof() {
    let ((acceptor, outcomes), alice) = (logged(slow(9 * SECOND)), credentials("alice", "right"));
    assert!(matches!(log_in(&acceptor, &connector(), &alice, None).await.0, Err(Error::Busy)));
    assert_eq!(outcomes(), [Outcome::StoreStalled]);
}

#[test]
fn a_store_may_read_the_verifier_afresh_for_each_lookup() {
    struct Database(Verifier);
    impl UserStore for Database {
        fn lookup_account(&self, _: &Username) -> io::Result<Account> {
            Ok(self.0.clone().into())
        }
    }
    let database = Database(crate::verifier("alice", "right"));
    assert!(logs_in(&PakeAcceptor::v2(SERVER_ID, database), "alice", "right"));
}

/// The process stands still for 10 seconds: first before its answer, and then before it reads the proof.
#[tokio::test(start_paused = true)]
async fn a_client_that_outwaits_a_stall_costs_no_guess() {
    for is_answered in [false, true] {
        let (acceptor, limiter) = watched(MemoryLimiter::new());
        let ((mut near, far), mut wire) =
            (duplex(1 << 16), client(&client_config("alice", "right")));
        near.write_all(&wire.said).await.unwrap();
        let mut server = Box::pin(acceptor.accept(far, None));
        let mut step =
            || server.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop()));
        assert!(step().is_pending());
        if is_answered {
            assert!(step().is_pending());
            let finished = proof(&mut wire, &mut near).await;
            near.write_all(&finished).await.unwrap();
        }
        advance(10 * SECOND).await;
        match server.await {
            Ok(_) => assert!(is_answered),
            Err(error) => assert!(matches!(error, Error::Busy) && !is_answered, "{error}"),
        }
        assert_eq!(limiter.total_charges(), 0);
    }
}

/// Gives the server's flight to the client, and returns the client's Finished.
async fn proof(wire: &mut crate::wire::Wire, pipe: &mut tokio::io::DuplexStream) -> Vec<u8> {
    let (mut flight, mut said) = (Vec::with_capacity(1 << 16), Vec::new());
    let hello = wire.said.len();
    pipe.read_buf(&mut flight).await.unwrap();
    wire.write_all(&flight).unwrap();
    io::Read::read_to_end(wire, &mut said).unwrap();
    said.split_off(hello)
}

#[tokio::test(start_paused = true)]
async fn a_proof_that_was_held_back_fails_once_the_password_is_revoked() {
    let changes: [(fn(&PakeAcceptor), _); 3] = [
        (|_| (), Outcome::LoggedIn),
        (|it| assert!(it.store().remove("alice")), Outcome::Revoked),
        (
            |it| it.store().insert_account("alice", account("alice", "new")).unwrap(),
            Outcome::Revoked,
        ),
    ];
    for (change, outcome) in changes {
        let (acceptor, limiter) = watched(MemoryLimiter::new());
        let (acceptor, outcomes) = logged(acceptor);
        let ((mut near, far), mut wire) =
            (duplex(1 << 16), client(&client_config("alice", "right")));
        let hold_back = async {
            near.write_all(&wire.said).await.unwrap();
            let finished = proof(&mut wire, &mut near).await;
            change(&acceptor);
            near.write_all(&finished).await.unwrap();
        };
        let (accepted, ()) = tokio::join!(acceptor.accept(far, address(1)), hold_back);
        assert_eq!(accepted.is_ok(), outcome == Outcome::LoggedIn);
        assert_eq!((outcomes(), limiter.total_charges()), (vec![outcome], 0));
        // Only a login that stands earns its address an allowance.
        while attempt(&limiter, "alice", address(2), Kind::Wrong) {}
        assert_eq!(attempt(&limiter, "alice", address(1), Kind::Wrong), accepted.is_ok());
    }
}

#[tokio::test(start_paused = true)]
async fn the_log_blames_a_store_that_hangs_and_the_client_learns_of_overload() {
    let ((acceptor, outcomes), alice) =
        (logged(slow(Duration::MAX)), credentials("alice", "right"));
    let (connected, accepted) = log_in(&acceptor, &connector(), &alice, None).await;
    assert!(matches!(connected, Err(Error::Busy)), "{connected:?}");
    assert!(matches!(accepted, Err(Error::Store(error)) if error.kind() == ErrorKind::TimedOut));
    assert_eq!((outcomes(), alice.failures_left()), (vec![Outcome::StoreStalled], 10));
}

#[tokio::test(start_paused = true)]
async fn a_log_that_panics_leaks_no_socket_and_stops_no_login() {
    let acceptor = acceptor().on_attempt(|_| std::panic::resume_unwind(Box::new("disk full")));
    let ((near, far), connector) = (duplex(1 << 16), connector());
    let server = tokio::spawn(async move { acceptor.accept(far, None).await.map(drop) });
    let mut stream = connector.connect(&credentials("alice", "right"), near).await.unwrap();
    server.await.unwrap().unwrap();
    let read = tokio::time::timeout(SECOND, stream.read_u8()).await.expect("the socket is closed");
    assert_eq!(read.unwrap_err().kind(), ErrorKind::UnexpectedEof);
}

#[test]
fn a_blocking_socket_has_the_deadline_or_its_own_shorter_timeout() {
    let (listener, short) = (TcpListener::bind("127.0.0.1:0").unwrap(), SECOND / 20);
    let pair = |timeout| {
        let near = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        near.set_read_timeout(timeout).unwrap();
        (near, listener.accept().unwrap().0)
    };
    for (deadline, timeout) in [(short, None), (3600 * SECOND, Some(short))] {
        let (socket, _silent) = pair(timeout);
        let accepted = acceptor().with_deadline(deadline).accept_blocking(&socket, None).map(drop);
        let ((mut socket, late), alice) = (pair(timeout), credentials("alice", "right"));
        let connected =
            connector().with_deadline(deadline).connect_blocking(&alice, &mut socket).map(drop);
        for result in [accepted, connected] {
            assert!(matches!(result, Err(Error::Io(error)) if error.kind() == ErrorKind::TimedOut));
        }
        assert_eq!(socket.read_timeout().unwrap().is_some(), timeout.is_some());
        let (server, limiter) = watched(MemoryLimiter::default());
        assert!(server.accept_blocking(late, None).is_err());
        assert_eq!(limiter.total_charges(), 0, "a client that had given up cost a guess");
    }
}

fn cheap() -> Stretching<'static> {
    Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap())
}

#[test]
fn credentials_for_another_server_are_refused_before_anything_is_sent() {
    let alice = Credentials::from_password_with("alice", "right", "example.org", &cheap()).unwrap();
    let (connector, mut sent) = (PakeConnector::v2("example.com"), io::Cursor::new(Vec::new()));
    let names =
        r#"the credentials are for the server "example.org", and the connector for "example.com""#;
    assert_eq!(connector.connect_blocking_over(&alice, &mut sent).unwrap_err().to_string(), names);
    assert!(sent.into_inner().is_empty());
    let (config, host) = (connector.client_config(&alice).into(), "host".try_into().unwrap());
    assert!(rustls::ClientConnection::new(config, host).unwrap_err().to_string().ends_with(names));
}

#[test]
fn one_call_enrols_but_not_a_password_that_ends_in_a_line_break() {
    let (acceptor, parties) = (acceptor(), Parties::new(b"alice", SERVER_ID.as_bytes()));
    let logs_in_under = |verifier: Verifier, password| {
        acceptor.store().insert_account("alice", verifier).unwrap();
        let alice =
            Credentials::from_password_with("alice", password, SERVER_ID, &cheap()).unwrap();
        accept(&acceptor, &mut client(&connector().client_config(&alice).into())).is_ok()
    };
    let derive = |password| Verifier::derive_with("alice", password, SERVER_ID, &cheap());
    assert!(logs_in_under(derive("a\nb ").unwrap(), "a\nb "));
    for password in ["typed\n", "typed\r\n", "typed\r"] {
        assert_eq!(derive(password).err(), Some(PakeError::TrailingLineBreak));
        assert_eq!(
            Record::derive(password, &parties, &cheap()).err(),
            Some(PakeError::TrailingLineBreak)
        );

        // As version 0.1 would have enrolled it.
        let key = PasswordKey::derive_with(password, &parties, &cheap()).unwrap();
        let verifier = Verifier::new(&Record::new(key, &parties, &cheap()).unwrap()).unwrap();
        assert!(logs_in_under(verifier.clone(), password) && !logs_in_under(verifier, "typed"));
    }
    assert!(logs_in(&acceptor, "bob", "bob's"));
}
