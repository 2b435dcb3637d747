//! Standard input and output for secrets. The standard library's own buffers are never wiped.

use std::fs::File;
use std::io::{self, BufRead, Read};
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
pub(crate) struct WipingReader {
    source: File,
    buffer: Zeroizing<Vec<u8>>,
    unread: Range<usize>,
}

impl WipingReader {
    pub(crate) fn new(source: File) -> Self {
        Self { source, buffer: vec![0; 8 << 10].into(), unread: 0..0 }
    }
}

impl BufRead for WipingReader {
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

impl Read for WipingReader {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(output).inspect(|&count| self.consume(count))
    }
}
