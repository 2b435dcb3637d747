//! Commands to and from age, each of which is written as a stanza.
//!
//! The `age-plugin` crate parses a stanza again after each of its lines, and ours have hundreds.

use std::io::{BufRead, Take, Write};

use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

use crate::Error;

/// Room for the largest header that we read, and for its keys.
const MOST_RECEIVED: u64 = 128 << 20;
const MOST_WORDS: usize = 1 << 18;
/// A shorter line ends a body.
const FULL_LINE: usize = 64;

/// Its words may hold a private key, and its body a file key.
pub(super) struct Command {
    pub(super) words: Zeroizing<Vec<String>>,
    pub(super) body: Zeroizing<Vec<u8>>,
}

pub(super) struct Connection<R, W> {
    input: Take<R>,
    output: W,
    words_left: usize,
}

pub(super) fn broken(cause: &str) -> Error {
    Error::Io(std::io::Error::other(format!("age broke the plugin protocol: {cause}")))
}

impl<R: BufRead, W: Write> Connection<R, W> {
    pub(super) fn new(input: R, output: W) -> Self {
        Self { input: input.take(MOST_RECEIVED), output, words_left: MOST_WORDS }
    }

    /// Appends a line without its end, and returns its length.
    fn read_line(&mut self, text: &mut String) -> Result<usize, Error> {
        let length = self.input.read_line(text)?;
        match text.pop() {
            Some('\n') => Ok(length - 1),
            _ if self.input.limit() == 0 => Err(broken("it sent more than 128 MiB")),
            _ => Err(broken("it stopped in the middle")),
        }
    }

    fn receive(&mut self) -> Result<Command, Error> {
        // With this capacity, a private key or a file key is never moved.
        let [mut line, mut digits] = [(); 2].map(|()| Zeroizing::new(String::with_capacity(256)));
        self.read_line(&mut line)?;
        let words = line.strip_prefix("-> ").ok_or_else(|| broken("a command has no arrow"))?;
        let left = self.words_left.checked_sub(words.split(' ').count());
        self.words_left = left.ok_or_else(|| broken("it sent too many words"))?;
        while self.read_line(&mut digits)? == FULL_LINE {}
        let body =
            Base64Unpadded::decode_vec(&digits).map_err(|_| broken("a body is not Base64"))?;
        Ok(Command {
            words: Vec::from_iter(words.split(' ').map(String::from)).into(),
            body: body.into(),
        })
    }

    /// All that age says before it is our turn.
    pub(super) fn receive_until_done(&mut self) -> Result<Vec<Command>, Error> {
        let mut commands = Vec::new();
        loop {
            match self.receive()? {
                command if command.words[0] == "done" => return Ok(commands),
                command => commands.push(command),
            }
        }
    }

    /// Sends a command and waits for its answer, on which nothing depends.
    pub(super) fn tell(&mut self, words: &str, body: &[u8]) -> Result<(), Error> {
        self.send(words, body)?;
        self.receive().map(drop)
    }

    pub(super) fn finish(mut self) -> Result<(), Error> {
        self.send("done", &[])
    }

    fn send(&mut self, words: &str, body: &[u8]) -> Result<(), Error> {
        let digits = Zeroizing::new(Base64Unpadded::encode_string(body));
        let (full, short) = digits.as_bytes().as_chunks::<FULL_LINE>();
        let first = format!("-> {words}");
        let mut lines = vec![first.as_bytes()];
        lines.extend(full.iter().map(|line| &line[..]).chain([short, b""]));
        self.output.write_all(&Zeroizing::new(lines.join(&b'\n')))?;
        Ok(self.output.flush()?)
    }
}
