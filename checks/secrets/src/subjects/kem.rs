//! The operations of a KEM.

use frodo::kex::{CachedMatrix, KexSet};
use frodo::pkcs8::EncodePrivateKey;
use lattice_core::internal::hooks::classify;
use lattice_core::{
    CcaSecure, Ciphertext, DecapsulationKey, EphemeralSecret, Kem, KeyFileSet, Reusable, Slot,
};
use probe::{Region, watch_heap};

use super::damage::{damaged, room};
use crate::expected::Expected;
use crate::generator::Generator;
use crate::scenarios::kem as calls;
use crate::subject::Subject;

pub(super) fn ephemeral<K: Kem>(stack_kib: usize) -> Subject {
    Subject::new(K::NAME, stack_kib, exchange::<K>, wipe::<K>)
        .and(damaged_exchange::<K>)
        .and_searching(calls::ephemeral::<K>)
}

pub(super) fn cached<K: KexSet>(stack_kib: usize) -> Subject {
    ephemeral::<K>(stack_kib).and_searching(calls::cached::<K>).and(|rng| {
        let matrix = CachedMatrix::<K>::generate_with_rng(rng).unwrap();
        std::hint::black_box(&matrix.key_pair_with_rng(rng).unwrap());
    })
}

pub(super) fn kept<K: CcaSecure>(stack_kib: usize) -> Subject {
    let mut subject = Subject::new(K::NAME, stack_kib, exchange::<K>, wipe_kept::<K>);
    subject.exchanges.push(kept_exchange::<K>);
    subject
        .and(stored_key::<K>)
        .and_searching(calls::ephemeral::<K>)
        .and_searching(calls::kept::<K>)
}

pub(super) fn reusable<K: Reusable>(stack_kib: usize) -> Subject {
    let subject = kept::<K>(stack_kib).and(prepared::<K>);
    Subject { wiping: wipe_prepared::<K>, ..subject.and_searching(calls::prepared::<K>) }
}

fn exchange<K: Kem>(rng: &mut Generator) -> u8 {
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
    let received = secret.decapsulate(&ciphertext);
    assert_eq!(received, sent);
    received.as_bytes()[0]
}

fn kept_exchange<K: CcaSecure>(rng: &mut Generator) -> u8 {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng).unwrap();
    let received = key.decapsulate(&ciphertext);
    assert_eq!(received, sent);
    received.as_bytes()[0]
}

fn damage<K: Kem>(ciphertext: &Ciphertext<K>) -> Ciphertext<K> {
    Ciphertext::from_bytes(damaged(ciphertext.as_bytes(), 0, &mut room())).unwrap()
}

/// A passive set may or may not absorb the damage, so the result is not compared.
fn damaged_exchange<K: Kem>(rng: &mut Generator) {
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, _) = public.encapsulate_with_rng(rng).unwrap();
    std::hint::black_box(&secret.decapsulate(&damage(&ciphertext)));
}

fn stored_key<K: CcaSecure>(rng: &mut Generator) {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng).unwrap();
    let key = DecapsulationKey::<K>::from_bytes(&key.to_bytes()).unwrap();
    let stored = &mut room()[..K::EXPANDED_KEY_SIZE];
    stored.copy_from_slice(&key.to_expanded_bytes());
    classify(stored);
    let key = DecapsulationKey::<K>::from_expanded_bytes(stored).unwrap();
    assert_ne!(key.decapsulate(&damage(&ciphertext)), sent);

    // A hybrid's expanded key is its seed, and any seed is a key.
    if key.raw_seed().is_some() {
        return;
    }
    assert!(DecapsulationKey::<K>::from_bytes(&key.to_bytes()).is_ok());
    // In each format, one of the two is in the secret and the other in the public key.
    for place in [100, stored.len() - 100] {
        stored[place] ^= 1;
        assert!(DecapsulationKey::<K>::from_expanded_bytes(stored).is_err(), "{}", K::NAME);
        stored[place] ^= 1;
    }
}

fn prepared<K: Reusable>(rng: &mut Generator) {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap().prepare();
    let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng).unwrap();
    assert_eq!(key.decapsulate(&ciphertext), sent);
    assert_ne!(key.decapsulate(&damage(&ciphertext)), sent);
}

pub(super) fn key_file<K: KeyFileSet>(rng: &mut Generator) {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let read = DecapsulationKey::<K>::from_pkcs8_der(key.to_pkcs8_der().unwrap().as_bytes());
    assert_eq!(read.unwrap().encapsulation_key(), key.encapsulation_key());
}

fn named(name: &str, set: &str) -> Expected {
    Expected::printing(format!("{name}<{set}>"))
}

/// Checks that `fill` puts a key in the `slot` and none on the heap, and that its drop leaves zeros.
fn wipe_slot<T>(mut slot: Region, fill: impl FnOnce() -> T) {
    let mut is_zero = || slot.read().iter().all(|byte| *byte == 0);
    let (held, blocks) = watch_heap(fill);
    assert!(blocks.kept.is_empty() && blocks.freed.is_empty() && !is_zero());
    drop(held);
    assert!(is_zero(), "a slot is not wiped");
}

fn wipe<K: Kem>(rng: &mut Generator) {
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
    named("EphemeralSecret", K::NAME).of_owner(secret);
    named("SharedSecret", K::NAME).of_owner(public.encapsulate_with_rng(rng).unwrap().1);

    let (slot, buffer) = (&mut Slot::new(), &mut vec![0; K::ENCAPSULATION_KEY_SIZE]);
    wipe_slot(Region::of(slot), || {
        EphemeralSecret::<K>::generate_in_with_rng(slot, buffer, rng).unwrap()
    });
}

fn wipe_kept<K: CcaSecure>(rng: &mut Generator) {
    wipe::<K>(rng);
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    named("ExpandedKey", K::NAME).of_owner(key.to_expanded_bytes());
    Expected::opaque("StoredKey").of_owner(key.to_bytes());
    named("DecapsulationKey", K::NAME).of_owner(key);

    let slot = &mut Slot::new();
    wipe_slot(Region::of(slot), || DecapsulationKey::<K>::generate_in_with_rng(slot, rng).unwrap());
}

fn wipe_prepared<K: Reusable>(rng: &mut Generator) {
    wipe_kept::<K>(rng);
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap().prepare();
    // What is derived from the public key stays.
    let ((), blocks) = watch_heap(|| drop(key.key().encapsulation_key().prepare()));
    let expected = named("PreparedDecapsulationKey", K::NAME);
    blocks.freed.iter().fold(expected, |expected, block| expected.public(block)).of_owner(key);
}
