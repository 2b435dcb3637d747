//! TLS handshakes on each group that the release has, on the providers' own lists, and with a password.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use compatibility::{Result, SERVER, USER};
use rustls_pq::kx_group;
use rustls_pq::pake::{Credentials, MemoryStore, PakeAcceptor, PakeConnector};
use rustls_pq::rustls::crypto::CryptoProvider;
use rustls_pq::rustls::version::TLS13;
use rustls_pq::rustls::{
    ClientConfig, ClientConnection, ConnectionCommon, RootCertStore, ServerConfig, ServerConnection,
};

use crate::link::Link;
use crate::password;

pub(crate) fn run(link: &mut Link) -> Result {
    for name in released_groups(link)?.lines() {
        let group = kx_group::by_name(name).ok_or_else(|| format!("no group is named {name}"))?;
        let provider = CryptoProvider { kx_groups: vec![group], ..rustls_pq::provider() };
        handshake(link, &format!("TLS on {name}"), provider)?;
    }
    handshake(link, "TLS on provider()", rustls_pq::provider())?;
    handshake(link, "TLS on provider_with_fallback()", rustls_pq::provider_with_fallback())?;
    log_in(link)
}

/// The names of the release's groups, one on each line.
fn released_groups(link: &mut Link) -> Result<String> {
    let names = kx_group::ALL.iter().filter_map(|group| kx_group::name_of(group.name()));
    let own = names.collect::<Vec<_>>().join("\n");
    let other = String::from_utf8(link.swap(&own)?)?;
    Ok(if link.is_release() { own } else { other })
}

fn handshake(link: &mut Link, name: &str, provider: CryptoProvider) -> Result {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
    let (certificate, key) = (identity.cert.der(), identity.signing_key.serialize_der());
    let mut roots = RootCertStore::empty();
    roots.add(link.swap(certificate)?.into())?;

    let client = ClientConfig::builder_with_provider(provider.clone().into())
        .with_protocol_versions(&[&TLS13])?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut server = ServerConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.clone()], key.try_into()?)?;
    // The client would leave them unread, in the way of the next message.
    server.send_tls13_tickets = 0;

    link.both_ways(
        name,
        |link| {
            let mut client = ClientConnection::new(client.clone().into(), "localhost".try_into()?)?;
            client.complete_io(&mut Stream::new(link))?;
            exported_key(&client)
        },
        |link| {
            let mut server = ServerConnection::new(server.clone().into())?;
            server.complete_io(&mut Stream::new(link))?;
            exported_key(&server)
        },
    )
}

fn log_in(link: &mut Link) -> Result {
    let credentials = Credentials::new(USER, password::key()?)?;
    let users = MemoryStore::new();
    users.insert(USER, password::key()?)?;
    let (connector, acceptor) = (PakeConnector::new(SERVER), PakeAcceptor::new(SERVER, users));
    link.both_ways(
        "TLS with a password",
        |link| exported_key(&connector.connect_blocking(&credentials, Stream::new(link))?.conn),
        |link| exported_key(&acceptor.accept_blocking(Stream::new(link), None)?.0.conn),
    )
}

fn exported_key<Side>(connection: &ConnectionCommon<Side>) -> Result<Vec<u8>> {
    Ok(connection.export_keying_material(vec![0; 32], b"compatibility", None)?)
}

/// The link as a stream of bytes, which reads no further than the message that it has begun.
struct Stream<'a> {
    link: &'a mut Link,
    unread: VecDeque<u8>,
}

impl<'a> Stream<'a> {
    fn new(link: &'a mut Link) -> Self {
        Self { link, unread: VecDeque::new() }
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            self.unread = self.link.receive()?.into();
        }
        self.unread.read(buffer)
    }
}

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.link.send(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
