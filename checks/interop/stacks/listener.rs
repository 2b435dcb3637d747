//! axum behind a `TlsListener`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::connect_info::{ConnectInfo, Connected};
use axum::routing::get;
use axum::serve::{IncomingStream, Listener};
use frodo_examples::{Identity, client_config, group_name};
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls_pq::{TlsListener, provider, provider_with_fallback};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use crate::support::{PATIENCE, fetch, preference};

#[derive(Clone)]
struct Group(&'static str);

impl Connected<IncomingStream<'_, TlsListener>> for Group {
    fn connect_info(stream: IncomingStream<'_, TlsListener>) -> Self {
        Self(group_name(stream.io().get_ref().1))
    }
}

/// Serves the name of each connection's group.
struct Site {
    identity: Identity,
    address: SocketAddr,
    failures: UnboundedReceiver<(SocketAddr, ErrorKind)>,
}

impl Site {
    async fn start(configure: impl FnOnce(TlsListener) -> TlsListener) -> Self {
        let identity = Identity::generate().unwrap();
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let (report, failures) = unbounded_channel();
        let listener = configure(TlsListener::new(socket, preference(&identity)))
            .on_error(move |peer, error| report.send((peer, error.kind())).unwrap());
        let address = listener.local_addr().unwrap();
        let app = Router::new().route("/", get(async |ConnectInfo(Group(name))| name));
        let app = app.into_make_service_with_connect_info::<Group>();
        tokio::spawn(axum::serve(listener, app).into_future());
        Self { identity, address, failures }
    }

    async fn group_of(&self, provider: CryptoProvider) -> String {
        fetch(client_config(provider, &self.identity.chain).unwrap(), self.address).await.unwrap()
    }

    async fn assert_reports(&mut self, socket: &TcpStream, kind: ErrorKind) {
        let failure = timeout(PATIENCE, self.failures.recv()).await.unwrap();
        assert_eq!(failure, Some((socket.local_addr().unwrap(), kind)));
    }
}

#[tokio::test]
async fn it_serves_stock_and_frodo_clients_past_a_silent_and_a_broken_one() {
    let mut site = Site::start(|listener| listener.with_handshake_timeout(Duration::MAX)).await;
    let _silent = TcpStream::connect(site.address).await.unwrap();
    let mut broken = TcpStream::connect(site.address).await.unwrap();
    broken.write_all(b"GET / HTTP/1.0\r\n\r\n").await.unwrap();
    site.assert_reports(&broken, ErrorKind::InvalidData).await;

    assert_eq!(site.group_of(aws_lc_rs::default_provider()).await, "X25519MLKEM768");
    assert_eq!(site.group_of(provider_with_fallback()).await, "SECP384R1_EFRODO976_AES");
    assert_eq!(site.group_of(provider()).await, "SECP384R1_EFRODO976_AES");
}

#[tokio::test]
async fn it_hangs_up_on_a_client_that_misses_the_deadline() {
    let mut site =
        Site::start(|listener| listener.with_handshake_timeout(Duration::from_millis(1))).await;
    let mut silent = TcpStream::connect(site.address).await.unwrap();
    site.assert_reports(&silent, ErrorKind::TimedOut).await;
    assert_eq!(timeout(PATIENCE, silent.read(&mut [0])).await.unwrap().unwrap(), 0);
}

#[tokio::test]
async fn idle_sockets_give_way_to_an_honest_client_oldest_first() {
    const PLACES: usize = 8;
    // With no deadline, only the bound can free a place.
    let mut site = Site::start(|listener| {
        listener.with_handshake_timeout(Duration::MAX).with_max_pending(PLACES)
    })
    .await;
    let mut idle = Vec::new();
    for _ in 0..10 * PLACES {
        idle.push(TcpStream::connect(site.address).await.unwrap());
    }
    assert_eq!(site.group_of(provider_with_fallback()).await, "SECP384R1_EFRODO976_AES");

    for socket in &mut idle[..=9 * PLACES] {
        site.assert_reports(socket, ErrorKind::ConnectionAborted).await;
        assert_eq!(timeout(PATIENCE, socket.read(&mut [0])).await.unwrap().unwrap(), 0);
    }
    assert!(site.failures.is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_default_is_bounded_too() {
    // In memory, since so many sockets would pass the usual limit on descriptors.
    let (dial, calls) = unbounded_channel();
    let (report, mut failures) = unbounded_channel();
    let mut listener = TlsListener::new(Pipes(calls), preference(&Identity::generate().unwrap()))
        .with_handshake_timeout(Duration::MAX)
        .on_error(move |peer, error| report.send((peer, error.kind())).unwrap());
    tokio::spawn(async move { listener.accept().await });
    let _idle = Vec::from_iter((0..=512).map(|number| {
        let (near, far) = duplex(1);
        dial.send((far, number)).unwrap();
        near
    }));
    let failure = timeout(PATIENCE, failures.recv()).await.unwrap();
    assert_eq!(failure, Some((0, ErrorKind::ConnectionAborted)));
    assert!(timeout(PATIENCE, failures.recv()).await.is_err());
}

/// Each takes a second and a half to speak, on a clock that the machine's speed does not move.
#[tokio::test(start_paused = true)]
async fn a_burst_of_slow_honest_clients_waits_its_turn() {
    let identity = Identity::generate().unwrap();
    let (dial, calls) = unbounded_channel();
    let mut listener = TlsListener::new(Pipes(calls), identity.server_config(provider()).unwrap())
        .with_max_pending(2)
        .on_error(|peer, error| panic!("client {peer}: {error}"));
    let client = TlsConnector::from(Arc::new(client_config(provider(), &identity.chain).unwrap()));
    let _clients = Vec::from_iter((0..20).map(|number| {
        let (near, far) = duplex(1 << 16);
        dial.send((far, number)).unwrap();
        let connecting = client.connect("localhost".try_into().unwrap(), near);
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_millis(1500) * (1 + number as u32 / 2)).await;
            connecting.await
        })
    }));
    for _ in 0..20 {
        timeout(PATIENCE, listener.accept()).await.unwrap();
    }
}

#[tokio::test]
async fn an_accepted_socket_sends_without_delay() {
    let identity = Identity::generate().unwrap();
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let mut listener = TlsListener::new(socket, preference(&identity));
    let client = client_config(provider(), &identity.chain).unwrap();
    tokio::spawn(fetch(client, listener.local_addr().unwrap()));
    let (stream, _) = timeout(PATIENCE, listener.accept()).await.unwrap();
    assert!(stream.get_ref().0.nodelay().unwrap());
}

/// A listener whose peers are numbers.
struct Pipes(UnboundedReceiver<(DuplexStream, usize)>);

impl Listener for Pipes {
    type Io = DuplexStream;
    type Addr = usize;

    async fn accept(&mut self) -> (DuplexStream, usize) {
        self.0.recv().await.unwrap()
    }

    fn local_addr(&self) -> std::io::Result<usize> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[tokio::test(start_paused = true)]
async fn a_preference_drops_a_silent_client() {
    let server = crate::support::preference(&Identity::generate().unwrap());
    let (_silent, far) = tokio::io::duplex(64);
    let verdict = timeout(Duration::from_secs(11), server.accept(far)).await;
    assert_eq!(verdict.expect("still waiting").unwrap_err().kind(), ErrorKind::TimedOut);
}
