use proptest::prelude::*;
use testkit::seeded_rng;

use super::*;
use crate::backend::hooks::each_backend;
use crate::ring16::{Ntt, Poly};

fn schoolbook(a: &[i64], b: &[i64]) -> Vec<i64> {
    let n = a.len();
    let term = |k: usize, i: usize| if i <= k { a[i] * b[k - i] } else { -a[i] * b[n + k - i] };
    (0..n).map(|k| (0..n).map(|i| term(k, i)).sum::<i64>().rem_euclid(Q)).collect()
}

fn check_product<const N: usize>(a: &Poly<N>, b: &Poly<N>) {
    let expected = schoolbook(&values(a), &values(b));
    each_backend(|| {
        let (mut left, mut right, mut product) = (Ntt::zero(), Ntt::zero(), Poly::zero());
        left.set_forward(a);
        right.set_forward(b);
        product.set_inverse_of_product(&mut left.clone(), &right);
        assert_eq!(values(&product), expected);
        left *= &right;
        product.set_inverse(&left);
        assert_eq!(values(&product), expected);
    });
}

proptest! {
    #![proptest_config(testkit::seeded(8))]

    #[test]
    fn products_agree_with_schoolbook_multiplication(seed: u64) {
        let rng = &mut seeded_rng(seed);
        check_product::<512>(&random(rng), &random(rng));
        check_product::<1024>(&random(rng), &random(rng));
    }
}

#[test]
fn transforms_evaluate_at_the_odd_powers_of_psi_even_for_extreme_inputs() {
    fn check<const N: usize>(psi: i64) {
        let rng = &mut seeded_rng(0);
        let mut inputs: Vec<Poly<N>> = std::vec![random(rng), element(|_| -1), element(|_| Q / 2)];
        inputs.extend((0..N.ilog2()).map(|bit| element(|index| -(index as i64 >> bit & 1))));
        for poly in inputs {
            let coefficients = values(&poly);
            let points = core::iter::successors(Some(psi), |point| Some(point * psi * psi % Q));
            let horner = |point| coefficients.iter().rfold(0, |sum, c| (sum * point + c) % Q);
            let expected: Vec<_> = points.take(N).map(horner).collect();
            each_backend(|| {
                let (mut transformed, mut back) = (Ntt::zero(), Poly::zero());
                transformed.set_forward(&poly);
                assert_eq!(values(&transformed), expected);
                // The same extremes, as input to the inverse.
                back.set_inverse(&element(|index| coefficients[index]));
                transformed.set_forward(&back);
                assert_eq!(values(&transformed), coefficients);
            });
        }
    }
    check::<512>(10968);
    check::<1024>(7);
}

#[test]
fn bit_reversal_moves_every_index() {
    fn check<const N: usize>() {
        let mut reversed = Poly::<N>::zero();
        reversed.set_bit_reversed(&element(|index| index as i64));
        let reverse = |index: u16| index.reverse_bits() >> (16 - N.ilog2());
        assert!((0..N as u16).map(reverse).eq(reversed.0.0));
    }
    each_backend(check::<512>);
    each_backend(check::<1024>);
}

#[test]
fn every_pair_of_residues_multiplies_exactly() {
    let all: Vec<Ntt<1024>> = every_residue().collect();
    each_backend(|| {
        let mut product = Ntt::zero();
        for factor in 0..Q as u32 {
            let constant = element(|_| factor.into());
            // Products commute, so each block needs only the factors from its start on.
            for a in &all[..=factor as usize / 1024] {
                product.set_product(a, &constant);
                let exact = a.0.0.map(|a| (u32::from(a).wrapping_mul(factor) % Q as u32) as u16);
                assert_eq!(product.0.0, exact);
            }
        }
    });
}

#[test]
fn sums_are_exact_for_every_residue() {
    each_backend(|| {
        for (a, b) in every_residue().flat_map(|a| [0, 1, Q / 2, -1].map(|b| (a, b))) {
            let check = |operation: &dyn Fn(&mut Ntt<1024>), model: &dyn Fn(i64) -> i64| {
                let mut result = a;
                operation(&mut result);
                let expected: Ntt<1024> = element(|index| model(a.0.0[index].into()));
                assert_eq!(result.0, expected.0);
            };
            let constant = element(|_| b);
            check(&|x| *x += &constant, &|a| a + b);
            check(&|x| *x -= &constant, &|a| a - b);
            check(&|x| x.add_product(&a, &constant), &|a| a + a * b);
        }
    });
}

#[test]
fn every_signed_value_is_reduced() {
    each_backend(|| {
        for first in (i16::MIN..=i16::MAX).step_by(512) {
            let signed = core::array::from_fn(|index| first + index as i16);
            let mut poly = Poly::<512>::zero();
            poly.set_signed(&signed);
            assert_eq!(values(&poly), signed.map(|value| i64::from(value).rem_euclid(Q)));
        }
    });
}

#[test]
fn one_large_coefficient_is_noticed_wherever_it_is() {
    each_backend(|| {
        for value in 0..Q {
            let poly: Poly<512> = element(|i| if i as i64 == value % 512 { value } else { -8 });
            assert_eq!(poly.is_within(8).reveal(), centre(value).abs() <= 8, "{value}");
        }
    });
}
