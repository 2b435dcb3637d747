//! Password-authenticated TLS, as its users and its peers see it.
#![cfg(all(feature = "pake", any(feature = "aws-lc-rs", feature = "ring")))]

mod bad_input;
mod budget;
mod bypasses;
mod direct;
mod exchange;
mod lax;
mod limits;
mod logins;
mod memory;
mod names;
#[cfg(feature = "tokio")]
mod operating;
#[cfg(feature = "tokio")]
mod pipes;
#[cfg(feature = "tokio")]
mod recovery;
#[cfg(feature = "tokio")]
mod simulation;
#[cfg(feature = "tokio")]
mod tokio_forms;
mod transports;
#[cfg(feature = "tokio")]
mod waiting;
mod wire;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustls::{ClientConfig, ClientConnection};
use rustls_pq::pake::{Account, Credentials, Error, MemoryLimiter, MemoryStore, Outcome};
use rustls_pq::pake::{PakeAcceptor, PakeConnector, Parties, PasswordKey, Record, Stretching};
use rustls_pq::pake::{UserStore, Username, Verifier};
use testkit::{Digest, Sha256};
use wire::Wire;

const SERVER_ID: &str = "example.org";

/// Stands in for Argon2id, which would take most of the tests' time.
fn key(password: &str) -> PasswordKey {
    PasswordKey::from_bytes(&Sha256::digest(password).into())
}

fn credentials(user: &str, password: &str) -> Credentials {
    Credentials::new(user, key(password)).unwrap()
}

fn record(user: &str, password: &str) -> Record {
    let parties = Parties::new(user.as_bytes(), SERVER_ID.as_bytes());
    Record::new(key(password), &parties, &Stretching::new()).unwrap()
}

fn verifier(user: &str, password: &str) -> Verifier {
    Verifier::new(&record(user, password)).unwrap()
}

fn account(user: &str, password: &str) -> Account {
    verifier(user, password).into()
}

fn connector() -> PakeConnector {
    PakeConnector::v2(SERVER_ID)
}

fn client_config(user: &str, password: &str) -> Arc<ClientConfig> {
    connector().client_config(&credentials(user, password)).into()
}

/// These guesses never come back.
fn allowing(guesses: u32) -> MemoryLimiter {
    MemoryLimiter::new().with_refill(guesses, Duration::MAX)
}

fn client(config: &Arc<ClientConfig>) -> Wire {
    Wire::to(ClientConnection::new(config.clone(), SERVER_ID.try_into().unwrap()).unwrap())
}

/// Knows alice, whose password is `right`, and bob, whose password is `bob's`.
fn acceptor() -> PakeAcceptor {
    let store = MemoryStore::new();
    store.insert_account("alice", account("alice", "right")).unwrap();
    store.insert_account("bob", account("bob", "bob's")).unwrap();
    PakeAcceptor::v2(SERVER_ID, store)
}

/// Also gives a function that takes the outcomes reported since its last call.
fn logged<S, L>(acceptor: PakeAcceptor<S, L>) -> (PakeAcceptor<S, L>, impl Fn() -> Vec<Outcome>) {
    let log = Arc::new(Mutex::new(Vec::new()));
    let writer = log.clone();
    let acceptor = acceptor.on_attempt(move |report| writer.lock().unwrap().push(report.outcome()));
    (acceptor, move || std::mem::take(&mut *log.lock().unwrap()))
}

fn watched(limiter: MemoryLimiter) -> (PakeAcceptor, Arc<MemoryLimiter>) {
    let limiter = Arc::new(limiter);
    (acceptor().with_limiter(limiter.clone()), limiter)
}

fn accept(acceptor: &PakeAcceptor<impl UserStore>, client: &mut Wire) -> Result<Username, Error> {
    acceptor.accept_blocking_over(client, None).map(|(_, user)| user)
}

/// Whether the login succeeds. Any failure must be that of a wrong password.
#[track_caller]
fn logs_in(acceptor: &PakeAcceptor<impl UserStore>, user: &str, password: &str) -> bool {
    match accept(acceptor, &mut client(&client_config(user, password))) {
        Ok(name) => assert_eq!(name.as_str(), Some(user)),
        Err(Error::AuthenticationFailed) => return false,
        Err(error) => panic!("{error}"),
    }
    true
}
