//! The manual's mutual TLS under tokio-rustls, axum and quinn.

use axum::serve::Listener;
use frodo_examples::{client_config, group_name};
use frodo_stacks::quic;
use quinn::Endpoint;
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls_pq::TlsListener;
use rustls_pq::kx_group::SECP384R1_EFRODO976_AES;
use tokio::net::TcpListener;
use tokio_rustls::{TlsAcceptor, TlsConnector};

use crate::support::{PATIENCE, fetch};

include!("manual/mutual.rs");

const FRODO: &str = "SECP384R1_EFRODO976_AES";

struct Parties {
    server: Arc<ServerConfig>,
    servers_certificate: CertificateDer<'static>,
    known: ClientConfig,
    its_certificate: CertificateDer<'static>,
    /// Clients without a certificate, with Frodo and without.
    strangers: [ClientConfig; 2],
}

fn parties() -> Parties {
    let [ours, theirs] = [(); 2].map(|()| frodo_examples::Identity::generate().unwrap());
    let trusting = |identity: &frodo_examples::Identity| {
        let mut roots = RootCertStore::empty();
        roots.add(identity.chain[0].clone()).unwrap();
        roots
    };
    let (servers, clients) = (trusting(&ours), trusting(&theirs));
    Parties {
        strangers: [rustls_pq::provider(), aws_lc_rs::default_provider()]
            .map(|provider| client_config(provider, &ours.chain).unwrap()),
        servers_certificate: ours.chain[0].clone(),
        its_certificate: theirs.chain[0].clone(),
        server: server(clients, (ours.chain, ours.key)).unwrap(),
        known: client(servers, (theirs.chain, theirs.key)).unwrap(),
    }
}

#[tokio::test]
async fn under_tokio_rustls() {
    assert!(include_str!("../../../docs/tls.md").contains(include_str!("manual/mutual.rs")));

    let Parties { server, known, its_certificate, strangers, .. } = parties();
    let accept = async |client: ClientConfig| {
        let (near, far) = tokio::io::duplex(1 << 16);
        let client = TlsConnector::from(Arc::new(client));
        let connecting = client.connect("localhost".try_into().unwrap(), near);
        tokio::join!(connecting, TlsAcceptor::from(server.clone()).accept(far)).1
    };
    let stream = accept(known).await.unwrap();
    assert_eq!(group_name(stream.get_ref().1), FRODO);
    assert_eq!(stream.get_ref().1.peer_certificates().unwrap(), [its_certificate]);
    for stranger in strangers {
        assert_eq!(accept(stranger).await.unwrap_err().to_string(), "peer sent no certificates");
    }
}

#[tokio::test]
async fn under_axum() {
    let Parties { server, known, its_certificate, strangers, .. } = parties();
    let (report, reports) = std::sync::mpsc::channel();
    let listener = TlsListener::new(TcpListener::bind("127.0.0.1:0").await.unwrap(), server)
        .on_success(move |_, tls| {
            report.send((group_name(tls), tls.peer_certificates().unwrap().to_vec())).unwrap();
        });
    let address = listener.local_addr().unwrap();
    let app = axum::Router::new().route("/", axum::routing::get(async || "Hello"));
    tokio::spawn(axum::serve(listener, app).into_future());

    for stranger in strangers {
        assert!(fetch(stranger, address).await.is_err_and(|error| !error.is_timeout()));
    }
    assert_eq!(fetch(known, address).await.unwrap(), "Hello");
    assert_eq!(Vec::from_iter(reports.try_iter()), [(FRODO, vec![its_certificate])]);
}

/// quinn does not tell the group, so this client's only other choice is one that cannot run.
fn frodo_or_a_broken_p384(known: &ClientConfig, server: CertificateDer<'static>) -> ClientConfig {
    static BROKEN: rustls_pq::Renumbered =
        rustls_pq::Renumbered::new(aws_lc_rs::kx_group::X25519, 0x0018);
    let kx_groups = vec![&BROKEN, SECP384R1_EFRODO976_AES];
    let provider = CryptoProvider { kx_groups, ..rustls_pq::provider() };
    let mut config = client_config(provider, &[server]).unwrap();
    config.client_auth_cert_resolver = known.client_auth_cert_resolver.clone();
    config
}

#[tokio::test]
async fn under_quinn() {
    let Parties { server, known, its_certificate, strangers, servers_certificate } = parties();
    let loopback = "127.0.0.1:0".parse().unwrap();
    let server = quic::server_config(Arc::unwrap_or_clone(server)).unwrap();
    let server = Endpoint::server(server, loopback).unwrap();
    let accept = async |client| {
        let (endpoint, address) =
            (Endpoint::client(loopback).unwrap(), server.local_addr().unwrap());
        let client = quic::client_config(client).unwrap();
        let connecting = endpoint.connect_with(client, address, "localhost").unwrap();
        let both =
            async { tokio::join!(connecting, async { server.accept().await.unwrap().await }) };
        tokio::time::timeout(PATIENCE, both).await.unwrap().1
    };
    for client in [frodo_or_a_broken_p384(&known, servers_certificate), known] {
        let identity = accept(client).await.unwrap().peer_identity().unwrap();
        assert_eq!(identity.downcast_ref(), Some(&vec![its_certificate.clone()]));
    }
    for stranger in strangers {
        let error = accept(stranger).await.unwrap_err().to_string();
        assert!(error.contains("peer sent no certificates"), "{error}");
    }
}
