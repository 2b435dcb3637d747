//! The transform in eight lanes, with the portable one's steps and bounds.
//!
//! A butterfly is 17 vector operations, so loads and stores are not what limits it, and the long
//! layers each make their own pass. The last five run in registers, on blocks of 32 words.

use core::arch::x86_64::*;

use super::{Multiplier, Roots};
use crate::backend::vector::{load, store};

type Block = [[u32; 8]; 4];

/// A multiplier in each lane.
#[derive(Clone, Copy)]
struct Lanes {
    values: __m256i,
    even_quotients: __m256i,
    /// Those of the odd lanes, moved to the even ones.
    odd_quotients: __m256i,
}

#[target_feature(enable = "avx2")]
pub(super) fn forward(roots: &Roots, words: &mut [u32]) {
    let p = _mm256_set1_epi32(roots.p as i32);
    let vectors = words.as_chunks_mut::<8>().0;
    let count = vectors.len() / 4;
    for layer in 0..count.ilog2() {
        let half = vectors.len() >> (layer + 1);
        pass(vectors, half, roots.layer(1 << layer), |x, y, root| spread(x, y, root, p));
    }
    for (block, index) in vectors.as_chunks_mut::<4>().0.iter_mut().zip(count..) {
        let [a, b, c, d] = load_block(block);
        let root = repeated::<1, false>(roots, index);
        let ((a, c), (b, d)) = (spread(a, c, root, p), spread(b, d, root, p));
        let mut pairs = [(a, b), (c, d)];
        each(&mut pairs, |x, y, k| spread(x, y, repeated::<1, false>(roots, 2 * index + k), p));
        each(&mut pairs, |x, y, _| swap_128(x, y));
        each(&mut pairs, |x, y, k| spread(x, y, repeated::<2, false>(roots, 2 * index + k), p));
        each(&mut pairs, |x, y, _| swap_64(x, y));
        each(&mut pairs, |x, y, k| spread(x, y, repeated::<4, false>(roots, 2 * index + k), p));
        each(&mut pairs, |x, y, _| swap_32(x, y));
        each(&mut pairs, |x, y, k| spread(x, y, repeated::<8, false>(roots, 2 * index + k), p));
        each(&mut pairs, |x, y, _| {
            swap_128(_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y))
        });
        let [(a, b), (c, d)] = pairs;
        store_block(block, [a, b, c, d]);
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn multiply_and_invert(roots: &Roots, words: &mut [u32], factor: &[u32]) {
    let (p, inverse) = (_mm256_set1_epi32(roots.p as i32), _mm256_set1_epi32(roots.inverse as i32));
    let vectors = words.as_chunks_mut::<8>().0;
    for (x, y) in vectors.iter_mut().zip(factor.as_chunks::<8>().0) {
        store(x, montgomery(load(x), load(y), p, inverse));
    }
    let count = vectors.len() / 4;
    for (block, index) in vectors.as_chunks_mut::<4>().0.iter_mut().zip((count..2 * count).rev()) {
        let [a, b, c, d] = load_block(block);
        let (mut pairs, last) = ([(a, b), (c, d)], 2 * index + 1);
        each(&mut pairs, |x, y, _| {
            let (x, y) = swap_128(x, y);
            let (x, y) = (_mm256_castsi256_ps(x), _mm256_castsi256_ps(y));
            let (even, odd) = (_mm256_shuffle_ps::<0x88>(x, y), _mm256_shuffle_ps::<0xDD>(x, y));
            (_mm256_castps_si256(even), _mm256_castps_si256(odd))
        });
        each(&mut pairs, |x, y, k| gather(x, y, repeated::<8, true>(roots, last - k), p));
        each(&mut pairs, |x, y, _| swap_32(x, y));
        each(&mut pairs, |x, y, k| gather(x, y, repeated::<4, true>(roots, last - k), p));
        each(&mut pairs, |x, y, _| swap_64(x, y));
        each(&mut pairs, |x, y, k| gather(x, y, repeated::<2, true>(roots, last - k), p));
        each(&mut pairs, |x, y, _| swap_128(x, y));
        each(&mut pairs, |x, y, k| gather(x, y, repeated::<1, true>(roots, last - k), p));
        let ([(a, b), (c, d)], root) = (pairs, repeated::<1, true>(roots, index));
        let ((a, c), (b, d)) = (gather(a, c, root, p), gather(b, d, root, p));
        store_block(block, [a, b, c, d]);
    }
    for layer in (0..count.ilog2()).rev() {
        let half = vectors.len() >> (layer + 1);
        pass(vectors, half, roots.layer(1 << layer).rev(), |x, y, root| gather(x, y, root, p));
    }
}

/// One layer whose groups have `2 * half` vectors, where `half` is a multiple of four.
#[inline]
#[target_feature(enable = "avx2")]
fn pass(
    mut vectors: &mut [[u32; 8]],
    half: usize,
    roots: impl Iterator<Item = Multiplier>,
    butterfly: impl Fn(__m256i, __m256i, Lanes) -> (__m256i, __m256i),
) {
    for root in roots {
        let root = broadcast(root);
        let (low, rest) = vectors.split_at_mut(half);
        let (high, rest) = rest.split_at_mut(half);
        for (low, high) in low.as_chunks_mut::<4>().0.iter_mut().zip(high.as_chunks_mut::<4>().0) {
            for (x, y) in low.iter_mut().zip(high) {
                let (first, second) = butterfly(load(x), load(y), root);
                store(x, first);
                store(y, second);
            }
        }
        vectors = rest;
    }
}

/// Takes both halves of a block through one step, so that their latencies overlap.
#[inline]
#[target_feature(enable = "avx2")]
fn each(
    pairs: &mut [(__m256i, __m256i); 2],
    step: impl Fn(__m256i, __m256i, usize) -> (__m256i, __m256i),
) {
    *pairs = [step(pairs[0].0, pairs[0].1, 0), step(pairs[1].0, pairs[1].1, 1)];
}

#[inline(always)]
fn load_block(block: &Block) -> [__m256i; 4] {
    bytemuck::must_cast(*block)
}

#[inline(always)]
fn store_block(block: &mut Block, vectors: [__m256i; 4]) {
    *block = bytemuck::must_cast(vectors);
}

#[inline]
#[target_feature(enable = "avx2")]
fn broadcast(root: Multiplier) -> Lanes {
    let quotients = _mm256_set1_epi32(root.quotient as i32);
    let values = _mm256_set1_epi32(root.value as i32);
    Lanes { values, even_quotients: quotients, odd_quotients: quotients }
}

/// The `COUNT` roots from `COUNT * index` on, each in `8 / COUNT` neighbouring lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn repeated<const COUNT: usize, const MIRRORED: bool>(roots: &Roots, index: usize) -> Lanes {
    let lanes = |table: &[u32]| {
        let source = &table.as_chunks::<COUNT>().0[index];
        let mut lanes = [0; 8];
        for (lane, word) in lanes.iter_mut().enumerate() {
            *word = source[if MIRRORED { 7 - lane } else { lane } * COUNT / 8];
        }
        load(&lanes)
    };
    let (values, even_quotients) = (lanes(roots.values), lanes(roots.quotients));
    let odd_quotients = if COUNT == 8 { odd(even_quotients) } else { even_quotients };
    Lanes { values, even_quotients, odd_quotients }
}

/// Cooley and Tukey's butterfly.
#[inline]
#[target_feature(enable = "avx2")]
fn spread(x: __m256i, y: __m256i, root: Lanes, p: __m256i) -> (__m256i, __m256i) {
    let (x, y) = (reduce_once(x, p), times(y, root, p));
    (_mm256_add_epi32(x, y), _mm256_sub_epi32(_mm256_add_epi32(x, p), y))
}

/// Gentleman and Sande's butterfly.
#[inline]
#[target_feature(enable = "avx2")]
fn gather(x: __m256i, y: __m256i, root: Lanes, p: __m256i) -> (__m256i, __m256i) {
    let difference = _mm256_sub_epi32(_mm256_add_epi32(y, p), x);
    (reduce_once(_mm256_add_epi32(x, y), p), times(difference, root, p))
}

#[inline]
#[target_feature(enable = "avx2")]
fn times(x: __m256i, root: Lanes, p: __m256i) -> __m256i {
    let even = _mm256_mul_epu32(x, root.even_quotients);
    let quotient = high_words(even, _mm256_mul_epu32(odd(x), root.odd_quotients));
    let excess = _mm256_mullo_epi32(quotient, p);
    reduce_once(_mm256_sub_epi32(_mm256_mullo_epi32(x, root.values), excess), p)
}

#[inline]
#[target_feature(enable = "avx2")]
fn montgomery(x: __m256i, y: __m256i, p: __m256i, inverse: __m256i) -> __m256i {
    let reduced = |x, y| {
        let product = _mm256_mul_epu32(x, y);
        _mm256_sub_epi64(product, _mm256_mul_epu32(_mm256_mul_epu32(product, inverse), p))
    };
    let signed = high_words(reduced(x, y), reduced(odd(x), odd(y)));
    _mm256_min_epu32(signed, _mm256_add_epi32(signed, p))
}

#[inline]
#[target_feature(enable = "avx2")]
fn reduce_once(x: __m256i, p: __m256i) -> __m256i {
    _mm256_min_epu32(x, _mm256_sub_epi32(x, p))
}

/// Copies the odd lanes to the even ones, which are those that a wide product reads.
#[inline]
#[target_feature(enable = "avx2")]
fn odd(x: __m256i) -> __m256i {
    _mm256_shuffle_epi32::<0xF5>(x)
}

/// The high halves of the 64-bit products of the even and the odd lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn high_words(even_products: __m256i, odd_products: __m256i) -> __m256i {
    _mm256_blend_epi32::<0xAA>(odd(even_products), odd_products)
}

// Each swap trades the odd pieces of `x` for the even pieces of `y`, and is its own inverse.

#[inline]
#[target_feature(enable = "avx2")]
fn swap_128(x: __m256i, y: __m256i) -> (__m256i, __m256i) {
    (_mm256_permute2x128_si256::<0x20>(x, y), _mm256_permute2x128_si256::<0x31>(x, y))
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_64(x: __m256i, y: __m256i) -> (__m256i, __m256i) {
    (_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y))
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_32(x: __m256i, y: __m256i) -> (__m256i, __m256i) {
    (_mm256_blend_epi32::<0xAA>(x, _mm256_slli_epi64::<32>(y)), high_words(x, y))
}
