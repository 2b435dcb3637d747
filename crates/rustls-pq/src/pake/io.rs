//! Moves a handshake's bytes in and out of rustls.
//!
//! The handshake is written once, as a future. A blocking transport is one that is always ready.

use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use rustls::{ConnectionCommon, SideData};

use super::Error;

/// Holds a usual ClientHello in one read.
const READ_SIZE: usize = 4096;

type Polled<T> = Poll<io::Result<T>>;

pub(super) trait Transport {
    fn read(&mut self, context: &mut Context<'_>, buffer: &mut [u8]) -> Polled<usize>;
    fn write(&mut self, context: &mut Context<'_>, bytes: &[u8]) -> Polled<usize>;
    fn flush(&mut self, context: &mut Context<'_>) -> Polled<()>;
}

pub(super) struct Blocking<IO>(pub(super) IO);

fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> Polled<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return Poll::Ready(result),
        }
    }
}

impl<IO: Read + Write> Transport for Blocking<IO> {
    fn read(&mut self, _: &mut Context<'_>, buffer: &mut [u8]) -> Polled<usize> {
        uninterrupted(|| self.0.read(buffer))
    }

    fn write(&mut self, _: &mut Context<'_>, bytes: &[u8]) -> Polled<usize> {
        uninterrupted(|| self.0.write(bytes))
    }

    fn flush(&mut self, _: &mut Context<'_>) -> Polled<()> {
        uninterrupted(|| self.0.flush())
    }
}

#[cfg(feature = "tokio")]
pub(super) struct Tokio<IO>(pub(super) IO);

#[cfg(feature = "tokio")]
impl<IO: tokio::io::AsyncRead + tokio::io::AsyncWrite + Unpin> Transport for Tokio<IO> {
    fn read(&mut self, context: &mut Context<'_>, buffer: &mut [u8]) -> Polled<usize> {
        let mut buffer = tokio::io::ReadBuf::new(buffer);
        let read = std::pin::Pin::new(&mut self.0).poll_read(context, &mut buffer);
        read.map_ok(|()| buffer.filled().len())
    }

    fn write(&mut self, context: &mut Context<'_>, bytes: &[u8]) -> Polled<usize> {
        std::pin::Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn flush(&mut self, context: &mut Context<'_>) -> Polled<()> {
        std::pin::Pin::new(&mut self.0).poll_flush(context)
    }
}

/// Runs a handshake over a [`Blocking`] transport, which is pending only while it is in a queue.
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

    /// Waits until [`receive`](Self::receive) has something to give.
    pub(super) async fn readable(&mut self) -> Result<(), Error> {
        if self.unread == 0 {
            let read = poll_fn(|context| self.transport.read(context, &mut self.buffer)).await;
            self.unread = read.map_err(Error::from_io)?;
        }
        if self.unread == 0 { Err(closed_early()) } else { Ok(()) }
    }

    pub(super) async fn receive(&mut self) -> Result<&[u8], Error> {
        self.readable().await?;
        Ok(&self.buffer[..mem::take(&mut self.unread)])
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

    /// Sends our flight, has `take` process the peer's until its Finished has verified, and sends
    /// what is left to send.
    pub(super) async fn complete<D: SideData>(
        &mut self,
        connection: &mut ConnectionCommon<D>,
        take: impl Fn(&mut ConnectionCommon<D>, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.send(&drain(connection)).await?;
        while connection.is_handshaking() {
            let taken = take(connection, self.receive().await?);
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
