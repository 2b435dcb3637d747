//! The ring elements, hints and raw keys that the authors' programs compute from given noise:
//! vscrypto/ringlwe 6fedbee and dstebila/rlwekex 189bdba.

use std::vec;
use std::vec::Vec;

use bytemuck::Zeroable;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::sample::{Shape, shape_of};
use lattice_core::rand_core::UnwrapErr;
use lattice_core::ring32::Poly;
use lattice_core::ring32::reconcile::Reconciliation;
use testkit::Replay;
use testkit::vectors::{Record, records};

use super::exchange::{Secret, accept, finish, offer};
use crate::parameters::{Rule, Set, ciphertext_len};
use crate::*;

/// The files hold 16-bit words where q fits them, and 32-bit words where it does not.
fn element<S: Set>(record: &Record, name: &str) -> Poly<S::Ring> {
    let width = if S::PARAMETERS.modulus < 1 << 16 { 2 } else { 4 };
    let (bytes, mut element) = (record.bytes(name), Poly::zero());
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | i64::from(byte));
    element.set_coefficients(|power| word(&bytes[width * power..][..width]));
    element
}

/// Random bytes from which the set's sampler draws the record's noise.
fn bytes_that_give<S: Set>(record: &Record, names: &[&str]) -> Vec<u8> {
    let of_noise = |noise: &[i8]| -> Vec<u8> {
        if let Shape::Gaussian(table) = shape_of(S::PARAMETERS.noise) {
            let least =
                |x: i8| table.rows()[..x.unsigned_abs().into()].last().map_or(0, |row| *row);
            return noise
                .iter()
                .flat_map(|&x| (least(x) | u128::from(x < 0) << 127).to_le_bytes())
                .collect();
        }
        let fraction = |digits: &[i8]| {
            let number = digits.iter().fold(0, |number, &x| 11 * number + (x + 5) as u128);
            (number << 64).div_ceil(11u128.pow(digits.len() as u32)) as u64
        };
        noise.chunks(4).flat_map(|digits| fraction(digits).to_le_bytes()).collect()
    };
    names.iter().flat_map(|name| of_noise(bytemuck::cast_slice(&record.bytes(name)))).collect()
}

/// The files interleave the two bits that doubling takes for each coefficient.
fn rounding_bits<S: Set>(record: &Record) -> Vec<u8> {
    let given = record.bytes("round");
    if S::PARAMETERS.reconciliation != Rule::PeikertDoubling {
        return given;
    }
    let mut bits = vec![0; given.len()];
    for from in 0..8 * given.len() {
        let to = from / 2 + from % 2 * 4 * given.len();
        bits[to / 8] |= (given[from / 8] >> (from % 8) & 1) << (to % 8);
    }
    bits
}

fn check_exchange<S: Set>(record: &Record) {
    let packed = |name| {
        let mut bytes = vec![0; Poly::<S::Ring>::PACKED_SIZE];
        element::<S>(record, name).pack(&mut bytes).unwrap();
        bytes
    };
    let (mut secret, mut b) = (Secret::zeroed(), vec![0; Poly::<S::Ring>::PACKED_SIZE]);
    let random = bytes_that_give::<S>(record, &["s1", "s0"]);
    offer::<S>(
        &mut element::<S>(record, "a"),
        &mut UnwrapErr(Replay(&random)),
        &mut secret,
        &mut b,
    )
    .unwrap();
    assert_eq!(b, packed("b"));

    let mut ciphertext = vec![0; ciphertext_len::<S>()];
    let (mut a_then_v, mut key) = (element::<S>(record, "a"), vec![0; S::Reconciliation::KEY_SIZE]);
    let random =
        [bytes_that_give::<S>(record, &["e0", "e1", "e2"]), rounding_bits::<S>(record)].concat();
    accept::<S>(&mut a_then_v, &mut UnwrapErr(Replay(&random)), &b, &mut ciphertext, &mut key)
        .unwrap();
    assert_eq!(ciphertext, [packed("u"), record.bytes("mask")].concat());
    assert_eq!(a_then_v, element::<S>(record, "v"));
    assert_eq!(key, record.bytes("key"));

    key.fill(0);
    finish::<S>(&secret, &ciphertext, &mut key).unwrap();
    assert_eq!(key, record.bytes("key"));
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn prime_cyclotomic_exchanges_match_the_authors() {
    let checks = [
        check_exchange::<Cyclotomic337>,
        check_exchange::<Cyclotomic337Gaussian>,
        check_exchange::<Cyclotomic433>,
        check_exchange::<Cyclotomic433Gaussian>,
        check_exchange::<Cyclotomic541>,
        check_exchange::<Cyclotomic541Gaussian>,
        check_exchange::<Cyclotomic631>,
        check_exchange::<Cyclotomic631Gaussian>,
        check_exchange::<Cyclotomic739>,
        check_exchange::<Cyclotomic739Gaussian>,
        check_exchange::<Cyclotomic821>,
        check_exchange::<Cyclotomic821Gaussian>,
    ];
    let records = records("rlwe/cyclotomic_vectors.txt");
    assert_eq!(records.len(), checks.len());
    for (check, record) in checks.iter().zip(&records) {
        each_backend(|| check(record));
    }
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn bcns_matches_the_authors_and_peikert_at_the_edges() {
    let [first, second, edges] = &records("rlwe/bcns_vectors.txt")[..] else {
        panic!("three records")
    };
    each_backend(|| {
        check_exchange::<Bcns>(first);
        check_exchange::<Bcns>(second);

        let (rule, q) = (
            Bcns::PARAMETERS.reconciliation,
            lattice_core::internal::ring32::Modulus::new(u32::MAX),
        );
        let v: Vec<u32> =
            edges.bytes("v").as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        let (mut hint, mut key) = (vec![0; v.len() / 8], vec![0; v.len() / 8]);
        rule.send(q, &v, &rounding_bits::<Bcns>(edges), &mut hint, &mut key);
        assert_eq!((&hint, &key), (&edges.bytes("mask_peikert"), &edges.bytes("key_peikert")));
        rule.receive(q, &v, &edges.bytes("mask_in"), &mut key);
        assert_eq!(key, edges.bytes("rec"));
    });
}
