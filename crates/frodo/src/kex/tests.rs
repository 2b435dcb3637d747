//! Against the authors' code (github.com/lwe-frodo/lwe-frodo, commit 6f9adea).

use std::vec;
use std::vec::Vec;

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::matrix::{Square, sample};
use serde_json::Value;
use testkit::{Digest, Sha256, from_hex, to_hex};

use super::exchange::{accept, apply_hint, finish, offer, round};
use super::*;

/// Hashes Bob's hint and key for every value, then Alice's key for every value under each hint.
fn reconciliation_digest(level: &Level) -> std::string::String {
    let runs = || {
        (0..1 << level.log_q).step_by(64).map(|first: usize| -> Square {
            core::array::from_fn(|row| {
                core::array::from_fn(|column| (first + 8 * row + column) as u16)
            })
        })
    };
    let (mut hash, mut key) = (Sha256::new(), [0; 32]);
    for mut run in runs() {
        hash.update(round(level, &mut run, &mut key));
        hash.update(&key[..8 * level.message_bits]);
    }
    for hint in [0x00, 0xFF] {
        for mut run in runs() {
            apply_hint(level, &mut run, [hint; HINT], &mut key);
            hash.update(&key[..8 * level.message_bits]);
        }
    }
    to_hex(hash.finalize())
}

#[test]
fn reconciliation_matches_on_every_input() {
    let fifteen_bits = "6146401d745cc39896501d8f869ef9c6e16bf3777fc354c838cab594c750dcae";
    for (level, digest) in [
        (Challenge::LEVEL, "b3c9fa78798aeacc3613db60b41ddaecaf650adbfe542b884260d8a66b96fa6f"),
        (Classical::LEVEL, "fc0689d52b45fd904af206d1168db31f416687a29349baae05188df1ddb7112c"),
        (Recommended::LEVEL, fifteen_bits),
        (Paranoid::LEVEL, fifteen_bits),
    ] {
        assert_eq!(reconciliation_digest(&level), digest);
    }
}

/// The authors' noise: their AES-256-CTR draws of `bits` bits, widened for our sampler.
fn authors_noise(level: &Level, bits: usize, key: &[u8], count: usize) -> Vec<u16> {
    let cipher = aes::Aes256::new_from_slice(key).unwrap();
    let block = |counter: u128| {
        let mut block = counter.to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        block
    };
    let stream: Vec<u8> = (0..count as u128 / 8).flat_map(block).collect();
    let word = |index: usize| {
        let bit = |bit: usize| {
            u16::from(stream[(index * bits + bit) / 8] >> ((index * bits + bit) % 8) & 1)
        };
        let draw = (0..bits).fold(0, |draw, position| draw | bit(position) << position);
        let (magnitude, sign) =
            if bits == 12 { (draw & 2047, draw >> 11) } else { (draw >> 1, draw & 1) };
        (magnitude << (17 - bits) | sign).to_le()
    };
    let mut noise: Vec<u16> = (0..count).map(word).collect();
    sample(level.noise, &mut noise);
    noise
}

fn check_vector<const N: usize>(level: &Level, bits: usize, vector: &Value) {
    let bytes = |name: &str| from_hex(vector[name].as_str().unwrap());
    let matrix = |name: &str| {
        let entries: Vec<u16> = bytes(name).iter().map(|byte| *byte as i8 as u16).collect();
        let key = bytes(&std::format!("noise_key_{name}"));
        assert_eq!(authors_noise(level, bits, &key, entries.len()), entries, "{name}");
        entries
    };
    let s = matrix("s");
    let s_transposed = (0..8 * N).map(|index| s[index % N * 8 + index / N]).collect();
    let mut matrices =
        [s_transposed, matrix("e"), matrix("sp"), matrix("ep"), matrix("epp")].into_iter();
    let noise = &mut |entries: &mut [u16]| entries.copy_from_slice(&matrices.next().unwrap());

    let seed_a = bytes("seed_a").try_into().unwrap();
    let (mut secret, mut b) = ([[0; N]; 8], vec![0; level.log_q * N]);
    offer(level, PublicMatrix::Aes(&seed_a), noise, &mut secret, &mut b);
    assert_eq!(b, bytes("b"));

    let (mut ciphertext, mut bobs, mut alices) = (vec![0; b.len() + HINT], [0; 32], [0; 32]);
    accept::<N>(level, noise, &[&seed_a[..], &b].concat(), &mut ciphertext, &mut bobs);
    assert_eq!(ciphertext, [bytes("bp"), bytes("hint")].concat());
    assert_eq!(bobs[..8 * level.message_bits], bytes("key"));
    finish(level, &secret, &ciphertext, &mut alices);
    assert_eq!(alices, bobs);
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn noise_messages_and_keys_match() {
    let file: Value =
        serde_json::from_slice(&testkit::vectors::read("frodo/frodo16.json")).unwrap();
    let vectors = file["vectors"].as_array().unwrap();
    assert_eq!(vectors.len(), 8);
    each_backend(|| {
        for vector in vectors {
            match vector["set"].as_str().unwrap() {
                "challenge" => check_vector::<352>(&Challenge::LEVEL, 8, vector),
                "classical" => check_vector::<592>(&Classical::LEVEL, 12, vector),
                "recommended" => check_vector::<752>(&Recommended::LEVEL, 12, vector),
                "paranoid" => check_vector::<864>(&Paranoid::LEVEL, 16, vector),
                other => panic!("unknown set {other}"),
            }
        }
    });
}
