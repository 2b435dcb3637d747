//! Names that fold, stores that fold them unasked, and what the log is told.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use rustls::AlertDescription;
use rustls_pq::pake::{
    Account, Error, MemoryLimiter, MemoryStore, Outcome, PakeAcceptor, Parties, Record, Stretching,
    UserStore, Username, Verifier,
};

use crate::{SERVER_ID, accept, acceptor, account, client, client_config};
use crate::{allowing, connector, credentials, key, logged, logs_in, watched};

/// Ignores letter case, as SQL often does.
struct Careless(Account);

impl UserStore for Careless {
    fn lookup_account(&self, user: &Username) -> io::Result<Account> {
        let is_alice = user.as_bytes().eq_ignore_ascii_case(b"alice");
        Ok(if is_alice { self.0.clone() } else { Account::new() })
    }
}

/// All 32, `alice` first.
fn spellings() -> impl Iterator<Item = String> {
    (0..32).map(|case| {
        let letters = "alice".char_indices();
        letters
            .map(|(at, c)| if case >> at & 1 == 1 { c.to_ascii_uppercase() } else { c })
            .collect()
    })
}

/// Guesses twice under each spelling, and counts the guesses that met the password.
fn real_guesses(acceptor: PakeAcceptor<Careless>) -> usize {
    let limiter = allowing(2);
    let (acceptor, outcomes) = logged(acceptor.with_limiter(limiter));
    for name in spellings().chain(spellings()) {
        assert!(!logs_in(&acceptor, &name, "wrong"));
    }
    outcomes().into_iter().filter(|outcome| *outcome == Outcome::WrongPassword).count()
}

#[test]
fn a_store_that_folds_names_does_not_widen_the_limit() {
    let careless = |account| PakeAcceptor::v2(SERVER_ID, Careless(account));
    assert_eq!(real_guesses(careless(account("alice", "right"))), 2);
}

#[test]
fn every_name_is_folded_before_the_lookup_and_the_count() {
    let (acceptor, limiter) = watched(allowing(1));
    let acceptor = acceptor.with_name_folding(<[u8]>::to_ascii_lowercase);
    let user = accept(&acceptor, &mut client(&client_config("ALICE", "right"))).unwrap();
    assert_eq!(user.as_str(), Some("alice"));
    for name in ["Alice", "aLICE", "Carol", "CAROL"] {
        assert!(!logs_in(&acceptor, name, "wrong"));
    }
    assert_eq!((limiter.charges("alice"), limiter.total_charges()), (1, 1));

    // Enrolled before the operator chose to fold.
    acceptor.store().insert_account("dave", account("Dave", "right")).unwrap();
    let user = accept(&acceptor, &mut client(&client_config("Dave", "right"))).unwrap();
    assert_eq!(user.as_str(), Some("dave"));
}

#[test]
fn a_name_that_folds_to_more_than_255_bytes_is_refused() {
    let acceptor = acceptor().with_name_folding(|name| name.repeat(52));
    let refused = accept(&acceptor, &mut client(&client_config("alice", "right")));
    assert!(matches!(refused, Err(Error::NameTooLong(260))));
}

#[test]
fn a_deployments_salt_must_be_given_to_the_acceptor() {
    let parties = Parties::new(b"alice", SERVER_ID.as_bytes());
    let record =
        Record::new(key("right"), &parties, &Stretching::new().with_salt(b"ours")).unwrap();
    let account = Account::new().with_verifier(&Verifier::new(&record).unwrap());
    let (acceptor, outcomes) = logged(PakeAcceptor::v2(SERVER_ID, MemoryStore::new()));
    acceptor.store().insert_account("alice", account).unwrap();
    assert!(!logs_in(&acceptor, "alice", "right"));
    assert!(logs_in(&acceptor.with_salt("ours"), "alice", "right"));
    assert_eq!(outcomes(), [Outcome::SaltMismatch, Outcome::LoggedIn]);
}

#[test]
fn each_attempt_is_reported_with_its_name_peer_and_cause() {
    let log = Arc::new(Mutex::new(Vec::new()));
    let writer = log.clone();
    let acceptor = (acceptor().with_name_folding(<[u8]>::to_ascii_lowercase))
        .with_limiter(allowing(2))
        .on_attempt(move |report| writer.lock().unwrap().push(report.clone()));
    let peer = SocketAddr::from(([127, 0, 0, 1], 7));
    let wire = |user, password| client(&client_config(user, password));
    let attempts = [
        (wire("Alice", "right"), "LoggedIn", "Alice"),
        (wire("alice", "wrong"), "WrongPassword", "alice"),
        (wire("alice", "right").leaving_after_the_hello(), "Abandoned", "alice"),
        (wire("alice", "right"), "Throttled", "alice"),
        (wire("car\nol", "any"), "UnknownUser", "car\\nol"),
    ];
    let expected = attempts.map(|(wire, outcome, name)| {
        let _ = acceptor.accept_blocking_over(wire, peer);
        format!("outcome={outcome} peer=127.0.0.1:7 name={name}")
    });
    let log = log.lock().unwrap();
    assert_eq!(Vec::from_iter(log.iter().map(ToString::to_string)), expected);
    let names = [log[0].claimed_name(), log[0].user()].map(Username::as_bytes);
    assert_eq!((names, log[0].peer()), ([&b"Alice"[..], b"alice"], Some(peer)));
}

/// rustls would queue its share before it looked at ALPN.
#[test]
fn an_alpn_mismatch_gets_an_alert_and_no_share_and_costs_nothing() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let (acceptor, outcomes) = logged(acceptor.with_alpn_protocols(vec![b"h2".into()]));
    let connector = connector().with_alpn_protocols(vec![b"other".into()]);
    let mut wire = client(&connector.client_config(&credentials("alice", "right")).into());
    let refused = accept(&acceptor, &mut wire);
    assert!(matches!(refused, Err(Error::Tls(rustls::Error::NoApplicationProtocol))));
    let alert = rustls::Error::AlertReceived(AlertDescription::NoApplicationProtocol);
    assert_eq!((wire.heard.len(), wire.error), (7, Some(alert)));
    assert_eq!((limiter.total_charges(), outcomes()), (0, vec![Outcome::BadHello]));
}
