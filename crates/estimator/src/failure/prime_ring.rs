//! Errors modulo 1 + x + … + x^n, whose terms are not independent.
//!
//! With indices modulo n + 1, coefficient k of a·b is Σ a_i·(b_(k−i) − b_(n−i)). Each b_j is in two
//! terms, which links them in a cycle. As b_n = 0 and a_n = 0, the cycle falls into two chains
//! Σ a_j·(b_j − b_(j−1)) that start from b_0 = 0. Their lengths add up to n and depend on k, but
//! only their ends feel that, so the coefficient with two equal chains stands for all.

use std::f64::consts::PI;

use num_complex::Complex64;

use super::Rate;
use super::cumulant::{Gaussians, Law};
use super::tail::{Ramp, Saddle};
use crate::Noise;

/// The transfer matrix takes time in the cube of the noise's bound.
const MAX_BOUND: usize = 32;
/// Two products of two chains each.
const CHAINS: f64 = 4.0;

pub(super) fn rate(n: u64, noise: &Noise, lone: f64, ramp: Ramp) -> Rate {
    let length = n / 2;
    let Some(table) = noise.table_within(MAX_BOUND) else {
        // The singular values of the chain's difference operator make its terms independent.
        let variance = noise.deviation().powi(2);
        let singular = |j| 2.0 * (PI * (2 * j + 1) as f64 / (4 * length + 2) as f64).sin();
        let products = (0..length).map(|j| (variance * singular(j), CHAINS)).collect();
        return Gaussians { products, variance: lone * variance }.rate(ramp);
    };
    let sample = Law::symmetric(table);
    let cumulant = |z| chain(table, &sample, length, z) * CHAINS + sample.cumulant(z) * lone;
    Saddle::find(&cumulant, ramp.start).rate(&cumulant, ramp)
}

/// The cumulant generating function of one chain, by a transfer matrix over the magnitude of b_j.
fn chain(table: &[f64], sample: &Law, length: u64, z: Complex64) -> Complex64 {
    let size = table.len();
    // Entry d averages over a_j, for neighbours that differ by d.
    let links: Vec<_> = (0..2 * size - 1).map(|d| sample.cumulant(z * d as f64)).collect();
    let steps_from = |rows: usize| {
        let ln_scale = links[rows + size - 2].re;
        let link = |difference: usize| (links[difference] - ln_scale).exp();
        let step = |from: usize, to: usize| match to {
            0 => link(from) * table[0],
            _ => (link(from.abs_diff(to)) + link(from + to)) * table[to],
        };
        let rows = (0..rows).map(|from| (0..size).map(|to| step(from, to)).collect()).collect();
        Matrix { rows, ln_scale }
    };
    let (mut state, mut power) = (steps_from(1), steps_from(size));
    let mut remaining = length - 1;
    while remaining > 0 {
        if remaining & 1 == 1 {
            state = state.times(&power);
        }
        remaining >>= 1;
        if remaining > 0 {
            power = power.times(&power);
        }
    }
    state.rows[0].iter().sum::<Complex64>().ln() + state.ln_scale
}

/// `rows` times exp(`ln_scale`).
struct Matrix {
    rows: Vec<Vec<Complex64>>,
    ln_scale: f64,
}

impl Matrix {
    /// `square` is as wide as `self`.
    fn times(&self, square: &Self) -> Self {
        let mut rows = vec![vec![Complex64::ZERO; square.rows.len()]; self.rows.len()];
        for (sums, left) in rows.iter_mut().zip(&self.rows) {
            for (factor, right) in left.iter().zip(&square.rows) {
                sums.iter_mut().zip(right).for_each(|(sum, term)| *sum += factor * term);
            }
        }
        let largest = rows.iter().flatten().map(Complex64::l1_norm).fold(0.0, f64::max);
        rows.iter_mut().flatten().for_each(|entry| *entry /= largest);
        Self { rows, ln_scale: self.ln_scale + square.ln_scale + largest.ln() }
    }
}
