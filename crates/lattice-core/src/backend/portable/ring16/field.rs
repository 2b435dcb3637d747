//! Arithmetic modulo q in signed 16-bit lanes, which hold 2.67 q. R is 2^16.

use super::Q;
use super::lanes::Lanes;

/// 1/q modulo R.
const Q_INVERSE: i16 = -12287;
const _: () = assert!(Q.wrapping_mul(Q_INVERSE) == 1);

/// The largest magnitude of a constant factor.
pub(super) const FACTOR_BOUND: i32 = Q as i32 / 2;

/// The largest magnitude that [`reduce`] returns.
pub(super) const REDUCED_BOUND: i32 = Q as i32 / 2 + 1;

/// The largest magnitude of a Montgomery product, `(a b - m q) / R` with `|m| <= R / 2`.
pub(super) const fn product_bound(a: i32, b: i32) -> i32 {
    (a * b + (1 << 15) * Q as i32) >> 16
}

/// A constant `c`, ready to multiply by.
#[derive(Clone, Copy)]
pub(super) struct Factor<V> {
    /// `c R` modulo q, centred.
    pub(super) scaled: V,
    /// `scaled / q` modulo R.
    pub(super) twisted: V,
}

impl Factor<i16> {
    pub(super) const fn new(constant: u32) -> Self {
        let residue = ((constant << 16) % Q as u32) as i16;
        let scaled = if residue > Q / 2 { residue - Q } else { residue };
        Self { scaled, twisted: scaled.wrapping_mul(Q_INVERSE) }
    }

    #[inline(always)]
    fn splat<V: Lanes>(self) -> Factor<V> {
        Factor { scaled: V::splat(self.scaled), twisted: V::splat(self.twisted) }
    }
}

impl<V: Lanes> Factor<V> {
    /// `c x` for any `x`, within `product_bound(|x|, FACTOR_BOUND)`, which is below q.
    #[inline(always)]
    pub(super) fn times(self, x: V) -> V {
        x.upper(self.scaled).upper_difference((x * self.twisted).upper(V::splat(Q)))
    }
}

/// Barrett's reduction of any `x` to within [`REDUCED_BOUND`].
#[inline(always)]
pub(super) fn reduce<V: Lanes>(x: V) -> V {
    const RECIPROCAL: i16 = (1u32 << 28).div_ceil(Q as u32) as i16;
    x - x.mul_high(V::splat(RECIPROCAL)).round_off_12_bits() * V::splat(Q)
}

/// Takes `[0, 2q)` to `[0, q)`.
#[inline(always)]
pub(super) fn reduce_once<V: Lanes>(x: V) -> V {
    (x - V::splat(Q)).lift()
}

/// R modulo q.
pub(super) const R: u32 = (1 << 16) % Q as u32;

/// `a b / R`, within `product_bound(|a|, |b|)`, which is below q for reduced operands.
#[inline(always)]
pub(super) fn multiply_over_r<V: Lanes>(a: V, b: V) -> V {
    Factor { scaled: b, twisted: b * V::splat(Q_INVERSE) }.times(a)
}

/// `a b` in `[0, q)`. A second product cancels the 1/R that the first one leaves.
#[inline(always)]
pub(super) fn multiply<V: Lanes>(a: V, b: V) -> V {
    const { Factor::new(R) }.splat().times(multiply_over_r(a, b)).lift()
}

/// `⌊4x / q⌋` for `0 <= x < 2^15`.
#[inline(always)]
pub(super) fn quarters<V: Lanes>(x: V) -> V {
    // 4R / q is 21.33, so `⌊21x / R⌋ + 1` is the quotient or one more.
    let estimate = x.mul_high(V::splat(21)) + V::splat(1);
    estimate + (x * V::splat(4) - estimate * V::splat(Q)).sign()
}

#[cfg(test)]
mod tests {
    use super::super::lanes::Scalar;
    use super::*;

    const MODULUS: i32 = Q as i32;

    #[test]
    fn reduction_meets_its_bound_on_every_input() {
        for x in i16::MIN..=i16::MAX {
            let reduced = i32::from(reduce(Scalar(x)).0);
            assert!(reduced.abs() <= REDUCED_BOUND, "{x}");
            assert_eq!((reduced - i32::from(x)) % MODULUS, 0, "{x}");
        }
    }

    #[test]
    fn products_by_the_largest_factors_meet_their_bound_on_every_input() {
        let factors = (0..Q as u32).map(|constant| (constant as i32, Factor::new(constant)));
        assert!(factors.clone().all(|(_, f)| i32::from(f.scaled).abs() <= FACTOR_BOUND));
        for (constant, factor) in factors.filter(|(_, factor)| factor.scaled.abs() > Q / 2 - 16) {
            for x in i16::MIN..=i16::MAX {
                let (product, x) = (i32::from(factor.splat().times(Scalar(x)).0), i32::from(x));
                assert!(product.abs() <= product_bound(x.abs(), FACTOR_BOUND), "{constant} {x}");
                assert_eq!((product - constant * x) % MODULUS, 0, "{constant} {x}");
            }
        }
        assert!(product_bound(1 << 15, FACTOR_BOUND) < MODULUS);
    }

    #[test]
    fn quarters_agree_with_division_on_every_input() {
        for x in 0..=i16::MAX {
            assert_eq!(i32::from(quarters(Scalar(x)).0), 4 * i32::from(x) / MODULUS, "{x}");
        }
    }
}
