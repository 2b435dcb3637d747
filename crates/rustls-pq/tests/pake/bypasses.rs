//! Each known way for a TLS configuration to lose the password check. Where it can, a test first
//! shows the loss between two lax peers, and then that neither of our sides allows it.

use std::io::{Read, Write};
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::version::TLS12;
use rustls::{
    ClientConfig, ClientConnection, Connection, HandshakeKind, PeerIncompatible, ProtocolVersion,
    RootCertStore, ServerConfig,
};
use rustls_pq::pake::{Error, MemoryLimiter};

use crate::lax::{self, p384, pake};
use crate::wire::{Wire, converse, records};
use crate::{SERVER_ID, accept, acceptor, client, client_config, connector, credentials, watched};

/// Whether alice's client accepts such a server. The connector and a plain configuration must agree.
fn our_client_accepts(server: impl Fn() -> Wire) -> bool {
    let connected =
        connector().connect_blocking_over(&credentials("alice", "right"), server()).is_ok();
    let mut plain = client(&client_config("alice", "right"));
    converse(&mut plain, &mut server());
    assert_eq!(!plain.far_end.is_handshaking(), connected);
    connected
}

#[test]
fn peers_written_from_the_documentation_interoperate() {
    let user = accept(&acceptor(), &mut client(&lax::client(&[pake("right")]))).unwrap();
    assert_eq!(user.as_bytes(), b"alice");
    assert!(our_client_accepts(|| lax::server(&[pake("right")])));
}

#[test]
fn the_server_lists_no_other_group() {
    for group in lax::stock().kx_groups {
        let passwordless = lax::client(&[group]);
        assert!(converse(&mut client(&passwordless), &mut lax::server(&[pake("right"), group])));

        let mut wire = client(&passwordless);
        let error = accept(&acceptor(), &mut wire).unwrap_err();
        assert!(matches!(error, Error::Tls(e) if e == PeerIncompatible::NoKxGroupsInCommon.into()));
        assert!(matches!(wire.error, Some(rustls::Error::AlertReceived(_))));
    }
}

#[test]
fn the_client_lists_no_other_group() {
    for group in lax::stock().kx_groups {
        let lax_client = lax::client(&[pake("right"), group]);
        assert!(converse(&mut client(&lax_client), &mut lax::server(&[group])));
        assert!(!our_client_accepts(|| lax::server(&[group])));
    }
}

#[test]
fn p384_cannot_outrank_the_password_group() {
    let mut wire = client(&lax::client(&[pake("wrong"), p384()]));
    assert!(matches!(accept(&acceptor(), &mut wire), Err(Error::AuthenticationFailed)));
    assert!(!our_client_accepts(|| lax::server(&[pake("wrong"), p384()])));
}

#[test]
fn a_tls12_session_of_a_public_listener_does_not_resume() {
    let identity = rcgen::generate_simple_self_signed([SERVER_ID.into()]).unwrap();
    let private_key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
    let listener = ServerConfig::builder_with_provider(lax::stock().into())
        .with_protocol_versions(&[&TLS12])
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![identity.cert.der().clone()], private_key.into());
    let listener = Arc::new(listener.unwrap());
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone()).unwrap();
    let provider = CryptoProvider { kx_groups: vec![pake("wrong"), p384()], ..lax::stock() };
    let visitor = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS12])
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let visitor = Arc::new(visitor);
    for kind in [HandshakeKind::Full, HandshakeKind::Resumed] {
        let mut wire = client(&visitor);
        assert!(converse(&mut wire, &mut lax::serve(&listener)));
        assert_eq!(wire.far_end.handshake_kind(), Some(kind));
    }

    let error = accept(&acceptor(), &mut client(&visitor)).unwrap_err();
    assert!(matches!(error, Error::Tls(rustls::Error::PeerIncompatible(_))), "{error}");
    assert!(!our_client_accepts(|| lax::serve(&listener)));
    let config = client_config("alice", "right");
    assert!(!config.crypto_provider().kx_groups[0].usable_for_version(ProtocolVersion::TLSv1_2));
}

#[test]
fn early_data_is_never_delivered() {
    for password in ["right", "wrong"] {
        let (config, issuer) =
            (lax::client(&[pake(password)]), lax::server_config(&[pake(password)]));
        assert!(converse(&mut client(&config), &mut lax::serve(&issuer)));
        let with_early_data = || {
            let name = SERVER_ID.try_into().unwrap();
            let mut connection = ClientConnection::new(config.clone(), name).unwrap();
            connection.early_data().expect("a ticket").write_all(b"early").unwrap();
            Wire::to(connection)
        };
        let mut lax_server = lax::serve(&issuer);
        std::io::copy(&mut with_early_data(), &mut lax_server).unwrap();
        let Connection::Server(lax_server) = &mut lax_server.far_end else { unreachable!() };
        assert_eq!(lax_server.early_data().unwrap().read(&mut [0; 9]).unwrap(), 5);

        let accepted = acceptor().accept_blocking_over(with_early_data(), None);
        assert_eq!(accepted.is_ok(), password == "right");
        if let Ok((mut stream, _)) = accepted {
            assert!(stream.conn.early_data().is_none());
            assert!(stream.conn.reader().read(&mut [0; 9]).is_err());
        }
    }
}

#[test]
fn the_server_issues_no_ticket() {
    let (config, acceptor) = (lax::client(&[pake("right")]), acceptor());
    for _ in 0..2 {
        let (mut stream, _) = acceptor.accept_blocking_over(client(&config), None).unwrap();
        stream.write_all(b"after any ticket").unwrap();
        assert_eq!(stream.conn.handshake_kind(), Some(HandshakeKind::Full));
        let Connection::Client(client) = &stream.sock.far_end else { unreachable!() };
        assert_eq!(client.tls13_tickets_received(), 0);
    }
}

#[test]
fn the_client_keeps_no_ticket() {
    let issuer = lax::server_config(&[pake("right")]);
    let second_visit = |config| {
        assert!(converse(&mut client(&config), &mut lax::serve(&issuer)));
        let mut wire = client(&config);
        assert!(converse(&mut wire, &mut lax::serve(&issuer)));
        wire.far_end.handshake_kind().unwrap()
    };
    assert_eq!(second_visit(lax::client(&[pake("right")])), HandshakeKind::Resumed);
    assert_eq!(second_visit(client_config("alice", "right")), HandshakeKind::Full);

    let connector = connector();
    for _ in 0..2 {
        let stream =
            connector.connect_blocking_over(&credentials("alice", "right"), lax::serve(&issuer));
        let mut stream = stream.unwrap();
        // Takes in the tickets.
        stream.conn.complete_io(&mut stream.sock).unwrap();
        assert_eq!(stream.conn.handshake_kind(), Some(HandshakeKind::Full));
    }
}

/// Without a stream or a name, a server can neither send 0.5-RTT data nor trust the group too soon.
#[test]
fn the_acceptor_releases_nothing_before_the_clients_finished() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let mut wire = client(&client_config("alice", "right")).leaving_after_the_hello();
    assert!(matches!(accept(&acceptor, &mut wire), Err(Error::AuthenticationFailed)));
    // The client has learnt that its guess was right, which is why the charge stands.
    assert!(!wire.far_end.is_handshaking());
    assert_eq!(limiter.charges("alice"), 1);
    // ServerHello, ChangeCipherSpec, and the rest of the handshake in one record.
    let kinds: Vec<_> = records(&wire.heard).into_iter().map(|(kind, _)| kind).collect();
    assert_eq!(kinds, [22, 20, 23]);
}

#[test]
fn the_connector_releases_nothing_before_the_servers_finished() {
    let connect =
        |server| connector().connect_blocking_over(&credentials("alice", "right"), server);
    let flight = connect(lax::server(&[pake("right")])).unwrap().sock.said.len();
    let mut server = lax::server(&[pake("right")]);
    server.cut_at = flight - 1;
    assert!(matches!(connect(server), Err(Error::Io(_))));

    // With a wrong password the group is set all the same, so it is no evidence.
    let mut plain = client(&client_config("alice", "wrong"));
    assert!(!converse(&mut plain, &mut lax::server(&[pake("right")])));
    let group = plain.far_end.negotiated_key_exchange_group().unwrap();
    assert_eq!(group.name(), rustls::NamedGroup::Unknown(0xFEFE));
}

#[test]
fn a_group_taken_from_a_plain_configuration_cannot_serve_or_outlive_it() {
    let config = client_config("alice", "right");
    let group = config.crypto_provider().kx_groups[0];
    let share = group.start().unwrap().pub_key().to_vec();
    assert!(group.start_and_complete(&share).is_err());
    drop(config);
    let _next = client_config("bob", "bob's");
    assert!(group.start().is_err());
}
