//! A NEON register, with a safe method for each instruction that every aarch64 CPU has.
#![allow(unsafe_code)]
#![allow(clippy::missing_transmute_annotations, reason = "each intrinsic names its types")]

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shr, Sub};

use bytemuck::{Pod, Zeroable, must_cast};

/// Sixteen bytes. They are eight 16-bit lanes, unless a method's name gives another width.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::backend) struct Vector(pub(super) int16x8_t);

/// Calls an intrinsic on vectors of whatever type it takes.
macro_rules! neon {
    ($intrinsic:ident $(::<$constant:ident>)? ($($vector:ident),+)) => {{
        // SAFETY: this folder is compiled only for targets that have NEON. No intrinsic in this file
        // needs more or touches memory, and any 16 bytes are a vector of any type.
        unsafe { transmute::<_, Vector>($intrinsic $(::<$constant>)? ($(transmute($vector)),+)) }
    }};
}

macro_rules! methods {
    ($(
        $(#[$doc:meta])*
        $method:ident $(<$constant:ident>)? ($($operand:ident),*) = $intrinsic:ident;
    )+) => {
        impl Vector {$(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $method $(<const $constant: i32>)? (self $(, $operand: Self)*) -> Self {
                neon!($intrinsic $(::<$constant>)? (self $(, $operand)*))
            }
        )+}
    };
}

methods! {
    /// `self & !other`.
    and_not(other) = vbicq_u8;
    magnitude() = vabsq_s16;
    unsigned_min(other) = vminq_u16;
    /// All ones where `self` is the greater, without signs.
    is_above(other) = vcgtq_u16;
    /// Bits 15 to 30 of the signed product. It saturates if both are `i16::MIN`.
    doubled_mul_high(other) = vqdmulhq_s16;
    /// `(self - other) >> 1`, without overflow.
    halved_sub(other) = vhsubq_s16;
    /// `self + vector * factors[LANE]`.
    add_multiple<LANE>(vector, factors) = vmlaq_laneq_u16;

    shift_left<BITS>() = vshlq_n_u16;
    shift_right<BITS>() = vshrq_n_u16;
    shift_right_rounding<BITS>() = vrshrq_n_s16;
    /// Each lane left by its own distance, or right, without its sign, if that is negative.
    shift_by(distances) = vshlq_u16;
    signed_shift_by(distances) = vshlq_s16;

    /// The eight lanes from `FIRST` on, of `self` and then `next`.
    window<FIRST>(next) = vextq_u16;
    /// The bytes at these indices, and zero for an index from 16 on. The time is constant.
    shuffle_8(indices) = vqtbl1q_u8;
    swap_bytes() = vrev16q_u8;
    /// The even lanes of `self`, then those of `other`.
    even_lanes(other) = vuzp1q_u16;
    even_lanes_8(other) = vuzp1q_u8;
    odd_lanes_8(other) = vuzp2q_u8;
    /// The even bytes of `self` and `other`, in turn.
    weave_even_8(other) = vtrn1q_u8;
    weave_odd_8(other) = vtrn2q_u8;
    /// The lanes in the first halves of `self` and `other`, in turn.
    zip_low(other) = vzip1q_u16;
    zip_high(other) = vzip2q_u16;
    zip_low_32(other) = vzip1q_u32;
    zip_high_32(other) = vzip2q_u32;
    zip_low_64(other) = vzip1q_u64;
    zip_high_64(other) = vzip2q_u64;

    count_ones_8() = vcntq_u8;
    /// The sums of neighbouring bytes of `self`, then of `other`.
    add_neighbours_8(other) = vpaddq_u8;
}

impl Vector {
    pub(super) const ZERO: Self = Self::of([0u8; 16]);

    /// The vector with the bytes of `value`, which has 16.
    #[inline(always)]
    pub(super) const fn of<T: Pod>(value: T) -> Self {
        must_cast(value)
    }

    #[inline(always)]
    pub(super) fn sum_of_lanes(self) -> u16 {
        must_cast::<_, [u16; 8]>(self).into_iter().fold(0, u16::wrapping_add)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident = $intrinsic:ident,)+) => {$(
        impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                neon!($intrinsic(self, other))
            }
        }
    )+};
}

operators! {
    Add::add = vaddq_u16,
    Sub::sub = vsubq_u16,
    Mul::mul = vmulq_u16,
    BitAnd::bitand = vandq_u16,
    BitOr::bitor = vorrq_u16,
    BitXor::bitxor = veorq_u16,
}

/// It keeps the sign.
impl Shr<i32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        self.signed_shift_by(Self::of([-bits as i16; 8]))
    }
}
