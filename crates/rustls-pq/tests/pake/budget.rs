//! A false server gets no more guesses than the credentials allow.

use rustls::ClientConnection;
use rustls_pq::pake::{Credentials, Error};

use crate::lax::{self, pake};
use crate::wire::{Wire, converse};
use crate::{SERVER_ID, client, connector, credentials};

fn connect(credentials: &Credentials, server: &mut Wire) -> Result<(), Error> {
    connector().connect_blocking_over(credentials, server).map(drop)
}

#[test]
fn ten_failures_end_a_clients_attempts_whatever_succeeds_between() {
    let credentials = credentials("alice", "right");
    for left in (0..10).rev() {
        connect(&credentials, &mut lax::server(&[pake("right")])).unwrap();
        let failed = connect(&credentials.clone(), &mut lax::server(&[pake("guess")]));
        assert!(matches!(failed, Err(Error::AuthenticationFailed)));
        assert_eq!(credentials.failures_left(), left);
    }
    let mut server = lax::server(&[pake("right")]);
    assert!(matches!(connect(&credentials, &mut server), Err(Error::BudgetExhausted)));
    assert!(server.heard.is_empty());
    connect(&credentials.with_failure_budget(1), &mut server).unwrap();
}

#[test]
fn a_plain_configuration_keeps_the_same_budget() {
    let credentials = credentials("alice", "right").with_failure_budget(2);
    let config = connector().client_config(&credentials).into();
    for (password, left) in [("right", 2), ("guess", 1), ("right", 1), ("guess", 0)] {
        let connected = converse(&mut client(&config), &mut lax::server(&[pake(password)]));
        assert_eq!((connected, credentials.failures_left()), (password == "right", left));
    }
    let error = ClientConnection::new(config, SERVER_ID.try_into().unwrap()).unwrap_err();
    assert!(error.to_string().contains("failed too many logins"), "{error}");
}

#[test]
fn handshakes_begun_together_cannot_overdraw_the_budget() {
    let credentials = credentials("alice", "right").with_failure_budget(2);
    let config = connector().client_config(&credentials).into();
    let answered = [(); 5].map(|()| client(&config)).map(|mut wire| {
        converse(&mut wire, &mut lax::server(&[pake("guess")]));
        wire.error.unwrap().to_string().contains("authentication failed")
    });
    assert_eq!(answered, [true, true, false, false, false]);
}

#[test]
fn a_server_that_never_replies_costs_nothing() {
    let credentials = credentials("alice", "right");
    let mut server = lax::server(&[pake("guess")]);
    server.cut_at = 0;
    assert!(matches!(connect(&credentials, &mut server), Err(Error::Io(_))));
    assert_eq!(credentials.failures_left(), 10);
}
