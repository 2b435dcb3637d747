use lattice_core::internal::hash::Xof;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::ring16::{Ntt, Poly, packed_size};
use newhope::*;
use testkit::seeded_rng;

use crate::{Q, change_field, degree, flaw, raise_by_q};

fn key<K: CcaSecure>(seed: u64) -> DecapsulationKey<K> {
    DecapsulationKey::generate_with_rng(&mut seeded_rng(seed)).unwrap()
}

fn hash(parts: &[&[u8]]) -> [u8; 32] {
    let mut hash = [0; 32];
    Xof::Shake256.hash(parts, &mut hash);
    hash
}

#[test]
fn a_change_to_any_byte_of_a_ciphertext_gives_the_rejection_key() {
    fn check<K: CcaSecure>() {
        let key = key::<K>(0);
        let (valid, _) = key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
        let changed = (0..K::CIPHERTEXT_SIZE).map(|index| {
            let mut bytes = valid.as_bytes().to_vec();
            bytes[index] ^= 1 << (index % 8);
            bytes
        });
        for bytes in changed.chain([raise_by_q(valid.as_bytes(), degree::<K>())]) {
            let expected = hash(&[&key.raw_seed().unwrap()[32..], &hash(&[&bytes])]);
            let shared = key.decapsulate(&Ciphertext::from_bytes(&bytes).unwrap());
            assert_eq!(shared.as_bytes(), expected);
        }
    }
    each_backend(check::<NewHope512Cca>);
    each_backend(check::<NewHope1024Cca>);
}

#[test]
fn both_stored_forms_restore_the_key() {
    fn check<K: CcaSecure>() {
        for key in (0..8).map(key::<K>) {
            let expanded = key.to_expanded_bytes();
            let public = key.encapsulation_key();
            let (ciphertext, sent) = public.encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
            let from_seed = DecapsulationKey::<K>::from_seed(key.raw_seed().unwrap()).unwrap();
            let seedless = DecapsulationKey::from_expanded_bytes(&expanded).unwrap();
            let stored =
                [&key.to_bytes()[..], &seedless.to_bytes(), key.raw_seed().unwrap(), &expanded]
                    .map(|bytes| DecapsulationKey::from_bytes(bytes).unwrap());
            for restored in stored.into_iter().chain([from_seed, seedless]) {
                assert_eq!(restored.to_expanded_bytes().as_bytes(), expanded.as_bytes());
                assert_eq!(restored.decapsulate(&ciphertext), sent);
            }
        }
    }
    each_backend(check::<NewHope512Cca>);
    each_backend(check::<NewHope1024Cca>);
}

#[test]
fn a_bare_key_of_a_wrong_length_is_reported_against_the_nearer_form() {
    let half = NewHope512Cca::EXPANDED_KEY_SIZE / 2;
    for (length, nearer) in [(3, Item::Seed), (half - 1, Item::Seed), (half, Item::ExpandedKey)] {
        let refusal = DecapsulationKey::<NewHope512Cca>::from_bytes(&vec![0; length]).unwrap_err();
        assert!(matches!(refusal, Error::Length { item, .. } if item == nearer), "{refusal}");
    }
}

#[test]
fn damage_before_the_rejection_secret_is_refused_on_import() {
    fn check<K: CcaSecure>() {
        let (n, expanded) = (degree::<K>(), key::<K>(0).to_expanded_bytes());
        let flaw_after = |damage: &dyn Fn(&mut [u8])| {
            let mut bytes = expanded.to_vec();
            damage(&mut bytes);
            flaw(DecapsulationKey::<K>::from_expanded_bytes(&bytes))
        };
        // The fields of `s`, then those of `b`.
        for index in 0..2 * n {
            let expected = if index < n { Flaw::SecretMismatch } else { Flaw::KeyHashMismatch };
            assert_eq!(flaw_after(&|key| change_field(key, index, |old| (old + 1) % Q)), expected);
            let out_of_range = flaw_after(&|key| change_field(key, index, |_| Q));
            assert_eq!(out_of_range, Flaw::CoefficientOutOfRange);
        }
        // The seed and the hash.
        for index in 2 * packed_size(n)..K::EXPANDED_KEY_SIZE - 32 {
            assert_eq!(flaw_after(&|key| key[index] ^= 1), Flaw::KeyHashMismatch);
        }
    }
    check::<NewHope512Cca>();
    check::<NewHope1024Cca>();
}

#[test]
fn import_accepts_the_largest_noise_and_no_more() {
    let import = |secret: i16, error: i16| {
        let [s, mut b] = [secret, error].map(|coefficient| {
            let (mut poly, mut transformed) = (Poly::<512>::zero(), Ntt::zero());
            poly.set_signed(&[coefficient; 512]);
            transformed.set_forward(&poly);
            transformed
        });
        let mut a = Ntt::zero();
        a.set_uniform_in_blocks(&[0; 32], None);
        b.add_product(&a, &s);
        let (mut packed_s, mut public) = ([0; 896], [0; 928]);
        s.pack(&mut packed_s);
        b.pack(&mut public[..896]);
        let expanded = [&packed_s[..], &public, &hash(&[&public]), &[0; 32]].concat();
        DecapsulationKey::<NewHope512Cca>::from_expanded_bytes(&expanded)
    };
    assert!(import(8, -8).is_ok() && import(-8, 8).is_ok());
    for (secret, error) in [(9, 0), (-9, 0), (0, 9), (0, -9)] {
        assert_eq!(flaw(import(secret, error)), Flaw::SecretMismatch);
    }
}

#[cfg(feature = "alloc")]
#[test]
fn prepared_keys_give_what_plain_keys_give() {
    fn check<K: Reusable>() {
        let key = key::<K>(0);
        let prepared = key.prepare();
        let plain = key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
        let sent = prepared.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
        assert_eq!(sent, plain);
        assert_eq!(prepared.decapsulate(&sent.0), sent.1);
        let invalid = Ciphertext::from_bytes(&vec![0xFF; K::CIPHERTEXT_SIZE]).unwrap();
        assert_eq!(prepared.decapsulate(&invalid), key.decapsulate(&invalid));
    }
    each_backend(check::<NewHope512Cca>);
    each_backend(check::<NewHope1024Cca>);
}
