//! The Keccak-f\[1600\] permutation on one, two and four states.

#[cfg(x86_simd)]
mod avx2;

use keccak::Keccak;

use crate::wipe::Wiped;

pub(crate) type State = [u64; 25];

/// Four states, interleaved: word `w` of state `s` is at `[w][s]`.
pub(crate) type State4 = [[u64; 4]; 25];

pub(crate) fn permute(state: &mut State) {
    Keccak::new().with_f1600(|permute| permute(state));
}

/// Permutes two states, with AVX2 for less than the cost of two.
pub(crate) fn permute_pair(first: &mut State, second: &mut State) {
    dispatch! {
        AVX2 => avx2::permute_pair(first, second),
        _ => {
            permute(first);
            permute(second);
        },
    }
}

/// Fills four outputs of one length: a permutation, then `rate` bytes from each state, and so on.
pub(crate) fn squeeze4(states: &mut State4, rate: usize, outputs: [&mut [u8]; 4]) {
    dispatch! {
        AVX2 => avx2::squeeze4(states, rate, outputs),
        _ => squeeze4_in_turn(states, rate, outputs),
    }
}

fn squeeze4_in_turn(states: &mut State4, rate: usize, outputs: [&mut [u8]; 4]) {
    let mut state = Wiped::<State>::zeroed();
    for (lane, output) in outputs.into_iter().enumerate() {
        state.iter_mut().zip(&*states).for_each(|(word, words)| *word = words[lane]);
        for block in output.chunks_mut(rate) {
            permute(&mut state);
            write_words(state.iter().copied(), block);
        }
        state.iter().zip(&mut *states).for_each(|(word, words)| words[lane] = *word);
    }
}

/// Fills `output` with the little-endian bytes of `words`.
#[inline(always)]
fn write_words(mut words: impl Iterator<Item = u64>, output: &mut [u8]) {
    let (whole, rest) = output.as_chunks_mut();
    whole.iter_mut().zip(&mut words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    if let Some(word) = words.next() {
        rest.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, value)| *byte = value);
    }
}
