//! QUIC handshakes on a simulated link that loses datagrams.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::{Duration, Instant};

use frodo_examples::{Identity, client_config};
use frodo_stacks::quic;
use lattice_core::rand_core::Rng;
use quinn_proto::{
    ClientConfig, Connection, ConnectionError, ConnectionHandle, DatagramEvent, Endpoint, Event,
    ServerConfig, TransportErrorCode,
};
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls_pq::kx_group::{EFRODO1344_AES, FRODO1344_AES};

/// Only a label: no socket is opened.
const PEER: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 4433));
const LATENCY: Duration = Duration::from_millis(25);
const LOSS_PERCENT: u32 = 5;
const SEEDS: u64 = 100;

struct Side {
    endpoint: Endpoint,
    connection: Option<(ConnectionHandle, Connection)>,
    inbox: VecDeque<(Instant, Vec<u8>)>,
    connected: bool,
}

impl Side {
    fn new(server: Option<ServerConfig>) -> Self {
        let endpoint = Endpoint::new(Arc::default(), server.map(Arc::new), false, Some([0; 32]));
        Self { endpoint, connection: None, inbox: VecDeque::new(), connected: false }
    }

    fn receive(&mut self, now: Instant) -> Result<(), ConnectionError> {
        while self.inbox.front().is_some_and(|(arrival, _)| *arrival <= now) {
            let datagram = self.inbox.pop_front().unwrap().1[..].into();
            match self.endpoint.handle(now, PEER, None, None, datagram, &mut Vec::new()) {
                Some(DatagramEvent::NewConnection(incoming)) => {
                    let accepted = self.endpoint.accept(incoming, now, &mut Vec::new(), None);
                    self.connection = Some(accepted.map_err(|error| error.cause)?);
                }
                Some(DatagramEvent::ConnectionEvent(_, event)) => {
                    self.connection.as_mut().unwrap().1.handle_event(event);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Handles what is due, and returns the datagrams to send.
    fn step(&mut self, now: Instant) -> Result<Vec<Vec<u8>>, ConnectionError> {
        self.receive(now)?;
        let Some((handle, connection)) = &mut self.connection else { return Ok(Vec::new()) };
        connection.handle_timeout(now);
        while let Some(event) = connection.poll_endpoint_events() {
            if let Some(answer) = self.endpoint.handle_event(*handle, event) {
                connection.handle_event(answer);
            }
        }
        while let Some(event) = connection.poll() {
            match event {
                Event::Connected => self.connected = true,
                Event::ConnectionLost { reason } => return Err(reason),
                _ => {}
            }
        }
        let transmit = || {
            let mut datagram = Vec::new();
            connection.poll_transmit(now, 1, &mut datagram).map(|_| datagram)
        };
        Ok(std::iter::from_fn(transmit).collect())
    }
}

fn handshake(client: ClientConfig, server: ServerConfig, seed: u64) -> Result<(), ConnectionError> {
    let mut rng = testkit::seeded_rng(seed);
    let start = Instant::now();
    let mut sides = [Side::new(None), Side::new(Some(server))];
    sides[0].connection =
        Some(sides[0].endpoint.connect(start, client, PEER, "localhost").unwrap());
    for now in (0..60_000).map(|tick| start + Duration::from_millis(tick)) {
        for (from, to) in [(0, 1), (1, 0)] {
            for datagram in sides[from].step(now)? {
                if rng.next_u32() % 100 >= LOSS_PERCENT {
                    sides[to].inbox.push_back((now + LATENCY, datagram));
                }
            }
        }
        if sides.iter().all(|side| side.connected) {
            return Ok(());
        }
    }
    Err(ConnectionError::TimedOut)
}

/// The example's configurations. With one group, a finished handshake has used it.
fn configs(group: &'static dyn SupportedKxGroup) -> (ClientConfig, ServerConfig) {
    let provider = CryptoProvider { kx_groups: vec![group], ..rustls_pq::provider() };
    let identity = Identity::generate().unwrap();
    let mut client = client_config(provider.clone(), &identity.chain).unwrap();
    client.resumption = Resumption::disabled();
    let server = identity.server_config(provider).unwrap();
    (quic::client_config(client).unwrap(), quic::server_config(server).unwrap())
}

fn failures((client, server): (ClientConfig, ServerConfig)) -> Vec<ConnectionError> {
    (0..SEEDS).filter_map(|seed| handshake(client.clone(), server.clone(), seed).err()).collect()
}

#[test]
fn the_examples_buffer_holds_the_largest_shares() {
    for group in [EFRODO1344_AES, FRODO1344_AES] {
        assert_eq!(failures(configs(group)), [], "{group:?}");
    }
}

#[test]
fn the_default_buffer_overflows_under_the_same_losses() {
    let (mut client, mut server) = configs(EFRODO1344_AES);
    client.transport_config(Arc::default());
    server.transport_config(Arc::default());
    let failures = failures((client, server));
    assert!(!failures.is_empty());
    for failure in failures {
        let ConnectionError::TransportError(error) = failure else { panic!("{failure}") };
        assert_eq!(error.code, TransportErrorCode::CRYPTO_BUFFER_EXCEEDED);
    }
}
