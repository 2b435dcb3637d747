//! The tokio forms.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::time::Duration;

use rustls::ClientConfig;
use rustls_pq::pake::{Account, AsyncUserStore, Error, MemoryLimiter, PakeAcceptor, Username};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Barrier;
use tokio_rustls::TlsConnector;

use crate::memory::{alone, growth, heap_size};
use crate::{SERVER_ID, acceptor, client, client_config, credentials, lax, watched};
use crate::{account, connector};

const USERS: usize = 1000;

/// Each user's password is the name. No login's first lookup ends until all have begun, so that every
/// handshake is in progress at once. It notes the size of the heap at that moment.
struct Crowd(Barrier, AtomicIsize, Vec<Account>, AtomicUsize);

impl AsyncUserStore for Crowd {
    async fn lookup_account_async(&self, user: &Username) -> io::Result<Account> {
        let lookups_in_a_round = 2 * USERS - USERS / 5;
        let is_first = self.3.fetch_add(1, Relaxed) % lookups_in_a_round < USERS;
        if is_first && self.0.wait().await.is_leader() {
            self.1.store(heap_size(), Relaxed);
        }
        Ok(self.2[user.as_str().unwrap()["user ".len()..].parse::<usize>().unwrap()].clone())
    }
}

fn is_wrong(user: usize) -> bool {
    user.is_multiple_of(5)
}

/// A wrong password is the next user's right one.
fn name_and_password(user: usize) -> [String; 2] {
    [user, user + usize::from(is_wrong(user))].map(|number| format!("user {number}"))
}

/// Returns the server's greeting.
async fn log_in(
    user: usize,
    plain: Option<Arc<ClientConfig>>,
    io: DuplexStream,
) -> io::Result<String> {
    let [name, password] = name_and_password(user);
    let mut stream = match plain {
        Some(config) => {
            TlsConnector::from(config).connect(SERVER_ID.try_into().unwrap(), io).await?
        }
        None => connector().with_deadline(None).connect(&credentials(&name, &password), io).await?,
    };
    let mut greeting = String::new();
    stream.read_to_string(&mut greeting).await?;
    Ok(greeting)
}

async fn greet(acceptor: PakeAcceptor<Crowd>, io: DuplexStream) -> Result<Username, Error> {
    let (mut stream, user) = acceptor.accept(io, None).await?;
    stream.write_all(user.as_bytes()).await.unwrap();
    stream.shutdown().await.unwrap();
    Ok(user)
}

async fn crowd_logs_in(acceptor: &PakeAcceptor<Crowd>, plain: &[Option<Arc<ClientConfig>>]) {
    let limiter = Arc::new(crate::allowing(10).with_capacity(1 << 10));
    let acceptor = acceptor.clone().with_limiter(limiter.clone());
    let spawn = |user: usize| {
        // A narrow pipe makes each handshake yield, and change threads, many times.
        let (near, far) = duplex(512);
        let client = tokio::spawn(log_in(user, plain[user].clone(), near));
        (client, tokio::spawn(greet(acceptor.clone(), far)))
    };
    let tasks: Vec<_> = (0..USERS).map(spawn).collect();
    for (user, (client, server)) in tasks.into_iter().enumerate() {
        let [name, _] = name_and_password(user);
        let (client, server) = (client.await.unwrap(), server.await.unwrap());
        if is_wrong(user) {
            assert!(client.is_err() && matches!(server, Err(Error::AuthenticationFailed)));
        } else {
            assert_eq!((&client.unwrap(), server.unwrap().as_str()), (&name, Some(&*name)));
        }
        assert_eq!(limiter.charges(&name), u32::from(is_wrong(user)));
    }
    assert_eq!(limiter.total_charges(), USERS / 5);
}

#[test]
fn a_thousand_users_log_in_at_once() {
    alone("tokio_forms::a_thousand_users_log_in_at_once", || {
        let names = (0..USERS).map(|user| format!("user {user}"));
        let accounts = names.map(|name| account(&name, &name)).collect();
        let acceptor =
            PakeAcceptor::v2(SERVER_ID, Crowd(Barrier::new(USERS), 0.into(), accounts, 0.into()));
        let acceptor = acceptor.with_deadline(None);
        // Half come through a connector and half through plain configurations.
        let plain = |user: usize| {
            let [name, password] = name_and_password(user);
            user.is_multiple_of(2).then(|| client_config(&name, &password))
        };
        let plain: Vec<_> = (0..USERS).map(plain).collect();
        let left = growth(|| {
            let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(4).build();
            runtime.unwrap().block_on(crowd_logs_in(&acceptor, &plain));
        });
        // Less than a byte a connection; the runtime's threads may grow a global table.
        assert!(left < USERS as isize, "{left} bytes left");
        let each = (acceptor.store().1.load(Relaxed) - heap_size()) / USERS as isize;
        println!("{each} bytes for both sides of a login in progress");
        assert!((8 << 10..48 << 10).contains(&each), "{each}");
    });
}

#[tokio::test]
async fn a_blocking_store_serves_over_a_socket() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let (acceptor, connector) = (acceptor(), connector());
    for (password, left) in [("right", 1), ("wrong", 0)] {
        let credentials = credentials("alice", password).with_failure_budget(1);
        let near = TcpStream::connect(listener.local_addr()?).await?;
        let (far, peer) = listener.accept().await?;
        match tokio::join!(connector.connect(&credentials, near), acceptor.accept(far, peer)) {
            (Ok(_), Ok((_, user))) => assert_eq!((user.as_str(), left), (Some("alice"), 1)),
            (Err(Error::AuthenticationFailed), Err(Error::AuthenticationFailed)) => {
                let (closed, _) = duplex(1);
                let retry = connector.connect(&credentials, closed).await;
                assert!(matches!(retry, Err(Error::BudgetExhausted)));
            }
            other => panic!("{other:?}"),
        }
        assert_eq!(credentials.failures_left(), left);
    }
    Ok(())
}

#[tokio::test(start_paused = true)]
async fn a_timeout_leaves_the_guess_charged() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let (mut near, far) = duplex(1 << 16);
    near.write_all(&client(&client_config("alice", "right")).said).await.unwrap();
    assert!(
        tokio::time::timeout(Duration::from_secs(9), acceptor.accept(far, None)).await.is_err()
    );
    assert_eq!(limiter.charges("alice"), 1);
}

#[tokio::test]
async fn an_ordinary_client_is_sent_an_alert() {
    let (acceptor, (near, far)) = (acceptor(), duplex(1 << 16));
    let ordinary = TlsConnector::from(lax::client(&[lax::p384()]));
    let connect = ordinary.connect(SERVER_ID.try_into().unwrap(), near);
    let (client, server) = tokio::join!(connect, acceptor.accept(far, None));
    assert!(matches!(client.unwrap_err().downcast(), Ok(rustls::Error::AlertReceived(_))));
    assert!(matches!(server, Err(Error::Tls(_))));
}

#[tokio::test]
async fn one_login_can_run_inside_another() -> io::Result<()> {
    let (acceptor, connector) = (acceptor(), connector());
    let (alice, bob) = (credentials("alice", "right"), credentials("bob", "bob's"));
    let (near, far) = duplex(1 << 16);
    let (near, (far, outer)) =
        tokio::try_join!(connector.connect(&alice, near), acceptor.accept(far, None))?;
    let (_, (_, inner)) =
        tokio::try_join!(connector.connect(&bob, near), acceptor.accept(far, None))?;
    assert_eq!([outer.as_str(), inner.as_str()], [Some("alice"), Some("bob")]);
    Ok(())
}
