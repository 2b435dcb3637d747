//! Two states in vector registers, one in each half.

use super::rounds::{Registers, States};
use crate::backend::aarch64::cpu::Sha3;
use crate::backend::aarch64::extensions::Rotation;
use crate::backend::aarch64::vector::Vector;
use crate::backend::portable::keccak_steps::origin;

/// Plain NEON, where a rotation takes two instructions.
#[derive(Clone, Copy)]
pub(super) struct NoSha3;

/// Arm's cores run SHA-3 instructions on one pipe of up to four. That pipe takes the rotations, which
/// gain most, and the others take the rest.
#[derive(Clone, Copy)]
pub(super) struct FewSha3(pub(super) Sha3);

/// Apple's cores run them on every pipe.
#[derive(Clone, Copy)]
pub(super) struct AllSha3(pub(super) Sha3);

/// The four SHA-3 instructions, each with its equal in plain NEON.
pub(super) trait Logic: Copy {
    #[inline(always)]
    fn xor3(self, a: Vector, b: Vector, c: Vector) -> Vector {
        a.plain_xor(b).plain_xor(c)
    }

    #[inline(always)]
    fn xor_and_not(self, a: Vector, b: Vector, c: Vector) -> Vector {
        a.plain_xor(b.and_not(c))
    }

    #[inline(always)]
    fn xor_rotated(self, a: Vector, b: Vector) -> Vector {
        a.plain_xor(b.rotate_64::<One>())
    }

    #[inline(always)]
    fn rotate_xor<R: Rotation>(self, a: Vector, b: Vector) -> Vector {
        a.plain_xor(b).rotate_64::<R>()
    }
}

impl Logic for NoSha3 {}

impl Logic for FewSha3 {
    #[inline(always)]
    fn xor_rotated(self, a: Vector, b: Vector) -> Vector {
        self.0.xor_rotated(a, b)
    }

    #[inline(always)]
    fn rotate_xor<R: Rotation>(self, a: Vector, b: Vector) -> Vector {
        if R::BITS == 0 { a.plain_xor(b) } else { self.0.rotate_xor::<R>(a, b) }
    }
}

impl Logic for AllSha3 {
    #[inline(always)]
    fn xor3(self, a: Vector, b: Vector, c: Vector) -> Vector {
        self.0.xor3(a, b, c)
    }

    #[inline(always)]
    fn xor_and_not(self, a: Vector, b: Vector, c: Vector) -> Vector {
        self.0.xor_and_not(a, b, c)
    }

    #[inline(always)]
    fn xor_rotated(self, a: Vector, b: Vector) -> Vector {
        self.0.xor_rotated(a, b)
    }

    #[inline(always)]
    fn rotate_xor<R: Rotation>(self, a: Vector, b: Vector) -> Vector {
        self.0.rotate_xor::<R>(a, b)
    }
}

struct One;

impl Rotation for One {
    const BITS: u32 = 1;
}

struct Rho<const X: usize, const Y: usize>;

impl<const X: usize, const Y: usize> Rotation for Rho<X, Y> {
    const BITS: u32 = origin(X, Y).1;
}

impl<L: Logic> Registers for L {
    const STATES: usize = 2;
    type Word = Vector;

    #[inline(always)]
    fn load<const X: usize, const Y: usize>(states: &mut impl States, first: usize) -> Vector {
        Vector::of(unrolled!(HALF < 2 => *states.word(first + HALF, X + 5 * Y)))
    }

    #[inline(always)]
    fn store<const X: usize, const Y: usize>(states: &mut impl States, first: usize, word: Vector) {
        let halves: [u64; 2] = bytemuck::must_cast(word);
        unrolled!(HALF < 2 => *states.word(first + HALF, X + 5 * Y) = halves[HALF]);
    }

    #[inline(always)]
    fn parity<const X: usize>(self, [a, b, c, d, e]: [Vector; 5]) -> Vector {
        self.xor3(self.xor3(a, b, c), d, e)
    }

    #[inline(always)]
    fn theta<const X: usize>(self, before: Vector, after: Vector) -> Vector {
        self.xor_rotated(before, after)
    }

    #[inline(always)]
    fn rho<const X: usize, const Y: usize>(self, word: Vector, term: Vector) -> Vector {
        self.rotate_xor::<Rho<X, Y>>(word, term)
    }

    #[inline(always)]
    fn chi<const X: usize, const Y: usize>(self, [word, next, last]: [Vector; 3]) -> Vector {
        self.xor_and_not(word, last, next)
    }

    #[inline(always)]
    fn iota(self, word: Vector, constant: u64) -> Vector {
        word ^ Vector::of([constant; 2])
    }
}
