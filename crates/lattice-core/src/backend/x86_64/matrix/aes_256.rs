//! The loop over a line of the AES matrix, in 256-bit vectors.

use core::arch::x86_64::*;
use core::array::{from_mut, from_ref};

use bytemuck::{Zeroable, must_cast_mut};

use super::aes_fused::{Line, Sums};
use super::aes_rounds::Aes;
use super::weights::Weights;
use crate::backend::x86_64::cpu::{AesNi, Vaes};
use crate::backend::x86_64::memory::load;
use crate::backend::x86_64::schedule::{block_in_order, by_displacement, in_order};

/// Two blocks an instruction.
#[inline(never)]
#[target_feature(enable = "avx2,aes,vaes")]
pub(super) fn advance_vaes(
    cpu: Vaes,
    aes: &Aes,
    line: &mut Line,
    term: __m256i,
    weights: &[Weights],
) -> Sums {
    advance::<_, 4>(cpu, aes, line, term, weights)
}

/// One block an instruction.
#[inline(never)]
#[target_feature(enable = "avx2,aes")]
pub(super) fn advance_aes_ni(
    cpu: AesNi,
    aes: &Aes,
    line: &mut Line,
    term: __m256i,
    weights: &[Weights],
) -> Sums {
    advance::<_, 2>(cpu, aes, line, term, weights)
}

/// A token whose instructions encrypt the two blocks of a vector.
pub(super) trait Rounds: Copy + Into<AesNi> {
    /// The blocks, as the instructions take them.
    type State: bytemuck::Pod;

    fn start(self, one: __m256i, other: __m256i) -> Self::State;
    fn round(self, state: Self::State, key: __m256i, is_last: bool) -> Self::State;
}

impl Rounds for Vaes {
    type State = __m256i;

    #[inline(always)]
    fn start(self, one: __m256i, other: __m256i) -> __m256i {
        enter!(self as Vaes, self::xor(one, other))
    }

    #[inline(always)]
    fn round(self, state: __m256i, key: __m256i, is_last: bool) -> __m256i {
        enter!(self as Vaes, self::round_both(state, key, is_last))
    }
}

impl Rounds for AesNi {
    type State = [__m128i; 2];

    #[inline(always)]
    fn start(self, one: __m256i, other: __m256i) -> [__m128i; 2] {
        enter!(self as AesNi, self::xor_and_split(one, other))
    }

    #[inline(always)]
    fn round(self, state: [__m128i; 2], key: __m256i, is_last: bool) -> [__m128i; 2] {
        enter!(self as AesNi, self::round_each(state, key, is_last))
    }
}

/// Takes `GROUP` vectors at a time.
#[inline(always)]
fn advance<R: Rounds, const GROUP: usize>(
    cpu: R,
    aes: &Aes,
    line: &mut Line,
    term: __m256i,
    weights: &[Weights],
) -> Sums {
    let (aes, mut sums) = (by_displacement(aes), Sums::zeroed());
    let (entries, terms) = (line.entries.as_flattened_mut(), line.terms.as_flattened());
    for index in weights.len() / GROUP * GROUP..weights.len() {
        let (entry, weights) = (from_mut(&mut entries[index]), from_ref(&weights[index]));
        advance_group(cpu, aes, entry, &[terms[index]], term, weights, &mut sums);
    }
    let groups = entries.as_chunks_mut::<GROUP>().0.iter_mut().zip(terms.as_chunks().0);
    for ((entries, terms), weights) in groups.zip(weights.as_chunks().0) {
        advance_group(cpu, aes, entries, terms, term, weights, &mut sums);
    }
    sums
}

/// Alternates `G` AES rounds with `G` multiplications.
#[inline(always)]
pub(super) fn advance_group<R: Rounds, const G: usize>(
    cpu: R,
    aes: &Aes,
    entries: &mut [__m256i; G],
    terms: &[__m256i; G],
    term: __m256i,
    weights: &[Weights; G],
    sums: &mut Sums,
) {
    let (aes_ni, weights): (AesNi, _) = (cpu.into(), by_displacement(weights));
    let mut states = [R::State::zeroed(); G];
    for g in 0..G {
        states[g] = cpu.start(terms[g], term);
    }
    let mut vector = term;
    unrolled!(STEP < 8 => {
        let key = aes.last_keys[STEP];
        for (g, state) in states.iter_mut().enumerate() {
            let position = STEP * G + g;
            let (index, k) = (position / 8, position % 8);
            if k == 0 {
                vector = entries[index];
            }
            let (sum, weight) = (sums[k], load(&weights[index][k]));
            sums[k] = enter!(aes_ni as AesNi, self::add_product(sum, vector, weight));
            *state = cpu.round(*state, key, STEP == 7);
        }
    });
    for g in 0..G {
        *must_cast_mut(&mut entries[g]) = states[g];
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_product(sum: __m256i, vector: __m256i, weight: __m256i) -> __m256i {
    in_order(_mm256_add_epi16(sum, _mm256_mullo_epi16(vector, weight)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn xor(one: __m256i, other: __m256i) -> __m256i {
    _mm256_xor_si256(one, other)
}

#[inline]
#[target_feature(enable = "avx2")]
fn xor_and_split(one: __m256i, other: __m256i) -> [__m128i; 2] {
    let state = xor(one, other);
    [_mm256_castsi256_si128(state), _mm256_extracti128_si256::<1>(state)]
}

#[inline]
#[target_feature(enable = "avx2,vaes")]
fn round_both(state: __m256i, key: __m256i, is_last: bool) -> __m256i {
    in_order(if is_last {
        _mm256_aesenclast_epi128(state, key)
    } else {
        _mm256_aesenc_epi128(state, key)
    })
}

#[inline]
#[target_feature(enable = "avx2,aes")]
fn round_each(mut state: [__m128i; 2], key: __m256i, is_last: bool) -> [__m128i; 2] {
    let key = _mm256_castsi256_si128(key);
    for block in &mut state {
        let next =
            if is_last { _mm_aesenclast_si128(*block, key) } else { _mm_aesenc_si128(*block, key) };
        *block = block_in_order(next);
    }
    state
}
