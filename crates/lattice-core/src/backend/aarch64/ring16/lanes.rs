//! Eight lanes for the portable arithmetic.

use crate::backend::aarch64::vector::Vector;
use crate::backend::portable::ring16::lanes::Lanes;

impl Lanes for Vector {
    #[inline(always)]
    fn splat(value: i16) -> Self {
        Self::of([value; 8])
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.doubled_mul_high(other) >> 1
    }

    /// NEON's product keeps one bit more, which the subtraction drops for free.
    #[inline(always)]
    fn upper(self, other: Self) -> Self {
        self.doubled_mul_high(other)
    }

    #[inline(always)]
    fn upper_difference(self, other: Self) -> Self {
        self.halved_sub(other)
    }

    #[inline(always)]
    fn sign(self) -> Self {
        self >> 15
    }

    #[inline(always)]
    fn interleave([a, b]: [Self; 2], round: usize) -> [Self; 2] {
        match round {
            0 => [a.zip_low(b), a.zip_high(b)],
            1 => [a.zip_low_32(b), a.zip_high_32(b)],
            2 => [a.zip_low_64(b), a.zip_high_64(b)],
            _ => [a, b],
        }
    }

    #[inline(always)]
    fn round_off_12_bits(self) -> Self {
        self.shift_right_rounding::<12>()
    }

    #[inline(always)]
    fn lift_by(self, m: i16) -> Self {
        self.unsigned_min(self + Self::splat(m))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.magnitude()
    }
}
