//! Ordinary use, over sockets and in memory.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use rustls::{CipherSuite, ProtocolVersion};
use rustls_pq::pake::{
    Account, Credentials, Error, MemoryLimiter, MemoryStore, PakeAcceptor, PakeConnector,
    PasswordKey, UserStore, Username,
};

use crate::{SERVER_ID, accept, acceptor, client, client_config, credentials, key, lax};
use crate::{connector, logs_in, verifier};

#[test]
fn a_login_over_a_socket_carries_data() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let socket = TcpStream::connect(listener.local_addr()?)?;
    let client = std::thread::spawn(|| -> io::Result<_> {
        let connector = connector().with_alpn_protocols(vec![b"h2".to_vec()]);
        let mut stream = connector.connect_blocking(&credentials("bob", "bob's"), socket)?;
        stream.write_all(b"ping")?;
        Ok(stream)
    });
    let acceptor = acceptor().with_alpn_protocols(vec![b"other".to_vec(), b"h2".to_vec()]);
    let (mut server, user) = acceptor.accept_blocking(listener.accept()?.0, None)?;
    assert_eq!([server.sock.read_timeout()?, server.sock.write_timeout()?], [None; 2]);
    let client = client.join().unwrap()?;
    assert!(server.sock.nodelay()? && client.sock.nodelay()?);

    let mut message = [0; 4];
    server.read_exact(&mut message)?;
    assert_eq!((user.as_str(), &message), (Some("bob"), b"ping"));
    assert_eq!(server.conn.server_name(), None);
    for side in [&**server.conn, &**client.conn] {
        assert_eq!(side.protocol_version(), Some(ProtocolVersion::TLSv1_3));
        assert_eq!(
            side.negotiated_key_exchange_group().unwrap().name(),
            rustls::NamedGroup::Unknown(0xFEFE)
        );
        let suite = side.negotiated_cipher_suite().unwrap().suite();
        assert_eq!(suite, CipherSuite::TLS13_AES_256_GCM_SHA384);
        assert_eq!(side.alpn_protocol(), Some(&b"h2"[..]));
    }
    Ok(())
}

#[test]
fn a_password_serves_only_its_own_user_and_server() {
    let acceptor = acceptor();
    assert!(logs_in(&acceptor, "alice", "right") && logs_in(&acceptor, "bob", "bob's"));
    assert!(!logs_in(&acceptor, "alice", "bob's") && !logs_in(&acceptor, "Alice", "right"));
    let elsewhere =
        PakeConnector::v2("example.com").client_config(&credentials("alice", "right")).into();
    assert!(matches!(accept(&acceptor, &mut client(&elsewhere)), Err(Error::AuthenticationFailed)));
}

#[test]
fn a_name_changed_in_transit_fails_even_under_an_equal_key() {
    let acceptor = acceptor();
    acceptor.store().insert_account("clice", verifier("clice", "right")).unwrap();
    let renamed = lax::client(&[lax::tampering("right", |share| share[33] = b'c')]);
    assert!(matches!(accept(&acceptor, &mut client(&renamed)), Err(Error::AuthenticationFailed)));
}

#[test]
fn an_unknown_user_is_not_answered_under_a_blank_key() {
    let blank = Credentials::new("carol", PasswordKey::from_bytes(&[0; 32])).unwrap();
    let mut wire = client(&connector().client_config(&blank).into());
    assert!(accept(&acceptor(), &mut wire).is_err());
}

#[test]
fn the_store_can_change_while_it_serves() {
    let store = Arc::new(MemoryStore::new());
    let acceptor = PakeAcceptor::v2(SERVER_ID, store.clone() as Arc<dyn UserStore>);
    store.insert_account("alice", verifier("alice", "old")).unwrap();
    assert!(logs_in(&acceptor, "alice", "old"));
    store.insert_account("alice", verifier("alice", "new")).unwrap();
    assert!(!logs_in(&acceptor, "alice", "old") && logs_in(&acceptor, "alice", "new"));
    assert_eq!([store.remove("alice"), store.remove("alice")], [true, false]);
    assert!(!logs_in(&acceptor, "alice", "new"));
}

#[test]
fn a_store_that_fails_is_reported_and_costs_no_guess() {
    struct Offline;
    impl UserStore for Offline {
        fn lookup_account(&self, _: &Username) -> io::Result<Account> {
            Err(io::Error::other("offline"))
        }
    }
    let limiter = Arc::new(MemoryLimiter::new());
    let acceptor = PakeAcceptor::v2(SERVER_ID, Offline).with_limiter(limiter.clone());
    let mut wire = client(&client_config("alice", "right"));
    let error = accept(&acceptor, &mut wire).unwrap_err();
    assert_eq!(error.to_string(), "the user store failed: offline");
    assert_eq!((limiter.total_charges(), wire.heard), (0, vec![21, 3, 3, 0, 2, 2, 80]));
}

#[test]
fn names_of_up_to_255_bytes_work_and_longer_ones_are_refused() {
    let acceptor = acceptor();
    for name in [String::new(), "n".repeat(255)] {
        acceptor.store().insert_account(&name, verifier(&name, "right")).unwrap();
        assert!(logs_in(&acceptor, &name, "right"));
    }
    let long = "\u{E9}".repeat(128);
    for error in [
        Username::new(&long).unwrap_err(),
        acceptor.store().insert_account(&long, Account::new()).unwrap_err(),
        Credentials::new(&long, key("right")).unwrap_err(),
        Credentials::from_password(&long, "right", SERVER_ID).unwrap_err(),
    ] {
        assert_eq!(error.to_string(), "a user's name is at most 255 bytes, got 256");
    }
}

#[test]
fn names_print_safely_and_keys_not_at_all() {
    let name = Username::new(b"o'n\xC3\xA9il\n\x1B\\\xFF").unwrap();
    assert_eq!((name.as_str(), &*name.to_string()), (None, r"o'néil\n\u{1b}\\\xff"));
    let printed = format!("{:?}", credentials("alice", "right"));
    assert_eq!(printed, "Credentials { user: Username(alice), .. }");
}

#[test]
fn a_callers_provider_serves_if_it_has_the_cipher_suite() {
    let mut base = lax::stock();
    let acceptor = PakeAcceptor::v2_with_provider(&base, SERVER_ID, MemoryStore::new()).unwrap();
    acceptor.store().insert_account("alice", verifier("alice", "right")).unwrap();
    let connector = PakeConnector::v2_with_provider(&base, SERVER_ID).unwrap();
    let connector = connector.with_alpn_protocols(vec![b"h2".to_vec()]);
    let config = connector.client_config(&credentials("alice", "right"));
    assert_eq!(config.alpn_protocols, [b"h2"]);
    assert!(accept(&acceptor, &mut client(&config.into())).is_ok());

    base.cipher_suites.retain(|suite| suite.suite() != CipherSuite::TLS13_AES_256_GCM_SHA384);
    assert!(matches!(PakeConnector::v2_with_provider(&base, ""), Err(Error::MissingCipherSuite)));
    assert!(matches!(
        PakeAcceptor::v2_with_provider(&base, "", ()),
        Err(Error::MissingCipherSuite)
    ));
}

#[test]
fn no_other_cipher_suite_is_offered() {
    let config = client_config("alice", "right");
    let suites = config.crypto_provider().cipher_suites.iter().map(|suite| suite.suite());
    assert!(suites.eq([CipherSuite::TLS13_AES_256_GCM_SHA384]));
}

#[test]
fn the_name_that_a_login_gives_serves_as_a_name() {
    let acceptor = acceptor();
    let user = accept(&acceptor, &mut client(&client_config("alice", "right"))).unwrap();
    assert!(acceptor.store().remove(user));
    assert!(!logs_in(&acceptor, "alice", "right"));
}

#[test]
fn a_hello_may_arrive_in_any_pieces() {
    for (fragment, piece) in [(None, 1), (Some(32), 7), (Some(100), usize::MAX)] {
        let mut config = connector().client_config(&credentials("alice", "right"));
        config.max_fragment_size = fragment;
        let mut wire = client(&config.into());
        wire.piece = piece;
        assert_eq!(accept(&acceptor(), &mut wire).unwrap().as_bytes(), b"alice");
    }
}
