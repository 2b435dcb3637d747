//! The shipped sets against their specifications and a separate computation of the same model.

use std::f64::consts::{PI, SQRT_2};

use estimator::shipped::{self, Set, sets};
use estimator::{Method, Reconciliation, Structure};

use crate::{assert_near, is_prime};

pub(crate) fn named(name: &str) -> Set {
    shipped::named(name).unwrap_or_else(|| panic!("no {name}"))
}

const NEVER: Option<f64> = Some(f64::NEG_INFINITY);

/// The primal block size, classical and quantum cost, and log2 failure, from an implementation
/// that shares no code with this one.
const EXPECTED: &[(&str, u64, f64, f64, Option<f64>)] = &[
    ("Frodo-Challenge", 267, 76.6, 69.5, Some(-41.8)),
    ("Frodo-Classical", 443, 128.1, 116.2, Some(-37.2)),
    ("Frodo-Recommended", 490, 141.9, 128.6, Some(-40.9)),
    ("Frodo-Paranoid", 581, 168.5, 152.8, Some(-35.8)),
    ("NewHope", 968, 280.5, 254.4, Some(-99.0)),
    ("JarJar", 451, 130.2, 118.0, Some(-40.0)),
    ("NewHope-FO", 887, 257.0, 233.1, Some(-387.0)),
    ("RLWE-PAK", 814, 235.7, 213.8, Some(-201.5)),
    ("RLWE-PPK", 814, 235.7, 213.8, Some(-201.5)),
    ("RLWE-PAK-paper", 328, 95.1, 86.2, NEVER),
    ("RLWE-PPK-paper", 328, 95.1, 86.2, NEVER),
    ("Cyclotomic337-Gaussian", 219, 62.9, 57.0, Some(-79.4)),
    ("Cyclotomic433-Gaussian", 301, 86.9, 78.8, Some(-75.9)),
    ("Cyclotomic541-Gaussian", 392, 113.2, 102.7, Some(-81.8)),
    ("Cyclotomic631-Gaussian", 470, 136.0, 123.3, Some(-81.5)),
    ("Cyclotomic739-Gaussian", 566, 163.8, 148.5, Some(-80.2)),
    ("Cyclotomic821-Gaussian", 640, 185.4, 168.2, Some(-78.6)),
    ("BCNS", 296, 86.0, 78.0, NEVER),
    ("BCNS-512", 156, 45.0, 40.8, NEVER),
    ("BCNS-1024", 385, 111.7, 101.3, NEVER),
    ("DXL-512", 122, 35.1, 31.8, NEVER),
    ("DXL-1024", 311, 90.4, 82.0, NEVER),
    ("LPR-512", 179, 51.8, 47.0, NEVER),
    ("LPR-1024", 415, 120.5, 109.3, NEVER),
    ("2-ZZDSD-100", 178, 51.8, 47.0, Some(-70.4)),
    ("2-ZZDSD-210", 400, 116.6, 105.8, Some(-105.8)),
    ("1-ZZDSD-81", 131, 37.9, 34.4, Some(-69.9)),
    ("1-ZZDSD-160", 338, 98.0, 88.9, Some(-70.4)),
    ("BLISS-B-128", 270, 77.8, 70.6, None),
    ("BLISS-B-192", 302, 87.2, 79.0, None),
];

#[test]
fn the_papers_sets_match_a_separate_computation() {
    for &(name, block_size, classical, quantum, expected) in EXPECTED {
        let set = named(name).parameters;
        let security = set.security();
        assert_eq!(security.primal.unwrap().block_size, block_size, "{name}");
        assert_near(security.cost().classical, classical, 0.1, name);
        assert_near(security.cost().quantum, quantum, 0.1, name);
        match set.failure().zip(expected) {
            Some((failure, expected)) if expected.is_finite() => {
                // The bounds are known only to the nearest bit.
                let tolerance = if failure.method.is_bound() { 0.5 } else { 0.1 };
                assert_near(failure.log2, expected, tolerance, name);
            }
            _ => assert_eq!(set.failure().map(|failure| failure.log2), expected, "{name}"),
        }
    }
}

#[test]
fn guessing_zeros_weakens_no_set() {
    for set in sets() {
        let security = set.parameters.security();
        let (primal, dual) = (security.primal.unwrap().cost, security.dual.cost);
        let guessed = security.zero_guessing.cost();
        assert!(guessed.classical >= primal.classical.min(dual.classical), "{}", set.name);
        assert!(guessed.quantum >= primal.quantum.min(dual.quantum), "{}", set.name);
    }
}

#[test]
fn uniform_noise_in_the_prime_rings_costs_under_a_bit_and_fails_less() {
    let rates =
        [(337, -88.5), (433, -83.2), (541, -89.2), (631, -88.2), (739, -86.4), (821, -84.3)];
    for (m, log2) in rates {
        let name = format!("Cyclotomic{m}");
        let (uniform, gaussian) = (named(&name), named(&format!("{name}-Gaussian")));
        let [ours, twin] = [&uniform, &gaussian].map(|set| set.parameters.security());
        assert_near(ours.cost().classical, twin.cost().classical - 0.5, 0.5, &name);
        let fewer = twin.primal.unwrap().block_size - ours.primal.unwrap().block_size;
        assert!(matches!(fewer, 1 | 2), "{name}: {fewer}");
        assert_near(uniform.parameters.failure().unwrap().log2, log2, 0.1, &name);

        // Both fail more often than their paper says: by 1 to 3 bits, and by 3 to 9.
        for (set, middle, spread) in [(uniform, 2.0, 1.0), (gaussian, 6.0, 3.0)] {
            let excess = set.parameters.failure().unwrap().log2 - set.claimed_failure.unwrap();
            assert_near(excess, middle, spread, set.name);
        }
    }
}

/// The figures are from the separate computation, rounded to whole bits.
#[test]
fn forging_bliss_costs_more_than_its_key_unless_grover_finds_a_challenge() {
    for (name, variance, classical, quantum, search) in
        [("BLISS-B-128", 0.301, 104.0, 94.0, 66.0), ("BLISS-B-192", 0.693, 114.0, 103.0, 97.0)]
    {
        let set = named(name);
        assert_near(set.parameters.noise().deviation().powi(2), variance, 5e-4, name);
        let forgery = set.forgery.unwrap();
        let cost = forgery.lattice.unwrap().cost;
        assert_near(cost.classical, classical, 0.5, name);
        assert_near(cost.quantum, quantum, 0.5, name);
        assert_near(forgery.quantum_search, search, 0.6, name);
    }
}

/// The tolerance is q/8. Bindel, Buchmann and Rieß ask for q > 112·√n times the two widest σ.
#[test]
fn zzdsd_tolerates_about_ten_deviations() {
    for (name, deviations) in
        [("2-ZZDSD-100", 9.9), ("2-ZZDSD-210", 12.15), ("1-ZZDSD-81", 9.9), ("1-ZZDSD-160", 9.9)]
    {
        let set = named(name).parameters;
        let Some((_, Reconciliation::Zzdsd { two_pass, ephemeral, .. })) = set.exchange() else {
            panic!("{name} has another exchange");
        };
        // The other terms are a thousand times narrower.
        let other = if two_pass { ephemeral } else { set.noise().deviation() };
        let deviation = (2.0 * set.n() as f64).sqrt() * ephemeral * other;
        assert_near(set.q() as f64 / 8.0 / deviation, deviations, 0.05, name);
        assert!(set.q() as f64 > 112.0 * deviation / SQRT_2, "{name}");
    }
}

/// The condition of Bindel, Buchmann and Rieß, section 4.1.
#[test]
fn dxl_meets_its_condition_for_correctness() {
    for set in ["DXL-512", "DXL-1024"].map(|name| named(name).parameters) {
        let spread = set.n() as f64 * set.noise().deviation();
        assert!(16.0 * PI * spread * spread <= set.q() as f64 / 4.0 - 2.0, "{set:?}");
    }
}

/// Decoding two bits fails for every error of q/8 or more, where the signal only starts to.
#[test]
fn the_pake_stays_reliable_if_every_large_error_counts() {
    let strict = Reconciliation::Decoding { bits: 2 };
    let set = named("RLWE-PAK").parameters.with_exchange(Structure::Ring, strict).unwrap();
    assert_near(set.failure().unwrap().log2, -192.0, 1.0, "the PAKE");
}

#[test]
fn ring_moduli_are_primes_with_the_roots_of_unity() {
    for set in sets().into_iter().filter(|set| set.name != "BCNS") {
        let (n, q) = (set.parameters.n(), set.parameters.q());
        let order = match set.parameters.exchange() {
            Some((Structure::Matrix { .. }, _)) => continue,
            Some((Structure::PrimeRing, _)) => n + 1,
            _ => 2 * n,
        };
        assert!(is_prime(q) && q % order == 1, "{}", set.name);
    }
}

/// The designers' rates. They count an error of exactly −q/2^(B+1) as a failure, though it decodes.
#[test]
fn frodokem_fails_as_its_specification_says() {
    for (n, log2) in [(640, -138.7), (976, -199.6), (1344, -252.5)] {
        let failure = named(&format!("FrodoKEM-{n}-AES")).parameters.failure().unwrap();
        assert_eq!(failure.method, Method::Convolution);
        assert_near(failure.log2, log2 - 0.05, 0.1, &format!("FrodoKEM-{n}"));
    }
}

/// The designers' figures are loose upper bounds, which the module `designers` reproduces.
#[test]
fn the_nist_newhope_fails_less_than_its_specification_says() {
    for (n, specified) in [(512, -213.0), (1024, -216.0)] {
        let failure = named(&format!("NewHope-{n}-CCA")).parameters.failure().unwrap();
        let bound = failure.log2_bound.unwrap();
        assert_eq!(failure.method, Method::IndependentCoefficients);
        assert!(failure.log2 < bound && bound < specified, "{failure:?}");
    }
    // At worst, compression takes the same quarter of the tolerance as hints do.
    let [nist, hinted] = ["NewHope-1024-CCA", "NewHope-FO"].map(|name| named(name).parameters);
    let bound = nist.failure().unwrap().log2_bound.unwrap();
    assert_near(bound, hinted.failure().unwrap().log2, 0.5, "the bound");
}

#[test]
fn frodos_tables_diverge_as_printed_except_d4() {
    // The paper prints 1.000028, for a D4 in which two weights differ by one.
    let printed = [1.002082, 1.000024, 1.000301, 1.000015];
    for (name, expected) in
        ["Challenge", "Classical", "Recommended", "Paranoid"].iter().zip(printed)
    {
        let set = named(&format!("Frodo-{name}"));
        let divergence = set.parameters.noise().renyi_divergence(set.renyi_order.unwrap());
        assert_near(divergence.unwrap(), expected, 1e-6, name);
    }
}

#[test]
fn computed_sizes_are_those_of_the_passive_kems() {
    let adds_bytes = ["FrodoKEM", "NewHope-FO", "RLWE-P", "BLISS", "1-ZZDSD", "2-ZZDSD"];
    for set in sets() {
        if !set.name.ends_with("CCA") && !adds_bytes.iter().any(|name| set.name.starts_with(name)) {
            let sizes = set.parameters.sizes().unwrap();
            let computed = [sizes.public_key, sizes.ciphertext];
            assert_eq!(set.messages, computed, "{}", set.name);
        }
    }
}
