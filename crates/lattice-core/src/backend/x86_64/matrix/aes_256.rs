//! The loop over a line of the AES matrix, in 256-bit vectors.

use core::arch::x86_64::*;

use super::aes_fused::{Line, Sums};
use super::aes_rounds::Aes;
use super::weights::Weights;
use crate::backend::x86_64::memory::load;
use crate::backend::x86_64::schedule::{block_in_order, by_displacement, in_order};

/// The loop, over the enclosing module's `GROUP`, `split`, `round` and `join`.
macro_rules! stepper {
    ($features:literal) => {
        #[inline(never)]
        #[target_feature(enable = $features)]
        pub(in super::super) fn advance(aes: &Aes, line: &mut Line, term: __m256i, weights: &[Weights]) -> Sums {
            let (aes, mut sums) = (by_displacement(aes), [_mm256_setzero_si256(); 8]);
            let (entries, terms) = (line.entries.as_flattened_mut(), line.terms.as_flattened());
            for index in weights.len() / GROUP * GROUP..weights.len() {
                advance_group::<1>(aes, core::array::from_mut(&mut entries[index]), &[terms[index]], term, core::array::from_ref(&weights[index]), &mut sums);
            }
            let groups = entries.as_chunks_mut().0.iter_mut().zip(terms.as_chunks().0);
            for ((entries, terms), weights) in groups.zip(weights.as_chunks().0) {
                advance_group::<GROUP>(aes, entries, terms, term, weights, &mut sums);
            }
            sums
        }

        /// Alternates `G` AES rounds with `G` multiplications.
        #[inline]
        #[target_feature(enable = $features)]
        pub(in super::super) fn advance_group<const G: usize>(
            aes: &Aes,
            entries: &mut [__m256i; G],
            terms: &[__m256i; G],
            term: __m256i,
            weights: &[Weights; G],
            sums: &mut Sums,
        ) {
            let weights = by_displacement(weights);
            let mut states = [split(term); G];
            for g in 0..G {
                states[g] = split(_mm256_xor_si256(terms[g], term));
            }
            let mut vector = term;
            unrolled!(STEP < 8 => {
                let key = aes.last_keys[STEP];
                for g in 0..G {
                    let position = STEP * G + g;
                    let (index, k) = (position / 8, position % 8);
                    if k == 0 {
                        vector = entries[index];
                    }
                    let product = _mm256_mullo_epi16(vector, load(&weights[index][k]));
                    sums[k] = in_order(_mm256_add_epi16(sums[k], product));
                    states[g] = round(states[g], key, STEP == 7);
                }
            });
            for g in 0..G {
                join(states[g], &mut entries[g]);
            }
        }
    };
}

/// Two blocks an instruction.
pub(super) mod vaes {
    use core::convert::identity as split;

    use super::*;

    const GROUP: usize = 4;

    #[inline]
    #[target_feature(enable = "avx2,vaes")]
    fn round(state: __m256i, key: __m256i, is_last: bool) -> __m256i {
        in_order(if is_last {
            _mm256_aesenclast_epi128(state, key)
        } else {
            _mm256_aesenc_epi128(state, key)
        })
    }

    #[inline]
    fn join(state: __m256i, entries: &mut __m256i) {
        *entries = state;
    }

    stepper!("avx2,aes,vaes");
}

/// One block an instruction.
pub(super) mod aes_ni {
    use super::*;

    const GROUP: usize = 2;

    #[inline]
    #[target_feature(enable = "avx2")]
    fn split(state: __m256i) -> [__m128i; 2] {
        [_mm256_castsi256_si128(state), _mm256_extracti128_si256::<1>(state)]
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    fn round(mut state: [__m128i; 2], key: __m256i, is_last: bool) -> [__m128i; 2] {
        let key = _mm256_castsi256_si128(key);
        for block in &mut state {
            let next = if is_last {
                _mm_aesenclast_si128(*block, key)
            } else {
                _mm_aesenc_si128(*block, key)
            };
            *block = block_in_order(next);
        }
        state
    }

    #[inline]
    fn join(state: [__m128i; 2], entries: &mut __m256i) {
        *bytemuck::must_cast_mut(entries) = state;
    }

    stepper!("avx2,aes");
}
