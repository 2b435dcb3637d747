//! Sixteen consecutive rows of FrodoKEM's SHAKE128 matrix. All of it is public, so none is wiped.

use core::arch::x86_64::*;

use bytemuck::{Zeroable, cast_slice_mut, must_cast};

use super::four_way::transpose;
use super::{rounds, sliced};
use crate::backend::portable::matrix::shake_row_words;
use crate::backend::x86_64::cpu::Avx2;

/// One word of each state: [`sliced`], or with AVX-512 simply in order.
pub(super) type Word = [__m256i; 4];

/// Words in a block of output.
const RATE: usize = crate::backend::keccak::SHAKE128_RATE / 8;
/// Output leaves four words at a time, so up to three of a block wait for the next.
const WAITING: usize = 3;

/// Row i is SHAKE128 of `le16(i)` and a seed.
#[repr(C, align(64))]
pub(in crate::backend::x86_64) struct ShakeRows {
    /// The end of the previous block, then the state.
    words: [Word; WAITING + 25],
    /// The next word to leave.
    position: usize,
    cpu: Avx2,
    workspace: sliced::Workspace,
}

impl ShakeRows {
    #[inline(always)]
    pub(in crate::backend::x86_64) fn new(cpu: Avx2) -> Self {
        Self { words: Zeroable::zeroed(), position: 0, cpu, workspace: Zeroable::zeroed() }
    }

    /// Starts on the rows from `first`, which is a multiple of 16.
    #[target_feature(enable = "avx2")]
    pub(in crate::backend::x86_64) fn start(&mut self, seed: &[u8; 16], first: u16) {
        self.position = WAITING + RATE;
        let [_, _, _, state @ ..] = &mut self.words;
        state.fill(Word::zeroed());
        for (index, word) in shake_row_words(seed, first) {
            state[index] = if self.cpu.avx512().is_some() {
                must_cast([word; 16])
            } else {
                sliced::repeated(word)
            };
        }
        let in_order: [u64; 16] = core::array::from_fn(|number| number as u64);
        let numbers =
            if self.cpu.avx512().is_some() { must_cast(in_order) } else { sliced::NUMBERS };
        unrolled!(J < 4 => state[0][J] = _mm256_or_si256(state[0][J], numbers[J]));
        if self.cpu.avx512().is_none() {
            sliced::prepare(state, &mut self.workspace);
        }
    }

    /// Writes the next 32 bytes of each row to its vector numbered `strip`.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(in crate::backend::x86_64) fn squeeze<const STRIPS: usize>(
        &mut self,
        rows: &mut [[__m256i; STRIPS]; 16],
        strip: usize,
    ) {
        if self.position + 4 > WAITING + RATE {
            self.permute();
        }
        let words = &self.words[self.position..][..4];
        self.position += 4;
        if self.cpu.avx512().is_some() {
            unrolled!(GROUP < 4 => {
                let four = transpose(unrolled!(W < 4 => words[W][GROUP]));
                unrolled!(ROW < 4 => rows[4 * GROUP + ROW][strip] = four[ROW]);
            });
        } else {
            unrolled!(HALF < 2 => {
                let both = sliced::unslice(&words[2 * HALF], &words[2 * HALF + 1]);
                unrolled!(ROW < 8 => {
                    let [low, high]: [__m128i; 2] = must_cast(both[ROW]);
                    cast_slice_mut(&mut rows[ROW])[2 * strip + HALF] = low;
                    cast_slice_mut(&mut rows[ROW + 8])[2 * strip + HALF] = high;
                });
            });
        }
    }

    #[inline(never)]
    #[target_feature(enable = "avx2")]
    fn permute(&mut self) {
        self.words.copy_within(RATE..RATE + WAITING, 0);
        self.position -= RATE;
        let [_, _, _, state @ ..] = &mut self.words;
        if let Some(avx512) = self.cpu.avx512() {
            for group in 0..4 {
                rounds::with_avx512::<4>(avx512, &mut cast_slice_mut(state)[group..]);
            }
        } else {
            sliced::permute(state, &mut self.workspace);
        }
    }
}
