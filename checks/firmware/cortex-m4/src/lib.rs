//! What the programs that `scripts/cortex-m4.sh` runs have in common.
#![no_std]

use core::arch::asm;

use frodo::rand_core::CryptoRng;

/// Bytes in the largest ciphertext of the sets that they run.
pub const LARGEST_CIPHERTEXT: usize = 9752;

/// Runs `operation` as a region for `scripts/trace.sh`.
#[inline(always)]
pub fn marked(operation: &mut dyn FnMut()) {
    // SAFETY: the marker only signals other cores.
    let mark = || unsafe { asm!("sev", options(nostack, preserves_flags)) };
    let operation = core::hint::black_box(operation);
    mark();
    operation();
    mark();
}

/// Predictable bytes, from Marsaglia's xorshift. `state` is not zero.
pub fn generator(mut state: u32) -> impl CryptoRng {
    self_test::Generator(move |output: &mut [u8]| {
        for byte in output {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            *byte = state as u8;
        }
    })
}
