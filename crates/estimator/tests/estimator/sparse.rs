//! Guessing a secret's zeros, against a slow model and outside figures.

use estimator::{Convention, Noise, Parameters};

use crate::assert_near;

/// Each of +1 and −1 has the weight 1.
fn ternary(n: u64, q: u64, weight_of_zero: f64) -> Parameters {
    Parameters::new(n, q, Noise::table(&[weight_of_zero, 1.0]).unwrap()).unwrap()
}

#[test]
fn the_best_guess_matches_a_fresh_attack_for_every_number_of_zeros() {
    for (n, q, weight_of_zero, samples) in [
        (1024, 12289, 30.0, 2048),
        // In these, a best guess leaves a block far above the smallest.
        (1024, 12289, 13.0, 2048),
        (1024, 12289, 14.0, 300),
        (400, 3329, 6.0, 100),
        // Only Grover's search makes guessing pay.
        (700, 257, 5.0, 700),
        // No block size succeeds until enough entries are guessed.
        (400, 97, 6.0, 20),
        (300, 3329, 1.0, 600),
        (300, 3329, 500.0, 600),
        (20, 97, 12.0, 5),
        (1, 3, 1.0, 2),
    ] {
        let set = |n| ternary(n, q, weight_of_zero).with_samples(samples).unwrap();
        let chance = weight_of_zero / (weight_of_zero + 2.0);
        for convention in [Convention::Standard, Convention::FrodoTable] {
            let total = |zeros: u64| {
                let tries = -chance.powf(zeros as f64).log2();
                if zeros == n {
                    return Some((0, [tries; 3]));
                }
                let rest = set(n - zeros).security_by(convention).primal?;
                let (cost, grover) = (rest.cost, tries / 2.0);
                let bits = [tries + cost.classical, grover + cost.quantum, grover + cost.plausible];
                Some((rest.block_size, bits))
            };
            let totals: Vec<_> = (0..=n).map(total).collect();
            let ours = set(n).security_by(convention).zero_guessing;
            for (i, guess) in [ours.classical, ours.quantum, ours.plausible].iter().enumerate() {
                let what = format!("n = {n}, weight {weight_of_zero}, {guess:?}");
                let all = totals.iter().flatten().map(|(_, bits)| bits[i]);
                assert_near(guess.bits, all.fold(f64::INFINITY, f64::min), 1e-9, &what);
                let (block_size, bits) = totals[guess.zeros as usize].unwrap();
                assert_eq!(guess.block_size, block_size, "{what}");
                assert_near(guess.bits, bits[i], 1e-9, &what);
            }
        }
    }
}

/// Guessing half the entries takes 2^47.7 tries of 2^64.1 each. That is already below the 122 bits
/// that lattice-estimator (commit 27a581b) gives to secrets of exactly the mean weight, 64.
#[test]
fn a_sparse_secret_costs_no_more_than_the_known_attacks() {
    let half = ternary(512, 12289, 30.0).security().primal.unwrap();
    assert_near(half.cost.classical, 64.1, 0.05, "half the entries");
    let security = ternary(1024, 12289, 30.0).security();
    assert!(security.dual.cost.classical > 157.0, "{security:?}");
    assert!(security.cost().classical <= 47.7 + 64.1, "{security:?}");
    assert_eq!(security.cost(), security.zero_guessing.cost());
    // As docs/estimator.md quotes it.
    let guess = security.zero_guessing.classical;
    assert_eq!((guess.zeros, guess.bits.floor()), (803, 89.0));
}

#[test]
fn each_kind_of_noise_has_its_chance_of_zero() {
    let wide_but_sparse = [&[6.0], &[0.0; 999][..], &[1.0]].concat();
    for (noise, chance) in [
        (Noise::binomial(2), 6.0 / 16.0),
        (Noise::table(&wide_but_sparse), 0.75),
        (Noise::uniform(1000), 1.0 / 2001.0),
        (Noise::gaussian(100.0), 0.003_989_42f64),
    ] {
        // One entry is cheaper to guess than to solve for.
        let set = Parameters::new(1, 1 << 20, noise.unwrap()).unwrap().with_samples(100).unwrap();
        assert_near(set.security().zero_guessing.classical.bits, -chance.log2(), 1e-5, "one entry");
    }
}

#[test]
fn noise_that_is_never_zero_gains_nothing() {
    let security = ternary(512, 3329, 0.0).security();
    assert_eq!(security.zero_guessing.quantum.zeros, 0);
    assert_eq!(security.zero_guessing.cost(), security.primal.unwrap().cost);
}
