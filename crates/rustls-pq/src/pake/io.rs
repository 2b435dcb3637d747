//! Moves a handshake's bytes in and out of rustls.
//!
//! The handshake is written once, as a future. A blocking transport is one that is always ready.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use rustls::{ConnectionCommon, SideData};

use super::Error;
use super::transport::Transport;

/// Holds a usual ClientHello in one read.
const READ_SIZE: usize = 4096;

/// Runs a handshake over a blocking transport, which is pending only while it waits for its turn.
pub(super) fn block_on<T>(future: impl Future<Output = T>) -> T {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (mut future, waker) = (pin!(future), Waker::from(Arc::new(Unpark(thread::current()))));
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}

/// A transport during a handshake.
pub(super) struct Link<T> {
    transport: T,
    /// On the heap, or the future would stay this large for the life of its task.
    buffer: Vec<u8>,
    unread: usize,
}

impl<T: Transport> Link<T> {
    pub(super) fn new(transport: T) -> Self {
        Self { transport, buffer: vec![0; READ_SIZE], unread: 0 }
    }

    pub(super) async fn receive(&mut self) -> Result<&[u8], Error> {
        if self.unread == 0 {
            let read = poll_fn(|context| self.transport.read(context, &mut self.buffer)).await;
            self.took(read)?;
        }
        Ok(&self.buffer[..mem::take(&mut self.unread)])
    }

    /// Fails if the peer is known to have closed the connection. What it has sent is kept.
    pub(super) async fn check_peer_is_there(&mut self) -> Result<(), Error> {
        while self.unread < READ_SIZE
            && let Poll::Ready(read) =
                self.transport.read_now(&mut self.buffer[self.unread..]).await
        {
            self.took(read)?;
        }
        Ok(())
    }

    fn took(&mut self, read: io::Result<usize>) -> Result<(), Error> {
        let length = read.map_err(Error::from_io)?;
        self.unread += length;
        if length == 0 { Err(closed_early()) } else { Ok(()) }
    }

    pub(super) async fn send(&mut self, mut bytes: &[u8]) -> Result<(), Error> {
        if bytes.is_empty() {
            return Ok(());
        }
        while !bytes.is_empty() {
            match poll_fn(|context| self.transport.write(context, bytes)).await {
                Ok(0) => return Err(closed_early()),
                written => bytes = &bytes[written.map_err(Error::from_io)?..],
            }
        }
        poll_fn(|context| self.transport.flush(context)).await.map_err(Error::from_io)
    }

    /// Sends as much of an alert as goes at once. The peer may not be reading, and the error that
    /// caused the alert is the one to report.
    pub(super) fn alert(&mut self, bytes: &[u8]) {
        let _ = pin!(self.send(bytes)).poll(&mut Context::from_waker(Waker::noop()));
    }

    /// Sends our flight, processes the peer's until its Finished has verified, and sends
    /// what is left to send.
    pub(super) async fn complete<D: SideData>(
        &mut self,
        connection: &mut ConnectionCommon<D>,
    ) -> Result<(), Error> {
        self.send(&drain(connection)).await?;
        while connection.is_handshaking() {
            let taken = feed(connection, self.receive().await?);
            taken.inspect_err(|_| self.alert(&drain(connection)))?;
        }
        self.send(&drain(connection)).await
    }
}

fn closed_early() -> Error {
    Error::Io(io::Error::new(ErrorKind::UnexpectedEof, "the peer left during the handshake"))
}

/// Has `connection` process `bytes`.
pub(super) fn feed<D: SideData>(
    connection: &mut ConnectionCommon<D>,
    mut bytes: &[u8],
) -> Result<(), Error> {
    while !bytes.is_empty() {
        if connection.read_tls(&mut bytes).map_err(Error::Io)? == 0 {
            // The peer has said that it is closing, which is in order once the handshake is over.
            return if connection.is_handshaking() { Err(closed_early()) } else { Ok(()) };
        }
        connection.process_new_packets().map_err(Error::from_tls)?;
    }
    Ok(())
}

/// Takes what `connection` has to send.
pub(super) fn drain<D: SideData>(connection: &mut ConnectionCommon<D>) -> Vec<u8> {
    let mut bytes = Vec::new();
    while connection.write_tls(&mut bytes).is_ok_and(|written| written > 0) {}
    bytes
}

#[test]
fn a_peer_that_fills_the_buffer_has_not_left() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut near = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (far, _) = listener.accept().unwrap();
    io::Write::write_all(&mut near, &[7; 2 * READ_SIZE]).unwrap();
    while far.peek(&mut [0; 2 * READ_SIZE]).unwrap() < 2 * READ_SIZE {}

    let socket = super::transport::Socket::new(&far, super::clock::Deadline::blocking(None));
    let mut link = Link::new(socket.unwrap());
    block_on(link.check_peer_is_there()).unwrap();
    assert_eq!(block_on(link.receive()).unwrap(), [7; READ_SIZE]);
}
