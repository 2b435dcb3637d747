//! The Gaussian tables, recomputed, and the distribution of each sampler's output.

use std::f64::consts::PI;

use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::sample::{Shape, shape_of};
use lattice_core::sample::{GAUSSIAN_WIDTH_8, Noise, NoiseStream};
use num_bigint::BigInt;

/// Bits after the point. S exceeds 8 by only 2^-286 when σ = 8/√(2π), and row 0 depends on that.
const PRECISION: usize = 448;

fn one() -> BigInt {
    BigInt::from(1) << PRECISION
}

/// By Machin's formula.
fn pi() -> BigInt {
    let arccot = |x: i32| -> BigInt {
        let term = |k: u32| one() * (-1i32).pow(k) / (BigInt::from(x).pow(2 * k + 1) * (2 * k + 1));
        (0..PRECISION as u32 / 4).map(term).sum()
    };
    arccot(5) * 16 - arccot(239) * 4
}

/// The first 44 rows for the weights exp(−rate · x²), where rate < 1/16.
fn table(rate: BigInt) -> Vec<u128> {
    let (mut base, mut term) = (one(), one());
    for k in 1..100 {
        term = ((-term * &rate) >> PRECISION) / k;
        base += &term;
    }
    // Each weight is the last one times an odd power of the base.
    let square = (&base * &base) >> PRECISION;
    let (mut weight, mut ratio, mut sums) = (one(), base, vec![one()]);
    for _ in 1..80 {
        weight = (weight * &ratio) >> PRECISION;
        ratio = (ratio * &square) >> PRECISION;
        sums.push(sums.last().unwrap() + &weight * 2);
    }
    sums[..44].iter().map(|sum| u128::try_from((sum << 127) / &sums[79]).unwrap()).collect()
}

fn rows(noise: &Noise) -> &[u128] {
    let Shape::Gaussian(table) = shape_of(noise) else { panic!("not Gaussian") };
    table.rows()
}

#[test]
fn the_tables_are_their_definitions() {
    assert_eq!(rows(&GAUSSIAN_WIDTH_8), table(pi() / 64));
    assert_eq!(rows(&Noise::gaussian(3190).unwrap()), table(one() * 100 * 100 / (2 * 319 * 319)));
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn the_table_is_the_top_of_the_authors() {
    let theirs = &testkit::vectors::records("rlwe/gaussian_cdt.txt")[0];
    for (index, &row) in rows(&GAUSSIAN_WIDTH_8).iter().enumerate() {
        let top = u128::from_str_radix(&theirs.text(&index.to_string())[..32], 16).unwrap();
        assert_eq!(row, top >> 1, "row {index}");
    }
}

/// Pearson's statistic for 2^18 samples, with the tails from ±`last` on taken as one class each.
fn chi_squared(noise: &Noise, last: i8, weight: impl Fn(f64) -> f64) -> f64 {
    const COUNT: usize = 1 << 18;
    let class = |x: i8| (x.clamp(-last, last) + last) as usize;
    let counts = same_on_each_backend(|| {
        let (mut samples, mut counts) = (vec![0; COUNT], vec![0u32; class(last) + 1]);
        noise.sample(&mut NoiseStream::new(&[1; 32]), &mut samples);
        assert!(samples.iter().all(|x| x.unsigned_abs() <= noise.bound()));
        samples.into_iter().for_each(|x| counts[class(x)] += 1);
        counts
    });
    let mut weights = vec![0.0; counts.len()];
    (-60..=60).for_each(|x| weights[class(x)] += weight(x.into()));
    let scale = COUNT as f64 / weights.iter().sum::<f64>();
    let term = |(count, weight): (u32, f64)| {
        (f64::from(count) - weight * scale).powi(2) / (weight * scale)
    };
    counts.into_iter().zip(weights).map(term).sum()
}

#[test]
fn samples_follow_their_distributions() {
    // The 99.9th percentiles for 10 and 24 degrees of freedom.
    let (uniform_limit, gaussian_limit) = (29.6, 51.2);
    let bell = |sigma: f64| move |x: f64| (-x * x / (2.0 * sigma * sigma)).exp();
    assert!(
        chi_squared(&Noise::uniform(5).unwrap(), 5, |x| f64::from(x.abs() <= 5.0)) < uniform_limit
    );
    for (table, sigma) in
        [(&GAUSSIAN_WIDTH_8, 8.0 / (2.0 * PI).sqrt()), (&Noise::gaussian(3190).unwrap(), 3.19)]
    {
        assert!(chi_squared(table, 12, bell(sigma)) < gaussian_limit);
        assert!(chi_squared(table, 12, bell(sigma * 1.02)) > gaussian_limit);
    }
}
