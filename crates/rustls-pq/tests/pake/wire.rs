//! A transport with a rustls connection at its far end, so that a handshake needs no thread.

use std::io::{self, Read, Write};

use rustls::Connection;

/// A read ends the stream when the far end has nothing to say.
pub(crate) struct Wire {
    pub(crate) far_end: Connection,
    /// The far end's first error.
    pub(crate) error: Option<rustls::Error>,
    /// All that the far end was sent, and all that it answered.
    pub(crate) heard: Vec<u8>,
    pub(crate) said: Vec<u8>,
    delivered: usize,
    /// The far end's bytes from this one on are lost.
    pub(crate) cut_at: usize,
    /// The most that one read gives.
    pub(crate) piece: usize,
}

impl Wire {
    pub(crate) fn to(far_end: impl Into<Connection>) -> Self {
        let (far_end, heard, said) = (far_end.into(), Vec::new(), Vec::new());
        let (cut_at, piece) = (usize::MAX, usize::MAX);
        let mut wire = Self { far_end, error: None, heard, said, delivered: 0, cut_at, piece };
        wire.collect();
        wire
    }

    /// Loses all that the far end says after its first flight.
    pub(crate) fn leaving_after_the_hello(mut self) -> Self {
        self.cut_at = self.said.len();
        self
    }

    fn collect(&mut self) {
        while self.far_end.write_tls(&mut self.said).unwrap() > 0 {}
    }
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.collect();
        let ready = &self.said[self.delivered..self.said.len().min(self.cut_at)];
        let length = ready.take(self.piece as u64).read(buffer)?;
        self.delivered += length;
        Ok(length)
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.heard.extend(bytes);
        let mut rest = bytes;
        while self.error.is_none() && !rest.is_empty() && self.far_end.read_tls(&mut rest)? > 0 {
            self.error = self.far_end.process_new_packets().err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The content type and length of each TLS record.
pub(crate) fn records(mut bytes: &[u8]) -> Vec<(u8, usize)> {
    let mut records = Vec::new();
    while let [kind, _, _, high, low, rest @ ..] = bytes {
        let length = usize::from(u16::from_be_bytes([*high, *low]));
        records.push((*kind, length));
        bytes = &rest[length..];
    }
    records
}

/// Lets two far ends talk until both fall silent, and says whether both finished the handshake.
pub(crate) fn converse(client: &mut Wire, server: &mut Wire) -> bool {
    while io::copy(client, server).unwrap() + io::copy(server, client).unwrap() > 0 {}
    !client.far_end.is_handshaking() && !server.far_end.is_handshaking()
}

/// Gives its bytes, and discards what it is sent.
pub(crate) struct Recording<R>(pub(crate) R);

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Write for Recording<R> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
