//! The key shares and their secret, and what remains of version 1.

use std::sync::Arc;

use rustls::{AlertDescription, NamedGroup};
use rustls_pq::pake::{Account, Credentials, Error, MemoryLimiter, PakeAcceptor};
use rustls_pq::pake::{PakeConnector, Parties, PasswordKey, Record, Stretching, Verifier};

use crate::lax::{self, pake, tampering, withdrawn};
use crate::wire::{Wire, converse, records};
use crate::{SERVER_ID, accept, acceptor, allowing, client, client_config, connector, credentials};
use crate::{key, logs_in, record, verifier, watched};

#[test]
fn a_stored_record_or_bare_key_becomes_a_verifier_without_the_password() {
    let (stored, bare) = (record("alice", "right").to_bytes(), *key("right").as_bytes());
    let parties = Parties::new(b"alice", SERVER_ID.as_bytes());
    let of_key = Record::new(PasswordKey::from_bytes(&bare), &parties, &Stretching::new());
    for record in [Record::from_bytes(&*stored), of_key] {
        let (acceptor, converted) = (acceptor(), Verifier::new(&record.unwrap()).unwrap());
        let account = Account::new().with_stored(&*converted.to_bytes()).unwrap();
        acceptor.store().insert_account("alice", account).unwrap();
        assert!(logs_in(&acceptor, "alice", "right") && !logs_in(&acceptor, "alice", "wrong"));
    }
    assert!(matches!(Account::new().with_stored(&*stored), Err(Error::UnconvertedRecord)));
    assert!(matches!(Account::new().with_stored(&stored[..76]), Err(Error::Pake(_))));
}

#[test]
fn a_client_of_version_1_is_logged_by_name_and_gets_no_answer() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let (log, reports) = std::sync::mpsc::channel();
    let acceptor = acceptor.on_attempt(move |report| log.send(report.to_string()).unwrap());
    let mut wire = client(&lax::client(&[withdrawn()]));
    assert!(matches!(accept(&acceptor, &mut wire), Err(Error::OtherVersion)));
    assert_eq!(Vec::from_iter(reports.try_iter()), ["outcome=OtherVersion name=alice"]);
    let alert = rustls::Error::AlertReceived(AlertDescription::ProtocolVersion);
    assert_eq!((wire.heard.len(), wire.error, limiter.total_charges()), (7, Some(alert), 0));
}

#[test]
fn a_client_lists_one_group_and_offers_no_part_of_it_alone() {
    let config = client_config("alice", "right");
    let [group] = config.crypto_provider().kx_groups[..] else { panic!("one group") };
    let started = group.start().unwrap();
    assert_eq!(group.name(), NamedGroup::Unknown(0xFEFE));
    assert_eq!((started.pub_key().len(), started.hybrid_component()), (1921 + 5, None));
    assert!(rustls_pq::is_post_quantum(group.name()));
}

#[test]
fn a_provider_without_x25519_is_refused() {
    let mut base = lax::stock();
    base.kx_groups.retain(|group| group.name() != NamedGroup::X25519);
    assert!(matches!(PakeConnector::v2_with_provider(&base, ""), Err(Error::MissingX25519)));
    assert!(matches!(PakeAcceptor::v2_with_provider(&base, "", ()), Err(Error::MissingX25519)));
}

#[test]
fn two_shares_get_one_answer() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let config = lax::client_with_two_shares(&[pake("wrong"), withdrawn()]);
    let mut wire = client(&config);
    assert!(wire.said.len() > 1926 + 1894);
    assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
    let hellos = records(&wire.heard).into_iter().filter(|(kind, _)| *kind == 22);
    assert_eq!((hellos.count(), limiter.charges("alice")), (1, 1));
}

#[test]
fn the_thief_of_a_verifier_does_not_log_in() {
    let (acceptor, stolen) = (acceptor(), verifier("alice", "right").to_bytes());
    let v = PasswordKey::from_bytes(stolen[45..77].try_into().unwrap());
    let thief = Credentials::new("alice", v).unwrap();
    let mut wire = client(&connector().client_config(&thief).into());
    assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
}

#[test]
fn every_failure_looks_like_a_wrong_password_and_ends_in_a_plain_alert() {
    let (acceptor, _) = watched(allowing(1));
    acceptor.store().insert_account("misfiled", verifier("other", "right")).unwrap();
    let tries = [("alice", "wrong"), ("alice", "right"), ("carol", "right"), ("misfiled", "right")];
    let seen = tries.map(|(user, password)| {
        let mut wire = client(&client_config(user, password));
        assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
        assert!(wire.said.ends_with(&[21, 3, 3, 0, 2, 2, 47]));
        (wire.error.unwrap().to_string(), records(&wire.heard)[..3].to_vec())
    });
    assert!(seen[0].0.ends_with("password authentication failed"), "{}", seen[0].0);
    assert!(seen.iter().all(|other| *other == seen[0]));
}

#[test]
fn a_guesser_cannot_choose_the_servers_error() {
    for junk in [&[21, 3, 3, 0, 2, 2, 40][..], b"GET / HTTP/1.1", &[23, 3, 3, 0, 1, 0], &[]] {
        let hello = client(&client_config("alice", "wrong")).said;
        let input = std::io::Read::chain(&hello[..], junk);
        let accepted = acceptor().accept_blocking_over(crate::wire::Recording(input), None);
        assert!(matches!(accepted, Err(Error::AuthenticationFailed)));
    }
}

#[test]
fn a_malformed_share_costs_neither_side_a_guess() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let credentials = credentials("alice", "right");
    // A point of low order; a coefficient out of range; three wrong lengths.
    let faults: [fn(&mut Vec<u8>); 5] = [
        |share| share[..32].fill(0),
        |share| share[100..110].fill(0xFF),
        |share| share.truncate(31),
        |share| share.truncate(32),
        |share| share.push(0),
    ];
    for fault in faults {
        let group = tampering("right", fault);
        let mut wire = client(&lax::client(&[group]));
        let connected = connector().connect_blocking_over(&credentials, lax::server(&[group]));
        for error in [connected.err(), accept(&acceptor, &mut wire).err()] {
            assert!(matches!(error, Some(Error::Tls(_) | Error::Pake(_))), "{error:?}");
            // rustls's own errors pass through it as they are.
            assert!(!matches!(error, Some(Error::Tls(rustls::Error::Other(_)))), "{error:?}");
        }
        let alert = rustls::Error::AlertReceived(AlertDescription::IllegalParameter);
        assert_eq!(wire.error, Some(alert));
    }
    assert_eq!((limiter.total_charges(), credentials.failures_left()), (0, 10));
}

/// The failure comes first, since a second refund would hide in a full budget.
#[test]
fn successes_leave_the_budget_unchanged() {
    let (connector, credentials) = (connector(), credentials("alice", "right"));
    let config = connector.client_config(&credentials).into();
    for password in ["guess", "right", "right"] {
        let server = || lax::server(&[pake(password)]);
        match connector.connect_blocking_over(&credentials, server()) {
            Ok(_) => assert_eq!(password, "right"),
            Err(error) => assert!(matches!(error, Error::AuthenticationFailed)),
        }
        assert_eq!(converse(&mut client(&config), &mut server()), password == "right");
        assert_eq!(credentials.failures_left(), 8);
    }
}

#[test]
fn parallel_runs_never_exceed_the_budget() {
    let credentials = credentials("alice", "right").with_failure_budget(3);
    let config = Arc::new(connector().client_config(&credentials));
    let run = |mut wire: Wire| {
        converse(&mut wire, &mut lax::server(&[pake("guess")]));
        wire.error.unwrap().to_string()
    };
    let errors = std::thread::scope(|scope| {
        let threads = [(); 8].map(|()| client(&config)).map(|wire| scope.spawn(move || run(wire)));
        threads.map(|thread| thread.join().unwrap())
    });
    let count = |cause| errors.iter().filter(|error| error.contains(cause)).count();
    assert_eq!([count("authentication failed"), count("too many logins")], [3, 5]);
}
