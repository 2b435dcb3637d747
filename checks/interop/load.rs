//! Many handshakes at once, some cut off. A binary of its own, since it weighs the whole heap.

use std::alloc::System;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use frodo_examples::{Identity, Result, client_config};
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{ClientConfig, ClientConnection, CommonState};
use rustls_pq::kx_group::{X25519_EFRODO640_AES, X25519_NEWHOPE};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::{TlsAcceptor, TlsConnector};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Taken in turn. Frodo's shares fill the buffers; NewHope keeps the run short.
static GROUPS: [&dyn SupportedKxGroup; 3] = [X25519_EFRODO640_AES, X25519_NEWHOPE, X25519_NEWHOPE];

const ROUNDS: usize = 10;
const PER_ROUND: usize = 2000;
const AT_ONCE: usize = 200;
const CUT_ONE_IN: usize = 10;

/// Less than 8 bytes for each handshake after the first round.
const HEAP_GROWTH: usize = 128 << 10;
/// Covers what the C library allocates too, and so the allocator's slack.
const RESIDENT_GROWTH: usize = 24 << 20;

fn heap_in_use() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// `None` where there is no `/proc`.
fn resident() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(kibibytes.trim().strip_suffix(" kB")?.parse::<usize>().ok()? << 10)
}

fn assert_group(connection: &CommonState, number: usize) {
    let expected = GROUPS[number % GROUPS.len()].name();
    assert_eq!(connection.negotiated_key_exchange_group().unwrap().name(), expected);
}

async fn echo(acceptor: TlsAcceptor, socket: TcpStream) -> Result {
    socket.set_nodelay(true)?;
    let mut tls = acceptor.accept(socket).await?;
    let number = tls.read_u64().await?;
    assert_group(tls.get_ref().1, number as usize);
    tls.write_u64(number).await?;
    Ok(tls.shutdown().await?)
}

/// Serves a round, and returns how many of its connections failed.
async fn serve(listener: &TcpListener, acceptor: &TlsAcceptor) -> usize {
    let mut tasks = JoinSet::new();
    for _ in 0..PER_ROUND {
        tasks.spawn(echo(acceptor.clone(), listener.accept().await.unwrap().0));
    }
    tasks.join_all().await.iter().filter(|outcome| outcome.is_err()).count()
}

async fn call(config: Arc<ClientConfig>, mut socket: TcpStream, number: usize) -> Result {
    socket.set_nodelay(true)?;
    let name = "localhost".try_into()?;
    if !number.is_multiple_of(CUT_ONE_IN) {
        let mut tls = TlsConnector::from(config).connect(name, socket).await?;
        assert_group(tls.get_ref().1, number);
        tls.write_u64(number as u64).await?;
        assert_eq!(tls.read_u64().await?, number as u64);
        assert_eq!(tls.read(&mut [0]).await?, 0);
        return Ok(());
    }
    // Hang up in turn within the client's share and within the server's.
    let (mut connection, mut hello) = (ClientConnection::new(config, name)?, Vec::new());
    connection.write_tls(&mut hello)?;
    if number.is_multiple_of(2 * CUT_ONE_IN) {
        socket.write_all(&hello[..hello.len() / 2]).await?;
    } else {
        socket.write_all(&hello).await?;
        socket.read_exact(&mut [0; 1000]).await?;
    }
    Ok(())
}

async fn call_all(configs: &[Arc<ClientConfig>], address: SocketAddr) {
    let mut tasks = JoinSet::new();
    for number in 0..PER_ROUND {
        if tasks.len() == AT_ONCE {
            tasks.join_next().await.unwrap().unwrap();
        }
        let config = Arc::clone(&configs[number % configs.len()]);
        tasks.spawn(async move {
            call(config, TcpStream::connect(address).await.unwrap(), number).await.unwrap();
        });
    }
    tasks.join_all().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
#[ignore = "20,000 handshakes take too long for every run"]
async fn cut_handshakes_harm_no_others_and_memory_stays_flat() {
    let identity = Identity::generate().unwrap();
    let clients = GROUPS.map(|group| {
        let provider = CryptoProvider { kx_groups: vec![group], ..rustls_pq::provider() };
        let mut client = client_config(provider, &identity.chain).unwrap();
        client.resumption = Resumption::disabled();
        Arc::new(client)
    });
    let provider = CryptoProvider { kx_groups: GROUPS[..2].into(), ..rustls_pq::provider() };
    let acceptor = TlsAcceptor::from(Arc::new(identity.server_config(provider).unwrap()));

    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let listener = socket.listen(2 * AT_ONCE as u32).unwrap();
    let address = listener.local_addr().unwrap();

    // The first round fills the server's session cache and the runtime's tables.
    let mut baseline = None;
    for round in 1..=ROUNDS {
        let both = async { tokio::join!(serve(&listener, &acceptor), call_all(&clients, address)) };
        let (failed, ()) = tokio::time::timeout(Duration::from_secs(300), both).await.unwrap();
        assert_eq!(failed, PER_ROUND / CUT_ONE_IN);

        let (heap, resident) = (heap_in_use(), resident().unwrap_or(0));
        println!("{} handshakes: heap {heap} bytes, resident {resident}", round * PER_ROUND);
        let (first_heap, first_resident) = *baseline.get_or_insert((heap, resident));
        assert!(heap <= first_heap + HEAP_GROWTH);
        assert!(resident <= first_resident + RESIDENT_GROWTH);
    }
}
