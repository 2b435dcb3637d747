//! What the programs that `checks/run cortex-m4` runs have in common.
#![no_std]

use core::arch::asm;

use frodo::rand_core::CryptoRng;

/// Bytes in the largest ciphertext of the sets that they run.
pub const LARGEST_CIPHERTEXT: usize = 9752;

/// Runs `operation` as a region for `checks/tools/trace.sh`.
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

/// Runs `operation` as a region on a painted stack. Returns the bytes of stack that it took, and how
/// many of those lie below the part that it cleared, which is the longest run of zeros.
#[inline(never)]
pub fn stack_of<const PAINTED_WORDS: usize>(operation: &mut dyn FnMut()) -> (usize, usize) {
    const PAINT: u32 = 0xA5C3_96F0;
    // Unoptimised, the loops below call functions, whose frames lie in these words.
    const OWN_WORDS: usize = if cfg!(debug_assertions) { 256 } else { 0 };
    let top: *mut u32;
    // SAFETY: it only reads the stack pointer.
    unsafe { asm!("mov {}, sp", out(reg) top, options(nomem, nostack, preserves_flags)) };
    for depth in OWN_WORDS + 1..=PAINTED_WORDS {
        // SAFETY: this RAM is free: no interrupt is enabled, and no call of the loop reaches it.
        unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
    }
    marked(operation);
    let (mut deepest, mut zeros, mut most_zeros, mut cleared_to) = (0, 0, 0, 0);
    for depth in OWN_WORDS + 1..=PAINTED_WORDS {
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
    assert!(deepest < PAINTED_WORDS, "the call went below the painted stack");
    (4 * deepest, 4 * (deepest - cleared_to))
}
