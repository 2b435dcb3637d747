//! Counting the bytes on a wire.

use std::io::{self, IoSlice, Read, Write};

/// A stream that counts what passes through it.
pub struct Counted<S> {
    stream: S,
    /// Bytes written so far.
    pub sent: usize,
    /// Bytes read so far.
    pub received: usize,
}

impl<S> Counted<S> {
    /// Starts counting from zero.
    pub fn new(stream: S) -> Self {
        Self { stream, sent: 0, received: 0 }
    }
}

impl<S: Read> Read for Counted<S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.read(bytes).inspect(|count| self.received += count)
    }
}

impl<S: Write> Write for Counted<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    // rustls hands over a whole flight at once; the default would write a record at a time.
    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        self.stream.write_vectored(slices).inspect(|count| self.sent += count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
