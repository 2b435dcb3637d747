//! Keccak on four interleaved states, one in each 64-bit lane.

use core::arch::x86_64::*;

use super::{State, State4, write_words};
use crate::backend::vector::{load, store};
use crate::wipe::Wiped;

#[target_feature(enable = "avx2")]
pub(super) fn permute_pair(first: &mut State, second: &mut State) {
    let mut states = Wiped::<State4>::zeroed();
    for word in 0..25 {
        states[word] = [first[word], second[word], 0, 0];
    }
    permute4(&mut states);
    for word in 0..25 {
        [first[word], second[word], ..] = states[word];
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn squeeze4(states: &mut State4, rate: usize, mut outputs: [&mut [u8]; 4]) {
    let length = outputs[0].len();
    let mut start = 0;
    while start < length {
        let end = length.min(start + rate);
        permute4(states);
        let mut done = 0;
        while start + 32 <= end {
            let rows = transpose([0, 1, 2, 3].map(|word| load(&states[done + word])));
            for (output, row) in outputs.iter_mut().zip(rows) {
                store(&mut output[start..start + 32].as_chunks_mut::<32>().0[0], row);
            }
            (start, done) = (start + 32, done + 4);
        }
        for (lane, output) in outputs.iter_mut().enumerate() {
            write_words(states[done..].iter().map(|words| words[lane]), &mut output[start..end]);
        }
        start = end;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    [
        _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
        _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
    ]
}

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

#[inline(never)]
#[target_feature(enable = "avx2")]
fn permute4(states: &mut State4) {
    let mut other = Wiped::<State4>::zeroed();
    for [even, odd] in ROUND_CONSTANTS.as_chunks().0 {
        round(states, &mut other, *even);
        round(&other, states, *odd);
    }
}

macro_rules! five {
    ($index:ident => $value:expr) => {
        [
            {
                const $index: usize = 0;
                $value
            },
            {
                const $index: usize = 1;
                $value
            },
            {
                const $index: usize = 2;
                $value
            },
            {
                const $index: usize = 3;
                $value
            },
            {
                const $index: usize = 4;
                $value
            },
        ]
    };
}

#[inline(always)]
fn round(from: &State4, to: &mut State4, constant: u64) {
    let parity: [[u64; 4]; 5] = five!(X => [0, 1, 2, 3].map(|l| from[X][l] ^ from[X + 5][l] ^ from[X + 10][l] ^ from[X + 15][l] ^ from[X + 20][l]));
    let theta: [[u64; 4]; 5] = five!(X => [0, 1, 2, 3].map(|l| parity[(X + 4) % 5][l] ^ parity[(X + 1) % 5][l].rotate_left(1)));
    five!(Y => {
        let row: [[u64; 4]; 5] = five!(X => { const C: usize = (X + 3 * Y) % 5; [0, 1, 2, 3].map(|l| (from[C + 5 * X][l] ^ theta[C][l]).rotate_left(ROTATIONS[C + 5 * X])) });
        five!(X => to[X + 5 * Y] = [0, 1, 2, 3].map(|l| row[X][l] ^ (!row[(X + 1) % 5][l] & row[(X + 2) % 5][l])));
    });
    to[0] = to[0].map(|word| word ^ constant);
}
