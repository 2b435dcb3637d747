//! Many handshakes at once, some cut off. A binary of its own, since it weighs the whole heap.

use std::alloc::System;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use frodo_examples::{Identity, Result, client_config};
use rustls::client::Resumption;
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, ClientConnection, CommonState};
use rustls_pq::kx_group::X25519_EFRODO640_AES as GROUP;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::{TlsAcceptor, TlsConnector};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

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

fn assert_group(connection: &CommonState) {
    assert_eq!(connection.negotiated_key_exchange_group().unwrap().name(), GROUP.name());
}

async fn echo(acceptor: TlsAcceptor, socket: TcpStream) -> Result {
    socket.set_nodelay(true)?;
    let mut tls = acceptor.accept(socket).await?;
    assert_group(tls.get_ref().1);
    let number = tls.read_u64().await?;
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
    if number % CUT_ONE_IN != 0 {
        let mut tls = TlsConnector::from(config).connect(name, socket).await?;
        assert_group(tls.get_ref().1);
        tls.write_u64(number as u64).await?;
        assert_eq!(tls.read_u64().await?, number as u64);
        assert_eq!(tls.read(&mut [0]).await?, 0);
        return Ok(());
    }
    // Hang up in turn within the client's share and within the server's.
    let (mut connection, mut hello) = (ClientConnection::new(config, name)?, Vec::new());
    connection.write_tls(&mut hello)?;
    if number % (2 * CUT_ONE_IN) == 0 {
        socket.write_all(&hello[..hello.len() / 2]).await?;
    } else {
        socket.write_all(&hello).await?;
        socket.read_exact(&mut [0; 5000]).await?;
    }
    Ok(())
}

async fn call_all(config: &Arc<ClientConfig>, address: SocketAddr) {
    let mut tasks = JoinSet::new();
    for number in 0..PER_ROUND {
        if tasks.len() == AT_ONCE {
            tasks.join_next().await.unwrap().unwrap();
        }
        let config = Arc::clone(config);
        tasks.spawn(async move {
            call(config, TcpStream::connect(address).await.unwrap(), number).await.unwrap();
        });
    }
    tasks.join_all().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
#[ignore = "20,000 handshakes take too long for every run"]
async fn cut_handshakes_harm_no_others_and_memory_stays_flat() {
    let provider = CryptoProvider { kx_groups: vec![GROUP], ..rustls_pq::provider() };
    let identity = Identity::generate().unwrap();
    let mut client = client_config(provider.clone(), &identity.chain).unwrap();
    client.resumption = Resumption::disabled();
    let client = Arc::new(client);
    let acceptor = TlsAcceptor::from(Arc::new(identity.server_config(provider).unwrap()));

    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let listener = socket.listen(2 * AT_ONCE as u32).unwrap();
    let address = listener.local_addr().unwrap();

    // The first round fills the server's session cache and the runtime's tables.
    let mut baseline = None;
    for round in 1..=ROUNDS {
        let both = async { tokio::join!(serve(&listener, &acceptor), call_all(&client, address)) };
        let (failed, ()) = tokio::time::timeout(Duration::from_secs(300), both).await.unwrap();
        assert_eq!(failed, PER_ROUND / CUT_ONE_IN);

        let (heap, resident) = (heap_in_use(), resident().unwrap_or(0));
        println!("{} handshakes: heap {heap} bytes, resident {resident}", round * PER_ROUND);
        let (first_heap, first_resident) = *baseline.get_or_insert((heap, resident));
        assert!(heap <= first_heap + HEAP_GROWTH);
        assert!(resident <= first_resident + RESIDENT_GROWTH);
    }
}
