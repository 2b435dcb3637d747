//! Products with the SHAKE128 matrix, eight rows at a time and with no transposition.
//!
//! A round of Keccak leaves the vector units idle while it waits for its column parities. So each
//! round also multiplies a share of the block before. A *word* is four entries of each of eight rows.

use core::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut, must_cast, must_cast_ref};

use crate::backend::keccak::SHAKE128_RATE;
use crate::backend::portable::keccak_steps::ROUND_CONSTANTS;
use crate::backend::portable::matrix::shake_row_words;
use crate::backend::x86_64::keccak::rounds::round_of_eight;
use crate::backend::x86_64::schedule::{add_products_from, by_displacement};
use crate::hardening::wiped::Wiped;

/// Words in a block.
const RATE: usize = SHAKE128_RATE / 8;
/// For [`times_transposed`], a row must fill a block.
pub(super) const LEAST_DIMENSION: usize = 4 * RATE;

/// The padded inputs of eight rows.
#[inline]
#[target_feature(enable = "avx512f")]
fn start(seed: &[u8; 16], first_row: usize) -> [[__m512i; 5]; 5] {
    let mut words = [[_mm512_setzero_si512(); 5]; 5];
    let [a, b, c, last] = shake_row_words(seed, first_row as u16).map(|(_, word)| word);
    words[0][0] = must_cast(unrolled!(ROW < 8 => a + ROW as u64));
    [words[0][1], words[0][2], words[4][0]] = must_cast([[b; 8], [c; 8], [last; 8]]);
    words
}

#[inline(never)]
#[target_feature(enable = "avx2,avx512f,avx512bw,avx512vnni")]
pub(super) fn times_transposed(seed: &[u8; 16], secret: &[u16], product: &mut [[u16; 8]]) {
    let (secret, width) = (secret.as_chunks::<4>().0, product.len() / 4);
    let zero = _mm512_setzero_si512();
    // Zeros, then the block. A short last block is read from within the zeros, so that its weights
    // end with the row.
    let mut block = [zero; 2 * RATE];
    let mut sums = Wiped::<[__m512i; 8]>::zeroed();
    // The weights for the block that starts at this word of a row, and where to start reading it.
    let operands = |first: usize| {
        let back = (first + RATE).saturating_sub(width).min(RATE);
        let weights = unrolled!(K < 8 => {
            secret[K * width + first - back..].first_chunk::<RATE>().expect("a block")
        });
        (weights, RATE - back)
    };
    // A round takes a third of the block, times one row of the secret.
    let step = |round: usize,
                (weights, start): &([&[[u16; 4]; RATE]; 8], usize),
                block: &[__m512i; 2 * RATE],
                sums: &mut [__m512i; 8]| {
        let (k, third) = (round % 8, (round / 8).min(2));
        let (weights, words) = (&weights[k][7 * third..], &block[RATE.min(*start) + 7 * third..]);
        let mut sum = sums[k];
        unrolled!(W in 0 1 2 3 4 5 6 => {
            sum = add_products_from(sum, _mm512_set1_epi64(must_cast(weights[W])), &words[W]);
        });
        sums[k] = sum;
    };
    let finish = |rows: &mut [[u16; 8]], sums: &mut [__m512i; 8]| {
        let halves: &[[[u32; 2]; 8]; 8] = must_cast_ref(sums);
        for (r, row) in rows[..8].iter_mut().enumerate() {
            *row = unrolled!(K < 8 => halves[K][r][0].wrapping_add(halves[K][r][1]) as u16);
        }
        *sums = [zero; 8];
    };
    let mut pending = operands(0);
    for first_row in (0..product.len()).step_by(8) {
        let mut words = start(seed, first_row);
        for first in (0..width).step_by(RATE) {
            for (round, &constant) in ROUND_CONSTANTS.iter().enumerate() {
                words =
                    round_of_eight(words, constant, || step(round, &pending, &block, &mut sums));
            }
            unrolled!(Y < 5 => unrolled!(X < 5 => if let Some(word) = block.get_mut(RATE + X + 5 * Y) {
                *word = words[Y][X];
            }));
            pending = operands(first);
            if first == 0 && first_row != 0 {
                finish(&mut product[first_row - 8..], &mut sums);
            }
        }
    }
    (0..24).for_each(|round| step(round, &pending, &block, &mut sums));
    finish(&mut product[4 * width - 8..], &mut sums);
}

/// `scratch` gathers the sums, a word's four columns of all eight rows in one vector.
#[inline(never)]
#[target_feature(enable = "avx2,avx512f,avx512bw,avx512vnni")]
pub(super) fn add_left_multiple(
    seed: &[u8; 16],
    secret: &[u16],
    product: &mut [u16],
    scratch: &mut [u16],
) {
    let (n, width) = (secret.len() / 8, secret.len() / 32);
    let pairs: &[[u16; 2]] = secret.as_chunks().0;
    let sums = scratch[..8 * n].as_chunks_mut::<32>().0;
    sums.fill([0; 32]);
    // Each quarter of a word holds two rows, whose entries take turns.
    let weave = must_cast(
        [unrolled!(J < 4 => [2 * J as u8, 2 * J as u8 + 1, 2 * J as u8 + 8, 2 * J as u8 + 9]); 4],
    );
    let mut block = [[_mm_setzero_si128(); 4]; RATE];
    // For each pair of rows of A, and each half of the secret's rows.
    let mut weights = Wiped::<[[__m512i; 2]; 4]>::zeroed();
    let step = |word: &[__m128i; 4], weights: &[[__m512i; 2]; 4], sum: &mut [u16; 32]| {
        let weights = by_displacement(weights);
        let entries = _mm512_broadcast_i32x4(word[0]);
        let mut halves = unrolled!(H < 2 => _mm512_madd_epi16(entries, weights[0][H]));
        unrolled!(PAIR in 1 2 3 => {
            let entries = _mm512_broadcast_i32x4(word[PAIR]);
            halves = unrolled!(H < 2 => add_products_from(halves[H], entries, &weights[PAIR][H]));
        });
        let both =
            _mm512_mask_blend_epi16(0xAAAA_AAAA, halves[0], _mm512_slli_epi32::<16>(halves[1]));
        *sum = must_cast(_mm512_add_epi16(must_cast(*sum), both));
    };
    let mut pending = 0..0;
    for first_row in (0..n).step_by(8) {
        let mut words = start(seed, first_row);
        for first in (0..width).step_by(RATE) {
            let mut work = block.iter().zip(&mut sums[pending]);
            for &constant in &ROUND_CONSTANTS {
                words = round_of_eight(words, constant, || {
                    if let Some((word, sum)) = work.next() {
                        step(word, &weights, sum);
                    }
                });
            }
            unrolled!(Y < 5 => unrolled!(X < 5 => if let Some(word) = block.get_mut(X + 5 * Y) {
                *word = must_cast(_mm512_shuffle_epi8(words[Y][X], weave));
            }));
            pending = first..width.min(first + RATE);
            if first == 0 {
                let weights: &mut [[[[u16; 2]; 4]; 8]] = cast_slice_mut(&mut *weights);
                for k in 0..8 {
                    let four = &pairs[(k * n + first_row) / 2..][..4];
                    unrolled!(PAIR < 4 => weights[PAIR][k] = [four[PAIR]; 4]);
                }
            }
        }
    }
    block.iter().zip(&mut sums[pending]).for_each(|(word, sum)| step(word, &weights, sum));

    let sums: &[[[[u16; 2]; 4]; 4]] = cast_slice(sums);
    for (k, row) in product.chunks_exact_mut(n).enumerate() {
        for (four, sum) in row.as_chunks_mut::<4>().0.iter_mut().zip(sums) {
            *four = unrolled!(J < 4 => four[J].wrapping_add(sum[k % 4][J][k / 4]));
        }
    }
}
