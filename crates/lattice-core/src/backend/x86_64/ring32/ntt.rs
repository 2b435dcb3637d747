//! The transform in eight lanes, with the portable one's steps. With `LAZY`, which needs p < 2^30, words
//! stay below twice its bounds until the last layer, as in Harvey's butterflies.
//!
//! A butterfly is up to 17 vector operations, so loads and stores are not what limits it, and the long
//! layers each make their own pass. The last five run in registers, on blocks of 64 words. Its
//! latency is 22 cycles, so each step is written for four butterflies, which overlap.

use core::arch::x86_64::*;

use bytemuck::must_cast;

use crate::backend::ring32::{Multiplier, Roots};
use crate::backend::x86_64::memory::{load, store};

/// One operand of four butterflies.
type Four = [__m256i; 4];

/// A multiplier in each lane.
#[derive(Clone, Copy)]
struct Multipliers {
    values: __m256i,
    even_quotients: __m256i,
    /// Those of the odd lanes, moved to the even ones.
    odd_quotients: __m256i,
}

/// The roots of a block's four quarters, in a layer that has `$count` for each. The compiler would
/// not inline a function.
macro_rules! quarters {
    ($count:literal, $mirrored:literal, $roots:ident, $index:ident) => {
        unrolled!(I < 4 => repeated::<$count, $mirrored>($roots, 4 * $index + if $mirrored { 3 - I } else { I }))
    };
}

#[target_feature(enable = "avx2")]
pub(super) fn forward(roots: &Roots, words: &mut [u32]) {
    if roots.p < 1 << 30 {
        forward_with::<true>(roots, words)
    } else {
        forward_with::<false>(roots, words)
    }
}

#[target_feature(enable = "avx2")]
fn forward_with<const LAZY: bool>(roots: &Roots, words: &mut [u32]) {
    let (p, blocks) = (_mm256_set1_epi32(roots.p as i32), words.len() / 64);
    for layer in 0..=blocks.ilog2() {
        let half = blocks >> layer;
        pass(words, half, roots.layer(1 << layer), |x, y, root| spread::<LAZY>(x, y, [root; 4], p));
    }
    for (block, index) in words.as_chunks_mut::<64>().0.iter_mut().zip(blocks..) {
        let [a, b, c, d, e, f, g, h]: [__m256i; 8] = must_cast(*block);
        let halves = unrolled!(I < 4 => repeated::<1, false>(roots, 2 * index + I / 2));
        let ([a, b, e, f], [c, d, g, h]) = spread::<LAZY>([a, b, e, f], [c, d, g, h], halves, p);
        let (x, y) =
            spread::<LAZY>([a, c, e, g], [b, d, f, h], quarters!(1, false, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_128(x[I], y[I])));
        let (x, y) = spread::<LAZY>(x, y, quarters!(2, false, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_64(x[I], y[I])));
        let (x, y) = spread::<LAZY>(x, y, quarters!(4, false, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_32(x[I], y[I])));
        let (x, y) = spread::<LAZY>(x, y, quarters!(8, false, roots, index), p);
        let (x, y) = tightened::<LAZY>((x, y), bound::<LAZY>(p));
        *block = must_cast(unrolled!(I < 4 => interleave(x[I], y[I])));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn multiply_values(roots: &Roots, words: &mut [u32], factor: &[u32]) {
    let p = _mm256_set1_epi32(roots.p as i32);
    let inverse = _mm256_set1_epi32(roots.inverse as i32);
    for (x, y) in words.as_chunks_mut::<8>().0.iter_mut().zip(factor.as_chunks::<8>().0) {
        store(x, montgomery(load(x), load(y), p, inverse));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn inverse(roots: &Roots, words: &mut [u32]) {
    if roots.p < 1 << 30 {
        inverse_with::<true>(roots, words)
    } else {
        inverse_with::<false>(roots, words)
    }
}

#[target_feature(enable = "avx2")]
fn inverse_with<const LAZY: bool>(roots: &Roots, words: &mut [u32]) {
    let (p, blocks) = (_mm256_set1_epi32(roots.p as i32), words.len() / 64);
    for (block, index) in words.as_chunks_mut::<64>().0.iter_mut().zip((blocks..2 * blocks).rev()) {
        let pairs: [[__m256i; 2]; 4] = must_cast(*block);
        let (x, y) = unzip(unrolled!(I < 4 => deinterleave(pairs[I][0], pairs[I][1])));
        let (x, y) = gather::<LAZY>(x, y, quarters!(8, true, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_32(x[I], y[I])));
        let (x, y) = gather::<LAZY>(x, y, quarters!(4, true, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_64(x[I], y[I])));
        let (x, y) = gather::<LAZY>(x, y, quarters!(2, true, roots, index), p);
        let (x, y) = unzip(unrolled!(I < 4 => swap_128(x[I], y[I])));
        let ([a, c, e, g], [b, d, f, h]) =
            gather::<LAZY>(x, y, quarters!(1, true, roots, index), p);
        let halves = unrolled!(I < 4 => repeated::<1, true>(roots, 2 * index + 1 - I / 2));
        let ([a, b, e, f], [c, d, g, h]) = gather::<LAZY>([a, b, e, f], [c, d, g, h], halves, p);
        *block = must_cast([a, b, c, d, e, f, g, h]);
    }
    for layer in (1..=blocks.ilog2()).rev() {
        let half = blocks >> layer;
        pass(words, half, roots.layer(1 << layer).rev(), |x, y, root| {
            gather::<LAZY>(x, y, [root; 4], p)
        });
    }
    pass(words, blocks, roots.layer(1), |x, y, root| {
        tightened::<LAZY>(gather::<LAZY>(x, y, [root; 4], p), p)
    });
}

/// One layer whose groups have `2 * half` runs of 32 words.
#[inline]
#[target_feature(enable = "avx2")]
fn pass(
    words: &mut [u32],
    half: usize,
    roots: impl Iterator<Item = Multiplier>,
    butterflies: impl Fn(Four, Four, Multipliers) -> (Four, Four),
) {
    let mut runs = words.as_chunks_mut::<32>().0;
    for root in roots {
        let root = broadcast(root);
        let (low, rest) = runs.split_at_mut(half);
        let (high, rest) = rest.split_at_mut(half);
        for (x, y) in low.iter_mut().zip(high) {
            let (first, second) = butterflies(must_cast(*x), must_cast(*y), root);
            (*x, *y) = (must_cast(first), must_cast(second));
        }
        runs = rest;
    }
}

#[inline(always)]
fn unzip(pairs: [[__m256i; 2]; 4]) -> (Four, Four) {
    (unrolled!(I < 4 => pairs[I][0]), unrolled!(I < 4 => pairs[I][1]))
}

#[inline]
#[target_feature(enable = "avx2")]
fn broadcast(root: Multiplier) -> Multipliers {
    let quotients = _mm256_set1_epi32(root.quotient as i32);
    let values = _mm256_set1_epi32(root.value as i32);
    Multipliers { values, even_quotients: quotients, odd_quotients: quotients }
}

/// The `COUNT` roots from `COUNT * index` on, each in `8 / COUNT` neighbouring lanes.
#[inline]
#[target_feature(enable = "avx2")]
fn repeated<const COUNT: usize, const MIRRORED: bool>(roots: &Roots, index: usize) -> Multipliers {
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
    Multipliers { values, even_quotients, odd_quotients }
}

/// Cooley and Tukey's butterflies.
#[inline]
#[target_feature(enable = "avx2")]
fn spread<const LAZY: bool>(x: Four, y: Four, roots: [Multipliers; 4], p: __m256i) -> (Four, Four) {
    let (y, bound) = (times(y, roots, p), bound::<LAZY>(p));
    let x = unrolled!(I < 4 => reduce_once(x[I], bound));
    let y = unrolled!(I < 4 => if LAZY { y[I] } else { reduce_once(y[I], p) });
    let differences = unrolled!(I < 4 => _mm256_sub_epi32(_mm256_add_epi32(x[I], bound), y[I]));
    (unrolled!(I < 4 => _mm256_add_epi32(x[I], y[I])), differences)
}

/// Gentleman and Sande's butterflies.
#[inline]
#[target_feature(enable = "avx2")]
fn gather<const LAZY: bool>(x: Four, y: Four, roots: [Multipliers; 4], p: __m256i) -> (Four, Four) {
    let bound = bound::<LAZY>(p);
    let differences = unrolled!(I < 4 => _mm256_sub_epi32(_mm256_add_epi32(y[I], bound), x[I]));
    let sums = unrolled!(I < 4 => _mm256_add_epi32(x[I], y[I]));
    let products = times(differences, roots, p);
    let sums = unrolled!(I < 4 => reduce_once(sums[I], bound));
    (sums, unrolled!(I < 4 => if LAZY { products[I] } else { reduce_once(products[I], p) }))
}

/// The multiple of p that a butterfly adds and takes away.
#[inline]
#[target_feature(enable = "avx2")]
fn bound<const LAZY: bool>(p: __m256i) -> __m256i {
    if LAZY { _mm256_add_epi32(p, p) } else { p }
}

/// Brings the last layer's words within the portable `bound`.
#[inline]
#[target_feature(enable = "avx2")]
fn tightened<const LAZY: bool>((x, y): (Four, Four), bound: __m256i) -> (Four, Four) {
    let tighten = |words: Four| unrolled!(I < 4 => reduce_once(words[I], bound));
    if LAZY { (tighten(x), tighten(y)) } else { (x, y) }
}

/// Shoup's products, below 2p.
#[inline]
#[target_feature(enable = "avx2")]
fn times(x: Four, roots: [Multipliers; 4], p: __m256i) -> Four {
    let odds = unrolled!(I < 4 => _mm256_mul_epu32(odd(x[I]), roots[I].odd_quotients));
    let evens = unrolled!(I < 4 => _mm256_mul_epu32(x[I], roots[I].even_quotients));
    let quotients = unrolled!(I < 4 => high_words(evens[I], odds[I]));
    let excess = unrolled!(I < 4 => _mm256_mullo_epi32(quotients[I], p));
    let products = unrolled!(I < 4 => _mm256_mullo_epi32(x[I], roots[I].values));
    unrolled!(I < 4 => _mm256_sub_epi32(products[I], excess[I]))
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
fn swap_128(x: __m256i, y: __m256i) -> [__m256i; 2] {
    [_mm256_permute2x128_si256::<0x20>(x, y), _mm256_permute2x128_si256::<0x31>(x, y)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_64(x: __m256i, y: __m256i) -> [__m256i; 2] {
    [_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn swap_32(x: __m256i, y: __m256i) -> [__m256i; 2] {
    [_mm256_blend_epi32::<0xAA>(x, _mm256_slli_epi64::<32>(y)), high_words(x, y)]
}

/// From the even and the odd words of sixteen to their natural order.
#[inline]
#[target_feature(enable = "avx2")]
fn interleave(even: __m256i, odd: __m256i) -> [__m256i; 2] {
    swap_128(_mm256_unpacklo_epi32(even, odd), _mm256_unpackhi_epi32(even, odd))
}

#[inline]
#[target_feature(enable = "avx2")]
fn deinterleave(first: __m256i, second: __m256i) -> [__m256i; 2] {
    let [x, y]: [__m256; 2] = must_cast(swap_128(first, second));
    must_cast([_mm256_shuffle_ps::<0x88>(x, y), _mm256_shuffle_ps::<0xDD>(x, y)])
}
