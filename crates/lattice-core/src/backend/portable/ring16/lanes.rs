//! What the arithmetic needs of a vector, and the portable vector of one lane.

use core::ops::{Add, BitAnd, BitXor, Mul, Shr, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Q, Row};
use crate::hardening::barrier::opaque;

/// Signed 16-bit lanes. The operators wrap, and `>>` keeps the sign.
pub(crate) trait Lanes:
    Pod
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Shr<i32, Output = Self>
{
    /// The number of lanes. [`Self::view`] does not compile unless it divides a [`Row`].
    const WIDTH: usize = size_of::<Self>() / 2;

    fn splat(value: i16) -> Self;

    /// The upper half of the signed product. `other` is never `i16::MIN`.
    fn mul_high(self, other: Self) -> Self;

    /// One side of [`Self::upper_difference`], in whatever form is cheapest, with the same bound.
    #[inline(always)]
    fn upper(self, other: Self) -> Self {
        self.mul_high(other)
    }

    /// The difference of the upper halves of two products whose lower halves are equal.
    #[inline(always)]
    fn upper_difference(self, other: Self) -> Self {
        self - other
    }

    /// All ones in the negative lanes.
    fn sign(self) -> Self;

    /// One of the four rounds that transpose 16 rows. Round `r` takes the rows that differ in bit `r`
    /// of their number, and moves that bit to bit `r` of the lane's. One lane has nothing to move,
    /// and eight have no last round.
    fn interleave(rows: [Self; 2], round: usize) -> [Self; 2];

    /// Keeps the instruction that made `self` in program order, where that is faster.
    #[inline(always)]
    fn in_order(self) -> Self {
        self
    }

    /// `self / 4096`, rounded to nearest, for `|self| < 2^14`.
    #[inline(always)]
    fn round_off_12_bits(self) -> Self {
        (self + Self::splat(1 << 11)) >> 12
    }

    /// Takes `[-m, m)` to `[0, m)`.
    #[inline(always)]
    fn lift_by(self, m: i16) -> Self {
        self + (self.sign() & Self::splat(m))
    }

    /// Takes `[-q, q)` to `[0, q)`.
    #[inline(always)]
    fn lift(self) -> Self {
        self.lift_by(Q)
    }

    /// Negates the lanes in which `mask` is all ones.
    #[inline(always)]
    fn negate_if(self, mask: Self) -> Self {
        (self ^ mask) - mask
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.negate_if(self.sign())
    }

    #[inline(always)]
    fn view(rows: &[Row]) -> &[Self] {
        bytemuck::must_cast_slice(rows)
    }

    #[inline(always)]
    fn view_mut(rows: &mut [Row]) -> &mut [Self] {
        bytemuck::must_cast_slice_mut(rows)
    }
}

/// One lane. The kernels' innermost loops run across lanes, so the compiler vectorises them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Scalar(pub(crate) i16);

macro_rules! operators {
    ($($operator:ident::$method:ident = $function:ident,)+) => {$(
        impl $operator for Scalar {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$function(other.0))
            }
        }
    )+};
}

operators! {
    Add::add = wrapping_add,
    Sub::sub = wrapping_sub,
    Mul::mul = wrapping_mul,
    BitAnd::bitand = bitand,
    BitXor::bitxor = bitxor,
}

impl Shr<i32> for Scalar {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(self.0.wrapping_shr(bits as u32))
    }
}

impl Lanes for Scalar {
    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self((i32::from(self.0).wrapping_mul(other.0.into()) >> 16) as i16)
    }

    /// Hiding the distance hides that the result is a mask. Unlike a barrier on the result, this
    /// one can leave the loop, which still vectorises.
    #[inline(always)]
    fn sign(self) -> Self {
        self >> opaque(15) as i32
    }

    #[inline(always)]
    fn interleave(rows: [Self; 2], _: usize) -> [Self; 2] {
        rows
    }
}

/// Reverses the bits of an index below `count`, a power of two above 1.
#[inline(always)]
pub(crate) const fn reverse(index: usize, count: usize) -> usize {
    index.reverse_bits() >> (usize::BITS - count.ilog2())
}
