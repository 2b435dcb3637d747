//! Keccak-f\[1600\] on four interleaved states, one in each 64-bit lane.

use core::arch::x86_64::*;

use super::State4;
use crate::backend::vector::{load, store};

/// FIPS 202, algorithm 5: the output of an 8-bit LFSR, spread over bits 2^j - 1.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut lfsr, mut step) = ([0; 24], 1u8, 0);
    while step < 24 * 7 {
        constants[step / 7] |= (lfsr as u64 & 1) << ((1 << (step % 7)) - 1);
        lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// FIPS 202, algorithm 2: the rotation of word x + 5y.
const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// An array of five values, unrolled at any optimisation level.
macro_rules! five {
    ($index:ident => $value:expr) => { five!($index => $value, 0 1 2 3 4) };
    ($index:ident => $value:expr, $($number:literal)+) => {
        [$({
            const $index: usize = $number;
            $value
        }),+]
    };
}

/// The permutation, compiled for the given features.
macro_rules! permutation {
    ($(#[$doc:meta])* $name:ident, $features:literal) => {
        $(#[$doc])*
        #[inline(never)]
        #[target_feature(enable = $features)]
        pub(super) fn $name(states: &mut State4) {
            let xor = |a, b| _mm256_xor_si256(a, b);
            let mut words = five!(Y => five!(X => load(&states[X + 5 * Y])));
            for &constant in &ROUND_CONSTANTS {
                let parity = five!(X => {
                    xor(xor(xor(words[0][X], words[1][X]), words[2][X]), xor(words[3][X], words[4][X]))
                });
                let theta = five!(X => xor(parity[(X + 4) % 5], rotate(parity[(X + 1) % 5], 1)));
                words = five!(Y => {
                    // Rho and pi: word (X, Y) comes from word (X + 3Y, X).
                    let row = five!(X => {
                        const FROM: usize = (X + 3 * Y) % 5;
                        rotate(xor(words[X][FROM], theta[FROM]), ROTATIONS[FROM + 5 * X])
                    });
                    five!(X => xor(row[X], _mm256_andnot_si256(row[(X + 1) % 5], row[(X + 2) % 5])))
                });
                words[0][0] = xor(words[0][0], _mm256_set1_epi64x(constant as i64));
            }
            five!(Y => five!(X => store(&mut states[X + 5 * Y], words[Y][X])));
        }
    };
}

permutation!(avx2, "avx2");
permutation!(
    /// The compiler fuses the rotations and the three-input logic, and has 32 registers.
    avx512,
    "avx2,avx512f,avx512vl"
);

#[inline]
#[target_feature(enable = "avx2")]
fn rotate(words: __m256i, bits: u32) -> __m256i {
    let left = _mm256_sll_epi64(words, _mm_cvtsi32_si128(bits as i32));
    _mm256_or_si256(left, _mm256_srl_epi64(words, _mm_cvtsi32_si128(64 - bits as i32)))
}
