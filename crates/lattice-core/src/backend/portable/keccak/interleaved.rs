//! Keccak-f\[1600\] in 32-bit words.
//!
//! A lane is held as two words, its even bits and its odd bits. Rotating the lane then rotates each
//! word alone, and an odd amount also swaps them:
//!
//! ```text
//! lane <<< 2k      (even, odd) -> (even <<< k,    odd <<< k)
//! lane <<< 2k + 1  (even, odd) -> (odd <<< k + 1, even <<< k)
//! ```
//!
//! ARM rotates one operand of a logical instruction for free. So there the rotations of rho are never
//! carried out: a stored word *owes* its rotation, and whatever reads it rotates it on the way in.

use core::hint::black_box;

use bytemuck::{Pod, Zeroable};

use crate::backend::portable::keccak_steps::{self, origin};

/// A 64-bit CPU comes here only to imitate a Cortex-M.
const DEFERS_ROTATIONS: bool = cfg!(any(target_arch = "arm", target_pointer_width = "64"));

/// The even and the odd bits of lane `x + 5 y`, less the rotation that [`owed`] gives for each.
type Words = [[u32; 2]; 25];

/// A state in the interleaved form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Interleaved<const DEFERS: bool = DEFERS_ROTATIONS>(Words);

impl<const DEFERS: bool> Interleaved<DEFERS> {
    #[inline]
    pub(crate) fn set_lane(&mut self, index: usize, lane: u64) {
        let ([even, odd], owed) = (separate(lane), const { &owed(DEFERS) }[index]);
        self.0[index] = [even.rotate_right(owed[0].into()), odd.rotate_right(owed[1].into())];
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> u64 {
        let ([even, odd], owed) = (self.0[index], const { &owed(DEFERS) }[index]);
        interleave([even.rotate_left(owed[0].into()), odd.rotate_left(owed[1].into())])
    }

    pub(crate) fn set<'a>(&mut self, lanes: impl Iterator<Item = &'a u64>) {
        lanes.enumerate().for_each(|(index, lane)| self.set_lane(index, *lane));
    }

    pub(crate) fn get<'a>(&self, lanes: impl Iterator<Item = &'a mut u64>) {
        lanes.enumerate().for_each(|(index, lane)| *lane = self.lane(index));
    }

    /// Permutes a state that is in the usual form, with only `spare` beside it.
    pub(crate) fn permute_lanes(lanes: &mut [u64; 25], spare: &mut Self) {
        spare.set(lanes.iter());
        spare.permute(bytemuck::must_cast_mut(lanes));
        spare.get(lanes.iter_mut());
    }

    /// The rounds go back and forth between `self` and `spare`, which is left as secret as `self`.
    pub(crate) fn permute(&mut self, spare: &mut Self) {
        for [first, second] in ROUND_CONSTANTS.as_chunks().0 {
            round::<DEFERS>(&self.0, &mut spare.0, first);
            round::<DEFERS>(&spare.0, &mut self.0, second);
        }
    }
}

#[inline(never)]
fn round<const DEFERS: bool>(from: &Words, to: &mut Words, constant: &[u32; 2]) {
    let read = |words: &Words, lane: usize, half: usize| {
        words[lane][half].rotate_left(const { &owed(DEFERS) }[lane][half].into())
    };

    // Theta.
    let parity = unrolled!(X < 5 => unrolled!(HALF < 2 => {
        let [a, b, c, d, e] = unrolled!(Y < 5 => read(from, X + 5 * Y, HALF));
        a ^ b ^ c ^ d ^ e
    }));
    let effect = unrolled!(X < 5 => {
        let (left, right) = (parity[(X + 4) % 5], parity[(X + 1) % 5]);
        [left[0] ^ right[1].rotate_left(1), left[1] ^ right[0]]
    });

    // These barriers save a fifth on a Cortex-M4. Without them the compiler loads the whole state
    // first, and copies most of it to the stack.
    black_box(&effect);
    let from = black_box(from);
    unrolled!(Y < 5 => unrolled!(HALF < 2 => {
        // Rho and pi. Each word goes with the rotation that it still owes.
        let row = unrolled!(X < 5 => {
            let Source { lane, half, rotation } = const { source(X + 5 * Y, HALF) };
            let owed = u32::from(const { owed(DEFERS)[X + 5 * Y][HALF] });
            ((read(from, lane, half) ^ effect[lane % 5][half]).rotate_left(rotation - owed), owed)
        });
        // Chi and iota. A result owes what its first term does, and lane 0 owes nothing.
        unrolled!(X < 5 => {
            let [(a, a_owes), (b, b_owes), (c, c_owes)] = unrolled!(I < 3 => row[(X + I) % 5]);
            let product = !b.rotate_left(b_owes.wrapping_sub(c_owes)) & c;
            let word = a ^ product.rotate_left(c_owes.wrapping_sub(a_owes));
            to[X + 5 * Y][HALF] = if X + Y == 0 { word ^ constant[HALF] } else { word };
        });
    }));
}

/// The word that rho and pi bring to a place, and how far they rotate it to the left.
struct Source {
    lane: usize,
    half: usize,
    rotation: u32,
}

const fn source(lane: usize, half: usize) -> Source {
    let (column, offset) = origin(lane % 5, lane / 5);
    Source {
        lane: column + 5 * (lane % 5),
        half: (half + offset as usize) % 2,
        rotation: (offset + 1 - half as u32) / 2,
    }
}

/// How far each stored word is still to be rotated to the left.
const fn owed(defers: bool) -> [[u8; 2]; 25] {
    let (mut owed, mut word) = ([[0; 2]; 25], 0);
    while defers && word < 50 {
        owed[word / 2][word % 2] = source(word / 2, word % 2).rotation as u8;
        word += 1;
    }
    owed
}

static ROUND_CONSTANTS: [[u32; 2]; 24] = {
    let (mut constants, mut round) = ([[0; 2]; 24], 0);
    while round < 24 {
        constants[round] = separate(keccak_steps::ROUND_CONSTANTS[round]);
        round += 1;
    }
    constants
};

/// Exchanges the upper `WIDTH` bits of each `2 WIDTH` in the first word with the lower in the second.
#[inline(always)]
const fn exchange<const WIDTH: u32>([first, second]: [u32; 2]) -> [u32; 2] {
    let difference = (first >> WIDTH ^ second) & const { u32::MAX / ((1 << WIDTH) + 1) };
    [first ^ difference << WIDTH, second ^ difference]
}

/// A lane from its even and odd bits. Each step doubles the length of the runs that are in order.
#[inline(always)]
const fn interleave(words: [u32; 2]) -> u64 {
    let bytes = exchange::<4>(exchange::<2>(exchange::<1>(words)));
    let [low, high] = exchange::<16>(exchange::<8>(bytes));
    (high as u64) << 32 | low as u64
}

/// The inverse of [`interleave`].
#[inline(always)]
const fn separate(lane: u64) -> [u32; 2] {
    let bytes = exchange::<8>(exchange::<16>([lane as u32, (lane >> 32) as u32]));
    exchange::<1>(exchange::<2>(exchange::<4>(bytes)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(testkit::seeded(64))]

        #[test]
        fn the_permutation_equals_the_keccak_crates(mut expected: [u64; 25]) {
            let mut found = [expected; 2];
            Interleaved::<true>::permute_lanes(&mut found[0], &mut Zeroable::zeroed());
            Interleaved::<false>::permute_lanes(&mut found[1], &mut Zeroable::zeroed());
            keccak::Keccak::new().with_f1600(|permute| permute(&mut expected));
            prop_assert_eq!(found, [expected; 2]);
        }
    }
}
