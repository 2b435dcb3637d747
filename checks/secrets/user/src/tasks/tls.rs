//! A TLS handshake in memory.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{
    ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection,
};

pub type Group = &'static dyn SupportedKxGroup;

pub struct Tls {
    group: Group,
    client: Arc<ClientConfig>,
    server: Arc<ServerConfig>,
}

impl Tls {
    pub fn new(group: Group) -> Self {
        let provider = Arc::new(CryptoProvider { kx_groups: vec![group], ..rustls_pq::provider() });
        let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let (certificate, key) = (identity.cert.der(), identity.signing_key.serialize_der());
        let mut roots = RootCertStore::empty();
        roots.add(certificate.clone()).unwrap();

        let client = ClientConfig::builder_with_provider(provider.clone());
        let client = client.with_safe_default_protocol_versions().unwrap();
        let client = client.with_root_certificates(roots).with_no_client_auth();
        let server = ServerConfig::builder_with_provider(provider);
        let server = server.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let server = server.with_single_cert(vec![certificate.clone()], key.try_into().unwrap());
        Self { group, client: client.into(), server: server.unwrap().into() }
    }

    /// Returns all that was sent.
    pub fn handshake(&self) -> Vec<u8> {
        let name = "localhost".try_into().unwrap();
        let client = &mut ClientConnection::new(self.client.clone(), name).unwrap().into();
        let server = &mut ServerConnection::new(self.server.clone()).unwrap().into();
        let mut sent = Vec::new();
        for _ in 0..2 {
            pass_flight(client, server, &mut sent);
            pass_flight(server, client, &mut sent);
        }
        for side in [client, server] {
            assert!(!side.is_handshaking());
            assert_eq!(side.negotiated_key_exchange_group().unwrap().name(), self.group.name());
        }
        sent
    }
}

fn pass_flight(from: &mut Connection, to: &mut Connection, sent: &mut Vec<u8>) {
    let start = sent.len();
    while from.wants_write() {
        from.write_tls(sent).unwrap();
    }
    let mut flight = &sent[start..];
    while !flight.is_empty() {
        to.read_tls(&mut flight).unwrap();
        to.process_new_packets().unwrap();
    }
}
