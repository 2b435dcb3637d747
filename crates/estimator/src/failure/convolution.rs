//! Direct convolution of exponentially tilted laws.
//!
//! Tilting commutes with convolution, and moves the tail of interest to where the weights are
//! largest. Doubles then hold it to full precision however small it is, and the rest can be dropped.
//! Only positive numbers are added, so nothing cancels as it would in an FFT.

use super::cumulant::Law;
use super::tail::Ramp;

/// The multiplications that one estimate may spend: about half a second.
pub(super) const BUDGET: u64 = 600_000_000;
/// Weights below this share of the largest are dropped.
const NEGLIGIBLE: f64 = 1e-18;

/// The chance of x is `weights[x − first]·exp(ln_scale − tilt·x)`.
#[derive(Clone)]
pub(super) struct Tilted {
    first: i64,
    weights: Vec<f64>,
    ln_scale: f64,
    tilt: f64,
}

impl Tilted {
    /// A sum with so many independent samples of each law. `None` once the budget is spent.
    pub(super) fn sum(terms: &[(&Law, u64)], tilt: f64, budget: &mut u64) -> Option<Self> {
        let zero = Self { first: 0, weights: vec![1.0], ln_scale: 0.0, tilt };
        terms.iter().try_fold(zero, |sum, (law, count)| {
            Self::new(law, tilt)?.repeated(*count, budget)?.plus(&sum, budget)
        })
    }

    fn new(law: &Law, tilt: f64) -> Option<Self> {
        let bound = law.bound();
        let ln_scale = law.cumulant(tilt.into()).re;
        let mut weights = vec![0.0; 2 * bound as usize + 1];
        for (x, chance) in &law.0 {
            weights[(x + bound) as usize] = (chance.ln() + tilt * *x as f64 - ln_scale).exp();
        }
        Self { first: -bound, weights, ln_scale, tilt }.trimmed()
    }

    /// The sum of `count` independent samples, at least one.
    pub(super) fn repeated(&self, count: u64, budget: &mut u64) -> Option<Self> {
        (0..count.ilog2()).rev().try_fold(self.clone(), |sum, bit| {
            let doubled = sum.plus_itself(budget)?;
            if count >> bit & 1 == 1 { doubled.plus(self, budget) } else { Some(doubled) }
        })
    }

    fn plus(&self, other: &Self, budget: &mut u64) -> Option<Self> {
        *budget = budget.checked_sub(self.weights.len() as u64 * other.weights.len() as u64)?;
        let mut weights = vec![0.0; self.weights.len() + other.weights.len() - 1];
        for (shift, weight) in other.weights.iter().enumerate() {
            add_multiple(&mut weights[shift..], *weight, &self.weights);
        }
        self.joined(other, weights)
    }

    /// Half the work of [`Self::plus`], since each pair of values occurs twice.
    fn plus_itself(&self, budget: &mut u64) -> Option<Self> {
        *budget = budget.checked_sub((self.weights.len() as u64).pow(2) / 2)?;
        let mut weights = vec![0.0; 2 * self.weights.len() - 1];
        for (index, weight) in self.weights.iter().enumerate() {
            weights[2 * index] += weight * weight;
            add_multiple(&mut weights[2 * index + 1..], 2.0 * weight, &self.weights[index + 1..]);
        }
        self.joined(self, weights)
    }

    fn joined(&self, other: &Self, weights: Vec<f64>) -> Option<Self> {
        let (first, ln_scale) = (self.first + other.first, self.ln_scale + other.ln_scale);
        Self { first, weights, ln_scale, tilt: self.tilt }.trimmed()
    }

    /// The law of the magnitude, for a law that was symmetric before tilting.
    pub(super) fn magnitude(mut self) -> Option<Self> {
        for (weight, x) in self.weights.iter_mut().zip(self.first..) {
            *weight *= (x.signum() + 1) as f64;
        }
        self.trimmed()
    }

    /// Scales the largest weight to 1 and drops the negligible ones.
    fn trimmed(mut self) -> Option<Self> {
        let largest = self.weights.iter().copied().fold(0.0, f64::max);
        for weight in &mut self.weights {
            *weight = if *weight > NEGLIGIBLE * largest { *weight / largest } else { 0.0 };
        }
        self.weights.truncate(self.weights.iter().rposition(|weight| *weight > 0.0)? + 1);
        let skipped = self.weights.iter().position(|weight| *weight > 0.0)?;
        self.weights.drain(..skipped);
        self.first += skipped as i64;
        self.ln_scale += largest.ln();
        Some(self)
    }

    /// ln of the ramp's mean over positive values. `None` if no weight is left on it.
    pub(super) fn ln_mean(&self, ramp: Ramp) -> Option<f64> {
        let values = self.weights.iter().zip((self.first..).map(|x| x as f64));
        let sum: f64 = values
            .filter(|(_, x)| *x > ramp.start)
            .map(|(weight, x)| weight * ramp.at(x) * (self.tilt * (ramp.start - x)).exp())
            .sum();
        (sum > 0.0).then(|| sum.ln() + self.ln_scale - self.tilt * ramp.start)
    }
}

fn add_multiple(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
