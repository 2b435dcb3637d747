//! NewHope, where a key bit is lost only if the errors of d coefficients have a large 1-norm.
//!
//! Those coefficients lie n/d apart, so together they are a sum of 2n/d independent products in
//! Z\[x\]/(x^d + 1), plus noise. The 1-norm is the largest inner product with a vector of signs. For
//! d = 2 and 4, rotations and x → −x carry any such vector to (1, …, 1), so all 2^d have one law.

use std::f64::consts::{LN_2, PI};

use num_complex::Complex64;

use super::convolution::{BUDGET, Tilted};
use super::cumulant::{Cumulant, Gaussians, Law};
use super::tail::{Ramp, Saddle};
use super::{Failure, Method, NEVER, Rate};
use crate::Parameters;
use crate::noise::ln_sum_exp;

/// A block's generating function takes time in the cube of the noise's bound.
const MAX_BOUND: usize = 48;
/// A larger error of compression would not fit the convolution's budget.
const MAX_COMPRESSION_ERROR: f64 = 16_384.0;

/// The 2016 exchange. A key bit's cell has radius dq/4, of which the hints' rounding takes a
/// quarter and the dither d/2.
pub(super) fn reconciled(set: &Parameters, dimension: u32) -> Failure {
    let d = f64::from(dimension);
    let tolerance = d * (3.0 * set.q() as f64 / 16.0 - 0.5);
    Failure::over(set.n() / u64::from(dimension), bound(set, dimension, tolerance))
}

/// The NIST KEMs, where compression adds an error of its own.
pub(super) fn repeated(set: &Parameters, dimension: u32, kept_bits: u32) -> Failure {
    let (d, q, parts) = (f64::from(dimension), set.q() as f64, set.n() / u64::from(dimension));
    // The 1 allows for q/2 and q/4 not being integers.
    let tolerance = d * (q / 4.0 - 1.0);
    let compression = (q / f64::from(kept_bits + 1).exp2()).round();
    let proven = Failure::over(parts, bound(set, dimension, tolerance - d * compression));
    let estimate = (proven.method != Method::WorstCase)
        .then(|| if_independent(set, dimension, compression, tolerance))
        .flatten();
    estimate.map_or(proven, |ln_rate| Failure {
        log2_bound: Some(proven.log2),
        ..Failure::over(parts, (ln_rate, Method::IndependentCoefficients))
    })
}

/// ln of the chance that d independent errors, each with a uniform one of compression, exceed the
/// tolerance.
fn if_independent(set: &Parameters, d: u32, compression: f64, tolerance: f64) -> Option<f64> {
    if compression > MAX_COMPRESSION_ERROR {
        return None;
    }
    let sample = Law::symmetric(set.noise().table_within(usize::MAX)?);
    let rounding = Law::symmetric(&vec![1.0 / (2.0 * compression + 1.0); compression as usize + 1]);
    let terms = [(&sample.product(), 2 * set.n()), (&sample, 1), (&rounding, 1)];
    let saddle = Saddle::find(&|z| Law::cumulant_of_sum(&terms, z) * f64::from(d), tolerance);
    if !saddle.is_worth_refining() {
        return None;
    }
    let mut budget = BUDGET;
    let one = Tilted::sum(&terms, saddle.tilt, &mut budget)?.magnitude()?;
    one.repeated(d.into(), &mut budget)?.ln_mean(Ramp { start: tolerance.floor(), length: 1.0 })
}

/// Chernoff's bound on the chance that the 1-norm exceeds `tolerance`, summed over the signs.
fn bound(set: &Parameters, dimension: u32, tolerance: f64) -> Rate {
    let (n, d, noise) = (set.n() as f64, f64::from(dimension), set.noise());
    if d * (2.0 * n * noise.bound().powi(2) + noise.bound()) < tolerance {
        return NEVER;
    }
    let blocks = 2.0 * n / d;
    let chernoff = |cumulant: Cumulant<'_>| Saddle::find(cumulant, tolerance).ln_bound + d * LN_2;
    let Some(table) = noise.table_within(MAX_BOUND) else {
        // Multiplying by 1 + x + … + x^(d−1) has these singular values.
        let variance = noise.deviation().powi(2);
        let singular = |j| (PI * f64::from(2 * j + 1) / (2.0 * d)).sin().recip();
        let products = (0..dimension).map(|j| (variance * singular(j), blocks)).collect();
        let error = Gaussians { products, variance: d * variance };
        return (chernoff(&|z| error.cumulant(z)), Method::GaussianChernoffBound);
    };
    let sample = Law::symmetric(table);
    let cumulant = |z: Complex64| sample.cumulant(z) * d + blocks * block(&sample, dimension, z.re);
    (chernoff(&cumulant), Method::ChernoffBound)
}

/// The cumulant generating function, at a real `t`, of the sum of the coefficients of a·b.
///
/// That sum is Σ a_i·c_i, where each c_i is a signed sum of b's coefficients. Given b, the a_i are
/// independent.
fn block(sample: &Law, dimension: u32, t: f64) -> f64 {
    let bound = sample.bound();
    let given: Vec<_> =
        (0..=4 * bound).map(|c| sample.cumulant((t * c as f64).into()).re).collect();
    let ln_given = |c: i64| given[c.unsigned_abs() as usize];
    let pairs = sample.0.iter().flat_map(|x| sample.0.iter().map(move |y| (*x, *y)));
    if dimension == 2 {
        let terms =
            pairs.map(|((x, p), (y, q))| p.ln() + q.ln() + ln_given(x - y) + ln_given(x + y));
        return ln_sum_exp(&terms.collect::<Vec<_>>());
    }

    // With u = b0 − b3 and s = b1 + b2, c is (u − s, u + (b1 − b2), u + s, s + (b0 + b3)). For fixed
    // u and s, the second entry depends on one pair and the fourth on the other, in the same way.
    let factors: Vec<_> = given.iter().map(|ln| ln.exp()).collect();
    if factors.iter().any(|factor| factor.is_infinite()) {
        // The search then settles on a smaller t, and the bound holds for every t.
        return f64::INFINITY;
    }
    let sums = -2 * bound..=2 * bound;
    let index = |sum: i64| (sum + 2 * bound) as usize;
    let mut paired = vec![vec![0.0; index(2 * bound) + 1]; index(2 * bound) + 1];
    for ((x, p), (y, q)) in pairs {
        for (entry, other) in paired[index(x + y)].iter_mut().zip(sums.clone()) {
            *entry += p * q * factors[(x - y + other).unsigned_abs() as usize];
        }
    }
    let term = |u: i64, s: i64| {
        let (first, second) = (paired[index(u)][index(s)], paired[index(s)][index(u)]);
        ln_given(u - s) + ln_given(u + s) + first.ln() + second.ln()
    };
    let terms = sums.clone().flat_map(|u| sums.clone().map(move |s| (u, s)));
    ln_sum_exp(&terms.map(|(u, s)| term(u, s)).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_matches_enumeration_for_every_vector_of_signs() {
        let (sample, t) = (Law::symmetric(&[0.4, 0.3]), 0.37);
        for d in [2, 4] {
            for signs in 0..1 << d {
                let mut mean = 0.0;
                for case in 0..3usize.pow(2 * d) {
                    let digit = |place| sample.0[case / 3usize.pow(place) % 3];
                    let mut sum = 0;
                    for (i, j) in (0..d).flat_map(|i| (0..d).map(move |j| (i, j))) {
                        let negated = (signs >> ((i + j) % d) & 1 == 1) != (i + j >= d);
                        sum += digit(i).0 * digit(d + j).0 * if negated { -1 } else { 1 };
                    }
                    let chance: f64 = (0..2 * d).map(|place| digit(place).1).product();
                    mean += chance * (t * sum as f64).exp();
                }
                assert!((mean.ln() - block(&sample, d, t)).abs() < 1e-10, "{d} {signs}");
            }
        }
    }
}
