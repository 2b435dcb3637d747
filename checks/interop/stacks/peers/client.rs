//! reqwest clients, watched through a relay that notes each ClientHello.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use reqwest::{Certificate, ClientBuilder};
use rustls::client::{KeyShareSelector, PostQuantumAndClassical};
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, RootCertStore};

use super::servers::{Server, Site};
use crate::support::{PATIENCE, install_fallback};

const HANDSHAKE_RECORD: u8 = 22;
const APPLICATION_DATA: u8 = 23;
const CLIENT_HELLO: u8 = 1;

/// One connection.
#[derive(Debug)]
pub(super) struct Visit {
    pub(super) page: reqwest::Result<String>,
    /// The size of each ClientHello. A second one answers a retry, and costs a round trip.
    pub(super) hellos: Vec<usize>,
}

/// A client that remembers its servers, and makes a new connection for each request.
pub(super) struct Client(reqwest::Client);

impl Client {
    /// Plain reqwest, with the fallback provider as the default of the process.
    pub(super) fn plain(site: &Site) -> Self {
        install_fallback();
        let ca = Certificate::from_der(&site.ca).unwrap();
        Self::finish(reqwest::Client::builder().tls_certs_only([ca]))
    }

    pub(super) fn on(site: &Site, provider: CryptoProvider) -> Self {
        Self::sending(site, provider, &PostQuantumAndClassical)
    }

    pub(super) fn sending(
        site: &Site,
        provider: CryptoProvider,
        selector: &'static dyn KeyShareSelector,
    ) -> Self {
        let mut roots = RootCertStore::empty();
        roots.add(site.ca.clone()).unwrap();
        let builder = ClientConfig::builder_with_provider(provider.into());
        let builder = builder.with_safe_default_protocol_versions().unwrap();
        let mut config = builder.with_root_certificates(roots).with_no_client_auth();
        config.kx_selector = selector;
        Self::finish(reqwest::Client::builder().tls_backend_preconfigured(config))
    }

    fn finish(builder: ClientBuilder) -> Self {
        let builder = builder.resolve("localhost", (Ipv4Addr::LOCALHOST, 0).into()).no_proxy();
        Self(builder.pool_max_idle_per_host(0).timeout(PATIENCE).build().unwrap())
    }

    pub(super) fn visit(&self, server: &Server) -> Visit {
        let (port, sent) = relay_once(server.address);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let page = runtime.block_on(async {
            self.0.get(format!("https://localhost:{port}/")).send().await?.text().await
        });
        Visit { page, hellos: hello_sizes(&sent.lock().unwrap()) }
    }
}

/// Returns a port that leads to `server`, and what the client has sent there so far.
fn relay_once(server: SocketAddr) -> (u16, Arc<Mutex<Vec<u8>>>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let (port, sent) = (listener.local_addr().unwrap().port(), Arc::new(Mutex::new(Vec::new())));
    let record = sent.clone();
    thread::spawn(move || -> io::Result<()> {
        let (client, server) = (listener.accept()?.0, TcpStream::connect(server)?);
        thread::scope(|scope| {
            scope.spawn(|| forward(&server, &client, |_| ()));
            forward(&client, &server, |bytes| record.lock().unwrap().extend(bytes));
        });
        Ok(())
    });
    (port, sent)
}

fn forward(mut from: &TcpStream, mut to: &TcpStream, note: impl Fn(&[u8])) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        note(&buffer[..length]);
        if to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    // This fails only if the other side has gone already.
    let _ = to.shutdown(Shutdown::Write);
}

fn hello_sizes(mut sent: &[u8]) -> Vec<usize> {
    let mut messages = Vec::new();
    while let [kind @ ..APPLICATION_DATA, _, _, high, low, rest @ ..] = sent {
        let length = usize::from(u16::from_be_bytes([*high, *low]));
        let (fragment, later) = rest.split_at(length.min(rest.len()));
        if *kind == HANDSHAKE_RECORD {
            messages.extend(fragment);
        }
        sent = later;
    }
    let (mut messages, mut sizes) = (&messages[..], Vec::new());
    // The version, which follows the length, tells a hello from TLS 1.2's encrypted Finished.
    while let [CLIENT_HELLO, 0, high, low, 3, 3, ..] = messages {
        let size = 4 + usize::from(u16::from_be_bytes([*high, *low]));
        sizes.push(size);
        messages = messages.get(size..).unwrap_or_default();
    }
    sizes
}
