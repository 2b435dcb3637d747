//! An age file's bytes, whether it is binary or armoured.

use std::io::{self, BufRead, ErrorKind, Read};

use age::armor::ArmoredReader;

use crate::Error;

/// `ArmoredReader` takes a binary file too, but 48 bytes at a time.
pub(crate) enum Body<R> {
    Binary(R),
    Armoured(Box<ArmoredReader<io::BufReader<ShortLines<R>>>>),
}

impl<R: BufRead> Body<R> {
    pub(crate) fn of(mut input: R) -> Result<Self, Error> {
        // Armour is text, before which an editor may put blank lines or a byte-order mark.
        for _ in 0..1024 {
            match input.fill_buf().map(|bytes| bytes.first().copied()) {
                Ok(None) => return Err(Error::invalid_file("the file is empty")),
                Ok(Some(b'-')) => {
                    let input = ShortLines { input, since_line_break: 0 };
                    return Ok(Self::Armoured(ArmoredReader::new(input).into()));
                }
                Ok(Some(byte)) if "\u{feff} \t\r\n".as_bytes().contains(&byte) => input.consume(1),
                Ok(Some(_)) => return Ok(Self::Binary(input)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Err(Error::not_age())
    }

    fn reader(&mut self) -> &mut dyn BufRead {
        match self {
            Self::Binary(reader) => reader,
            Self::Armoured(reader) => reader,
        }
    }
}

impl<R: BufRead> Read for Body<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader().read(buffer)
    }
}

impl<R: BufRead> BufRead for Body<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader().fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.reader().consume(amount);
    }
}

/// `ArmoredReader` would hold a line of any length in memory.
pub(crate) struct ShortLines<R> {
    input: R,
    since_line_break: usize,
}

impl<R: Read> Read for ShortLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_line_break > 1024 {
            return Err(Error::invalid_file("the file's armour has a line that is too long").into());
        }
        let length = self.input.read(buffer)?;
        let last_break = buffer[..length].iter().rev().position(|&byte| byte == b'\n');
        self.since_line_break = last_break.unwrap_or(self.since_line_break + length);
        Ok(length)
    }
}
