//! Each kernel on each backend against a slow model, with its inputs at odd offsets.

mod tiled;
mod typed;

use std::vec;
use std::vec::Vec;

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use proptest::collection::vec as vec_of;
use proptest::prelude::*;
use rand_core::Rng;
use shake::ExtendableOutput;

use super::blocks::{sample, wide_times_tall, wide_times_transposed};
use super::packing::{pack, unpack};
use super::*;
use crate::backend::hooks::same_on_each_backend;

type Model = Vec<Vec<u16>>;

/// One spare entry, then a matrix.
fn random_entries(seed: u64, count: usize) -> Vec<u16> {
    let mut entries = vec![0; 1 + count];
    testkit::seeded_rng(seed).fill_bytes(cast_slice_mut(&mut entries));
    entries
}

fn view<T: Pod>(entries: &[u16]) -> &T {
    &cast_slice(&entries[1..])[0]
}

fn view_mut<T: Pod>(entries: &mut [u16]) -> &mut T {
    &mut cast_slice_mut(&mut entries[1..])[0]
}

fn model<const N: usize>(rows: &[[u16; N]]) -> Model {
    rows.iter().map(|row| row.to_vec()).collect()
}

fn transposed(matrix: &Model) -> Model {
    (0..matrix[0].len()).map(|j| matrix.iter().map(|row| row[j]).collect()).collect()
}

fn schoolbook(left: &Model, right: &Model) -> Vec<u16> {
    let columns = transposed(right);
    let dot = |row: &[u16], column: &[u16]| {
        row.iter().zip(column).map(|(&l, &r)| u64::from(l) * u64::from(r)).sum::<u64>() as u16
    };
    left.iter().flat_map(|row| columns.iter().map(|column| dot(row, column))).collect()
}

fn words(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect()
}

fn aes_matrix(key: &[u8; 16], n: usize) -> Model {
    let cipher = aes::Aes128::new(key.into());
    let block = |i: usize, j: usize| {
        let mut block = aes::Block::default();
        block[..4].copy_from_slice(&[i as u8, (i >> 8) as u8, j as u8, (j >> 8) as u8]);
        cipher.encrypt_block(&mut block);
        words(&block)
    };
    (0..n).map(|i| (0..n).step_by(8).flat_map(|j| block(i, j)).collect()).collect()
}

fn shake_matrix(seed: &[u8; 16], n: usize) -> Model {
    let row = |i: usize| {
        let mut bytes = vec![0; 2 * n];
        shake::Shake128::digest_xof([&(i as u16).to_le_bytes()[..], seed].concat(), &mut bytes);
        words(&bytes)
    };
    (0..n).map(row).collect()
}

fn check_products<const N: usize>(key: &[u8; 16], seed: u64) {
    let entries = random_entries(seed, 8 * N);
    let secret: &Wide<N> = view(&entries);
    let bytes: Vec<u16> = entries.iter().map(|&entry| entry as i8 as u16).collect();
    let noise: &Wide<N> = view(&bytes);
    // Outputs start dirty, since every product must overwrite.
    let run = |count: usize, product: &dyn Fn(&mut [u16])| {
        same_on_each_backend(|| {
            let mut output = random_entries(!seed, count);
            product(&mut output);
            output.split_off(1)
        })
    };

    let sources = [
        (PublicMatrix::Aes(key), aes_matrix(key, N)),
        (PublicMatrix::Shake(key), shake_matrix(key, N)),
    ];
    for (source, a) in sources {
        let stored = run(N * N, &|output| source.store::<N>(view_mut(output)));
        assert_eq!(stored, a.concat());
        for source in [source, PublicMatrix::Stored(&stored)] {
            let tall = run(8 * N, &|output| source.times_transposed(secret, view_mut(output)));
            assert_eq!(tall, schoolbook(&a, &transposed(&model(secret))));
            let wide = run(8 * N, &|output| source.left_multiply(secret, view_mut(output)));
            assert_eq!(wide, schoolbook(&model(secret), &a));
            let tall = run(8 * N, &|output| source.times_noise_transposed(noise, view_mut(output)));
            assert_eq!(tall, schoolbook(&a, &transposed(&model(noise))));
            let wide = run(8 * N, &|output| source.left_multiply_noise(noise, view_mut(output)));
            assert_eq!(wide, schoolbook(&model(noise), &a));
        }
    }

    let other = random_entries(seed ^ 1, 8 * N);
    let (wide, tall): (&Wide<N>, &Tall<N>) = (view(&other), view(&other));
    let square = run(64, &|output| wide_times_transposed(wide, secret, view_mut(output)));
    assert_eq!(square, schoolbook(&model(wide), &transposed(&model(secret))));
    let square = run(64, &|output| wide_times_tall(secret, tall, view_mut(output)));
    assert_eq!(square, schoolbook(&model(secret), &model(tall)));
}

proptest! {
    #![proptest_config(testkit::seeded(6))]

    #[test]
    fn products_equal_schoolbook_multiplication(key: [u8; 16], seed: u64) {
        check_products::<64>(&key, seed);
        // A row of SHAKE128 is just over one block, and then exactly four.
        check_products::<96>(&key, seed);
        check_products::<336>(&key, seed);
        // 19 strips leave a partial group, and indices above 255 reach the counters' high bytes.
        check_products::<304>(&key, seed);
    }
}

proptest! {
    #![proptest_config(testkit::seeded(64))]

    #[test]
    fn packing_equals_a_bit_by_bit_model(
        width in proptest::sample::select(&[1usize, 2, 4, 11, 12, 15, 16][..]),
        groups in 0..20usize,
        seed: u64,
    ) {
        let entries = &random_entries(seed, 8 * groups)[1..];
        let bits: Vec<u8> =
            entries.iter().flat_map(|entry| (0..width).rev().map(move |bit| (entry >> bit) as u8 & 1)).collect();
        let expected: Vec<u8> =
            bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect();
        let (packed, unpacked) = same_on_each_backend(|| {
            let (mut packed, mut unpacked) = (vec![0xFF; 1 + expected.len()], vec![!0; 1 + entries.len()]);
            pack(width, entries, &mut packed[1..]);
            unpack(width, &packed[1..], &mut unpacked[1..]);
            (packed.split_off(1), unpacked.split_off(1))
        });
        prop_assert_eq!(packed, expected);
        let masked: Vec<u16> = entries.iter().map(|entry| entry & (u16::MAX >> (16 - width))).collect();
        prop_assert_eq!(unpacked, masked);
    }

    #[test]
    fn sampling_counts_the_entries_below_every_word(table in vec_of(0..1u16 << 15, 0..=12)) {
        // 16 more than all the words, to leave a partial group.
        let all_words = || (0..=u16::MAX).chain(0..16);
        let noise = same_on_each_backend(|| {
            let mut words: Vec<u16> = [0].into_iter().chain(all_words().map(u16::to_le)).collect();
            sample(&table, &mut words[1..]);
            words.split_off(1)
        });
        for (word, noise) in all_words().zip(noise) {
            let magnitude = table.iter().filter(|&&entry| entry < word / 2).count() as i16;
            assert_eq!(noise as i16, if word % 2 == 1 { -magnitude } else { magnitude });
        }
    }
}

#[test]
fn reconciliation_absorbs_exactly_its_tolerance() {
    let (dropped, key_bits) = (7, 0b11);
    let agrees = |value: u16, error: i16| {
        let hint = reconcile::hint(value, dropped);
        let theirs = reconcile::reconcile(value.wrapping_add_signed(error), hint, dropped);
        (theirs ^ reconcile::round(value, dropped)) & key_bits == 0
    };
    let always = |error| (0..1 << 9).all(|value| agrees(value, error));
    assert!((-32..=32).all(always));
    assert!(!always(-33) && !always(33));
}
