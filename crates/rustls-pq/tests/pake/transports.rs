//! Transports that fail or stall in the middle of a handshake.

use std::io::{self, ErrorKind, Read, Write};

use rustls_pq::pake::{Error, MemoryLimiter};

use crate::lax::{self, pake};
use crate::wire::Wire;
use crate::{acceptor, client, client_config, connector, credentials, watched};

/// A socket with a timeout: silence is an error, not the end of the stream.
struct Socket {
    wire: Wire,
    /// What the first read fails with.
    fault: Option<ErrorKind>,
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(fault) = self.fault.take() {
            return Err(fault.into());
        }
        match self.wire.read(buffer)? {
            0 => Err(ErrorKind::WouldBlock.into()),
            length => Ok(length),
        }
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wire.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn failed_with<T>(result: Result<T, Error>, kind: ErrorKind) -> bool {
    matches!(result, Err(Error::Io(error)) if error.kind() == kind)
}

#[test]
fn only_an_interrupted_read_is_tried_again() {
    let accept = |fault| {
        let wire = client(&client_config("alice", "right"));
        acceptor().accept_blocking_over(Socket { wire, fault: Some(fault) }, None)
    };
    assert!(accept(ErrorKind::Interrupted).is_ok());
    assert!(failed_with(accept(ErrorKind::TimedOut), ErrorKind::TimedOut));
}

/// rustls reports a timeout as success if any byte moved before it.
#[test]
fn a_client_that_stalls_is_not_logged_in() {
    let (acceptor, limiter) = watched(MemoryLimiter::new());
    let wire = client(&client_config("alice", "wrong")).leaving_after_the_hello();
    let accepted = acceptor.accept_blocking_over(Socket { wire, fault: None }, None);
    assert!(matches!(accepted, Err(Error::AuthenticationFailed)));
    assert_eq!(limiter.charges("alice"), 1);
}

#[test]
fn a_server_that_stalls_is_not_trusted() {
    let mut wire = lax::server(&[pake("guess")]);
    wire.cut_at = 100;
    let connected = connector()
        .connect_blocking_over(&credentials("alice", "right"), Socket { wire, fault: None });
    assert!(failed_with(connected, ErrorKind::WouldBlock));
}
