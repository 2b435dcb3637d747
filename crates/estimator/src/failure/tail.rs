//! From a generating function to the weight of a tail.

use std::f64::consts::{LN_2, TAU};

use num_complex::Complex64;

use super::cumulant::Cumulant;
use super::{Method, Rate};

/// Below 2^-2000 a bound says all that anyone needs.
const LN_NEGLIGIBLE: f64 = -2000.0 * LN_2;
/// Bounds the time of an inversion. A sum of many terms needs under 100.
const MAX_POINTS: u32 = 1024;

/// The chance that an error of some magnitude spoils a coefficient: 0 up to `start`, then rising
/// evenly to 1 over `length`. An error so large that it wraps around q still counts as a failure.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub(super) start: f64,
    pub(super) length: f64,
}

impl Ramp {
    /// A hint places the sender's value in an interval of twice the tolerance. An error beyond the
    /// tolerance does harm only if that value lies near enough to the interval's end.
    pub(super) fn hinted(q: f64, bits: u32) -> Self {
        let tolerance = q / f64::from(bits + 2).exp2();
        Self { start: tolerance, length: 2.0 * tolerance }
    }

    /// Rounding fails outside [−T, T), so for half of the errors of magnitude T.
    pub(super) fn decoded(q: f64, bits: u32) -> Self {
        Self { start: q / f64::from(bits + 1).exp2() - 1.0, length: 2.0 }
    }

    pub(super) fn at(self, error: f64) -> f64 {
        ((error - self.start) / self.length).clamp(0.0, 1.0)
    }

    /// Σ at(x)·exp(−z·(x − start)) over the integers x, in closed form.
    fn transform(self, z: Complex64) -> Complex64 {
        let ratio = (-z).exp();
        // 1 − ratio, without cancellation for small z.
        let real = 2.0 * (z.im / 2.0).sin().powi(2) - (-z.re).exp_m1() * z.im.cos();
        let gap = Complex64::new(real, -ratio.im);
        if z.re * self.length < 1e-6 {
            // On this scale the ramp is a step, and the difference below would cancel.
            return gap.inv();
        }
        let slope_from = |offset: f64| {
            let to_integer = 1.0 - (self.start + offset).fract();
            (-z * (offset + to_integer)).exp() * (to_integer + ratio / gap) / gap
        };
        (slope_from(0.0) - slope_from(self.length)) / self.length
    }
}

/// The tilt exp(t·x) that moves the bulk of a law to a threshold in its tail.
pub(super) struct Saddle {
    pub(super) tilt: f64,
    /// Chernoff's bound on ln P(error ≥ threshold).
    pub(super) ln_bound: f64,
    threshold: f64,
}

impl Saddle {
    pub(super) fn find(cumulant: Cumulant<'_>, threshold: f64) -> Self {
        let ln_bound = |t: f64| cumulant(t.into()).re - t * threshold;
        // The term in ln t keeps the tilt away from the transform's pole at 0.
        let objective = |ln_t: f64| ln_bound(ln_t.exp()) - ln_t;
        // Errors stay under 2^140, and at e^5 a step of 1 outweighs any chance in a table.
        let tilt = minimise(&objective, -100.0, 5.0).exp();
        Self { tilt, ln_bound: ln_bound(tilt), threshold }
    }

    /// False if failure is negligible, or all but certain.
    pub(super) fn is_worth_refining(&self) -> bool {
        self.ln_bound > LN_NEGLIGIBLE && self.tilt * (self.threshold + 1.0) > 1e-3
    }

    /// The rate for errors of either sign, or a bound on it. The threshold is the ramp's start.
    pub(super) fn rate(&self, cumulant: Cumulant<'_>, ramp: Ramp) -> Rate {
        match self.is_worth_refining().then(|| self.invert(cumulant, ramp)).flatten() {
            Some(share) => (self.ln_bound + share.ln() + LN_2, Method::GeneratingFunction),
            None => (self.ln_bound + LN_2, Method::ChernoffBound),
        }
    }

    /// The ramp's mean as a share of the bound: a Fourier integral along the line through the
    /// saddle, where the integrand hardly oscillates. `None` if it does not settle.
    fn invert(&self, cumulant: Cumulant<'_>, ramp: Ramp) -> Option<f64> {
        let t = self.tilt;
        let peak = cumulant(t.into()).re;
        let nudge = 1e-4 * t;
        let deviation = (2.0 * (peak - cumulant(Complex64::new(t, nudge)).re).abs()).sqrt() / nudge;
        // Equal steps fold together errors one period apart. By then the tilted law and the tilted
        // ramp have both died away. An odd period has no point at π.
        let half_period = (20.0 * deviation + 20.0 / t).ceil() + 8.0;
        let period = 2.0 * half_period + 1.0;

        let mut sum = ramp.transform(t.into()).re;
        for point in (1..=MAX_POINTS).map(f64::from) {
            let z = Complex64::new(t, TAU * point / period);
            let turn = Complex64::new(0.0, z.im * self.threshold);
            let term = (cumulant(z) - peak - turn).exp() * ramp.transform(z);
            sum += 2.0 * term.re;
            // The terms fall at least as fast as 1/point², so this bounds all that is left.
            let rest = term.norm() * point;
            let allowed = if point < MAX_POINTS.into() { 1e-9 } else { 1e-2 };
            if point == half_period || rest < allowed * sum {
                return (sum > 0.0).then_some(sum / period);
            }
        }
        None
    }
}

/// Golden-section search of a function with one valley. It may be infinite or NaN to the right.
fn minimise(function: &dyn Fn(f64) -> f64, mut low: f64, mut high: f64) -> f64 {
    let golden = (5f64.sqrt() - 1.0) / 2.0;
    let probe = |x| (x, function(x));
    let mut left = probe(high - golden * (high - low));
    let mut right = probe(low + golden * (high - low));
    for _ in 0..36 {
        if right.1 < left.1 {
            (low, left) = (left.0, right);
            right = probe(low + golden * (high - low));
        } else {
            (high, right) = (right.0, left);
            left = probe(high - golden * (high - low));
        }
    }
    left.0
}
