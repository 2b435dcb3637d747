//! Keccak-f\[1600\] on sixteen states with AVX2, sliced so that a rotation is one instruction.
//!
//! AVX2 cannot rotate 64-bit lanes without two shifts and an or, but it can rotate 16 bytes in one
//! instruction. So a word of all sixteen states is kept as four vectors, its *slices*: bit 4e + j
//! of state 8h + s is bit s of byte e in half h of slice j. Each cell below is one byte, which
//! holds the numbered bit of the word for eight states. The upper half does so for the other eight.
//!
//! ```text
//!             A word                          The word rotated left by 5
//! byte        0   1   2   ..   15             0   1   2   ..   15
//! slice 0   | 0 | 4 | 8 | .. | 60 |         | 59| 63| 3 | .. | 55 |   slice 3, up two bytes
//! slice 1   | 1 | 5 | 9 | .. | 61 |         | 60| 0 | 4 | .. | 56 |   slice 0, up one byte
//! slice 2   | 2 | 6 | 10| .. | 62 |         | 61| 1 | 5 | .. | 57 |   slice 1, up one byte
//! slice 3   | 3 | 7 | 11| .. | 63 |         | 62| 2 | 6 | .. | 58 |   slice 2, up one byte
//! ```
//!
//! In general, a rotation by r takes slice j to slice (j + r) mod 4, which costs nothing, and turns
//! it by (j + r) / 4 bytes. A round then takes 124 operations for every four states, not 184.

use core::arch::x86_64::*;

use bytemuck::{Zeroable, must_cast};

use super::sixteen::Word;
use crate::backend::portable::keccak_steps::{ROUND_CONSTANTS, origin};
use crate::backend::x86_64::memory::load;
use crate::backend::x86_64::schedule::{by_displacement, in_order};

/// The same word in every state.
pub(super) const fn repeated(word: u64) -> Word {
    let (mut slices, mut byte) = ([[0u8; 32]; 4], 0);
    while byte < 4 * 32 {
        let (j, e) = (byte / 32, byte % 16);
        slices[j][byte % 32] = ((word >> (4 * e + j)) as u8 & 1).wrapping_neg();
        byte += 1;
    }
    must_cast(slices)
}

/// In each state, its own number.
pub(super) const NUMBERS: Word = {
    let mut slices = [[0u8; 32]; 4];
    [slices[0][0], slices[1][0], slices[2][0], slices[3][0]] = [0xAA, 0xCC, 0xF0, 0x00];
    [slices[0][16], slices[1][16], slices[2][16], slices[3][16]] = [0xAA, 0xCC, 0xF0, 0xFF];
    must_cast(slices)
};

static CONSTANTS: [Word; 24] = {
    let (mut constants, mut round) = ([repeated(0); 24], 0);
    while round < 24 {
        constants[round] = repeated(ROUND_CONSTANTS[round]);
        round += 1;
    }
    constants
};

/// Rounds go back and forth between two copies of the state, each with the terms of its theta.
#[derive(Zeroable)]
pub(super) struct Workspace {
    words: [Word; 25],
    thetas: [[Word; 5]; 2],
}

/// Readies `workspace` for new `words`. A permutation leaves it ready for the next.
#[target_feature(enable = "avx2")]
pub(super) fn prepare(words: &[Word; 25], workspace: &mut Workspace) {
    let mut parities = [[_mm256_setzero_si256(); 5]; 4];
    for row in words.as_chunks::<5>().0 {
        unrolled!(J < 4 => {
            unrolled!(X < 5 => parities[J][X] = _mm256_xor_si256(parities[J][X], row[X][J]))
        });
    }
    (0..4).for_each(|slice| set_theta(&mut workspace.thetas[0], slice, &parities));
}

#[target_feature(enable = "avx2")]
pub(super) fn permute(words: &mut [Word; 25], workspace: &mut Workspace) {
    let [theta, next_theta] = &mut workspace.thetas;
    let (mut from, mut to) = ((words, theta), (&mut workspace.words, next_theta));
    for constant in &CONSTANTS {
        round(from.0, from.1, constant, to.0, to.1);
        (from, to) = (to, from);
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn round(
    words: &[Word; 25],
    theta: &[Word; 5],
    constant: &Word,
    next_words: &mut [Word; 25],
    next_theta: &mut [Word; 5],
) {
    let xor = |a, b| _mm256_xor_si256(a, b);
    let mut parities = [[_mm256_setzero_si256(); 5]; 4];
    unrolled!(J < 4 => {
        let theta = by_displacement(theta);
        unrolled!(Y < 5 => {
            let row = unrolled!(X < 5 => {
                const COLUMN: usize = origin(X, Y).0;
                const BITS: usize = origin(X, Y).1 as usize;
                const SLICE: usize = (J + 64 - BITS) % 4;
                let word = xor(words[COLUMN + 5 * X][SLICE], theta[COLUMN][SLICE]);
                _mm256_alignr_epi8::<{ (16 - (SLICE + BITS) / 4) as i32 }>(word, word)
            });
            unrolled!(X < 5 => {
                let mut word = xor(row[X], _mm256_andnot_si256(row[(X + 1) % 5], row[(X + 2) % 5]));
                if X + Y == 0 {
                    word = xor(word, constant[J]);
                }
                next_words[X + 5 * Y][J] = word;
                parities[J][X] = in_order(xor(parities[J][X], word));
            });
        });
        if J != 0 {
            set_theta(next_theta, J, &parities);
        }
    });
    set_theta(next_theta, 0, &parities);
}

/// Needs the parities of this slice and of the one before it.
#[inline]
#[target_feature(enable = "avx2")]
fn set_theta(theta: &mut [Word; 5], slice: usize, parities: &[[__m256i; 5]; 4]) {
    unrolled!(X < 5 => {
        let before = parities[(slice + 3) % 4][(X + 1) % 5];
        let rotated = if slice == 0 { _mm256_alignr_epi8::<15>(before, before) } else { before };
        theta[X][slice] = _mm256_xor_si256(parities[slice][(X + 4) % 5], rotated);
    });
}

/// Two words as plain bytes: half h of vector s holds those of state 8h + s.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn unslice(first: &Word, second: &Word) -> [__m256i; 8] {
    let even_then_odd = load(&[[0u8, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15]; 2]);
    // Vector b gathers bit b of every byte, which leaves an 8 by 8 transposition of bits.
    let mut x = [_mm256_setzero_si256(); 8];
    unrolled!(J < 4 => {
        let first = _mm256_shuffle_epi8(first[J], even_then_odd);
        let second = _mm256_shuffle_epi8(second[J], even_then_odd);
        x[J] = _mm256_unpacklo_epi64(first, second);
        x[J + 4] = _mm256_unpackhi_epi64(first, second);
    });
    swap_bits::<1>(&mut x, 0x55);
    swap_bits::<2>(&mut x, 0x33);
    swap_bits::<4>(&mut x, 0x0F);
    x
}

/// Exchanges one bit of a vector's number with the same bit of a bit's place in its byte.
#[inline]
#[target_feature(enable = "avx2")]
fn swap_bits<const DISTANCE: i32>(x: &mut [__m256i; 8], mask: i8) {
    unrolled!(PAIR < 4 => {
        let low = 2 * PAIR - PAIR % DISTANCE as usize;
        let high = low + DISTANCE as usize;
        let difference = _mm256_xor_si256(_mm256_srli_epi64::<DISTANCE>(x[low]), x[high]);
        let difference = _mm256_and_si256(difference, _mm256_set1_epi8(mask));
        x[low] = _mm256_xor_si256(x[low], _mm256_slli_epi64::<DISTANCE>(difference));
        x[high] = _mm256_xor_si256(x[high], difference);
    });
}
