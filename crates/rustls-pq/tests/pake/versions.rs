//! Version 2, and both versions side by side.

use std::sync::Arc;
use std::time::Duration;

use rustls::{AlertDescription, NamedGroup, PeerIncompatible};
use rustls_pq::pake::Outcome::{LoggedIn, OtherVersion, UnknownUser, WrongPassword};
use rustls_pq::pake::Version::{V1, V2};
use rustls_pq::pake::{
    Account, Credentials, Error, MemoryLimiter, MemoryStore, PakeAcceptor, PakeConnector,
    PasswordKey, Verifier,
};

use crate::lax::{self, pake_in, tampering_in};
use crate::wire::{Wire, converse, records};
use crate::{VERSIONS, accept, acceptor, acceptor_of_both, client, config_in};
use crate::{connector, credentials, key, logged, logs_in_with, record, verifier, watched};

#[test]
fn each_version_uses_its_own_entry_or_a_decoy() {
    let (acceptor, outcomes) = logged(acceptor_of_both());
    let old = |password| Account::new().with_record(&record("alice", password));
    let right = &verifier("alice", "right");
    for (account, expected) in [
        (Account::new(), [UnknownUser, UnknownUser]),
        (old("right"), [LoggedIn, OtherVersion]),
        (Account::new().with_verifier(right), [OtherVersion, LoggedIn]),
        (old("right").with_verifier(right), [LoggedIn, LoggedIn]),
        (old("other").with_verifier(right), [WrongPassword, LoggedIn]),
        (old("right").with_verifier(&verifier("alice", "other")), [LoggedIn, WrongPassword]),
    ] {
        acceptor.store().insert_account("alice", account).unwrap();
        let logins = VERSIONS.map(|version| logs_in_with(version, &acceptor, "alice", "right"));
        assert_eq!((logins, outcomes()), (expected.map(|it| it == LoggedIn), expected.to_vec()));
    }
}

#[test]
fn a_stored_record_upgrades_without_the_password() {
    let stored = record("alice", "right").to_bytes();
    let upgraded = Verifier::new(&rustls_pq::pake::Record::from_bytes(&*stored).unwrap()).unwrap();
    let account = Account::new().with_stored(&*stored).unwrap();
    let acceptor = acceptor_of_both();
    let account = account.with_stored(&*upgraded.to_bytes()).unwrap();
    acceptor.store().insert_account("alice", account).unwrap();
    assert!(VERSIONS.iter().all(|version| logs_in_with(*version, &acceptor, "alice", "right")));

    // A new key must not leave the old password's verifier in force.
    acceptor.store().insert("alice", key("new")).unwrap();
    assert!(!logs_in_with(V2, &acceptor, "alice", "right"));
    assert!(matches!(Account::new().with_stored(&stored[..76]), Err(Error::Pake(_))));
}

#[test]
fn a_version_that_is_not_served_has_no_group_in_common() {
    for (acceptor, version) in [(acceptor(), V2), (PakeAcceptor::v2("", MemoryStore::new()), V1)] {
        let error = accept(&acceptor, &mut client(&config_in(version, "alice", "right")));
        let expected = PeerIncompatible::NoKxGroupsInCommon.into();
        assert!(matches!(error, Err(Error::Tls(error)) if error == expected));
    }
}

#[test]
fn a_client_lists_one_group_and_offers_no_part_of_it_alone() {
    for (version, code_point, size) in [(V1, 0xFEFF, 1889), (V2, 0xFEFE, 1921)] {
        let config = config_in(version, "alice", "right");
        let [group] = config.crypto_provider().kx_groups[..] else { panic!("one group") };
        let started = group.start().unwrap();
        assert_eq!([group.name(), version.named_group()], [NamedGroup::Unknown(code_point); 2]);
        assert_eq!((started.pub_key().len(), started.hybrid_component()), (size + 5, None));
        assert!(rustls_pq::is_post_quantum(group.name()));
    }
    let mut old_server = lax::server(&[pake_in(V1, "right")]);
    assert!(!converse(&mut client(&config_in(V2, "alice", "right")), &mut old_server));
}

#[test]
fn version_2_refuses_a_provider_without_x25519() {
    let mut base = lax::stock();
    base.kx_groups.retain(|group| group.name() != NamedGroup::X25519);
    assert!(matches!(PakeConnector::v2_with_provider(&base, ""), Err(Error::MissingX25519)));
    assert!(matches!(PakeAcceptor::v2_with_provider(&base, "", ()), Err(Error::MissingX25519)));
    assert!(PakeAcceptor::with_provider(&base, "", ()).is_ok());
}

#[test]
fn two_shares_get_one_answer() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let config = lax::client_with_two_shares(&[pake_in(V2, "wrong"), pake_in(V1, "right")]);
    let mut wire = client(&config);
    assert!(wire.said.len() > 1926 + 1894);
    assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
    let hellos = records(&wire.heard).into_iter().filter(|(kind, _)| *kind == 22);
    assert_eq!((hellos.count(), limiter.charges("alice")), (1, 1));
}

#[test]
fn one_count_covers_both_versions() {
    let (acceptor, _) = watched(MemoryLimiter::new().with_limit(2, Duration::MAX));
    acceptor.store().insert("bob", key("bob's")).unwrap();
    for (user, password) in [("alice", "right"), ("bob", "bob's")] {
        for tried in ["wrong", password] {
            assert!(!VERSIONS.iter().any(|version| logs_in_with(*version, &acceptor, user, tried)));
        }
    }
}

#[test]
fn the_thief_of_a_verifier_logs_in_in_neither_version() {
    let (acceptor, stolen) = (acceptor_of_both(), verifier("alice", "right").to_bytes());
    let v = PasswordKey::from_bytes(stolen[45..77].try_into().unwrap());
    let thief = Credentials::new("alice", v).unwrap();
    for version in VERSIONS {
        let mut wire = client(&connector(version).client_config(&thief).into());
        assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
    }
}

#[test]
fn every_failure_looks_like_a_wrong_password_and_ends_in_a_plain_alert() {
    let (acceptor, _) = watched(MemoryLimiter::new().with_limit(1, Duration::MAX));
    acceptor.store().insert("older", key("right")).unwrap();
    let tries = [("alice", "wrong"), ("alice", "right"), ("carol", "right"), ("older", "right")];
    let seen = tries.map(|(user, password)| {
        let mut wire = client(&config_in(V2, user, password));
        assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
        assert!(wire.said.ends_with(&[21, 3, 3, 0, 2, 2, 47]));
        (wire.error.unwrap().to_string(), records(&wire.heard)[..3].to_vec())
    });
    assert!(seen[0].0.ends_with("password authentication failed"), "{}", seen[0].0);
    assert!(seen.iter().all(|other| *other == seen[0]));
}

#[test]
fn a_guesser_cannot_choose_the_servers_error() {
    for version in VERSIONS {
        for junk in [&[21, 3, 3, 0, 2, 2, 40][..], b"GET / HTTP/1.1", &[23, 3, 3, 0, 1, 0], &[]] {
            let hello = client(&config_in(version, "alice", "wrong")).said;
            let input = std::io::Read::chain(&hello[..], junk);
            let accepted = acceptor_of_both().accept_blocking(crate::wire::Recording(input), None);
            assert!(matches!(accepted, Err(Error::AuthenticationFailed)));
        }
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
        let group = tampering_in(V2, "right", fault);
        let mut wire = client(&lax::client(&[group]));
        let connected = connector(V2).connect_blocking(&credentials, lax::server(&[group]));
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
    for version in VERSIONS {
        let (connector, credentials) = (connector(version), credentials("alice", "right"));
        let config = connector.client_config(&credentials).into();
        for password in ["guess", "right", "right"] {
            let server = || lax::server(&[pake_in(version, password)]);
            match connector.connect_blocking(&credentials, server()) {
                Ok(_) => assert_eq!(password, "right"),
                Err(error) => assert!(matches!(error, Error::AuthenticationFailed)),
            }
            assert_eq!(converse(&mut client(&config), &mut server()), password == "right");
            assert_eq!(credentials.failures_left(), 8);
        }
    }
}

#[test]
fn parallel_runs_never_exceed_the_budget() {
    let credentials = credentials("alice", "right").with_failure_budget(3);
    let config = Arc::new(connector(V2).client_config(&credentials));
    let run = |mut wire: Wire| {
        converse(&mut wire, &mut lax::server(&[pake_in(V2, "guess")]));
        wire.error.unwrap().to_string()
    };
    let errors = std::thread::scope(|scope| {
        let threads = [(); 8].map(|()| client(&config)).map(|wire| scope.spawn(move || run(wire)));
        threads.map(|thread| thread.join().unwrap())
    });
    let count = |cause| errors.iter().filter(|error| error.contains(cause)).count();
    assert_eq!([count("authentication failed"), count("too many logins")], [3, 5]);
}
