//! The samplers, a row at a time.

use core::arch::x86_64::*;

use bytemuck::{must_cast, pod_read_unaligned};

use super::vector::{Vector, load_ends};
use crate::backend::portable::aes_stream::BATCH;
use crate::backend::portable::ring16::lanes::Lanes;
use crate::backend::portable::ring16::sample::{ACCEPT_BELOW, COMPACTIONS};
use crate::backend::ring16::{BLOCK, Q, ROOM, ROW, Row};
use crate::backend::unroll::unroll;
use crate::backend::x86_64::aes_stream::Stream;
use crate::backend::x86_64::memory::{load, store};
use crate::backend::x86_64::schedule::in_order;
use crate::hardening::wiped::Wiped;

#[target_feature(enable = "avx2")]
pub(super) fn binomial<const K: usize>(bytes: &[u8], values: &mut [Row]) {
    const { assert!(matches!(K, 4 | 8 | 16 | 24)) };
    assert_eq!(4 * bytes.len(), K * ROW * values.len());
    let groups = bytes.as_chunks::<K>().0.as_chunks::<4>().0;
    for (row, bytes) in values.iter_mut().zip(groups) {
        let bytes = bytes.as_flattened();
        let vector = |index: usize| pod_read_unaligned(&bytes[32 * index..][..32]);
        let noise = match K {
            4 => {
                let [low, high] = nibble_weights(_mm256_cvtepu8_epi16(pod_read_unaligned(bytes)));
                _mm256_sub_epi16(low, high)
            }
            8 => signed_weights(vector(0), load(&[[1i8, -1]; 16])),
            16 => _mm256_permute4x64_epi64::<0b11_01_10_00>(binomial_16(vector(0), vector(1))),
            _ => binomial_24(bytes),
        };
        store(row, Vector(noise).lift().0);
    }
}

/// Samples each batch while the next is encrypted, since the two use different execution units.
#[target_feature(enable = "avx2,aes")]
pub(super) fn aes_binomial_16(key: &[u8; 32], nonce: u64, values: &mut [Row]) {
    assert!(values.len().is_multiple_of(2) && values.len() <= 1024 / ROW);
    let noise = |blocks: &[__m128i; BATCH], half: usize| {
        let pairs = blocks.as_chunks::<2>().0;
        Vector(binomial_16(load(&pairs[2 * half]), load(&pairs[2 * half + 1]))).lift().0
    };
    let mut stream = Wiped::<Stream>::zeroed();
    stream.start(key, nonce);
    let Some((last, batches)) = values.as_chunks_mut::<2>().0.split_last_mut() else { return };
    stream.advance(nonce, 0, |_, _| ());
    for (batch, rows) in batches.iter_mut().enumerate() {
        stream.advance(nonce, batch + 1, |blocks, half| {
            store(&mut rows[half], in_order(noise(blocks, half)))
        });
    }
    unroll::<2>(|half| store(&mut last[half], noise(&stream.blocks, half)));
}

/// Each half holds four values from that half of `first`, then four from that of `second`.
#[inline]
#[target_feature(enable = "avx2")]
fn binomial_16(first: __m256i, second: __m256i) -> __m256i {
    let signs = load(&[[1i8, 1, -1, -1]; 8]);
    add_neighbours(signed_weights(first, signs), signed_weights(second, signs))
}

#[inline]
#[target_feature(enable = "avx2")]
fn binomial_24(bytes: &[u8]) -> __m256i {
    const PAD_TRIPLES: [[i8; 16]; 2] = [
        [0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1],
        [4, 5, 6, -1, 7, 8, 9, -1, 10, 11, 12, -1, 13, 14, 15, -1],
    ];
    let four = |index: usize| {
        let padded = _mm256_shuffle_epi8(load_ends(&bytes[24 * index..][..24]), load(&PAD_TRIPLES));
        signed_weights(padded, load(&[[1i8, 1, 1, 1, -1, -1, -1, -1]; 4]))
    };
    let (low, high) = (add_neighbours(four(0), four(1)), add_neighbours(four(2), four(3)));
    interleave_halves(add_neighbours(low, high))
}

/// The weights of each byte's low and high nibble. The table is in a register.
#[inline]
#[target_feature(enable = "avx2")]
fn nibble_weights(bytes: __m256i) -> [__m256i; 2] {
    let weights = load(&[[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
    let weigh = |bytes| _mm256_shuffle_epi8(weights, _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
    [weigh(bytes), weigh(_mm256_srli_epi16::<4>(bytes))]
}

/// In each lane, the sum of its two bytes' weights, each with its sign.
#[inline]
#[target_feature(enable = "avx2")]
fn signed_weights(bytes: __m256i, signs: __m256i) -> __m256i {
    let [low, high] = nibble_weights(bytes);
    _mm256_maddubs_epi16(_mm256_add_epi8(low, high), signs)
}

/// `_mm256_hadd_epi16` for values that fit a byte, with one shuffle instead of two.
#[inline]
#[target_feature(enable = "avx2")]
fn add_neighbours(first: __m256i, second: __m256i) -> __m256i {
    _mm256_maddubs_epi16(_mm256_set1_epi8(1), _mm256_packs_epi16(first, second))
}

/// Restores the order of four vectors that were narrowed to one, half by half.
#[inline]
#[target_feature(enable = "avx2")]
fn interleave_halves(narrowed: __m256i) -> __m256i {
    _mm256_permutevar8x32_epi32(narrowed, load(&[0u32, 4, 1, 5, 2, 6, 3, 7]))
}

#[target_feature(enable = "avx2")]
pub(super) fn scale_words(bytes: &[u8], values: &mut [Row]) {
    assert_eq!(bytes.len(), 8 * ROW * values.len());
    let q = _mm256_set1_epi64x(Q.into());
    let upper = |words| _mm256_srli_epi64::<32>(words);
    let four = |bytes: &[u8; 32]| {
        let carry = upper(_mm256_mul_epu32(load(bytes), q));
        upper(_mm256_add_epi64(_mm256_mul_epu32(upper(load(bytes)), q), carry))
    };
    let rows = bytes.as_chunks().0.as_chunks().0;
    for (row, [a, b, c, d]) in values.iter_mut().zip(rows) {
        let low = _mm256_packus_epi32(four(a), four(b));
        let high = _mm256_packus_epi32(four(c), four(d));
        store(row, interleave_halves(_mm256_packus_epi32(low, high)));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn accept(block: &[u8; BLOCK], room: &mut [u16; ROOM]) -> usize {
    const GROUPS: usize = ROOM / 8;
    let (whole, rest) = block.as_chunks();
    // The padding is rejected.
    let mut last = [0xFF; 16];
    last[..rest.len()].copy_from_slice(rest);
    // Every load precedes the stores, whose addresses are known late: with speculative store bypass
    // disabled, a load would wait for them.
    let (mut groups, mut starts) = ([_mm_setzero_si128(); GROUPS], [0; GROUPS + 1]);
    unroll::<GROUPS>(|index| {
        let words = must_cast(*whole.get(index).unwrap_or(&last));
        let capped = _mm_min_epu16(words, _mm_set1_epi16((ACCEPT_BELOW - 1) as i16));
        let accepted = _mm_cmpeq_epi16(words, capped);
        let set = _mm_movemask_epi8(_mm_packs_epi16(accepted, _mm_setzero_si128())) as u8;
        groups[index] = _mm_shuffle_epi8(words, must_cast(COMPACTIONS.0[usize::from(set)]));
        starts[index + 1] = starts[index] + usize::from(COMPACTIONS.1[usize::from(set)]);
    });
    unroll::<GROUPS>(|index| {
        room[starts[index]..starts[index] + 8]
            .copy_from_slice(&must_cast::<_, [u16; 8]>(groups[index]));
    });
    starts[GROUPS]
}
