//! Clients that fetch a page, a connection at a time, until the time is up.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use frodo_examples::Result;

use crate::setup::Setup;

const REQUEST: &[u8] = b"GET / HTTP/1.0\r\n\r\n";
const STALL: Duration = Duration::from_secs(10);

/// One handshake, from opening the socket to sending the client's Finished.
pub(crate) struct Sample {
    pub(crate) handshake: Duration,
    pub(crate) sent: usize,
    pub(crate) received: usize,
}

/// A sample for each page fetched, at least one a client, and the time that they all took.
pub(crate) fn measure(
    setup: &Setup,
    page_size: usize,
    clients: usize,
    time: Duration,
) -> Result<(Vec<Sample>, Duration)> {
    let page = &vec![b'x'; page_size];
    let start = Instant::now();
    thread::scope(|scope| {
        let spawn = |user| scope.spawn(move || run_pair(setup, user, page, start + time));
        let mut samples = Vec::new();
        for pair in (0..clients).map(spawn).collect::<Vec<_>>() {
            samples.extend(pair.join().expect("clients do not panic")?);
        }
        Ok((samples, start.elapsed()))
    })
}

/// One client, with a server thread of its own.
fn run_pair(setup: &Setup, user: usize, page: &[u8], end: Instant) -> Result<Vec<Sample>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    thread::scope(|scope| {
        // The server accepts once for each connection made, so it ends when the client does.
        let (announce, announced) = mpsc::channel();
        let server = scope.spawn(move || {
            announced.iter().try_for_each(|()| serve(setup, tuned(listener.accept()?.0)?, page))
        });
        let mut samples = Vec::new();
        while samples.is_empty() || Instant::now() < end {
            samples.push(fetch(setup, user, address, &announce, page.len())?);
        }
        drop(announce);
        server.join().expect("servers do not panic").map(|()| samples)
    })
}

fn serve(setup: &Setup, socket: TcpStream, page: &[u8]) -> Result {
    let mut tls = setup.accept(socket)?;
    tls.read_exact(&mut [0; REQUEST.len()])?;
    tls.write_all(page)?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}

fn fetch(
    setup: &Setup,
    user: usize,
    address: SocketAddr,
    announce: &mpsc::Sender<()>,
    page_size: usize,
) -> Result<Sample> {
    let start = Instant::now();
    let socket = tuned(TcpStream::connect(address)?)?;
    announce.send(())?;
    let mut tls = setup.connect(user, socket)?;
    let sample =
        Sample { handshake: start.elapsed(), sent: tls.sock.sent, received: tls.sock.received };
    tls.write_all(REQUEST)?;
    let size = io::copy(&mut tls, &mut io::sink())?;
    if size != page_size as u64 {
        return Err(format!("got {size} bytes of a page of {page_size}").into());
    }
    Ok(sample)
}

fn tuned(socket: TcpStream) -> io::Result<TcpStream> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(STALL))?;
    socket.set_write_timeout(Some(STALL))?;
    Ok(socket)
}
