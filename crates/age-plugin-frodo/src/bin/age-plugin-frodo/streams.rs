//! Standard input and output for secrets. The standard library's own buffers are never wiped.

use std::fs::File;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::ops::Range;

use zeroize::Zeroizing;

#[cfg(not(windows))]
pub(crate) fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(crate) fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A `BufReader` that wipes its buffer.
pub(crate) struct WipingReader<R> {
    source: R,
    buffer: Zeroizing<Vec<u8>>,
    unread: Range<usize>,
}

impl<R: Read> WipingReader<R> {
    pub(crate) fn new(source: R) -> Self {
        // A chunk of an age file fits, and so takes one write.
        Self { source, buffer: vec![0; 64 << 10].into(), unread: 0..0 }
    }

    /// `io::copy` would pass the bytes through a buffer of its own.
    pub(crate) fn copy_to(mut self, output: &mut File) -> io::Result<()> {
        loop {
            match self.fill_buf() {
                Ok([]) => return Ok(()),
                Ok(bytes) => output.write_all(bytes)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            self.consume(self.unread.len());
        }
    }
}

impl<R: Read> BufRead for WipingReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() {
            self.unread = 0..self.source.read(&mut self.buffer)?;
        }
        Ok(&self.buffer[self.unread.clone()])
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count;
    }
}

impl<R: Read> Read for WipingReader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(output).inspect(|&count| self.consume(count))
    }
}
