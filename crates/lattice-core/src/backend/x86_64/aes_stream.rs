//! AES-256 in counter mode, with room between its rounds for other work.

use core::arch::x86_64::*;

use bytemuck::{Zeroable, must_cast};

use super::cpu::Avx2;
use super::schedule::{block_in_order, by_displacement};
use crate::backend::aes_stream::Kernels;
use crate::backend::portable::aes_stream::{self as portable, BATCH, counter};
use crate::backend::unroll::unroll;
use crate::hardening::wiped::Wiped;

impl Kernels for Avx2 {
    #[inline(always)]
    fn fill(self, key: &[u8; 32], nonce: u64, blocks: &mut [[u8; 16]]) {
        // The library has a VAES form, and this kernel has not. But it starts slowly, and goes deep.
        let is_library_faster = self.vaes().is_some() && blocks.len() > 8 * BATCH;
        match self.aes_ni() {
            Some(cpu) if !is_library_faster => enter!(cpu as AesNi, self::fill(key, nonce, blocks)),
            _ => portable::fill(key, nonce, blocks),
        }
    }
}

type RoundKeys = [__m128i; 15];

/// Where each block of a batch is kept, which is the order that the binomial sampler takes.
const PLACES: [usize; BATCH] = [0, 2, 1, 3, 4, 6, 5, 7];

/// A block's place in its batch and the batch's number lie in different columns of the state, and
/// meet no common S-box until round 3. So after two rounds the state is a term that depends on the
/// place, xor one that depends on the batch, and each is computed once.
#[derive(Zeroable)]
#[repr(C)]
pub(super) struct Stream {
    /// The latest batch.
    pub(super) blocks: [__m128i; BATCH],
    by_place: [__m128i; BATCH],
    /// The term of the next batch.
    by_batch: __m128i,
    keys: RoundKeys,
}

#[target_feature(enable = "avx2,aes")]
fn fill(key: &[u8; 32], nonce: u64, blocks: &mut [[u8; 16]]) {
    let mut stream = Wiped::<Stream>::zeroed();
    stream.start(key, nonce);
    for (batch, blocks) in blocks.chunks_mut(BATCH).enumerate() {
        stream.advance(nonce, batch, |_, _| ());
        for (block, place) in blocks.iter_mut().zip(PLACES) {
            *block = must_cast(stream.blocks[place]);
        }
    }
}

impl Stream {
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    pub(super) fn start(&mut self, key: &[u8; 32], nonce: u64) {
        expand_key(key, &mut self.keys);
        self.by_batch = self.two_rounds(nonce, 0);
        for (block, place) in PLACES.into_iter().enumerate() {
            self.by_place[place] = _mm_xor_si128(self.two_rounds(nonce, block), self.by_batch);
        }
    }

    /// Encrypts a batch. Twice between its rounds, `beside` gets the batch before, with 0 and then 1.
    #[inline]
    #[target_feature(enable = "avx2,aes")]
    pub(super) fn advance(
        &mut self,
        nonce: u64,
        batch: usize,
        mut beside: impl FnMut(&[__m128i; BATCH], usize),
    ) {
        let stream = by_displacement(self);
        let mut x = stream.by_place;
        unroll::<BATCH>(|place| x[place] = _mm_xor_si128(x[place], stream.by_batch));
        let by_batch = block_in_order(stream.two_rounds(nonce, (batch + 1) * BATCH));
        unroll::<11>(
            #[inline(always)]
            |step| {
                let key = stream.keys[3 + step];
                unroll::<BATCH>(|place| x[place] = block_in_order(_mm_aesenc_si128(x[place], key)));
                if let 4 | 8 = step {
                    beside(&stream.blocks, step / 8);
                }
            },
        );
        unroll::<BATCH>(|place| x[place] = _mm_aesenclast_si128(x[place], stream.keys[14]));
        (self.blocks, self.by_batch) = (x, by_batch);
    }

    #[inline]
    #[target_feature(enable = "avx2,aes")]
    fn two_rounds(&self, nonce: u64, block: usize) -> __m128i {
        let whitened = _mm_xor_si128(must_cast(counter(nonce, block)), self.keys[0]);
        _mm_aesenc_si128(_mm_aesenc_si128(whitened, self.keys[1]), self.keys[2])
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
