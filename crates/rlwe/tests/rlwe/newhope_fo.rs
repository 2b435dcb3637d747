//! Re-encryption, stored keys and prepared keys.

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::ring16::{Ntt, Poly};
use lattice_core::internal::scheme::{CcaScheme, Scheme};
use rlwe::{Error, Flaw, Kem, NewHopeFo};
use testkit::{FailingRng, Replay, seeded_rng};

use crate::{flaw, set_field};

type DecapsulationKey = rlwe::DecapsulationKey<NewHopeFo>;
type EncapsulationKey = rlwe::EncapsulationKey<NewHopeFo>;
type Ciphertext = rlwe::Ciphertext<NewHopeFo>;

const SUITE: &str = "rlwe-kem/v1/NewHope-FO";

fn key(byte: u8) -> DecapsulationKey {
    DecapsulationKey::from_seed([[byte; 32], [!byte; 32]].as_flattened()).unwrap()
}

fn encapsulate(key: &DecapsulationKey) -> (Ciphertext, rlwe::SharedSecret<NewHopeFo>) {
    key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(0)).unwrap()
}

/// Most changes to a hint, and small ones to u, decrypt to the same message. Only the
/// re-encryption catches them.
#[test]
fn a_change_to_any_byte_gives_the_rejection_secret() {
    let key = key(1);
    let (honest, sent) = encapsulate(&key);
    assert_eq!(key.decapsulate(&honest), sent);
    let mut parsed = 0;
    for index in 0..honest.as_bytes().len() {
        let mut bytes = honest.as_bytes().to_vec();
        bytes[index] ^= 1 << (index % 8);
        if let Ok(forged) = Ciphertext::from_bytes(&bytes) {
            let mut expected = [0; 32];
            Labelled::hash(SUITE, "reject", &[&[!1; 32], &bytes], &mut expected);
            assert_eq!(key.decapsulate(&forged).as_bytes(), expected, "byte {index}");
            parsed += 1;
        }
    }
    assert!(parsed > 1900);
}

/// The `kem` crate's traits decapsulate bytes that no parser has seen.
#[test]
fn a_malformed_ciphertext_gives_the_rejection_secret() {
    type Fo = <NewHopeFo as Kem>::Scheme;
    let (mut secret, mut public) = (bytemuck::Zeroable::zeroed(), [0; 1824]);
    Fo::expand_seed(&[7; 64], &mut secret, &mut public);
    let (mut ciphertext, mut sent) = ([0; 2080], [0; 32]);
    Fo::encapsulate(&mut seeded_rng(0), &public, &mut ciphertext, &mut sent).unwrap();

    // Adding q to a small coefficient leaves the element as it was.
    let first_of_four = |bytes: &[u8]| u32::from(bytes[0]) | u32::from(bytes[1] & 0x3F) << 8;
    let group = ciphertext[..1792].chunks_mut(7).find(|group| first_of_four(group) < 4095).unwrap();
    set_field(group, 14, 0, first_of_four(group) + 12289);

    for bytes in [ciphertext, [0xFF; 2080]] {
        let (mut received, mut expected) = ([0; 32], [0; 32]);
        Fo::decapsulate(&secret, &public, &bytes, &mut received);
        Labelled::hash(SUITE, "reject", &[&[7; 32], &bytes], &mut expected);
        assert_eq!(received, expected);
    }
}

#[test]
fn a_key_survives_both_stored_forms() {
    let key = key(2);
    let (ciphertext, sent) = encapsulate(&key);
    let forged = Ciphertext::from_bytes(&[0; 2080]).unwrap();
    for restored in [
        DecapsulationKey::from_seed(key.raw_seed().unwrap()),
        DecapsulationKey::generate_with_rng(&mut Replay(key.raw_seed().unwrap())),
        DecapsulationKey::from_expanded_bytes(&key.to_expanded_bytes()),
    ] {
        let restored = restored.unwrap();
        assert_eq!(restored.encapsulation_key(), key.encapsulation_key());
        assert_eq!(restored.decapsulate(&ciphertext), sent);
        assert_eq!(restored.decapsulate(&forged), key.decapsulate(&forged));
    }
}

#[test]
fn a_damaged_expanded_key_is_refused_with_the_cause() {
    let honest = key(3).to_expanded_bytes();
    let import = |damage: &dyn Fn(&mut [u8])| {
        let mut bytes = honest.to_vec();
        damage(&mut bytes);
        flaw(DecapsulationKey::from_expanded_bytes(&bytes))
    };
    let (seed, b, hash) = (1792, 1824, 3616);
    assert_eq!(import(&|key| key[seed] ^= 1), Some(Flaw::KeyHashMismatch));
    assert_eq!(import(&|key| key[hash + 31] ^= 1), Some(Flaw::KeyHashMismatch));
    let out_of_range = import(&|key| set_field(&mut key[b..], 14, 5, 12289));
    assert_eq!(out_of_range, Some(Flaw::CoefficientOutOfRange));
    let other = key(4).to_expanded_bytes();
    let swapped = import(&|key| key[..seed].copy_from_slice(&other[..seed]));
    assert_eq!(swapped, Some(Flaw::SecretMismatch));

    // q in place of a zero is the same secret, but not its encoding.
    let zero = (0..1024).find(|&index| {
        let mut bytes = honest.to_vec();
        set_field(&mut bytes, 14, index, 0);
        bytes == *honest
    });
    assert_eq!(import(&|key| set_field(key, 14, zero.unwrap(), 12289)), Some(Flaw::SecretMismatch));
}

#[test]
fn import_accepts_the_largest_noise_and_no_more() {
    let import = |secret: i16, error: i16| {
        let [mut s, mut e, mut b] = [const { Poly::<1024>::zero() }; 3];
        s.set_signed(&[secret; 1024]);
        e.set_signed(&[error; 1024]);
        let (mut a, mut product) = (Ntt::zero(), Ntt::zero());
        a.set_uniform_in_blocks(&[0; 32], None);
        product.set_forward(&s);
        product *= &a;
        b.set_inverse(&product);
        b += &e;
        let (mut packed_s, mut public, mut hash) = ([0; 1792], [0; 1824], [0; 32]);
        s.pack(&mut packed_s);
        b.pack(&mut public[32..]);
        Labelled::hash(SUITE, "pk", &[&public], &mut hash);
        let expanded = [&packed_s[..], &public, &hash, &[0; 32]].concat();
        flaw(DecapsulationKey::from_expanded_bytes(&expanded))
    };
    assert_eq!([import(8, -8), import(-8, 8)], [None; 2]);
    for (secret, error) in [(9, 0), (-9, 0), (0, 9), (0, -9)] {
        assert_eq!(import(secret, error), Some(Flaw::SecretMismatch));
    }
}

#[test]
fn coefficients_from_q_up_are_refused() {
    for index in [0, 1023] {
        for value in [12288, 12289, 16383] {
            let expected = (value > 12288).then_some(Flaw::CoefficientOutOfRange);
            let (mut public, mut ciphertext) = ([0; 1824], [0; 2080]);
            set_field(&mut public[32..], 14, index, value);
            set_field(&mut ciphertext, 14, index, value);
            assert_eq!(flaw(EncapsulationKey::from_bytes(&public)), expected);
            assert_eq!(flaw(Ciphertext::from_bytes(&ciphertext)), expected);
        }
    }
}

#[test]
fn a_failed_generator_is_an_error() {
    assert_eq!(DecapsulationKey::generate_with_rng(&mut FailingRng).unwrap_err(), Error::Random);
    let failed = key(5).encapsulation_key().encapsulate_with_rng(&mut FailingRng);
    assert_eq!(failed.unwrap_err(), Error::Random);
}

#[cfg(feature = "alloc")]
#[test]
fn prepared_keys_give_what_plain_keys_give() {
    let (key, prepared) = (key(6), key(6).prepare());
    let (ciphertext, sent) = encapsulate(&key);
    let again = prepared.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(0)).unwrap();
    assert_eq!((&again.0, &again.1), (&ciphertext, &sent));
    for ciphertext in [ciphertext, Ciphertext::from_bytes(&[0; 2080]).unwrap()] {
        assert_eq!(prepared.decapsulate(&ciphertext), key.decapsulate(&ciphertext));
    }
}
