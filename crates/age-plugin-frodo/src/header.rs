//! The size of a file's header, and reading a large one quickly.

use std::io::{self, BufRead, ErrorKind, Read};

use age::{DecryptError, Decryptor};

use crate::armour::Body;
use crate::{Error, Recipient, stanza};

pub(crate) const FORMAT: &str = "age-encryption.org/";
const FIRST_LINE: &[u8] = b"age-encryption.org/v1\n";

/// From version 1.3.2, age opens no larger header, though it writes one.
const MOST_WRITTEN: usize = 2 << 20;
/// The first and last lines, and the random stanza that the `age` crate adds.
const OVERHEAD: usize = 512;

/// About 3,000 recipients.
const MOST_READ_IN_MIB: u64 = 64;
/// Each stanza and each argument follows a space, and takes many times its length in memory.
const MOST_SPACES: usize = 1 << 16;

/// Refuses the recipients if age would not open their file.
pub(crate) fn check_room(recipients: &[Recipient]) -> Result<(), Error> {
    let (given, mut size) = (recipients.len(), OVERHEAD);
    let fit = recipients
        .iter()
        .take_while(|recipient| {
            size += stanza::written_size(recipient.key().set());
            size <= MOST_WRITTEN
        })
        .count();
    if fit == given { Ok(()) } else { Err(Error::TooManyRecipients { given, fit }) }
}

/// Reads the header of a file, which may be armoured.
pub(crate) fn read<R: BufRead>(input: R) -> Result<Decryptor<Input<R>>, Error> {
    let mut body = Body::of(input)?;
    let header = read_text(&mut body)?;
    Decryptor::new_buffered(Input { header, body }).map_err(|error| match error {
        DecryptError::Io(error) if error.kind() == ErrorKind::UnexpectedEof => cut_off(),
        other => other.into(),
    })
}

fn read_text(input: &mut impl BufRead) -> Result<Vec<u8>, Error> {
    let mut header = Vec::new();
    input.take(FIRST_LINE.len() as u64).read_to_end(&mut header)?;
    match header.strip_prefix(FORMAT.as_bytes()) {
        Some(b"v1\n") => {}
        Some(b"v1\r") => return Err(Error::damaged_header("its line endings were changed")),
        Some([_, _, _]) => {
            return Err(Error::invalid_file("the file is in a later version of age's format"));
        }
        _ if FIRST_LINE.starts_with(&header) => return Err(cut_off()),
        _ => return Err(Error::not_age()),
    }
    let (mut input, mut spaces) = (input.take(MOST_READ_IN_MIB << 20), 0);
    loop {
        let start = header.len();
        input.read_until(b'\n', &mut header)?;
        let line = &header[start..];
        spaces += line.iter().filter(|&&byte| byte == b' ').count();
        if input.limit() == 0 || spaces > MOST_SPACES {
            return Err(Error::InvalidFile(format!(
                "the file's header is too large: the limits are {MOST_READ_IN_MIB} MiB, and \
                 {MOST_SPACES} stanzas and arguments"
            )));
        } else if !line.ends_with(b"\n") {
            return Err(cut_off());
        } else if line.starts_with(b"---") {
            return Ok(header);
        }
    }
}

fn cut_off() -> Error {
    Error::invalid_file("the file is cut off in its header")
}

/// The `age` crate parses a header again after each `read_until`, so here the first gives all of it.
pub(crate) struct Input<R> {
    header: Vec<u8>,
    body: Body<R>,
}

impl<R: BufRead> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer)
    }
}

impl<R: BufRead> BufRead for Input<R> {
    fn read_until(&mut self, _: u8, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let size = self.header.len();
        buffer.append(&mut std::mem::take(&mut self.header));
        Ok(size)
    }

    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.body.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.body.consume(amount);
    }
}
