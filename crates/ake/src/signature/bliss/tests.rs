//! What a signature does not show: the key's shape, the shift and the restarts.

use lattice_core::internal::ring64::{RejectionGaussian, Sigma, inner_product};
use lattice_core::sample::NoiseStream;

use super::signer::hides_key;
use super::*;

const SETS: [&Parameters; 2] = [&LEVEL_128, &LEVEL_192];

fn sigma(parameters: &Parameters) -> f64 {
    parameters.noise.sigma().thousandths() as f64 / 1e3
}

#[test]
fn derived_constants_are_the_published_ones() {
    assert_eq!(SETS.map(Parameters::levels), [24, 96]);
    assert_eq!(SETS.map(Parameters::shift_bound), [17825, 69576]);
}

#[test]
fn rounding_matches_its_definition_on_every_input() {
    for parameters in SETS {
        let step = 1 << parameters.dropped_bits;
        for u in -2 * Q..4 * Q {
            let expected = (u.rem_euclid(2 * Q) + step / 2) / step % parameters.levels();
            assert_eq!(parameters.round(u), expected);
        }
    }
}

#[test]
fn both_bounds_are_exact() {
    for parameters in SETS {
        let (bound, d) = (parameters.entry_bound as i32, parameters.dropped_bits);
        for (half, largest) in [(0, bound), (1, bound >> d)] {
            for entry in [largest, -largest, largest + 1, -largest - 1] {
                let mut response = [[0; N]; 2];
                response[half][N - 1] = entry;
                assert_eq!(parameters.is_short(&response).reveal(), entry.abs() == largest);
            }
        }
        let mut response = [[0; N]; 2];
        response[1][..20].fill(-1);
        let mut room = parameters.norm_bound.pow(2) - (20 << (2 * d));
        for entry in &mut response[0] {
            *entry = bound.min(room.isqrt() as i32);
            room -= i64::from(*entry).pow(2);
        }
        assert!(room == 0 && parameters.is_short(&response).reveal());
        response[0][N - 1] = 1;
        assert!(!parameters.is_short(&response).reveal());
    }
}

#[test]
fn keys_have_their_shape_and_shifts_stay_short() {
    for parameters in SETS {
        let (mut used, mut negatives) = ([false; N], 0);
        for seed in 0..60 {
            let signer = Signer::new(parameters, &[seed; 32]);
            let [[_, f], [_, s2]] = &*signer.unrolled;
            assert!(s2.iter().enumerate().all(|(place, x)| (x & 1 == 1) == (place == 0)));
            for poly in [*f, s2.map(|x| x >> 1)] {
                let count = |size| poly.iter().filter(|x| x.abs() == size).count();
                assert_eq!([count(1), count(2)], [parameters.ones, parameters.twos]);
                assert_eq!(count(0) + count(1) + count(2), N);
            }
            used.iter_mut().zip(f).for_each(|(used, &x)| *used |= x != 0);
            negatives += f.iter().filter(|&&x| x < 0).count();

            let mut shift = [[0; N]; 2];
            signer.sum_greedily(&[seed; 32], &mut shift);
            let norm = inner_product(shift.as_flattened(), shift.as_flattened());
            assert!(norm <= parameters.shift_bound());
        }
        assert_eq!(used, [true; N]);
        assert!(negatives.abs_diff(30 * (parameters.ones + parameters.twos)) < 250);
    }
}

#[test]
fn the_chance_to_keep_matches_floating_point() {
    for parameters in SETS {
        let variance = sigma(parameters).powi(2);
        for (z, v) in [(0, 0), (0, 133), (300, 100), (-300, 100), (2000, 130), (1, 1)] {
            let slack = (parameters.shift_bound() - i64::from(v * v)) as f64;
            let chance = (-slack / (2.0 * variance)).exp() / (f64::from(z * v) / variance).cosh();
            let keeps = |factor: f64| {
                hides_key(parameters, &[z], &[v], (chance * factor * 2f64.powi(63)) as u64).reveal()
            };
            assert!(keeps(1.0 - 1e-9) && !keeps(1.0 + 1e-9), "{z}, {v}");
        }
    }
}

#[test]
fn restarts_come_at_the_rate_m_and_signatures_are_centred() {
    const COUNT: u32 = 2000;
    for (parameters, m) in SETS.into_iter().zip([1.21, 1.61]) {
        let signer = Signer::new(parameters, &[1; 32]);
        let (mut tries, mut squares, mut overlap) = (0, 0, 0.0);
        let stream = &mut NoiseStream::new(&[0; 32]);
        let counted =
            (1..).filter_map(|tries| Some((tries, signer.try_to_sign(&[0; 64], stream)?)));
        for (tries_so_far, signature) in counted.take(COUNT as usize) {
            let (commitment, [z1, _]) = encoding::decode(parameters, &signature).unwrap();
            let mut shift = [[0; N]; 2];
            signer.sum_greedily(commitment, &mut shift);
            let norm = inner_product(&shift[0], &shift[0]) as f64;
            overlap += inner_product(&z1, &shift[0]) as f64 / (norm.sqrt() * sigma(parameters));
            (tries, squares) = (tries_so_far, squares + inner_product(&z1, &z1));
        }
        // Each tolerance is about four standard errors.
        let count = f64::from(COUNT);
        let (rate, width) = (f64::from(tries) / count, (squares as f64 / count / N as f64).sqrt());
        std::println!("{}: {rate} tries", parameters.name);
        assert!((rate / m - 1.0).abs() < 0.05, "{rate} tries");
        assert!((width / sigma(parameters) - 1.0).abs() < 0.003, "σ = {width}");
        assert!((overlap / count).abs() < 0.09, "z1 leans towards the key by {overlap}");
    }
}

#[test]
fn a_solution_that_is_too_long_is_refused() {
    static LAX: Parameters = Parameters {
        noise: RejectionGaussian::new(Sigma::from_thousandths(500_000)),
        norm_bound: 1 << 20,
        ..LEVEL_128
    };
    let signer = Signer::new(&LAX, &[0; 32]);
    let signature = signer.sign(b"", b"", &[0; 32]).unwrap();
    assert!(signer.verifier.verify(b"", b"", &signature));
    assert!(!Verifier::new(&LEVEL_128, &signer.verifier.public).verify(b"", b"", &signature));
}
