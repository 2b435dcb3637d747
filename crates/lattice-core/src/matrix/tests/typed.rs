//! The documented items.

use std::vec::Vec;
use std::{format, vec};

use rand_core::Rng;

use super::{aes_matrix, model, schoolbook, shake_matrix};
use crate::Flaw;
use crate::backend::hooks::each_backend;
use crate::matrix::{Matrix, PublicSeed, SeededMatrix};

fn random<const R: usize, const C: usize, const BITS: usize>(seed: u64) -> Matrix<R, C, BITS> {
    let (mut rng, mut matrix) = (testkit::seeded_rng(seed), Matrix::zero());
    matrix.set_entries(|_, _| rng.next_u32() as i32);
    matrix
}

#[track_caller]
fn assert_holds<const R: usize, const C: usize, const BITS: usize>(
    matrix: &Matrix<R, C, BITS>,
    words: &[u16],
) {
    let reduced: Vec<u16> =
        words.iter().map(|&word| (u32::from(word) % (1 << BITS)) as u16).collect();
    assert_eq!(matrix.entries().as_flattened(), reduced);
}

fn check_products<const K: usize, const M: usize, const BITS: usize>() {
    const N: usize = 80;
    let (seed, tall, wide) = ([K as u8; 16], random::<N, K, BITS>(0), random::<M, N, BITS>(1));
    let (tall_rows, wide_rows) = (model(tall.entries()), model(wide.entries()));
    let sources = [
        (SeededMatrix::<N>::aes(PublicSeed(seed)), aes_matrix(&seed, N)),
        (SeededMatrix::shake(PublicSeed(seed)), shake_matrix(&seed, N)),
    ];
    each_backend(|| {
        // Outputs start dirty, since every product must overwrite.
        let (mut right, mut left, mut small) = (random(2), random(3), random(4));
        for (a, a_rows) in &sources {
            a.multiply(&tall, &mut right);
            assert_holds(&right, &schoolbook(a_rows, &tall_rows));
            a.left_multiply(&wide, &mut left);
            assert_holds(&left, &schoolbook(&wide_rows, a_rows));
        }
        small.set_product(&wide, &tall);
        assert_holds(&small, &schoolbook(&wide_rows, &tall_rows));
    });
}

#[test]
fn products_of_any_shape_equal_schoolbook_ones() {
    check_products::<1, 1, 1>();
    check_products::<8, 8, 16>();
    check_products::<5, 19, 15>();
    check_products::<17, 6, 11>();
}

#[test]
fn dense_products_of_each_kind_of_shape_equal_schoolbook_ones() {
    fn check<const R: usize, const I: usize, const C: usize>() {
        let (left, right) = (random::<R, I, 15>(0), random::<I, C, 15>(1));
        each_backend(|| {
            let mut product = random(2);
            product.set_product(&left, &right);
            assert_holds(&product, &schoolbook(&model(left.entries()), &model(right.entries())));
        });
    }
    check::<1, 1, 1>();
    check::<1, 83, 70>();
    check::<3, 7, 33>();
    check::<9, 8, 8>();
    check::<40, 99, 1>();
    check::<33, 130, 3>();
    check::<35, 131, 12>();
    check::<1, 300, 1>();
    check::<9, 3, 70>();
    check::<3, 50, 20>();
    check::<6, 40, 12>();
    check::<7, 7, 40>();
}

#[test]
fn sums_wrap_at_the_modulus() {
    let [mut sum, mut term] = [(); 2].map(|()| Matrix::<1, 3, 4>::zero());
    sum.set_entries(|_, j| [15, -1, 3][j]);
    term.set_entries(|_, j| [1, 15, 20][j]);
    sum += &term;
    assert_eq!(sum.entries(), &[[0, 14, 7]]);
    sum -= &term;
    assert_eq!(sum.entries(), &[[15, 15, 3]]);
    assert_ne!(sum, term);
    assert_eq!(format!("{sum:?}"), "Matrix { .. }");
}

#[cfg(feature = "sample")]
#[test]
fn noise_fills_the_rows_in_turn() {
    let (noise, mut samples) = (crate::sample::Noise::binomial(8).unwrap(), [0; 15]);
    noise.sample(&mut testkit::seeded_rng(0), &mut samples);
    let mut matrix = Matrix::<3, 5, 12>::zero();
    matrix.set_noise(&noise, &mut testkit::seeded_rng(0));
    assert_holds(&matrix, &samples.map(|sample| sample as u16));
}

#[test]
fn every_width_packs_highest_bit_first_and_refuses_padding() {
    fn check<const BITS: usize>() {
        let matrix = random::<7, 11, BITS>(0);
        let bits = |entry: &u16| format!("{entry:0BITS$b}").into_bytes();
        let bits: Vec<u8> = matrix.entries().as_flattened().iter().flat_map(bits).collect();
        let byte =
            |bits: &[u8]| bits.iter().zip(0..).map(|(bit, place)| (bit & 1) << (7 - place)).sum();
        let expected: Vec<u8> = bits.chunks(8).map(byte).collect();
        each_backend(|| {
            let (mut bytes, mut read) = (vec![0xFF; expected.len()], random(1));
            assert_eq!((matrix.pack(&mut bytes), read.unpack(&expected)), (Ok(()), Ok(())));
            assert!(bytes == expected && read == matrix, "{BITS} bits");
            for place in 0..8 {
                *bytes.last_mut().unwrap() = 1 << place;
                let is_padding = place < 8 * bytes.len() - bits.len();
                assert_eq!(read.unpack(&bytes).err(), is_padding.then_some(Flaw::PaddingBits));
            }
            let short = Err(Flaw::Length { expected: expected.len(), actual: 0 });
            assert_eq!((matrix.pack(&mut []), read.unpack(&[])), (short, short));
        });
    }
    macro_rules! widths {
        ($($bits:literal)+) => { $(check::<$bits>();)+ };
    }
    widths!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
}

#[test]
fn rescaling_rounds_every_value_to_the_nearest() {
    fn check<const FROM: usize, const TO: usize>() {
        let (mut all, mut rescaled) =
            (Matrix::<256, 256, FROM>::zero(), Matrix::<256, 256, TO>::zero());
        all.set_entries(|i, j| (256 * i + j) as i32);
        rescaled.set_rescaled(&all);
        let nearest =
            |x: &u16| (f64::from(*x) * 2f64.powi(TO as i32 - FROM as i32)).round() as u32 as u16;
        assert_holds(
            &rescaled,
            &all.entries().as_flattened().iter().map(nearest).collect::<Vec<_>>(),
        );
    }
    check::<16, 1>();
    check::<16, 15>();
    check::<15, 12>();
    check::<12, 12>();
    check::<2, 16>();
}

#[test]
fn reconciliation_bears_exactly_its_stated_difference() {
    fn check<const BITS: usize, const KEY: usize>() {
        let agrees = |difference: i32| {
            let [mut ours, mut theirs] = [(); 2].map(|()| Matrix::<256, 256, BITS>::zero());
            ours.set_entries(|i, j| (256 * i + j) as i32);
            theirs.set_entries(|i, j| (256 * i + j) as i32 + difference);
            let (mut hint, mut sent, mut received) =
                (Matrix::zero(), Matrix::zero(), Matrix::zero());
            ours.send::<KEY>(&mut hint, &mut sent);
            theirs.receive(&hint, &mut received);
            sent == received
        };
        let most = 1 << (BITS - KEY - 2);
        assert_eq!(
            [-most - 1, -most, 0, most, most + 1].map(agrees),
            [false, true, true, true, false]
        );
    }
    check::<16, 4>();
    check::<11, 1>();
    check::<5, 3>();
}
