//! The pipes between the two programs.

use std::io::{self, Read, Write};
use std::process::Child;

use compatibility::Result;

/// Carries whole messages to the other program and back.
pub(crate) struct Link {
    input: Box<dyn Read>,
    output: Box<dyn Write>,
    is_release: bool,
}

impl Link {
    pub(crate) fn to_release() -> Self {
        Self { input: Box::new(io::stdin()), output: Box::new(io::stdout()), is_release: false }
    }

    pub(crate) fn to_today(child: &mut Child) -> Result<Self> {
        let (input, output) = child.stdout.take().zip(child.stdin.take()).ok_or("no pipes")?;
        Ok(Self { input: Box::new(input), output: Box::new(output), is_release: true })
    }

    pub(crate) fn is_release(&self) -> bool {
        self.is_release
    }

    pub(crate) fn send(&mut self, message: impl AsRef<[u8]>) -> io::Result<()> {
        let message = message.as_ref();
        self.output.write_all(&message.len().to_le_bytes())?;
        self.output.write_all(message)?;
        self.output.flush()
    }

    pub(crate) fn receive(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; size_of::<usize>()];
        self.input.read_exact(&mut length)?;
        let mut message = vec![0; usize::from_le_bytes(length)];
        self.input.read_exact(&mut message)?;
        Ok(message)
    }

    /// Trades a message for the other program's. They take turns, since a pipe may fill.
    pub(crate) fn swap(&mut self, message: impl AsRef<[u8]>) -> io::Result<Vec<u8>> {
        if self.is_release {
            self.send(message)?;
            return self.receive();
        }
        let received = self.receive()?;
        self.send(message)?;
        Ok(received)
    }

    /// Runs a protocol twice, with each program as the initiator once. A role returns its key, and
    /// the two programs' keys must be equal.
    pub(crate) fn both_ways(
        &mut self,
        name: &str,
        initiator: impl Fn(&mut Self) -> Result<Vec<u8>>,
        responder: impl Fn(&mut Self) -> Result<Vec<u8>>,
    ) -> Result {
        for initiates in [self.is_release, !self.is_release] {
            let key = if initiates { initiator(self) } else { responder(self) };
            let role = if initiates { "initiator" } else { "responder" };
            let run = format!("{name}, with version {} as the {role}", env!("CARGO_PKG_VERSION"));
            let key = key.map_err(|error| format!("{run}: {error}"))?;
            if self.swap(&key)? != key {
                return Err(format!("{run}: the keys differ").into());
            }
        }
        if self.is_release {
            println!("Agreed both ways: {name}");
        }
        Ok(())
    }
}
