//! A client and a server joined in memory.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

#[cfg(feature = "aws-lc-rs")]
pub(crate) use rustls::crypto::aws_lc_rs as library;
#[cfg(not(feature = "aws-lc-rs"))]
pub(crate) use rustls::crypto::ring as library;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{
    ClientConfig, ClientConnection, Connection, Error, HandshakeKind, NamedGroup, RootCertStore,
    ServerConfig, ServerConnection,
};

pub(crate) type Group = &'static dyn SupportedKxGroup;

static IDENTITY: LazyLock<rcgen::CertifiedKey<rcgen::KeyPair>> = LazyLock::new(|| {
    let signing_key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let names = rcgen::CertificateParams::new(["localhost".to_owned()]).unwrap();
    rcgen::CertifiedKey { cert: names.self_signed(&signing_key).unwrap(), signing_key }
});

#[allow(deprecated, reason = "ring's provider is")]
pub(crate) fn stock() -> CryptoProvider {
    library::default_provider()
}

pub(crate) fn only(groups: &[Group]) -> CryptoProvider {
    CryptoProvider { kx_groups: groups.to_vec(), ..stock() }
}

pub(crate) fn client_config(provider: CryptoProvider) -> Arc<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    let builder = ClientConfig::builder_with_provider(provider.into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    builder.with_root_certificates(roots).with_no_client_auth().into()
}

pub(crate) fn server_config(provider: CryptoProvider) -> Arc<ServerConfig> {
    let key = IDENTITY.signing_key.serialize_der().try_into().unwrap();
    let builder = ServerConfig::builder_with_provider(provider.into());
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    builder.with_single_cert(vec![IDENTITY.cert.der().clone()], key).unwrap().into()
}

pub(crate) fn client(config: Arc<ClientConfig>) -> Connection {
    ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap().into()
}

/// Everything that `connection` has to send.
pub(crate) fn flight(connection: &mut Connection) -> Vec<u8> {
    let mut bytes = Vec::new();
    while connection.wants_write() {
        connection.write_tls(&mut bytes).unwrap();
    }
    bytes
}

pub(crate) fn deliver(mut bytes: &[u8], connection: &mut Connection) -> Result<(), Error> {
    while !bytes.is_empty() {
        connection.read_tls(&mut bytes).unwrap();
        connection.process_new_packets()?;
    }
    Ok(())
}

pub(crate) struct Pair {
    pub(crate) client: Connection,
    pub(crate) server: Connection,
}

impl Pair {
    pub(crate) fn new(client: CryptoProvider, server: CryptoProvider) -> Self {
        Self::with_configs(client_config(client), server_config(server))
    }

    pub(crate) fn with_configs(ours: Arc<ClientConfig>, server: Arc<ServerConfig>) -> Self {
        Self { client: client(ours), server: ServerConnection::new(server).unwrap().into() }
    }

    /// Passes flights back and forth, `piece` bytes at a time, until both sides are silent.
    pub(crate) fn run(&mut self, piece: usize) -> Result<(), Error> {
        let Self { client, server } = self;
        while client.wants_write() || server.wants_write() {
            flight(client).chunks(piece).try_for_each(|bytes| deliver(bytes, server))?;
            flight(server).chunks(piece).try_for_each(|bytes| deliver(bytes, client))?;
        }
        Ok(())
    }

    /// Finishes the handshake, sends data each way, and asserts the group on both sides.
    #[track_caller]
    pub(crate) fn agrees_on(&mut self, group: NamedGroup) -> HandshakeKind {
        self.client.writer().write_all(b"ping").unwrap();
        self.server.writer().write_all(b"pong").unwrap();
        self.run(usize::MAX).unwrap();
        for (side, expected) in [(&mut self.server, b"ping"), (&mut self.client, b"pong")] {
            let mut received = [0; 4];
            side.reader().read_exact(&mut received).unwrap();
            assert_eq!(&received, expected);
            assert!(!side.is_handshaking());
            assert_eq!(side.negotiated_key_exchange_group().unwrap().name(), group);
        }
        self.client.handshake_kind().unwrap()
    }
}
