//! Moves a handshake's bytes in and out of rustls.

use std::io::{self, ErrorKind, Read, Write};

use rustls::{ConnectionCommon, ServerConnection, SideData};

use super::Error;

pub(super) fn closed_early() -> Error {
    Error::Io(io::Error::new(ErrorKind::UnexpectedEof, "the peer left during the handshake"))
}

/// Has `connection` process `bytes`.
pub(super) fn feed(connection: &mut ServerConnection, mut bytes: &[u8]) -> Result<(), Error> {
    while !bytes.is_empty() {
        if connection.read_tls(&mut bytes).map_err(Error::Io)? == 0 {
            return Err(closed_early());
        }
        connection.process_new_packets().map_err(Error::from_tls)?;
    }
    Ok(())
}

/// Takes what `connection` has to send.
pub(super) fn drain(connection: &mut ServerConnection) -> Vec<u8> {
    let mut bytes = Vec::new();
    while connection.write_tls(&mut bytes).is_ok_and(|written| written > 0) {}
    bytes
}

/// Blocks until the peer's Finished has verified and ours is sent.
pub(super) fn complete<D: SideData>(
    connection: &mut ConnectionCommon<D>,
    io: &mut (impl Read + Write),
) -> Result<(), Error> {
    while connection.is_handshaking() || connection.wants_write() {
        if connection.complete_io(io).map_err(Error::from_io)? == (0, 0) {
            return Err(closed_early());
        }
    }
    Ok(())
}
