//! The manual's tonic server, and tonic's own client on the default provider.

use frodo_examples::Identity;
use rustls::crypto::CryptoProvider;
use rustls_pq::kx_group::SECP384R1_EFRODO976_AES;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::support::{PATIENCE, install_fallback};

include!("manual/grpc.rs");

#[tokio::test]
async fn tonic_reaches_a_server_that_has_only_frodo() {
    assert!(include_str!("../../../docs/tls.md").contains(include_str!("manual/grpc.rs")));
    install_fallback();

    let identity = Identity::generate().unwrap();
    let tls = GroupPreference::build(|provider: CryptoProvider| {
        let mut kx_groups = provider.kx_groups;
        kx_groups.retain(|group| group.name() == SECP384R1_EFRODO976_AES.name());
        identity.server_config(CryptoProvider { kx_groups, ..provider })
    });
    let socket = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}", socket.local_addr().unwrap());
    let (_reporter, health) = tonic_health::server::health_reporter();
    tokio::spawn(serve(Routes::new(health), socket, tls.unwrap()));

    let ca = Certificate::from_pem(pem::encode(&pem::Pem::new("CERTIFICATE", &*identity.chain[0])));
    let tls = ClientTlsConfig::new().ca_certificate(ca).domain_name("localhost");
    let endpoint = Endpoint::from_shared(url).unwrap().tls_config(tls).unwrap().timeout(PATIENCE);
    for _ in 0..3 {
        let mut client = HealthClient::new(endpoint.connect().await.unwrap());
        let reply = client.check(HealthCheckRequest::default()).await.unwrap();
        assert_eq!(reply.get_ref().status(), ServingStatus::Serving);
    }
}
