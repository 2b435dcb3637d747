//! Runs each operation in place as a marked region. Its label is the set, the operation, the bytes of
//! stack that it took, and how many of those lie below the part that it cleared.
#![no_std]
#![no_main]

use cortex_m_rt::entry;
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, Slot};
use self_test_cortex_m4::{LARGEST_CIPHERTEXT, generator, stack_of};
use semihosting::{println, process};

const PAINTED_WORDS: usize = 12 * 1024;

#[entry]
fn main() -> ! {
    exchange::<frodo::FrodoKem640Aes>();
    exchange::<frodo::FrodoKem640Shake>();
    exchange::<newhope::NewHope1024Cca>();
    process::exit(0)
}

#[inline(never)]
fn exchange<K: CcaSecure>() {
    let (mut slots, mut rng) = ((Slot::new(), Slot::new()), generator(1));
    let ciphertext = &mut [0; LARGEST_CIPHERTEXT][..K::CIPHERTEXT_SIZE];

    let key = measure(K::NAME, "generate", || {
        DecapsulationKey::<K>::generate_in_with_rng(&mut slots.0, &mut rng).unwrap()
    });
    let sent = measure(K::NAME, "encapsulate", || {
        key.encapsulation_key().encapsulate_into_with_rng(ciphertext, &mut rng).unwrap()
    });
    let stored = &mut [0; 128][..K::STORED_SEED_SIZE];
    key.to_bytes_into(stored).unwrap();
    let loaded = measure(K::NAME, "load", || {
        DecapsulationKey::<K>::from_bytes_in(&mut slots.1, stored).unwrap()
    });
    let received = measure(K::NAME, "decapsulate", || {
        loaded.decapsulate(Ciphertext::ref_from_bytes(ciphertext).unwrap())
    });
    assert!(sent == received);
}

fn measure<T>(set: &str, name: &str, operation: impl FnOnce() -> T) -> T {
    let (mut operation, mut result) = (Some(operation), None);
    let (depth, uncleared) =
        stack_of::<PAINTED_WORDS>(&mut || result = operation.take().map(|run| run()));
    println!("{set} {name} {depth} {uncleared}");
    result.unwrap()
}
