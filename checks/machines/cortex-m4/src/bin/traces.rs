//! Runs each operation on different secrets, for `checks/tools/trace.sh compare`.
//!
//! A's seed is public and does change the trace, so it stays the same. NewHope derives that seed and
//! its key from one secret, so there only the rejection secret, the message and its noise vary.
#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_rt::entry;
use frodo::rand_core::Rng;
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, Slot};
use self_test_cortex_m4::{LARGEST_CIPHERTEXT, generator, marked};
use semihosting::{println, process};

#[entry]
fn main() -> ! {
    // `black_box` keeps this a loop, so that each run has the same code and the same addresses.
    for run in 1..=black_box(2) {
        // FrodoKEM's seed is 48 secret bytes and then A's. NewHope's ends with its rejection secret.
        exchange::<frodo::FrodoKem640Aes>(run, 0..48);
        exchange::<frodo::FrodoKem640Shake>(run, 0..48);
        exchange::<newhope::NewHope1024Cca>(run, 32..64);
        plant_leaks(run as usize);
    }
    process::exit(0)
}

/// The second run damages the ciphertext, so that rejection is compared with acceptance.
#[inline(never)]
fn exchange<K: CcaSecure>(run: u32, varied: core::ops::Range<usize>) {
    let (mut slot, mut seed, mut rng) = (Slot::new(), [0; 64], generator(run));
    let ciphertext = &mut [0; LARGEST_CIPHERTEXT][..K::CIPHERTEXT_SIZE];
    rng.fill_bytes(&mut seed[varied]);

    let key = trace(K::NAME, "generate", || DecapsulationKey::<K>::from_seed_in(&mut slot, &seed));
    let key = key.unwrap();
    let sent = trace(K::NAME, "encapsulate", || {
        key.encapsulation_key().encapsulate_into_with_rng(ciphertext, &mut rng).unwrap()
    });
    ciphertext[7] ^= u8::from(run == 2);
    let ciphertext = Ciphertext::ref_from_bytes(ciphertext).unwrap();
    let received = trace(K::NAME, "decapsulate", || key.decapsulate(ciphertext));
    assert_eq!(sent == received, run != 2);
}

#[inline(never)]
fn plant_leaks(secret: usize) {
    trace("planted", "branch", || (black_box(secret) == 1).then(spin));
    trace("planted", "index", || black_box(&[0u8; 4])[black_box(secret) % 4]);
}

#[inline(never)]
fn spin() {
    black_box(0);
}

fn trace<T>(subject: &str, name: &str, operation: impl FnOnce() -> T) -> T {
    let (mut operation, mut result) = (Some(operation), None);
    marked(&mut || result = operation.take().map(|run| run()));
    println!("{subject} {name}");
    result.unwrap()
}
