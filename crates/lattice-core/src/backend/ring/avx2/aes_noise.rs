//! AES-256-CTR and the binomial sampler in one loop, so that the key stream stays in registers.

use core::arch::x86_64::*;

use bytemuck::must_cast;

use super::super::ROW;
use super::super::aes_noise::{BATCH, counter};
use super::super::lanes::{Lanes, unroll};
use super::Vector;
use super::sample::binomial_16;
use crate::backend::vector::store;
use crate::wipe::Wiped;

type RoundKeys = [__m128i; 15];

/// A block's place in its batch and the batch's number lie in different columns of the state, and
/// meet no common S-box until round 3. So after two rounds the state is a term that depends on the
/// place, xor one that depends on the batch, and each is computed once.
#[target_feature(enable = "avx2,aes")]
pub(in super::super) fn aes_binomial_16(key: &[u8; 32], nonce: u64, values: &mut [u16]) {
    let (mut keys, mut by_place) = (Wiped::zeroed(), Wiped::<[__m128i; BATCH]>::zeroed());
    expand_key(key, &mut keys);
    let two_rounds = |block: usize| {
        let whitened = _mm_xor_si128(must_cast(counter(nonce, block)), keys[0]);
        _mm_aesenc_si128(_mm_aesenc_si128(whitened, keys[1]), keys[2])
    };
    for place in 0..BATCH {
        by_place[place] = _mm_xor_si128(two_rounds(place), two_rounds(0));
    }
    for (batch, rows) in
        values.as_chunks_mut::<ROW>().0.as_chunks_mut::<2>().0.iter_mut().enumerate()
    {
        let mut x = [two_rounds(batch * BATCH); BATCH];
        unroll::<BATCH>(|place| x[place] = _mm_xor_si128(x[place], by_place[place]));
        for &key in &keys[3..14] {
            unroll::<BATCH>(|place| x[place] = _mm_aesenc_si128(x[place], key));
        }
        unroll::<BATCH>(|place| x[place] = _mm_aesenclast_si128(x[place], keys[14]));
        for (row, &[a, b, c, d]) in rows.iter_mut().zip(x.as_chunks().0) {
            let noise = binomial_16(_mm256_set_m128i(c, a), _mm256_set_m128i(d, b));
            store(row, Vector(noise).lift().0);
        }
    }
}

/// On four equal columns ShiftRows does nothing, so the last round is SubWord and an xor. That is
/// faster than `aeskeygenassist`.
#[inline]
#[target_feature(enable = "avx2,aes")]
fn expand_key(key: &[u8; 32], keys: &mut RoundKeys) {
    [keys[0], keys[1]] = must_cast(*key);
    for round in 2..keys.len() {
        let (last_word, constant) = match round % 2 {
            0 => ([13u8, 14, 15, 12], 1 << (round / 2 - 1)),
            _ => ([12, 13, 14, 15], 0),
        };
        let words = _mm_shuffle_epi8(keys[round - 1], must_cast([last_word; 4]));
        let substituted = _mm_aesenclast_si128(words, _mm_set1_epi32(constant));
        let sums = _mm_xor_si128(keys[round - 2], _mm_slli_si128::<4>(keys[round - 2]));
        keys[round] = _mm_xor_si128(_mm_xor_si128(sums, _mm_slli_si128::<8>(sums)), substituted);
    }
}
