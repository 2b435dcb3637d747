//! Keys in slots and boxes, and messages in the caller's buffers. `known_answers` runs them too.

use frodo::*;
use testkit::{FailingRng, seeded_rng};

use crate::{fixed_key, message};

type Set = FrodoKem976Aes;

#[track_caller]
fn assert_same(key: &DecapsulationKey<Set>, expected: &DecapsulationKey<Set>) {
    assert_eq!(*key.to_expanded_bytes(), *expected.to_expanded_bytes());
}

#[test]
fn a_slot_serves_again_after_a_drop_a_leak_or_a_failure() {
    let (expected, mut slot) = (fixed_key::<Set>(), Slot::new());
    let (seed, expanded) = (expected.seed().unwrap(), expected.to_expanded_bytes());
    assert_same(&DecapsulationKey::from_seed_in(&mut slot, seed).unwrap(), &expected);
    std::mem::forget(DecapsulationKey::generate_in_with_rng(&mut slot, &mut seeded_rng(0)));

    let imported = DecapsulationKey::from_expanded_bytes_in(&mut slot, &expanded).unwrap();
    assert_same(&imported, &expected);
    assert_eq!(imported.seed(), None);
    drop(imported);

    let failed = DecapsulationKey::generate_in_with_rng(&mut slot, &mut FailingRng);
    assert_eq!(failed.err(), Some(Error::Random));
    assert!(DecapsulationKey::from_expanded_bytes_in(&mut slot, &expanded[1..]).is_err());
    assert_same(&DecapsulationKey::from_seed_in(&mut slot, seed).unwrap(), &expected);
}

#[test]
fn a_wrong_buffer_is_named_and_left_alone() {
    let (key, buffer, rng) = (fixed_key::<Set>(), &mut [7; 100], &mut seeded_rng(0));
    let expected = message(EncapsulationKey::<Set>::from_bytes(buffer));
    let slot = &mut Slot::new();
    assert_eq!(message(EphemeralSecret::<Set>::generate_in_with_rng(slot, buffer, rng)), expected);
    assert_eq!(message(EncapsulationKey::<Set>::ref_from_bytes(buffer)), expected);
    let expected = message(Ciphertext::<Set>::from_bytes(buffer));
    assert_eq!(message(key.encapsulation_key().encapsulate_into_with_rng(buffer, rng)), expected);
    assert_eq!(*buffer, [7; 100]);
}

#[test]
fn messages_are_borrowed_at_any_alignment() {
    let key = fixed_key::<Set>();
    let (ciphertext, shared) =
        key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(0)).unwrap();
    for offset in 0..4 {
        let packet = [&[0; 4][..offset], key.encapsulation_key().as_bytes()].concat();
        let public = EncapsulationKey::<Set>::ref_from_bytes(&packet[offset..]).unwrap();
        assert!(std::ptr::eq(public.as_bytes(), &packet[offset..]));
        let reply = &mut vec![0xFF; offset + Set::CIPHERTEXT_SIZE][offset..];
        assert_eq!(public.encapsulate_into_with_rng(reply, &mut seeded_rng(0)).unwrap(), shared);
        assert_eq!(reply, ciphertext.as_bytes());
        assert_eq!(key.decapsulate(Ciphertext::ref_from_bytes(reply).unwrap()), shared);
    }
}

#[cfg(feature = "alloc")]
#[test]
fn prepared_keys_and_cached_matrices_write_what_they_return() {
    let (key, buffer) = (fixed_key::<Set>(), &mut [0xFF; Set::CIPHERTEXT_SIZE]);
    let (ciphertext, shared) =
        key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(0)).unwrap();
    let prepared = key.encapsulation_key().prepare();
    assert_eq!(prepared.encapsulate_into_with_rng(buffer, &mut seeded_rng(0)).unwrap(), shared);
    assert_eq!(buffer, ciphertext.as_bytes());

    let matrix =
        kex::CachedMatrix::<kex::Recommended>::generate_with_rng(&mut seeded_rng(1)).unwrap();
    let (_, public) = matrix.key_pair_with_rng(&mut seeded_rng(2)).unwrap();
    let buffer = &mut [0xFF; kex::Recommended::ENCAPSULATION_KEY_SIZE];
    let secret = matrix.key_pair_in_with_rng(Boxed, buffer, &mut seeded_rng(2)).unwrap();
    assert_eq!(buffer, public.as_bytes());
    let (ciphertext, shared) = public.encapsulate_with_rng(&mut seeded_rng(3)).unwrap();
    assert_eq!(secret.decapsulate(&ciphertext), shared);
}

#[cfg(feature = "pem")]
#[test]
fn key_files_load_into_places() {
    use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};

    let key = fixed_key::<Set>();
    let (der, pem) = (key.to_pkcs8_der().unwrap(), key.to_pkcs8_pem(LineEnding::LF).unwrap());
    assert_same(
        &DecapsulationKey::from_pkcs8_der_in(&mut Slot::new(), der.as_bytes()).unwrap(),
        &key,
    );
    assert_same(&DecapsulationKey::from_pkcs8_pem_in(Boxed, &pem).unwrap(), &key);
    assert_eq!(
        message(DecapsulationKey::<FrodoKem976Shake>::from_pkcs8_pem_in(Boxed, &pem)),
        message(DecapsulationKey::<FrodoKem976Shake>::from_pkcs8_pem(&pem)),
    );

    let public = key.encapsulation_key();
    let (der, pem) =
        (public.to_public_key_der().unwrap(), public.to_public_key_pem(LineEnding::LF).unwrap());
    assert_eq!(EncapsulationKey::ref_from_public_key_der(der.as_bytes()).unwrap(), public);
    assert_eq!(*EncapsulationKey::from_public_key_pem_in(Boxed, pem).unwrap(), *public);
}

#[cfg(feature = "serde")]
#[test]
fn serde_reads_boxed_keys_in_the_same_format() {
    let key = fixed_key::<Set>();
    let imported = DecapsulationKey::<Set>::from_expanded_bytes(&key.to_expanded_bytes()).unwrap();
    for text in [&key, &imported].map(|key| serde_json::to_string(key).unwrap()) {
        let boxed: Held<DecapsulationKey<Set>> = serde_json::from_str(&text).unwrap();
        assert_same(&boxed, &key);
        assert_eq!(serde_json::to_string(&boxed).unwrap(), text);
    }
    let text = serde_json::to_string(key.encapsulation_key()).unwrap();
    let boxed: Held<EncapsulationKey<Set>> = serde_json::from_str(&text).unwrap();
    assert_eq!(*boxed, *key.encapsulation_key());
    assert!(serde_json::from_str::<Held<DecapsulationKey<Set>>>(&text).is_err());
}
