//! All that depends on the board. QEMU's has no radio and no source of entropy, so this borrows the
//! host's through semihosting. Replace it with your drivers.

use core::fmt::Display;

use frodo::rand_core::{TryCryptoRng, TryRng, utils};
use semihosting::fs::File;
pub use semihosting::io::Error;
use semihosting::io::{self, Read, Stdin, Stdout, Write};
use semihosting::{eprintln, process};

/// The true random number generator. Every key is only as secret as its output.
pub struct Trng(File);

impl Trng {
    pub fn open() -> Result<Self, Error> {
        File::open(c"/dev/urandom").map(Self)
    }
}

impl TryRng for Trng {
    type Error = Error;

    fn try_next_u32(&mut self) -> Result<u32, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Error> {
        utils::next_word_via_fill(self)
    }

    /// Return an error if the hardware's health test fails: no key is made then.
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.read_exact(bytes)
    }
}

impl TryCryptoRng for Trng {}

/// The connection to the peer.
pub struct Link(Stdin, Stdout);

impl Link {
    pub fn open() -> Result<Self, Error> {
        Ok(Self(io::stdin()?, io::stdout()?))
    }

    pub fn receive(&mut self, message: &mut [u8]) -> Result<(), Error> {
        self.0.read_exact(message)
    }

    pub fn send(&mut self, message: &[u8]) -> Result<(), Error> {
        self.1.write_all(message)
    }
}

pub fn halt(outcome: Result<(), impl Display>) -> ! {
    if let Err(error) = &outcome {
        eprintln!("device: {error}");
    }
    process::exit(outcome.is_err().into())
}
