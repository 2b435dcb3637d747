use std::vec;
use std::vec::Vec;

use super::{integers, poly, random};
use crate::backend::hooks::each_backend;
use crate::ring32::raw::{Arithmetic, negacyclic_primes};
use crate::ring32::{Negacyclic, Poly, PrimeCyclotomic, Ring, Small, Transformed};
use crate::sample::Noise;

/// Multiplies over the integers, then divides by the ring's polynomial and by q.
fn schoolbook(left: &[i64], right: &[i64], q: u32, is_negacyclic: bool) -> Vec<u32> {
    let n = left.len();
    let mut full = vec![0i128; 2 * n];
    for (i, &x) in left.iter().enumerate() {
        full[i..].iter_mut().zip(right).for_each(|(sum, &y)| *sum += i128::from(x) * i128::from(y));
    }
    for top in (n..2 * n).rev() {
        let (lead, terms) = (full[top], if is_negacyclic { 1 } else { n });
        full[top - n..][..terms].iter_mut().for_each(|x| *x -= lead);
    }
    full[..n].iter().map(|x| x.rem_euclid(q.into()) as u32).collect()
}

/// Constant operands at the ends of the centred range make the integer product as large as it gets.
fn check<R: Ring>(is_negacyclic: bool) {
    let (n, q) = (R::DEGREE, R::MODULUS);
    let model = |left: &Poly<R>, right: &[i64]| {
        schoolbook(&integers(left.coefficients()), right, q, is_negacyclic)
    };
    let [high, low] = [q / 2, q / 2 + 1].map(|x| poly::<R>(&vec![x.into(); n]));
    for (left, right) in [(&random(0), &random(1)), (&high, &high), (&high, &low)] {
        let expected = model(left, &integers(right.coefficients()));
        each_backend(|| {
            let ([mut at_once, mut prepared], mut hat) =
                ([left.clone(), left.clone()], Transformed::zero());
            at_once *= right;
            hat.set_forward(right);
            prepared *= &hat;
            assert!(at_once.coefficients() == expected && prepared == at_once, "n = {n}, q = {q}");
        });
    }

    let [mut noise, mut largest, mut least] = [(); 3].map(|()| Small::<R>::zero());
    noise.set_noise(&Noise::uniform(5).unwrap(), &mut testkit::seeded_rng(2));
    // The largest that the Gaussians of the shipped sets give.
    largest.set_coefficients(|_| 44);
    largest.bound = 44;
    least.set_coefficients(|_| i8::MIN);
    for (left, small) in
        [(&random(3), &noise), (&high, &largest), (&low, &largest), (&high, &least)]
    {
        let expected = model(left, &integers(small.coefficients()));
        each_backend(|| {
            let ([mut at_once, mut prepared], mut hat) =
                ([left.clone(), left.clone()], Transformed::zero());
            at_once *= small;
            hat.set_forward(small);
            prepared *= &hat;
            assert!(at_once.coefficients() == expected && prepared == at_once, "n = {n}, q = {q}");
        });
    }
    each_backend(|| {
        let (mut transformed, mut restored) = (Transformed::zero(), random::<R>(8));
        transformed.set_forward(&random::<R>(7));
        restored.set_inverse(&transformed);
        assert_eq!(restored, random(7), "n = {n}, q = {q}");
        restored *= &Transformed::<Small<R>>::zero();
        assert_eq!(restored, Poly::zero());
    });
}

fn check_transformed_operators<R: Ring>() {
    let [a, b, c] = [4, 5, 6].map(random::<R>);
    let [mut result, b_hat, c_hat] = [&a, &b, &c].map(|poly| {
        let mut transformed = Transformed::zero();
        transformed.set_forward(poly);
        transformed
    });
    let (mut expected, mut found) = (a, b.clone());
    result *= &b_hat;
    expected *= &b;
    result += &c_hat;
    expected += &c;
    result *= &c_hat;
    expected *= &c;
    result -= &b_hat;
    expected -= &b;
    let (mut small, mut small_hat) = (Small::zero(), Transformed::zero());
    small.set_coefficients(|power| (37 * power) as i8);
    small_hat.set_forward(&small);
    result *= &small_hat;
    expected *= &small;
    result += &small_hat;
    expected += &small;
    found.set_inverse(&result);
    assert_eq!(found, expected, "n = {}, q = {}", R::DEGREE, R::MODULUS);
}

#[test]
fn products_with_an_ntt_equal_schoolbook_ones() {
    fn check_with_ntt<const N: usize, const Q: u32>() {
        assert!(const { Negacyclic::<N, Q>::HAS_NTT });
        check::<Negacyclic<N, Q>>(true);
        each_backend(check_transformed_operators::<Negacyclic<N, Q>>);
    }
    check_with_ntt::<2, 5>();
    check_with_ntt::<8, 17>();
    check_with_ntt::<64, 257>();
    check_with_ntt::<256, 8380417>();
    check_with_ntt::<512, 12289>();
    check_with_ntt::<1024, 12289>();
    check_with_ntt::<2048, 12289>();
    check_with_ntt::<128, 1_073_479_681>();
    check_with_ntt::<128, 2_147_389_441>();
    // Just below 2^30 and 2^31, at the lengths of the 512-bit transform.
    check_with_ntt::<256, 1_073_479_681>();
    check_with_ntt::<1024, 1_073_479_681>();
    check_with_ntt::<256, 2_147_389_441>();
    check_with_ntt::<1024, 2_147_389_441>();
}

#[test]
fn products_without_an_ntt_equal_schoolbook_ones() {
    fn check_without_ntt<const N: usize, const Q: u32>() {
        assert!(const { !Negacyclic::<N, Q>::HAS_NTT });
        check::<Negacyclic<N, Q>>(true);
    }
    check_without_ntt::<4, 2>();
    check_without_ntt::<256, 3329>();
    check_without_ntt::<256, 8192>();
    // 1 mod 2n, but not prime.
    check_without_ntt::<64, 129>();
    // The last modulus for which one prime serves, and the next.
    check_without_ntt::<256, 4095>();
    check_without_ntt::<256, 4096>();
    check_without_ntt::<512, { 1 << 31 }>();
    check_without_ntt::<128, 2_147_493_889>();
    check_without_ntt::<4096, { u32::MAX }>();
}

#[test]
fn prime_cyclotomic_products_equal_schoolbook_ones() {
    check::<PrimeCyclotomic<2, 10>>(false);
    check::<PrimeCyclotomic<126, 2048>>(false);
    check::<PrimeCyclotomic<336, 32353>>(false);
    check::<PrimeCyclotomic<630, 44171>>(false);
    check::<PrimeCyclotomic<820, 49261>>(false);
    check::<PrimeCyclotomic<886, 2_147_493_889>>(false);
    check::<PrimeCyclotomic<1020, { u32::MAX }>>(false);
}

/// In a user's build these panics are compile errors, as the documentation's examples show.
#[test]
fn bad_parameters_are_refused_with_the_cause() {
    let negacyclic: fn(usize, u32) = |n, q| _ = negacyclic_primes(n, q);
    let cyclotomic: fn(usize, u32) = |n, q| _ = Arithmetic::prime_cyclotomic(n, q);
    for (make, n, q, cause) in [
        (negacyclic, 0, 17, "a power of two"),
        (negacyclic, 100, 17, "a power of two"),
        (negacyclic, 1, 17, "from 2 to 4096"),
        (negacyclic, 8192, 17, "from 2 to 4096"),
        (negacyclic, 256, 0, "modulus must be at least 2"),
        (negacyclic, 256, 1, "modulus must be at least 2"),
        (cyclotomic, 821, 17, "one less than a prime"),
        (cyclotomic, 8, 17, "one less than a prime"),
        (cyclotomic, 1, 17, "from 2 to 1020"),
        (cyclotomic, 1030, 17, "from 2 to 1020"),
        (cyclotomic, 820, 0, "modulus must be at least 2"),
    ] {
        let panic = std::panic::catch_unwind(|| make(n, q)).unwrap_err();
        assert!(panic.downcast_ref::<&str>().unwrap().contains(cause), "n = {n}, q = {q}");
    }
}
