//! How often honest parties disagree.
//!
//! In each coefficient their values differ by an error e·s′ − e′·s plus one or two samples of
//! noise. The task is always the far tail of that error's law.

mod convolution;
mod cumulant;
mod newhope;
mod prime_ring;
mod tail;

use std::f64::consts::LN_2;
use std::fmt;

use self::convolution::Tilted;
use self::cumulant::{Gaussians, Law};
use self::tail::{Ramp, Saddle};
use crate::{Parameters, Reconciliation, Structure};

/// The chance that an exchange gives the two parties different keys.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// log2 of the chance for a whole exchange: the sum over its parts, and at most 0. Minus
    /// infinity if it cannot fail.
    pub log2: f64,
    /// log2 of the chance for one part: a coefficient, or in NewHope the group behind a key bit.
    pub log2_per_part: f64,
    /// How these were found.
    pub method: Method,
    /// With [`Method::IndependentCoefficients`], a bound on `log2` that needs no such assumption.
    pub log2_bound: Option<f64>,
}

/// How a failure rate was found. The sender's value is taken to be uniform modulo q, and the ±1 of
/// randomised rounding is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The largest possible error is tolerated.
    WorstCase,
    /// The error's exact law, by convolution.
    Convolution,
    /// The error's exact generating function, inverted numerically. For prime rings it accounts
    /// for the variables that neighbouring terms share.
    GeneratingFunction,
    /// The same, with continuous Gaussians of equal variance in place of noise that is too wide to
    /// tabulate.
    ContinuousGaussian,
    /// An upper bound from the exact generating function.
    ChernoffBound,
    /// An upper bound for continuous Gaussians of equal variance.
    GaussianChernoffBound,
    /// Convolution, **assuming** that the coefficients behind a key bit have independent errors.
    /// They share their secrets, so this is optimistic.
    IndependentCoefficients,
}

impl Method {
    /// Whether the figure is only an upper bound.
    pub fn is_bound(self) -> bool {
        matches!(self, Self::ChernoffBound | Self::GaussianChernoffBound)
    }

    /// The method's counterpart for noise that is replaced with Gaussians.
    fn for_gaussians(self) -> Self {
        if self.is_bound() { Self::GaussianChernoffBound } else { Self::ContinuousGaussian }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WorstCase => "the largest possible error is tolerated",
            Self::Convolution => "exact convolution",
            Self::GeneratingFunction => "inversion of the exact generating function",
            Self::ContinuousGaussian => "noise taken as continuous Gaussians",
            Self::ChernoffBound => "Chernoff bound",
            Self::GaussianChernoffBound => "Chernoff bound, noise taken as continuous Gaussians",
            Self::IndependentCoefficients => "assumes that coefficients have independent errors",
        })
    }
}

/// ln of the chance that one part fails, and how it was found.
type Rate = (f64, Method);

const NEVER: Rate = (f64::NEG_INFINITY, Method::WorstCase);

impl Failure {
    fn over(parts: u64, (ln_rate, method): Rate) -> Self {
        let log2_per_part = (ln_rate / LN_2).min(0.0);
        let log2 = (log2_per_part + (parts as f64).log2()).min(0.0);
        Self { log2, log2_per_part, method, log2_bound: None }
    }
}

pub(crate) fn estimate(set: &Parameters, structure: Structure, how: Reconciliation) -> Failure {
    let q = set.q() as f64;
    let rate = match how {
        Reconciliation::Hint { bits } => coefficient(set, structure, 1, Ramp::hinted(q, bits)),
        // Doubling the errors doubles the tolerance too.
        Reconciliation::Signal => coefficient(set, structure, 2, Ramp::hinted(q, 1)),
        Reconciliation::Decoding { bits } => coefficient(set, structure, 1, Ramp::decoded(q, bits)),
        Reconciliation::Zzdsd { two_pass, ephemeral, challenge } => {
            zzdsd(set, two_pass, ephemeral, challenge).rate(Ramp::hinted(q, 1))
        }
        Reconciliation::NewHope { dimension } => return newhope::reconciled(set, dimension),
        Reconciliation::Repetition { dimension, kept_bits } => {
            return newhope::repeated(set, dimension, kept_bits);
        }
    };
    Failure::over(set.coefficients(structure), rate)
}

/// The rate of one coefficient whose error has `lone` samples of noise beside the products.
fn coefficient(set: &Parameters, structure: Structure, lone: u64, ramp: Ramp) -> Rate {
    let (n, noise) = (set.n(), set.noise());
    let products = if structure == Structure::PrimeRing { 4 * n - 2 } else { 2 * n };
    if products as f64 * noise.bound().powi(2) + lone as f64 * noise.bound() <= ramp.start {
        return NEVER;
    }
    if structure == Structure::PrimeRing {
        return prime_ring::rate(n, noise, lone as f64, ramp);
    }
    let Some(table) = noise.table_within(usize::MAX) else {
        let variance = noise.deviation().powi(2);
        let products = vec![(variance, products as f64)];
        return Gaussians { products, variance: lone as f64 * variance }.rate(ramp);
    };
    let sample = Law::symmetric(table);
    let terms = [(&sample.product(), products), (&sample, lone)];
    let cumulant = |z| Law::cumulant_of_sum(&terms, z);
    let saddle = Saddle::find(&cumulant, ramp.start);
    let convolved = || {
        let mut budget = convolution::BUDGET;
        Tilted::sum(&terms, saddle.tilt, &mut budget)?.ln_mean(ramp)
    };
    match saddle.is_worth_refining().then(convolved).flatten() {
        Some(ln_one_side) => (ln_one_side + LN_2, Method::Convolution),
        None => saddle.rate(&cumulant, ramp),
    }
}

/// Half the difference of the parties' values. Rejection sampling gives each combined secret the
/// law of an ephemeral one.
fn zzdsd(set: &Parameters, two_pass: bool, ephemeral: f64, challenge: f64) -> Gaussians {
    let (n, lasting) = (set.n() as f64, set.noise().deviation());
    if two_pass {
        let products = vec![(ephemeral * ephemeral, 2.0 * n), (ephemeral * challenge, 2.0 * n)];
        Gaussians { products, variance: 0.0 }
    } else {
        let products = vec![(lasting * ephemeral, 2.0 * n), (lasting * challenge, n)];
        Gaussians { products, variance: ephemeral * ephemeral }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inversion_agrees_with_convolution() {
        let sample = Law::symmetric(&[0.4, 0.2, 0.07, 0.03]);
        let product = sample.product();
        for (products, ramp) in [
            (2, Ramp::hinted(64.0, 1)),
            (100, Ramp::hinted(97.0, 1)),
            (700, Ramp::hinted(12289.0, 1)),
            (1000, Ramp::decoded(8192.0, 2)),
        ] {
            let terms = [(&product, products), (&sample, 1)];
            let cumulant = |z| Law::cumulant_of_sum(&terms, z);
            let saddle = Saddle::find(&cumulant, ramp.start);
            let (inverted, method) = saddle.rate(&cumulant, ramp);
            let law = Tilted::sum(&terms, saddle.tilt, &mut { convolution::BUDGET }).unwrap();
            let convolved = law.ln_mean(ramp).unwrap() + LN_2;
            assert_eq!(method, Method::GeneratingFunction);
            assert!((inverted - convolved).abs() < 1e-6, "{products}: {inverted} {convolved}");
        }
    }
}
