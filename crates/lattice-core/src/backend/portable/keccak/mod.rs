//! Keccak-f\[1600\] from the `keccak` crate, which finds BMI and ARM's SHA-3 instructions by itself.
//! 32-bit ARM and microcontrollers take our own instead.

mod interleaved;

pub(crate) use interleaved::Interleaved;
use keccak::{Backend, BackendClosure, Keccak, ParState1600};

use crate::backend::small_device::is_small_device;
use crate::hardening::wiped::Wiped;

/// Bytes in a block of SHAKE128.
pub(crate) const SHAKE128_RATE: usize = 168;
/// The domain bits and the first padding bit of SHAKE.
pub(crate) const SHAKE_SUFFIX: u8 = 0x1F;

pub(crate) type State = [u64; 25];

/// Four states, interleaved: word `w` of state `s` is at `[w][s]`.
pub(crate) type State4 = [[u64; 4]; 25];

/// A small device's generator of A is interleaved anyway, and one permutation takes less flash than two.
#[inline(always)]
fn interleaves() -> bool {
    cfg!(target_arch = "arm") || is_small_device()
}

pub(crate) fn permute(state: &mut State) {
    if interleaves() {
        return permute_interleaved(state);
    }
    Keccak::new().with_f1600(|permute| permute(state));
}

pub(crate) fn squeeze4(states: &mut State4, rate: usize, outputs: [&mut [u8]; 4]) {
    if interleaves() {
        return squeeze4_interleaved(states, rate, outputs);
    }
    Keccak::new().with_backend(LibrarySqueeze { states, rate, outputs });
}

pub(crate) fn first_blocks<const LENGTH: usize>(
    head: &[u64; 5],
    step: u64,
    outputs: &mut [[u8; LENGTH]],
    rider: Option<&mut State>,
) {
    for (output, index) in outputs.iter_mut().zip(0..) {
        let mut state = Wiped::<State>::zeroed();
        state[..5].copy_from_slice(head);
        state[4] = head[4].wrapping_add(step.wrapping_mul(index));
        state[last_word(LENGTH)] = 1 << 63;
        permute(&mut state);
        let bytes = state.iter().flat_map(|word| word.to_le_bytes());
        output.iter_mut().zip(bytes).for_each(|(output, byte)| *output = byte);
    }
    rider.into_iter().for_each(permute);
}

/// The word that ends a block, for [`first_blocks`] of this length.
pub(crate) const fn last_word(length: usize) -> usize {
    if length == SHAKE128_RATE { 20 } else { 16 }
}

#[inline(never)]
fn permute_interleaved(state: &mut State) {
    <Interleaved>::permute_lanes(state, &mut Wiped::zeroed());
}

/// One state after another, each interleaved from its first block to its last.
#[inline(never)]
fn squeeze4_interleaved(states: &mut State4, rate: usize, outputs: [&mut [u8]; 4]) {
    let mut room = Wiped::<[Interleaved; 2]>::zeroed();
    let [interleaved, spare] = &mut *room;
    for (which, mut output) in outputs.into_iter().enumerate() {
        interleaved.set(states.iter().map(|words| &words[which]));
        while !output.is_empty() {
            let block = output.split_off_mut(..rate.min(output.len())).unwrap_or_default();
            interleaved.permute(spare);
            write_words((0..25).map(|index| interleaved.lane(index)), block);
        }
        interleaved.get(states.iter_mut().map(|words| &mut words[which]));
    }
}

/// [`squeeze4`] on the `keccak` crate, which permutes as many states at once as the CPU allows.
struct LibrarySqueeze<'a, 'b> {
    states: &'a mut State4,
    rate: usize,
    outputs: [&'b mut [u8]; 4],
}

impl BackendClosure for LibrarySqueeze<'_, '_> {
    #[inline(always)]
    fn call_once<B: Backend>(mut self) {
        let mut apart = Wiped::<[State; 4]>::zeroed();
        for (lane, state) in apart.iter_mut().enumerate() {
            state.iter_mut().zip(&*self.states).for_each(|(word, words)| *word = words[lane]);
        }
        let length = self.outputs[0].len();
        let mut start = 0;
        while start < length {
            let end = length.min(start + self.rate);
            let (groups, rest) = ParState1600::<B>::slice_as_chunks_mut(&mut *apart);
            groups.iter_mut().for_each(B::get_par_f1600());
            rest.iter_mut().for_each(B::get_f1600());
            for (state, output) in apart.iter().zip(&mut self.outputs) {
                write_words(state.iter().copied(), &mut output[start..end]);
            }
            start = end;
        }
        for (lane, state) in apart.iter().enumerate() {
            state.iter().zip(&mut *self.states).for_each(|(word, words)| words[lane] = *word);
        }
    }
}

/// Fills `output` with the little-endian bytes of `words`.
#[inline(always)]
pub(crate) fn write_words(mut words: impl Iterator<Item = u64>, output: &mut [u8]) {
    let (whole, rest) = output.as_chunks_mut();
    whole.iter_mut().zip(&mut words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    if let Some(word) = words.next() {
        rest.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, value)| *byte = value);
    }
}
