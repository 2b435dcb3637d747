//! Runs each operation in place as a marked region. Its label is the set, the operation, the bytes of
//! stack that it took, and how many of those lie below the part that it cleared.
#![no_std]
#![no_main]

use core::arch::asm;

use cortex_m_rt::entry;
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, Slot};
use self_test_cortex_m4::{LARGEST_CIPHERTEXT, generator, marked};
use semihosting::{println, process};

const PAINT: u32 = 0xA5C3_96F0;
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
    let (mut slots, mut rng) = ((Slot::new(), Slot::new(), Slot::new()), generator(1));
    let ciphertext = &mut [0; LARGEST_CIPHERTEXT][..K::CIPHERTEXT_SIZE];

    let key = measure(K::NAME, "generate", || {
        DecapsulationKey::<K>::generate_in_with_rng(&mut slots.0, &mut rng).unwrap()
    });
    let sent = measure(K::NAME, "encapsulate", || {
        key.encapsulation_key().encapsulate_into_with_rng(ciphertext, &mut rng).unwrap()
    });
    let expanded = key.to_expanded_bytes_in(&mut slots.1);
    let loaded = measure(K::NAME, "import", || {
        DecapsulationKey::<K>::from_expanded_bytes_in(&mut slots.2, &expanded).unwrap()
    });
    let received = measure(K::NAME, "decapsulate", || {
        loaded.decapsulate(Ciphertext::ref_from_bytes(ciphertext).unwrap())
    });
    assert!(sent == received);
}

fn measure<T>(set: &str, name: &str, operation: impl FnOnce() -> T) -> T {
    let (mut operation, mut result) = (Some(operation), None);
    let (depth, uncleared) = stack_of(&mut || result = operation.take().map(|run| run()));
    println!("{set} {name} {depth} {uncleared}");
    result.unwrap()
}

/// Paints the stack below this frame. Afterwards, the longest run of zeros is the cleared part.
#[inline(never)]
fn stack_of(operation: &mut dyn FnMut()) -> (usize, usize) {
    let top: *mut u32;
    // SAFETY: it only reads the stack pointer.
    unsafe { asm!("mov {}, sp", out(reg) top, options(nomem, nostack, preserves_flags)) };
    for depth in 1..=PAINTED_WORDS {
        // SAFETY: this RAM is free: no interrupt is enabled, and the loop calls nothing.
        unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
    }
    marked(operation);
    let (mut deepest, mut zeros, mut most_zeros, mut cleared_to) = (0, 0, 0, 0);
    for depth in 1..=PAINTED_WORDS {
        // SAFETY: as above.
        let word = unsafe { top.wrapping_sub(depth).read_volatile() };
        zeros = if word == 0 { zeros + 1 } else { 0 };
        if zeros > most_zeros {
            (most_zeros, cleared_to) = (zeros, depth);
        }
        if word != PAINT {
            deepest = depth;
        }
    }
    (4 * deepest, 4 * (deepest - cleared_to))
}
