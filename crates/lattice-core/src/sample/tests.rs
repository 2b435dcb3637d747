//! Each sampler on every backend, against its definition.

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use rand_core::Rng;

use super::noise::{Shape, shape_of};
use super::{GAUSSIAN_WIDTH_8, Noise, NoiseStream};
use crate::backend::gaussian::CumulativeTable;
use crate::backend::hooks::same_on_each_backend;

const FRODO_640: [u16; 13] =
    [4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766, 32767];

fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    testkit::seeded_rng(seed).fill_bytes(&mut bytes);
    bytes
}

fn sample(distribution: &Noise, random: &[u8], count: usize) -> Vec<i8> {
    same_on_each_backend(|| {
        let mut noise = vec![0; count];
        shape_of(distribution).sample_from(random, &mut noise);
        noise
    })
}

/// Tries each row and its neighbours in every limb, with both signs, and some random words.
fn check_search(noise: &Noise) {
    let Shape::Gaussian(table) = shape_of(noise) else { panic!("not Gaussian") };
    let mut words = vec![0, u128::MAX >> 1];
    for row in table.rows() {
        for step in [0, 1, 1 << 31, 1 << 32, 1 << 63, 1 << 64, 1 << 95, 1 << 96] {
            words.extend([row.wrapping_add(step), row.wrapping_sub(step)]);
        }
    }
    words.extend(random_bytes(0, 16 * 99).as_chunks().0.iter().map(|w| u128::from_le_bytes(*w)));
    words.extend(words.clone().iter().map(|word| word ^ 1 << 127));
    let expected = words.iter().map(|word| {
        let magnitude = table.rows().iter().filter(|&&row| row <= word << 1 >> 1).count() as i8;
        if word >> 127 == 1 { -magnitude } else { magnitude }
    });
    let random: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert!(expected.eq(sample(noise, &random, words.len())));
}

#[test]
fn the_gaussian_search_is_exact_at_every_row() {
    check_search(&GAUSSIAN_WIDTH_8);
    for sigma in [1000, 3190, 4600] {
        check_search(&Noise::gaussian(sigma).unwrap());
    }
}

#[test]
fn tables_of_every_length_are_searched_exactly() {
    for length in 0..=63 {
        let random = random_bytes(length as u64, 16 * length);
        let mut rows: Vec<_> =
            random.as_chunks().0.iter().map(|row| u128::from_le_bytes(*row) >> 1).collect();
        rows.sort_unstable();
        check_search(&Noise::from_rows(CumulativeTable::new(&rows)));
    }
}

#[test]
fn gaussian_tables_match_floating_point_over_the_whole_range() {
    for thousandths in (1000..=4600).step_by(150) {
        let (noise, sigma) = (Noise::gaussian(thousandths).unwrap(), f64::from(thousandths) / 1e3);
        let Shape::Gaussian(table) = shape_of(&noise) else { panic!("not Gaussian") };
        let up_to = |most: i32| -> f64 {
            (-most..=most).map(|x| (-0.5 * (f64::from(x) / sigma).powi(2)).exp()).sum()
        };
        assert_eq!(u32::from(noise.bound()), (27 * thousandths).div_ceil(2000));
        for (most, &row) in (0..).zip(table.rows()) {
            assert!((row as f64 / 2f64.powi(127) - up_to(most) / up_to(100)).abs() < 1e-14);
        }
    }
}

#[test]
fn uniform_noise_reaches_its_digits_from_equal_shares_of_words() {
    for (bound, count) in [(1u32, 4), (5, 4), (6, 1), (127, 1)] {
        let (noise, base) = (Noise::uniform(bound).unwrap(), u128::from(2 * bound + 1));
        let start = |group: u128| (group << 64).div_ceil(base.pow(count));
        for group in 0..base.pow(count) {
            let ends = [start(group), start(group + 1) - 1].map(|word| (word as u64).to_le_bytes());
            let digit = |place| ((group / base.pow(place) % base) as i32 - bound as i32) as i8;
            // The second word is used in part, where a word gives several digits.
            let digits = (0..count).rev().map(digit);
            let expected: Vec<_> = digits.clone().chain(digits.take(3)).collect();
            assert_eq!(sample(&noise, ends.as_flattened(), expected.len()), expected);
        }
    }
}

#[test]
fn binomial_noise_is_a_difference_of_weights() {
    for k in 1..=32usize {
        let (noise, half) = (Noise::binomial(k as u32).unwrap(), k.div_ceil(8).next_power_of_two());
        let extremes = [vec![0xFF; half], vec![0; 2 * half], vec![0xFF; half]].concat();
        let random = [extremes, random_bytes(k as u64, 2 * half * 99)].concat();
        let weight =
            |bytes: &[u8]| (0..k).map(|bit| (bytes[bit / 8] >> (bit % 8) & 1) as i8).sum::<i8>();
        let expected = random.chunks(2 * half).map(|pair| weight(pair) - weight(&pair[half..]));
        assert!(expected.eq(sample(&noise, &random, 101)), "k = {k}");
    }
}

#[test]
fn a_table_gives_each_value_its_share_of_all_words() {
    let random: Vec<u8> = (0..=u16::MAX).chain(0..1).flat_map(u16::to_le_bytes).collect();
    let samples = sample(&Noise::table(&FRODO_640).unwrap(), &random, (1 << 16) + 1);
    // FrodoKEM's specification, table of error distributions: chances in units of 2^-16.
    let shares = [9288, 8720, 7216, 5264, 3384, 1918, 958, 422, 164, 56, 17, 4, 1];
    for value in -12..=12i8 {
        let count = samples[1..].iter().filter(|&&sample| sample == value).count();
        assert_eq!(count, shares[usize::from(value.unsigned_abs())], "{value}");
    }
}

#[test]
fn the_stream_is_chacha20_and_batches_do_not_show() {
    let mut random = vec![0; 16 * 630 + 8];
    NoiseStream::new(&[0; 32]).fill(&mut random);
    // RFC 8439, appendix A.1, test vectors 1 and 2.
    assert_eq!(testkit::to_hex(&random[..16]), "76b8e0ada0f13d90405d6ae55386bd28");
    assert_eq!(testkit::to_hex(&random[64..80]), "9f07e7be5551387a98ba977c732d080d");
    let made =
        [Noise::uniform(5), Noise::binomial(21), Noise::table(&FRODO_640), Noise::gaussian(2000)];
    for distribution in made.map(Result::unwrap) {
        let (mut stream, mut noise) = (NoiseStream::new(&[0; 32]), [0; 630]);
        distribution.sample(&mut stream, &mut noise);
        let (used, rest) = random.split_at(shape_of(&distribution).random_len(630));
        assert_eq!(sample(&distribution, used, 630), noise);
        assert_eq!(stream.next_u64().to_le_bytes(), rest[..8]);
    }
}

#[test]
fn a_fresh_stream_has_its_seed_from_the_generator() {
    let mut fresh = NoiseStream::generate_with_rng(&mut testkit::Replay(&[9; 32])).unwrap();
    assert_eq!(fresh.next_u32(), NoiseStream::new(&[9; 32]).next_u32());
    let failed = NoiseStream::generate_with_rng(&mut testkit::FailingRng);
    assert_eq!(failed.unwrap_err(), crate::Error::Random);
}

#[test]
fn bad_parameters_are_refused_with_the_cause() {
    for (made, cause) in [
        (Noise::binomial(0), "k from 1 to 32"),
        (Noise::binomial(33), "k from 1 to 32"),
        (Noise::uniform(0), "bound from 1 to 127"),
        (Noise::uniform(128), "bound from 1 to 127"),
        (Noise::gaussian(3), "1000 to 4600 thousandths"),
        (Noise::gaussian(4601), "1000 to 4600 thousandths"),
        (Noise::table(&[32767]), "2 to 13 entries"),
        (Noise::table(&[32767; 14]), "2 to 13 entries"),
        (Noise::table(&FRODO_640[..12]), "end with 32767"),
        (Noise::table(&[9, 8, 32767]), "must not decrease"),
        (Noise::table(&[40000, 32767]), "must not decrease"),
    ] {
        assert!(made.unwrap_err().to_string().contains(cause), "{cause}");
    }
}
