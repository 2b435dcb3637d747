//! The integers modulo 2^448 − 2^224 − 1, on fiat-crypto's verified arithmetic.

use fiat::{fiat_p448_loose_field_element as Loose, fiat_p448_tight_field_element as Tight};
#[cfg(target_pointer_width = "64")]
use fiat_crypto::p448_solinas_64::{
    self as fiat, fiat_p448_carry_mul as multiply, fiat_p448_carry_square as square,
};
use lattice_core::internal::secret::Zeroable;
use lattice_core::secret::Mask;
#[cfg(not(target_pointer_width = "64"))]
use {
    super::narrow_448::{multiply, square},
    fiat_crypto::p448_solinas_32 as fiat,
};

/// A result that has been carried, and so can be added.
#[derive(Clone, Copy)]
pub(super) struct Element(Tight);

/// A sum or a difference, which can only be multiplied.
#[derive(Clone, Copy)]
pub(super) struct Factor(Loose);

impl Element {
    pub(super) fn small(value: u16) -> Self {
        let mut element = Self(Tight(Zeroable::zeroed()));
        element.0[0] = value.into();
        element
    }

    /// Takes any 448 bits, reduced or not.
    pub(super) fn from_bytes(bytes: &[u8; 56]) -> Self {
        let mut element = Self::small(0);
        fiat::fiat_p448_from_bytes(&mut element.0, bytes);
        element
    }

    pub(super) fn write(self, bytes: &mut [u8; 56]) {
        fiat::fiat_p448_to_bytes(bytes, &self.0);
    }

    #[inline(always)]
    pub(super) fn factor(self) -> Factor {
        Factor(Loose(self.0.0))
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Factor {
        let mut sum = self.factor();
        fiat::fiat_p448_add(&mut sum.0, &self.0, &other.0);
        sum
    }

    #[inline(always)]
    pub(super) fn minus(self, other: Self) -> Factor {
        let mut difference = self.factor();
        fiat::fiat_p448_sub(&mut difference.0, &self.0, &other.0);
        difference
    }

    #[inline(always)]
    pub(super) fn swap_if(&mut self, other: &mut Self, condition: Mask) {
        let mask = condition.bits() as Limb;
        for (ours, theirs) in self.0.0.iter_mut().zip(&mut other.0.0) {
            let change = (*ours ^ *theirs) & mask;
            *ours ^= change;
            *theirs ^= change;
        }
    }

    /// The power p − 2, whose bits are 223 ones, a zero, 222 ones, a zero and a one. Zero stays zero.
    pub(super) fn inverse(self) -> Self {
        // Follows the exponent of `high` with that of `low`, which takes up `places` bits.
        let join = |high: Self, places: u32, low: Self| {
            (0..places).fold(high, |power, _| power.factor().squared()).factor().times(low.factor())
        };
        // The exponent is `count` ones, and `count` is the leading bits of 222.
        let (mut ones, mut count) = (self, 1);
        for place in (0..7).rev() {
            (ones, count) = (join(ones, count, ones), 2 * count);
            if count < 222 >> place {
                (ones, count) = (join(ones, 1, self), count + 1);
            }
        }
        join(join(join(ones, 1, self), 223, ones), 2, self)
    }
}

#[cfg(target_pointer_width = "64")]
type Limb = u64;
#[cfg(not(target_pointer_width = "64"))]
type Limb = u32;

impl Factor {
    #[cfg_attr(all(target_pointer_width = "64", not(debug_assertions)), inline(always))]
    pub(super) fn times(self, other: Self) -> Element {
        let mut product = Element::small(0);
        multiply(&mut product.0, &self.0, &other.0);
        product
    }

    #[cfg_attr(all(target_pointer_width = "64", not(debug_assertions)), inline(always))]
    pub(super) fn squared(self) -> Element {
        let mut product = Element::small(0);
        square(&mut product.0, &self.0);
        product
    }
}
