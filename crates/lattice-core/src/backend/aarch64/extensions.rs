//! The instructions that only some CPUs have, as safe methods of their tokens.
//!
//! They are assembly, so that one generic kernel serves each mix of extensions, which
//! `#[target_feature]` cannot express. SDOT also has no stable intrinsic.
#![allow(unsafe_code)]

use super::cpu::{Aes, Dot, Sha3};
use super::vector::Vector;

/// Runs instructions that write only the register `{out}`. It starts as `$first`, if that is given.
macro_rules! instruction {
    ([$($line:literal),+], out = $first:expr, $($operands:tt)*) => {{
        let mut out = $first.0;
        instruction!(@run [$($line),+], $($operands)*, out = inout(vreg) out);
        Vector(out)
    }};
    ([$($line:literal),+], $($operands:tt)*) => {{
        let out;
        instruction!(@run [$($line),+], $($operands)*, out = lateout(vreg) out);
        Vector(out)
    }};
    (@run [$($line:literal),+], $($operands:tt)*) => {
        // SAFETY: the instructions touch no memory and no other register. The target has NEON, and a
        // method that names an extension belongs to the token which proves it. The compiler does not
        // see that bond, so each kernel is a function that is never inlined beside the detection.
        unsafe {
            core::arch::asm!($($line,)+ $($operands)*, options(pure, nomem, nostack, preserves_flags))
        }
    };
}

impl Aes {
    /// AddRoundKey, SubBytes, ShiftRows and MixColumns. A core fuses the two if they are neighbours.
    #[inline(always)]
    pub(super) fn round(self, state: Vector, key: Vector) -> Vector {
        instruction!(
            [".arch_extension aes", "aese {out:v}.16b, {key:v}.16b", "aesmc {out:v}.16b, {out:v}.16b"],
            out = state,
            key = in(vreg) key.0
        )
    }

    /// The same without MixColumns.
    #[inline(always)]
    pub(super) fn last_round(self, state: Vector, key: Vector) -> Vector {
        instruction!(
            [".arch_extension aes", "aese {out:v}.16b, {key:v}.16b"],
            out = state,
            key = in(vreg) key.0
        )
    }
}

impl Dot {
    /// Adds to each 32-bit sum the dot product of its four bytes of `vector` and the four in
    /// `factors[LANE]`. All bytes have signs.
    #[inline(always)]
    pub(super) fn add_products<const LANE: usize>(
        self,
        sums: Vector,
        vector: Vector,
        factors: Vector,
    ) -> Vector {
        instruction!(
            [".arch_extension dotprod", "sdot {out:v}.4s, {a:v}.16b, {b:v}.4b[{lane}]"],
            out = sums,
            a = in(vreg) vector.0,
            b = in(vreg) factors.0,
            lane = const LANE
        )
    }
}

/// A rotation to the left by 0 to 63 bits. It is a type, because a constant argument cannot be
/// computed from other constant arguments.
pub(super) trait Rotation {
    const BITS: u32;
}

impl Sha3 {
    /// `a ^ b ^ c`.
    #[inline(always)]
    pub(super) fn xor3(self, a: Vector, b: Vector, c: Vector) -> Vector {
        instruction!(
            [".arch_extension sha3", "eor3 {out:v}.16b, {0:v}.16b, {1:v}.16b, {2:v}.16b"],
            in(vreg) a.0, in(vreg) b.0, in(vreg) c.0
        )
    }

    /// `a ^ (b & !c)`.
    #[inline(always)]
    pub(super) fn xor_and_not(self, a: Vector, b: Vector, c: Vector) -> Vector {
        instruction!(
            [".arch_extension sha3", "bcax {out:v}.16b, {0:v}.16b, {1:v}.16b, {2:v}.16b"],
            in(vreg) a.0, in(vreg) b.0, in(vreg) c.0
        )
    }

    /// `a ^ b.rotate_left(1)`, in 64-bit lanes.
    #[inline(always)]
    pub(super) fn xor_rotated(self, a: Vector, b: Vector) -> Vector {
        instruction!(
            [".arch_extension sha3", "rax1 {out:v}.2d, {0:v}.2d, {1:v}.2d"],
            in(vreg) a.0, in(vreg) b.0
        )
    }

    /// `(a ^ b).rotate_left(R::BITS)`, in 64-bit lanes.
    #[inline(always)]
    pub(super) fn rotate_xor<R: Rotation>(self, a: Vector, b: Vector) -> Vector {
        instruction!(
            [".arch_extension sha3", "xar {out:v}.2d, {0:v}.2d, {1:v}.2d, #{right}"],
            in(vreg) a.0, in(vreg) b.0, right = const (64 - R::BITS) % 64
        )
    }
}

impl Vector {
    /// `self ^ other`, which the compiler cannot merge with its neighbours into a SHA-3 instruction.
    #[inline(always)]
    pub(super) fn plain_xor(self, other: Self) -> Self {
        instruction!(["eor {out:v}.16b, {0:v}.16b, {1:v}.16b"], in(vreg) self.0, in(vreg) other.0)
    }

    #[inline(always)]
    pub(super) fn rotate_64<R: Rotation>(self) -> Self {
        let shifted = match R::BITS {
            0 => return self,
            // More pipes add than shift.
            1 => instruction!(["add {out:v}.2d, {0:v}.2d, {0:v}.2d"], in(vreg) self.0),
            _ => instruction!(["shl {out:v}.2d, {0:v}.2d, #{1}"], in(vreg) self.0, const R::BITS),
        };
        instruction!(
            ["sri {out:v}.2d, {word:v}.2d, #{right}"],
            out = shifted,
            word = in(vreg) self.0,
            right = const 64 - R::BITS
        )
    }
}
