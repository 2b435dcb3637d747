//! A client and a server joined in memory.

use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

#[cfg(feature = "aws-lc-rs")]
pub(crate) use rustls::crypto::aws_lc_rs as library;
#[cfg(not(feature = "aws-lc-rs"))]
pub(crate) use rustls::crypto::ring as library;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::Acceptor;
use rustls::{
    ClientConfig, ClientConnection, Connection, Error, HandshakeKind, NamedGroup, RootCertStore,
    ServerConfig, ServerConnection,
};
use rustls_pq::GroupPreference;

pub(crate) type Group = &'static dyn SupportedKxGroup;

/// The hybrids with P-384, with P-521, with X448, and the rest, each in order of preference.
pub(crate) const P384: [u16; 4] = [0xFE07, 0xFE0A, 0xFE2A, 0xFE2D];
pub(crate) const P521: &[u16] =
    if cfg!(feature = "aws-lc-rs") { &[0xFE0D, 0xFE0F, 0xFE30, 0xFE32] } else { &[] };
pub(crate) const X448: &[u16] =
    if cfg!(feature = "x448") { &[0xFE08, 0xFE0B, 0xFE2B, 0xFE2E] } else { &[] };
pub(crate) const WEAKER: [u16; 12] = [
    0xFE02, 0xFE05, 0xFE25, 0xFE28, 0xFE01, 0xFE04, 0xFE24, 0xFE27, 0xFEE5, 0xFEE7, 0xFEE1, 0xFEE3,
];
pub(crate) const BLANK: u16 = 0xFEFD;
pub(crate) const FRODO976_SHARE: usize = 15_729;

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

/// The list of stock rustls on *ring*.
pub(crate) fn curves() -> CryptoProvider {
    only(&[library::kx_group::SECP384R1, library::kx_group::X25519, library::kx_group::SECP256R1])
}

pub(crate) fn roots() -> RootCertStore {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    roots
}

pub(crate) fn credentials() -> (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>) {
    (vec![IDENTITY.cert.der().clone()], IDENTITY.signing_key.serialize_der().try_into().unwrap())
}

pub(crate) fn client_config(provider: CryptoProvider) -> Arc<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(provider.into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    builder.with_root_certificates(roots()).with_no_client_auth().into()
}

pub(crate) fn configure_server(provider: CryptoProvider) -> Result<ServerConfig, Error> {
    let (chain, key) = credentials();
    let builder = ServerConfig::builder_with_provider(provider.into());
    builder
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
}

pub(crate) fn server_config(provider: CryptoProvider) -> Arc<ServerConfig> {
    configure_server(provider).unwrap().into()
}

pub(crate) fn preference() -> Arc<ServerConfig> {
    GroupPreference::build(configure_server).unwrap().into()
}

pub(crate) fn hello_size(config: &Arc<ClientConfig>) -> usize {
    flight(&mut client(config.clone())).len()
}

/// The groups that a server sees in this client's hello.
pub(crate) fn listed(provider: CryptoProvider) -> Vec<u16> {
    let mut hello = &flight(&mut client(client_config(provider)))[..];
    let mut acceptor = Acceptor::default();
    loop {
        assert_ne!(acceptor.read_tls(&mut hello).unwrap(), 0);
        if let Some(accepted) = acceptor.accept().unwrap() {
            let hello = accepted.client_hello();
            return hello.named_groups().unwrap().iter().map(|&group| group.into()).collect();
        }
    }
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

    pub(crate) fn against(client: CryptoProvider, server: &Arc<ServerConfig>) -> Self {
        Self::with_configs(client_config(client), server.clone())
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
