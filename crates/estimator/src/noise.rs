//! Distributions of secrets and errors.

use std::f64::consts::{E, SQRT_2, TAU};

use crate::Error;
use crate::error::require;

/// Wider noise is not tabulated, since the law of a product grows with the square of this.
const MAX_TABULATED: u64 = 128;
/// Where the family's samplers cut a Gaussian, in standard deviations.
const GAUSSIAN_CUT: f64 = 13.5;

/// A distribution on the integers, symmetric about zero.
///
/// Each constructor refuses noise that is always, or almost always, zero. Noise that reaches beyond
/// ±128 is kept only as its deviation, so failure rates take it to be a continuous Gaussian.
#[derive(Clone, Debug, PartialEq)]
pub struct Noise {
    deviation: f64,
    /// Shannon's entropy of one draw, in bits.
    entropy: f64,
    chance_of_zero: f64,
    /// The largest magnitude.
    bound: f64,
    /// How many residues the noise spreads over.
    width: f64,
    /// Entry x is the chance of x, which is also that of −x.
    table: Option<Vec<f64>>,
    /// The σ of the rounded Gaussian that the table stands in for.
    ideal: Option<f64>,
}

impl Noise {
    /// ψk: the difference of the weights of two strings of `k` random bits.
    pub fn binomial(k: u64) -> Result<Self, Error> {
        require!(k > 0, "binomial noise needs k of at least 1");
        if k > MAX_TABULATED {
            return Ok(Self::untabulated((k as f64 / 2.0).sqrt(), k as f64));
        }
        let mut weights = vec![1.0];
        for x in 0..k {
            weights.push(weights[x as usize] * (k - x) as f64 / (k + x + 1) as f64);
        }
        Self::table(&weights)
    }

    /// Uniform from `-bound` to `bound`.
    pub fn uniform(bound: u64) -> Result<Self, Error> {
        require!(bound > 0, "uniform noise needs a bound of at least 1");
        if bound > MAX_TABULATED {
            let bound = bound as f64;
            let noise = Self::untabulated((bound * (bound + 1.0) / 3.0).sqrt(), bound);
            return Ok(Self {
                entropy: noise.width.log2(),
                chance_of_zero: 1.0 / noise.width,
                ..noise
            });
        }
        Self::table(&vec![1.0; bound as usize + 1])
    }

    /// The discrete Gaussian with weights exp(−x²/2σ²), cut at ⌈13.5σ⌉.
    pub fn gaussian(sigma: f64) -> Result<Self, Error> {
        require!(sigma > 0.0 && sigma.is_finite(), "sigma must be a positive number, got {sigma}");
        let bound = (GAUSSIAN_CUT * sigma).ceil();
        let noise = if bound > MAX_TABULATED as f64 {
            Self::untabulated(sigma, bound)
        } else {
            let weight = |x| (-0.5 * (f64::from(x) / sigma).powi(2)).exp();
            Self::table(&(0..=bound as u32).map(weight).collect::<Vec<_>>())?
        };
        // The far tails carry no weight to speak of, so measure it as a uniform law would be.
        Ok(Self { width: 12f64.sqrt() * noise.deviation, ..noise })
    }

    /// Noise in which x and −x each have `weights[x]`, on any scale.
    pub fn table(weights: &[f64]) -> Result<Self, Error> {
        require!(weights.iter().all(|w| *w >= 0.0), "a weight must be a number of at least 0");
        let bound = weights.iter().rposition(|w| *w > 0.0).unwrap_or(0);
        require!(bound > 0, "the noise is always zero");
        let total = weights[0] + 2.0 * weights[1..].iter().sum::<f64>();
        require!(total.is_finite(), "the weights must have a finite sum");
        let table: Vec<f64> = weights[..=bound].iter().map(|w| w / total).collect();
        let moments = table.iter().enumerate().map(|(x, p)| 2.0 * p * (x as f64).powi(2));
        let deviation = moments.sum::<f64>().sqrt();
        require!(deviation >= 1e-3, "the noise is almost always zero");
        let chances = table.iter().chain(&table[1..]).filter(|p| **p > 0.0);
        let entropy = chances.map(|p| -p * p.log2()).sum();
        let chance_of_zero = table[0];
        let table = (bound as u64 <= MAX_TABULATED).then_some(table);
        Ok(Self { table, entropy, chance_of_zero, ..Self::untabulated(deviation, bound as f64) })
    }

    fn untabulated(deviation: f64, bound: f64) -> Self {
        // Those of a continuous Gaussian.
        let entropy = deviation.log2() + (TAU * E).log2() / 2.0;
        let chance_of_zero = 1.0 / (deviation * TAU.sqrt());
        let width = 2.0 * bound + 1.0;
        Self { deviation, entropy, chance_of_zero, bound, width, table: None, ideal: None }
    }

    /// Declares that this table stands in for a Gaussian of deviation `sigma`, rounded to integers.
    ///
    /// Rounding adds about 1/12 to the variance. As in Frodo's analysis, attack costs then take no
    /// credit for that: they use `sigma` if it is below the table's own deviation. A `sigma` that is
    /// off by more than a factor of two is refused.
    pub fn approximating(self, sigma: f64) -> Result<Self, Error> {
        require!(
            (0.5..=2.0).contains(&(sigma / self.deviation)),
            "noise of deviation {:.3} does not approximate a Gaussian with sigma {sigma}",
            self.deviation
        );
        Ok(Self { ideal: Some(sigma), ..self })
    }

    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    /// The Rényi divergence of this noise from the rounded Gaussian that it is
    /// [`approximating`](Self::approximating), in multiplicative form: 1 for equal laws. The order
    /// must be above 1.
    pub fn renyi_divergence(&self, order: f64) -> Result<f64, Error> {
        require!(order > 1.0 && order <= 1e9, "the order must be above 1 and at most 1e9");
        let (Some(table), Some(sigma)) = (&self.table, self.ideal) else {
            return Err(Error(format!(
                "a divergence needs noise within ±{MAX_TABULATED} and the sigma that it approximates"
            )));
        };
        let above = |x: f64| libm::erfc(x / (sigma * SQRT_2)) / 2.0;
        let terms = table.iter().zip(0u32..).filter(|(p, _)| **p > 0.0).map(|(p, x)| {
            let ideal = above(f64::from(x) - 0.5) - above(f64::from(x) + 0.5);
            let signs = if x == 0 { 1.0 } else { 2.0 };
            (signs * p).ln() + (order - 1.0) * (p.ln() - ideal.ln())
        });
        Ok((ln_sum_exp(&terms.collect::<Vec<_>>()) / (order - 1.0)).exp())
    }

    pub(crate) fn attacked_deviation(&self) -> f64 {
        self.ideal.map_or(self.deviation, |sigma| sigma.min(self.deviation))
    }

    pub(crate) fn entropy(&self) -> f64 {
        self.entropy
    }

    pub(crate) fn chance_of_zero(&self) -> f64 {
        self.chance_of_zero
    }

    pub(crate) fn bound(&self) -> f64 {
        self.bound
    }

    pub(crate) fn width(&self) -> f64 {
        self.width
    }

    /// The chances of 0, 1, 2, …, if no magnitude exceeds `bound`.
    pub(crate) fn table_within(&self, bound: usize) -> Option<&[f64]> {
        self.table.as_deref().filter(|table| table.len() - 1 <= bound)
    }
}

/// ln Σ exp(term), without overflow.
pub(crate) fn ln_sum_exp(terms: &[f64]) -> f64 {
    let largest = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if largest.is_infinite() {
        return largest;
    }
    largest + terms.iter().map(|term| (term - largest).exp()).sum::<f64>().ln()
}
