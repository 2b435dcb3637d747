//! The kinds of connection that a handshake runs over.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::task::{Context, Poll};
use std::time::Duration;

use super::clock::Deadline;

type Polled<T> = Poll<io::Result<T>>;

pub(super) trait Transport {
    fn read(&mut self, context: &mut Context<'_>, buffer: &mut [u8]) -> Polled<usize>;
    fn write(&mut self, context: &mut Context<'_>, bytes: &[u8]) -> Polled<usize>;
    fn flush(&mut self, context: &mut Context<'_>) -> Polled<()>;

    /// Reads only what has arrived already. It is pending if that is nothing, or cannot be known.
    async fn read_now(&mut self, buffer: &mut [u8]) -> Polled<usize>;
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

    async fn read_now(&mut self, _: &mut [u8]) -> Polled<usize> {
        Poll::Pending
    }
}

/// A blocking socket under a deadline. Its own timeouts hold where they are shorter, and a drop gives
/// them back.
pub(super) struct Socket<'a> {
    socket: &'a TcpStream,
    deadline: Deadline,
    timeouts: [Option<Duration>; 2],
}

impl<'a> Socket<'a> {
    pub(super) fn new(socket: &'a TcpStream, deadline: Deadline) -> io::Result<Self> {
        // A handshake has small writes, which TCP would hold back.
        socket.set_nodelay(true)?;
        Ok(Self { socket, deadline, timeouts: [socket.read_timeout()?, socket.write_timeout()?] })
    }

    fn read_arrived(&mut self, buffer: &mut [u8]) -> Option<io::Result<usize>> {
        let read = self.socket.set_nonblocking(true).and_then(|()| self.socket.read(buffer));
        match self.socket.set_nonblocking(false).and(read) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            read => Some(read),
        }
    }

    fn in_time(
        &self,
        set_timeout: fn(&TcpStream, Option<Duration>) -> io::Result<()>,
        own: Option<Duration>,
        mut call: impl FnMut(&TcpStream) -> io::Result<usize>,
    ) -> Polled<usize> {
        uninterrupted(|| {
            let Some(left) = self.deadline.left() else { return call(self.socket) };
            let left = left.min(own.unwrap_or(left));
            // Zero is not allowed.
            set_timeout(self.socket, Some(left.max(Duration::from_micros(1))))?;
            // Unix reports a timeout so.
            call(self.socket).map_err(|error| match error.kind() {
                ErrorKind::WouldBlock => ErrorKind::TimedOut.into(),
                _ => error,
            })
        })
    }
}

impl Transport for Socket<'_> {
    fn read(&mut self, _: &mut Context<'_>, buffer: &mut [u8]) -> Polled<usize> {
        match self.deadline.has_passed() {
            // After a stall of our own, what the peer sent in time is still to be read.
            true => self
                .read_arrived(buffer)
                .map_or(Poll::Ready(Err(ErrorKind::TimedOut.into())), Poll::Ready),
            false => self.in_time(TcpStream::set_read_timeout, self.timeouts[0], |mut socket| {
                socket.read(buffer)
            }),
        }
    }

    fn write(&mut self, _: &mut Context<'_>, bytes: &[u8]) -> Polled<usize> {
        self.in_time(TcpStream::set_write_timeout, self.timeouts[1], |mut socket| {
            socket.write(bytes)
        })
    }

    fn flush(&mut self, _: &mut Context<'_>) -> Polled<()> {
        Poll::Ready(Ok(()))
    }

    async fn read_now(&mut self, buffer: &mut [u8]) -> Polled<usize> {
        self.read_arrived(buffer).map_or(Poll::Pending, Poll::Ready)
    }
}

impl Drop for Socket<'_> {
    fn drop(&mut self) {
        // These fail only on a socket that is of no more use.
        let _ = self.socket.set_read_timeout(self.timeouts[0]);
        let _ = self.socket.set_write_timeout(self.timeouts[1]);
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

    async fn read_now(&mut self, buffer: &mut [u8]) -> Polled<usize> {
        // Tokio learns that a socket has closed only between tasks.
        tokio::task::yield_now().await;
        std::future::poll_fn(|context| Poll::Ready(self.read(context, buffer))).await
    }
}

#[test]
fn a_reset_is_not_taken_for_silence() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let near = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (far, _) = listener.accept().unwrap();
    let mut socket = Socket::new(&far, Deadline::blocking(None)).unwrap();
    // Closing with a byte unread resets the connection.
    (&far).write_all(b"x").unwrap();
    near.peek(&mut [0]).unwrap();
    drop(near);
    let first =
        std::iter::repeat_with(|| socket.read_arrived(&mut [0])).take(1 << 20).flatten().next();
    assert!(matches!(first, Some(Err(_))), "{first:?}");
}
