//! Keccak-f\[1600\] on one state with AVX-512 VL, two rows to a vector.
//!
//! That takes 80 operations a round, where the `keccak` crate's one word to a vector takes 96.

use core::arch::x86_64::*;

use crate::backend::keccak::State;
use crate::backend::portable::keccak_steps::{ROUND_CONSTANTS, origin};

/// The rows in the two lanes of each vector.
const ROWS: [[usize; 2]; 3] = [[0, 1], [2, 3], [4, 4]];

#[target_feature(enable = "avx2,avx512f,avx512vl")]
pub(super) fn permute(state: &mut State) {
    let vector = |low: u64, high: u64| _mm_set_epi64x(high as i64, low as i64);
    let xor3 = |a, b, c| _mm_ternarylogic_epi64::<0x96>(a, b, c);
    let chi = |a, b, c| _mm_ternarylogic_epi64::<0xD2>(a, b, c);

    let mut pairs = unrolled!(P < 3 => {
        unrolled!(X < 5 => vector(state[X + 5 * ROWS[P][0]], state[X + 5 * ROWS[P][1]]))
    });
    for &constant in &ROUND_CONSTANTS {
        let parity = unrolled!(X < 5 => {
            let halves = _mm_xor_si128(pairs[0][X], pairs[1][X]);
            xor3(halves, _mm_shuffle_epi32::<0b01_00_11_10>(halves), pairs[2][X])
        });
        let rotated = unrolled!(X < 5 => _mm_rol_epi64::<1>(parity[X]));
        let mixed = unrolled!(P < 3 => {
            unrolled!(X < 5 => xor3(pairs[P][X], parity[(X + 4) % 5], rotated[(X + 1) % 5]))
        });
        pairs = unrolled!(P < 3 => {
            let rows = unrolled!(X < 5 => {
                // Both words come from row X, so from the same lane of two vectors.
                let (first, first_bits) = const { origin(X, ROWS[P][0]) };
                let (second, second_bits) = const { origin(X, ROWS[P][1]) };
                let (first, second) = (mixed[X / 2][first], mixed[X / 2][second]);
                let words = match X {
                    0 | 2 => _mm_unpacklo_epi64(first, second),
                    1 | 3 => _mm_unpackhi_epi64(first, second),
                    _ => _mm_blend_epi32::<0b1100>(first, second),
                };
                _mm_rolv_epi64(words, vector(first_bits.into(), second_bits.into()))
            });
            unrolled!(X < 5 => chi(rows[X], rows[(X + 1) % 5], rows[(X + 2) % 5]))
        });
        pairs[0][0] = _mm_xor_si128(pairs[0][0], vector(constant, 0));
    }
    let lanes: [[[u64; 2]; 5]; 3] = bytemuck::must_cast(pairs);
    unrolled!(Y < 5 => unrolled!(X < 5 => state[X + 5 * Y] = lanes[Y / 2][X][Y % 2]));
}
