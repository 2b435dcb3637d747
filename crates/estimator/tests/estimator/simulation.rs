//! Predictions for weak parameters against whole exchanges on the family's reconciliation code.

use estimator::{Failure, Method, Noise, Parameters, Reconciliation, Structure};
use lattice_core::internal::matrix::reconcile::{hint, reconcile, round};
use lattice_core::internal::ring16::{Ntt, Poly, Q};
use lattice_core::internal::ring32::{Modulus, Rule};
use lattice_core::rand_core::Rng;
use testkit::{SeededRng, seeded_rng};

use crate::assert_near;

fn predict(n: usize, q: u32, noise: Noise, structure: Structure, how: Reconciliation) -> Failure {
    let set = Parameters::new(n as u64, q.into(), noise).unwrap();
    set.with_exchange(structure, how).unwrap().failure().unwrap()
}

/// log2 of the share of parts that fail, once 4000 have. One exchange's failures come in clusters,
/// so that is good to about 0.05.
fn measure(parts: usize, mut exchange: impl FnMut(&mut SeededRng) -> u32) -> f64 {
    let (mut rng, mut failures) = (seeded_rng(9), 0);
    for runs in 1..200_000 {
        failures += exchange(&mut rng);
        if failures >= 4000 {
            return (f64::from(failures) / (runs * parts) as f64).log2();
        }
    }
    panic!("only {failures} failures");
}

const TOLERANCE: f64 = 0.12;

fn uniform(rng: &mut SeededRng, count: usize, bound: u32) -> Vec<i64> {
    (0..count).map(|_| i64::from(rng.next_u32() % (2 * bound + 1)) - i64::from(bound)).collect()
}

fn differing_bits(ours: &[u8], theirs: &[u8]) -> u32 {
    ours.iter().zip(theirs).map(|(a, b)| (a ^ b).count_ones()).sum()
}

const N: usize = 16;

/// The two parties' values in a Frodo exchange with one column, the sender's first.
fn matrix_values(rng: &mut SeededRng) -> [u16; 2] {
    let mut noise = [0u16; 5 * N];
    noise.fill_with(|| rng.next_u32() as u16);
    // Weights of 3, 2 and 1/2 in 8.
    lattice_core::internal::matrix::sample(&[12287, 28671], &mut noise);
    let [s, e, t, f, g] = [0, 1, 2, 3, 4].map(|part| &noise[part * N..][..N]);
    let a: [[u16; N]; N] = std::array::from_fn(|_| std::array::from_fn(|_| rng.next_u32() as u16));
    let dot = |x: &[u16], y: &[u16], error: u16| {
        x.iter().zip(y).fold(error, |sum, (x, y)| sum.wrapping_add(x.wrapping_mul(*y)))
    };
    let b: [u16; N] = std::array::from_fn(|i| dot(&a[i], s, e[i]));
    let u: [u16; N] = std::array::from_fn(|j| dot(t, &a.map(|row| row[j]), f[j]));
    [dot(t, &b, g[0]), dot(&u, s, 0)]
}

fn predict_matrix(log_q: u32, how: Reconciliation) -> f64 {
    let noise = Noise::table(&[3.0, 2.0, 0.5]).unwrap();
    predict(N, 1 << log_q, noise, Structure::Matrix { columns: 1 }, how).log2
}

#[test]
fn frodo_reconciliation() {
    const DROPPED: u32 = 4;
    for bits in [2, 4] {
        let measured = measure(1, |rng| {
            let [v, w] = matrix_values(rng);
            let difference = round(v, DROPPED) ^ reconcile(w, hint(v, DROPPED), DROPPED);
            u32::from(!difference.is_multiple_of(1 << bits))
        });
        let predicted = predict_matrix(DROPPED + bits, Reconciliation::Hint { bits });
        assert_near(predicted, measured, TOLERANCE, "hints");
    }
}

#[test]
fn frodokem_decoding() {
    let measured = measure(1, |rng| {
        let ([v, w], message) = (matrix_values(rng), rng.next_u32() as u16 % 8);
        u32::from(round(v.wrapping_add(message << 4).wrapping_sub(w), 4) % 8 != message)
    });
    let predicted = predict_matrix(7, Reconciliation::Decoding { bits: 3 });
    assert_near(predicted, measured, TOLERANCE, "decoding");
}

/// a·b + scale·error, by the schoolbook.
fn multiply_add(structure: Structure, a: &[i64], b: &[i64], scale: u32, error: &[i64]) -> Vec<i64> {
    let n = a.len();
    let mut full = vec![0; 2 * n + 1];
    for (i, j) in (0..n).flat_map(|i| (0..n).map(move |j| (i, j))) {
        full[i + j] += a[i] * b[j];
    }
    let reduced = |k: usize| match structure {
        Structure::PrimeRing => full[k] + full[k + n + 1] - full[n],
        _ => full[k] - full[k + n],
    };
    (0..n).map(|k| reduced(k) + i64::from(scale) * error[k]).collect()
}

#[test]
fn one_bit_reconciliation_in_both_kinds_of_ring() {
    use Rule::{DingSignal, Encryption, PeikertDoubling, PeikertRounding};
    let peikert = Reconciliation::Hint { bits: 1 };
    for (n, q, structure, real, model) in [
        (32, 1153, Structure::Ring, PeikertDoubling, peikert),
        (32, 1153, Structure::Ring, DingSignal, Reconciliation::Signal),
        (32, 769, Structure::Ring, Encryption, Reconciliation::Decoding { bits: 1 }),
        (36, 1777, Structure::PrimeRing, PeikertRounding, peikert),
    ] {
        let (modulus, scale) = (Modulus::new(q), if real == DingSignal { 2 } else { 1 });
        let measured = measure(n, |rng| {
            let a = uniform(rng, n, q / 2);
            let [s, e, t, f, g, h] = [(); 6].map(|()| uniform(rng, n, 5));
            let b = multiply_add(structure, &a, &s, scale, &e);
            let u = multiply_add(structure, &a, &t, scale, &f);
            let [v, w] = [
                multiply_add(structure, &b, &t, scale, &g),
                multiply_add(structure, &u, &s, if real == DingSignal { scale } else { 0 }, &h),
            ]
            .map(|value| value.iter().map(|x| x.rem_euclid(q.into()) as u32).collect::<Vec<_>>());

            let mut random = vec![0; real.random_len(n)];
            rng.fill_bytes(&mut random);
            let mut hint = vec![0; real.hint_len(modulus, n)];
            let (mut sent, mut received) = (vec![0; n.div_ceil(8)], vec![0; n.div_ceil(8)]);
            real.send(modulus, &v, &random, &mut hint, &mut sent);
            real.receive(modulus, &w, &hint, &mut received);
            differing_bits(&sent, &received)
        });
        let predicted = predict(n, q, Noise::uniform(5).unwrap(), structure, model);
        assert_near(predicted.log2_per_part, measured, TOLERANCE, &format!("{real:?}"));
    }
}

/// The two parties' values in a NewHope exchange, the sender's first, and 32 random bytes.
fn newhope_values<const N: usize>(rng: &mut SeededRng, bound: u32) -> ([Poly<N>; 2], [u8; 32]) {
    let [a, s, e, t, f, g] = [u32::from(Q / 2), bound, bound, bound, bound, bound].map(|bound| {
        let (values, mut poly, mut transformed) =
            (uniform(rng, N, bound), Poly::zero(), Ntt::zero());
        poly.set_signed(&std::array::from_fn(|i| values[i] as i16));
        transformed.set_forward(&poly);
        transformed
    });
    let plus_product = |mut sum: Ntt<N>, x: &Ntt<N>, y: &Ntt<N>| {
        sum.add_product(x, y);
        sum
    };
    let (b, u) = (plus_product(e, &a, &s), plus_product(f, &a, &t));
    let values = [plus_product(g, &b, &t), plus_product(Ntt::zero(), &u, &s)].map(|value| {
        let mut poly = Poly::zero();
        poly.set_inverse(&value);
        poly
    });
    let mut random = [0; 32];
    rng.fill_bytes(&mut random);
    (values, random)
}

fn predict_newhope(n: usize, bound: u64, how: Reconciliation) -> Failure {
    predict(n, Q.into(), Noise::uniform(bound).unwrap(), Structure::Ring, how)
}

#[test]
fn the_newhope_bound_holds_and_is_not_vacuous() {
    let measured = measure(256, |rng| {
        let ([v, w], dither) = newhope_values::<1024>(rng, 9);
        let (mut hints, mut sent, mut received) = ([0; 256], [0; 32], [0; 32]);
        v.help_rec(&dither, &mut hints);
        v.rec(&hints, &mut sent);
        w.rec(&hints, &mut received);
        differing_bits(&sent, &received)
    });
    let bound = predict_newhope(1024, 9, Reconciliation::NewHope { dimension: 4 }).log2_per_part;
    assert!(measured < bound && bound < -3.0, "measured {measured}, bound {bound}");
}

#[test]
fn nist_newhope_decoding() {
    let measured = measure(256, |rng| {
        let ([mut v, mut w], message) = newhope_values::<512>(rng, 10);
        let (mut compressed, mut received) = ([0; 192], [0; 32]);
        v.add_message(&message);
        v.compress(&mut compressed);
        v.decompress(&compressed);
        w -= &v;
        w.decode_message(&mut received);
        differing_bits(&message, &received)
    });
    let predicted =
        predict_newhope(512, 10, Reconciliation::Repetition { dimension: 2, kept_bits: 3 });
    assert_eq!(predicted.method, Method::IndependentCoefficients);
    assert_near(predicted.log2_per_part, measured, TOLERANCE, "repetition");
}
