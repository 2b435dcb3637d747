//! The fast algorithms against slow and obvious ones, and on extreme input.

use std::collections::BTreeMap;
use std::f64::consts::{E, PI};

use estimator::Reconciliation::{Decoding, Hint, NewHope, Repetition, Signal, Zzdsd};
use estimator::{Method, Noise, Parameters, Structure};

use crate::assert_near;

#[test]
fn guessing_costs_the_entropy_of_the_secret() {
    let guessing = |noise: Result<Noise, _>| {
        Parameters::new(100, 1 << 20, noise.unwrap()).unwrap().security().guessing
    };
    let wide_but_sparse = [&[2.0], &[0.0; 999][..], &[1.0]].concat();
    for (noise, bits) in [
        (Noise::binomial(1), 1.5),
        (Noise::table(&wide_but_sparse), 1.5),
        (Noise::uniform(2), 5f64.log2()),
        (Noise::uniform(1000), 2001f64.log2()),
        // Only the narrower of each pair is summed from a table. Twice the width is one bit more.
        (Noise::gaussian(16.0), guessing(Noise::gaussian(8.0)).classical / 100.0 + 1.0),
        (Noise::binomial(512), guessing(Noise::binomial(128)).classical / 100.0 + 1.0),
    ] {
        let cost = guessing(noise);
        assert_near(cost.classical, 100.0 * bits, 0.01, "classical");
        assert_near(cost.quantum, 50.0 * bits, 0.01, "quantum");
    }
}

#[test]
fn the_attacks_match_a_search_of_every_block_size_and_sample_count() {
    for (n, q, k, samples) in [(200, 3329, 2, 400), (300, 12289, 8, 120), (90, 97, 12, 900)] {
        let (deviation, modulus) = ((k as f64 / 2.0).sqrt(), q as f64);
        let (mut primal, mut dual) = (None, f64::INFINITY);
        for (b, m) in (50..=n + samples).flat_map(|b| (1..=samples).map(move |m| (b, m))) {
            let (size, m, d) = (b as f64, m as f64, (m + n) as f64);
            let delta =
                ((PI * size).powf(1.0 / size) * size / (2.0 * PI * E)).powf(0.5 / (size - 1.));
            let reach = delta.powf(2.0 * size - d - 2.0) * modulus.powf(m / (d + 1.0));
            if size <= d + 1.0 && deviation * size.sqrt() <= reach {
                primal.get_or_insert(b);
            }
            let tau = delta.powf(d - 1.0) * modulus.powf(n as f64 / d) * deviation / modulus;
            let advantage = 4.0 * (-2.0 * PI * PI * tau * tau).exp();
            let repeats = (-2.0 * advantage.log2() - 0.207_518_75 * size).max(0.0);
            if size <= d {
                dual = dual.min(0.292_481_25 * size + repeats);
            }
        }
        let set = Parameters::new(n, q, Noise::binomial(k).unwrap()).unwrap();
        let security = set.with_samples(samples).unwrap().security();
        assert_eq!(security.primal.map(|attack| attack.block_size), primal);
        assert_near(security.dual.cost.classical, dual, 1e-4, "dual");
    }
}

#[test]
fn a_prime_ring_matches_enumeration_of_every_product() {
    const N: usize = 6;
    // Coefficient n − 2 is the one that the analysis follows.
    let mut product = BTreeMap::<i32, f64>::new();
    for case in 0..3i32.pow(2 * N as u32) {
        let digit = |place: usize| case / 3i32.pow(place as u32) % 3 - 1;
        let mut cyclic = [0; N + 1];
        for (i, j) in (0..N).flat_map(|i| (0..N).map(move |j| (i, j))) {
            cyclic[(i + j) % (N + 1)] += digit(i) * digit(N + j);
        }
        *product.entry(cyclic[N - 2] - cyclic[N]).or_default() += 3f64.powi(-2 * N as i32);
    }
    for q in [29, 71, 127] {
        let tolerance = q as f64 / 8.0;
        let mut rate = 0.0;
        for ((x, p), (y, r)) in product.iter().flat_map(|x| product.iter().map(move |y| (x, y))) {
            for error in [x + y - 1, x + y, x + y + 1] {
                let spoilt = (f64::from(error.abs()) - tolerance) / (2.0 * tolerance);
                rate += p * r / 3.0 * spoilt.clamp(0.0, 1.0);
            }
        }
        let set = Parameters::new(N as u64, q, Noise::uniform(1).unwrap()).unwrap();
        let set = set.with_exchange(Structure::PrimeRing, Hint { bits: 1 }).unwrap();
        assert_near(set.failure().unwrap().log2_per_part, rate.log2(), 1e-6, "prime ring");
    }
}

/// A negligible weight far out makes the same noise too wide to tabulate.
#[test]
fn continuous_gaussians_agree_with_their_tables() {
    let mut weights: Vec<f64> = (0..=24).map(|x| (-f64::from(x * x) / 8.0).exp()).collect();
    let narrow = Noise::table(&weights).unwrap();
    weights.resize(200, 1e-300);
    let wide = Noise::table(&weights).unwrap();
    for (n, structure, how) in [
        (256, Structure::Matrix { columns: 8 }, Decoding { bits: 2 }),
        (256, Structure::Ring, Signal),
        (256, Structure::PrimeRing, Hint { bits: 1 }),
        (512, Structure::Ring, NewHope { dimension: 2 }),
        (512, Structure::Ring, NewHope { dimension: 4 }),
    ] {
        let [exact, continuous] = [&narrow, &wide].map(|noise| {
            let set = Parameters::new(n, 8192, noise.clone()).unwrap();
            set.with_exchange(structure, how).unwrap().failure().unwrap()
        });
        assert_ne!(exact.method, continuous.method);
        assert_near(continuous.log2_per_part, exact.log2_per_part, 0.05, &format!("{how:?}"));
    }
}

#[test]
fn failure_becomes_impossible_exactly_when_the_worst_error_is_tolerated() {
    // The worst error is 9: eight products and one sample, all at ±1.
    let failure = |q| {
        let set = Parameters::new(4, q, Noise::uniform(1).unwrap()).unwrap();
        set.with_exchange(Structure::Ring, Hint { bits: 1 }).unwrap().failure().unwrap()
    };
    assert_eq!((failure(72).method, failure(72).log2), (Method::WorstCase, f64::NEG_INFINITY));
    let worst = 2.0 * (2f64 / 9.0).powi(8) / 3.0;
    assert_near(failure(64).log2_per_part, (worst / 16.0).log2(), 1e-9, "q = 64");
}

#[test]
fn extreme_sets_get_rates_that_fall_as_q_grows() {
    let exchanges = [
        (1, Structure::Matrix { columns: 1 }, Decoding { bits: 1 }),
        (65_536, Structure::Ring, Hint { bits: 1 }),
        (2, Structure::PrimeRing, Signal),
        (100, Structure::PrimeRing, Decoding { bits: 1 }),
        (4, Structure::Ring, NewHope { dimension: 4 }),
        (64, Structure::Ring, Repetition { dimension: 2, kept_bits: 2 }),
        (64, Structure::Ring, Zzdsd { two_pass: false, ephemeral: 2.0, challenge: 1.0 }),
    ];
    let noises = [Noise::gaussian(0.2), Noise::binomial(3), Noise::gaussian(1e6)];
    for ((n, structure, how), noise) in exchanges
        .into_iter()
        .flat_map(|exchange| noises.iter().map(move |noise| (exchange, noise.clone().unwrap())))
    {
        let mut previous = 0.0;
        for q in [8, 100, 1 << 12, 1 << 24, 1 << 45, 1 << 54, u64::MAX] {
            let Ok(set) = Parameters::new(n, q, noise.clone()) else { continue };
            let set = set.with_exchange(structure, how).unwrap();
            let (rate, cost) = (set.failure().unwrap().log2_per_part, set.security().cost());
            assert!(rate <= previous, "{set:?}: {rate} after {previous}");
            assert!(cost.plausible > 0.0 && cost.classical.is_finite(), "{set:?}: {cost:?}");
            previous = rate;
        }
        assert!(previous < -1000.0, "{how:?} {noise:?}: {previous}");
    }
}
