//! Keys in slots, and messages in the caller's buffers. `known_answers` runs them too.

use frodo::*;
use testkit::{FailingRng, seeded_rng};

use crate::{fixed_key, message};

type Set = FrodoKem976Aes;

#[track_caller]
fn assert_holds(key: &Held<'_, DecapsulationKey<Set>>, expected: &DecapsulationKey<Set>) {
    let (ciphertext, sent) = expected.encapsulation_key().encapsulate().unwrap();
    assert_eq!(key.decapsulate(&ciphertext), sent);
    assert_eq!(key.to_bytes_into(&mut vec![0xFF; 32_000]).unwrap(), &*expected.to_bytes());
}

#[test]
fn a_slot_serves_again_after_a_drop_a_leak_or_a_failure() {
    let (expected, slot) = (fixed_key::<Set>(), &mut Slot::new());
    let seed = expected.raw_seed().unwrap();
    assert_holds(&DecapsulationKey::from_seed_in(slot, seed).unwrap(), &expected);
    std::mem::forget(DecapsulationKey::generate_in_with_rng(slot, &mut seeded_rng(0)));

    let seedless = DecapsulationKey::from_expanded_bytes(&expected.to_expanded_bytes()).unwrap();
    let stored = seedless.to_bytes();
    assert_holds(&DecapsulationKey::from_bytes_in(slot, &stored).unwrap(), &seedless);

    let failed = DecapsulationKey::generate_in_with_rng(slot, &mut FailingRng);
    assert_eq!(failed.err(), Some(Error::Random));
    assert!(DecapsulationKey::from_bytes_in(slot, &stored[1..]).is_err());
    assert_holds(&DecapsulationKey::from_bytes_in(slot, &expected.to_bytes()).unwrap(), &expected);
}

#[test]
fn a_key_in_a_slot_is_stored_in_the_stated_number_of_bytes() {
    let (slot, buffer) = (&mut Slot::new(), &mut [0; Set::STORED_SEED_SIZE]);
    let key = DecapsulationKey::<Set>::generate_in(slot).unwrap();
    assert_eq!(key.to_bytes_into(buffer).unwrap().len(), 131);
    let refusal = message(key.to_bytes_into(&mut buffer[1..]));
    assert_eq!(refusal, "a FrodoKEM-976-AES stored key is 131 bytes, got 130");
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
fn a_prepared_key_writes_what_it_returns() {
    let (key, buffer) = (fixed_key::<Set>(), &mut [0xFF; Set::CIPHERTEXT_SIZE]);
    let (ciphertext, shared) =
        key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(0)).unwrap();
    let prepared = key.encapsulation_key().prepare();
    assert_eq!(prepared.encapsulate_into_with_rng(buffer, &mut seeded_rng(0)).unwrap(), shared);
    assert_eq!(buffer, ciphertext.as_bytes());
}

#[cfg(feature = "pkcs8")]
#[test]
fn a_public_key_is_borrowed_from_its_file() {
    use frodo::pkcs8::EncodePublicKey;

    let key = fixed_key::<Set>();
    let der = key.encapsulation_key().to_public_key_der().unwrap();
    let borrowed = EncapsulationKey::ref_from_public_key_der(der.as_bytes());
    assert_eq!(borrowed.unwrap(), key.encapsulation_key());
}
