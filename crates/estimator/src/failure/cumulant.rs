//! Cumulant generating functions: ln E\[exp(z·error)\] for complex z with a positive real part.
//!
//! They add over independent terms, so a sum of thousands costs no more than one.

use num_complex::Complex64;

use super::Rate;
use super::tail::{Ramp, Saddle};

pub(super) type Cumulant<'a> = &'a dyn Fn(Complex64) -> Complex64;

/// The values that a symmetric variable takes, in rising order, each with its chance.
pub(super) struct Law(pub(super) Vec<(i64, f64)>);

impl Law {
    /// From the chances of 0, 1, 2, ….
    pub(super) fn symmetric(table: &[f64]) -> Self {
        let bound = table.len() as i64 - 1;
        let values = (-bound..=bound).map(|x| (x, table[x.unsigned_abs() as usize]));
        Self(values.filter(|(_, chance)| *chance > 0.0).collect())
    }

    pub(super) fn bound(&self) -> i64 {
        self.0.last().map_or(0, |(x, _)| *x)
    }

    /// The law of the product of two independent samples.
    pub(super) fn product(&self) -> Self {
        let mut table = vec![0.0; self.bound().pow(2) as usize + 1];
        for (x, p) in &self.0 {
            for (y, q) in self.0.iter().filter(|(y, _)| x * y >= 0) {
                table[(x * y) as usize] += p * q;
            }
        }
        Self::symmetric(&table)
    }

    pub(super) fn cumulant(&self, z: Complex64) -> Complex64 {
        // Taking out the largest exponent prevents overflow.
        let largest = z.re * self.bound() as f64;
        let terms = self.0.iter().map(|(x, chance)| (z * *x as f64 - largest).exp() * chance);
        terms.sum::<Complex64>().ln() + largest
    }

    /// For a sum with so many independent samples of each law.
    pub(super) fn cumulant_of_sum(terms: &[(&Self, u64)], z: Complex64) -> Complex64 {
        terms.iter().map(|(law, count)| law.cumulant(z) * *count as f64).sum()
    }
}

/// A sum of independent products of two continuous Gaussians, plus one more Gaussian.
pub(super) struct Gaussians {
    /// The deviation of a product, and how many have it.
    pub(super) products: Vec<(f64, f64)>,
    /// The variance of the lone Gaussian.
    pub(super) variance: f64,
}

impl Gaussians {
    pub(super) fn cumulant(&self, z: Complex64) -> Complex64 {
        let mut sum = z * z * self.variance / 2.0;
        for (deviation, count) in &self.products {
            if z.re * deviation >= 1.0 {
                return f64::INFINITY.into();
            }
            sum -= (1.0 - (z * deviation).powi(2)).ln() * count / 2.0;
        }
        sum
    }

    pub(super) fn rate(&self, ramp: Ramp) -> Rate {
        let cumulant = |z| self.cumulant(z);
        let (ln_rate, method) = Saddle::find(&cumulant, ramp.start).rate(&cumulant, ramp);
        (ln_rate, method.for_gaussians())
    }
}
