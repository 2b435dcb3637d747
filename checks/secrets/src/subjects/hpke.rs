//! Sealing to a hybrid key.

use frodo::DecapsulationKey;
use frodo::hpke::{self, Receiver, Sender, Suite};
use frodo::hybrid::FrodoKem976AesX25519 as Set;
use frodo::rand_core::Rng;

use crate::expected::Expected;
use crate::generator::Generator;
use crate::scenarios::hpke::{SUITES, calls};
use crate::subject::Subject;

pub(super) fn subject(stack_kib: usize) -> Subject {
    let exchange = |rng: &mut _| exchange(Suite::default(), rng);
    Subject::new("HPKE", stack_kib, exchange, wipe).and(other_suite).and_searching(calls)
}

fn other_suite(rng: &mut Generator) {
    exchange(SUITES[1], rng);
}

fn derived_key(rng: &mut Generator) -> DecapsulationKey<Set> {
    let mut secret = [0; 32];
    rng.fill_bytes(&mut secret);
    hpke::derive_key(&secret).unwrap()
}

fn both_ends(suite: Suite, rng: &mut Generator) -> (Sender, Receiver) {
    let key = derived_key(rng);
    let (sender, enc) = Sender::new_with_rng(key.encapsulation_key(), suite, b"", rng).unwrap();
    (sender, Receiver::new(&key, suite, b"", &enc).unwrap())
}

/// It opens nothing. The ciphers' crates branch on whether a tag is right, which is public, and
/// Valgrind cannot be told so from outside them. Opening otherwise runs what sealing does.
fn exchange(suite: Suite, rng: &mut Generator) -> u8 {
    let (mut sender, receiver) = both_ends(suite, rng);
    // Long enough for the ciphers' wide paths, with a partial block at the end.
    let mut message = [0; 1100];
    rng.fill_bytes(&mut message);
    std::hint::black_box(sender.seal(b"data", &message).unwrap());
    let mut exported = [0; 32];
    receiver.export(b"", &mut exported).unwrap();
    exported[0]
}

fn wipe(rng: &mut Generator) {
    let (sender, receiver) = both_ends(Suite::default(), rng);
    Expected::opaque("Sender").of_owner(sender);
    Expected::opaque("Receiver").of_owner(receiver);
}
