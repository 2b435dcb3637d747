//! One party of a FrodoKEM-640 exchange, on a Cortex-M4 with 64 KiB of RAM and no heap.
//!
//! It sends a fresh public key, receives a ciphertext, and sends a hash that shows it has the shared
//! secret. Nothing here tells it who the peer is: a real protocol must authenticate the messages.
#![no_std]
#![no_main]

mod board;

use board::{Link, Trng};
use cortex_m_rt::entry;
use frodo::{Ciphertext, EphemeralSecret, Kem, Slot};
use shake::{ExtendableOutput, Shake128, Update};

#[cfg(not(feature = "shake"))]
type Set = frodo::FrodoKem640Aes;
#[cfg(feature = "shake")]
type Set = frodo::FrodoKem640Shake;

#[entry]
fn main() -> ! {
    // `entry` turns each of these into a `&'static mut`.
    static mut SECRET: Slot<EphemeralSecret<Set>> = Slot::new();
    // The public key is the shorter message, and has left before the ciphertext comes.
    static mut MESSAGE: [u8; Set::CIPHERTEXT_SIZE] = [0; Set::CIPHERTEXT_SIZE];

    board::halt(exchange(SECRET, MESSAGE))
}

fn exchange(slot: &mut Slot<EphemeralSecret<Set>>, message: &mut [u8]) -> Result<(), Failure> {
    let (mut link, mut trng) = (Link::open()?, Trng::open()?);

    let public = &mut message[..Set::ENCAPSULATION_KEY_SIZE];
    let secret = EphemeralSecret::generate_in_with_rng(slot, public, &mut trng)?;
    link.send(public)?;

    link.receive(message)?;
    // This wipes the slot. The shared secret is wiped when it is dropped.
    let shared = secret.decapsulate(Ciphertext::ref_from_bytes(message)?);

    let mut confirmation = [0; 32];
    let mut hash = Shake128::default();
    hash.update(b"device confirms");
    hash.update(shared.as_bytes());
    hash.finalize_xof_into(&mut confirmation);
    Ok(link.send(&confirmation)?)
}

enum Failure {
    Board(board::Error),
    Exchange(frodo::Error),
}

impl From<board::Error> for Failure {
    fn from(error: board::Error) -> Self {
        Self::Board(error)
    }
}

impl From<frodo::Error> for Failure {
    fn from(error: frodo::Error) -> Self {
        Self::Exchange(error)
    }
}

impl core::fmt::Display for Failure {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::Board(error) => error.fmt(f),
            Self::Exchange(error) => error.fmt(f),
        }
    }
}
