//! Comparison and selection whose timing does not depend on the data.

use super::{declassify, opaque};

/// A secret condition, held as all ones or all zeros where the optimiser cannot see which, so that it
/// does not turn the code that uses it into a branch. Masks combine with `&`, `|` and `!`.
///
/// ```
/// use lattice_core::secret::Mask;
///
/// let (secret, q) = (5_u64, 17);
/// let difference = secret.wrapping_sub(9);
/// let is_negative = Mask::from_bit(difference >> 63);
/// assert_eq!(difference.wrapping_add(q & is_negative.bits()), 13);
/// ```
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// True if the lowest bit of `bit` is set.
    #[inline(always)]
    pub fn from_bit(bit: u64) -> Self {
        Self(opaque((bit & 1).wrapping_neg()))
    }

    /// True if `value` is zero.
    #[inline(always)]
    pub fn is_zero(value: u64) -> Self {
        let value = opaque(value);
        Self::from_bit(!(value | value.wrapping_neg()) >> 63)
    }

    /// True if the strings are equal. Their lengths are public.
    pub fn equal(left: &[u8], right: &[u8]) -> Self {
        let difference = crate::backend::vectorised(
            #[inline(always)]
            || left.iter().zip(right).fold(0, |bits, (l, r)| bits | (l ^ r)),
        );
        Self::is_zero(u64::from(difference) | (left.len() ^ right.len()) as u64)
    }

    /// All ones if true, else zero.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Overwrites `target` with `source` if true.
    ///
    /// # Panics
    ///
    /// If their lengths differ, as `copy_from_slice` does.
    pub fn copy_if(self, target: &mut [u8], source: &[u8]) {
        assert_eq!(target.len(), source.len());
        for (target, source) in target.iter_mut().zip(source) {
            *target ^= (*target ^ source) & self.0 as u8;
        }
    }

    /// Makes the condition public. Call it only for what an observer learns anyway.
    #[inline]
    pub fn reveal(mut self) -> bool {
        declassify(&mut self.0);
        self.0 != 0
    }
}

crate::__redacted_debug!(Mask);

impl core::ops::BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl core::ops::BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl core::ops::Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Mask;

    #[test]
    fn equality_sees_every_bit_and_the_length() {
        let zeros = [0; 70];
        assert!(Mask::equal(&zeros, &zeros).reveal());
        assert!(!Mask::equal(&zeros, &zeros[1..]).reveal());
        for bit in 0..8 * zeros.len() {
            let mut other = zeros;
            other[bit / 8] = 1 << (bit % 8);
            assert!(!Mask::equal(&zeros, &other).reveal(), "bit {bit}");
        }
    }

    #[test]
    fn differences_do_not_cancel() {
        assert!(Mask::equal(&[1, 1], &[1, 1]).reveal());
        assert!(!Mask::equal(&[1, 1], &[0, 0]).reveal());
        assert!(!Mask::equal(&[1, 0, 0], &[0, 0]).reveal());
    }

    #[test]
    fn masks_combine_as_booleans_do() {
        let mask = |value: bool| Mask::from_bit(value.into());
        for (left, right) in [(false, false), (false, true), (true, false), (true, true)] {
            assert_eq!((mask(left) & !mask(right)).bits(), mask(left && !right).bits());
            assert_eq!((mask(left) | mask(right)).bits(), mask(left || right).bits());
        }
    }

    #[test]
    fn only_zero_is_zero() {
        assert_eq!(Mask::is_zero(0).bits(), u64::MAX);
        assert!((0..64).all(|bit| Mask::is_zero(1 << bit).bits() == 0));
    }

    #[test]
    fn a_copy_is_whole_or_absent() {
        let mut target = [0x5A; 5];
        Mask::from_bit(0).copy_if(&mut target, &[0x3C; 5]);
        assert_eq!(target, [0x5A; 5]);
        Mask::from_bit(1).copy_if(&mut target, &[0x3C; 5]);
        assert_eq!(target, [0x3C; 5]);
    }
}
