//! The operations of a KEM.

use std::fmt::Debug;

use frodo::kex::{CachedMatrix, KexSet};
use frodo::pkcs8::EncodePrivateKey;
use lattice_core::backend::hooks::classify;
use lattice_core::scheme::Scheme;
use lattice_core::secret::Wiped;
use lattice_core::{
    CcaSecure, Ciphertext, DecapsulationKey, EphemeralSecret, Kem, KeyFileSet, Reusable, Slot,
};

use super::{Subject, damaged, room};
use crate::generator::Generator;
use crate::leftovers::kem as in_place;
use crate::wiping::Expected;

/// The most that aligning one wiped field adds.
const PADDING: usize = 31;

pub(super) fn ephemeral<K: Kem>(stack_kib: usize) -> Subject {
    Subject::new(K::NAME, stack_kib, exchange::<K>, wipe::<K>)
        .and(damaged_exchange::<K>)
        .and_in_place(in_place::ephemeral::<K>)
}

pub(super) fn cached<K: KexSet>(stack_kib: usize) -> Subject {
    ephemeral::<K>(stack_kib).and_in_place(in_place::cached::<K>).and_with_heap(|rng| {
        let matrix = CachedMatrix::<K>::generate_with_rng(rng).unwrap();
        std::hint::black_box(&matrix.key_pair_with_rng(rng).unwrap());
    })
}

pub(super) fn kept<K: CcaSecure>(stack_kib: usize) -> Subject {
    let mut subject = Subject::new(K::NAME, stack_kib, exchange::<K>, wipe_kept::<K>);
    subject.exchanges.push(kept_exchange::<K>);
    subject
        .and(stored_key::<K>)
        .and_in_place(in_place::ephemeral::<K>)
        .and_in_place(in_place::kept::<K>)
}

pub(super) fn reusable<K: Reusable>(stack_kib: usize) -> Subject {
    let subject = kept::<K>(stack_kib).and_with_heap(prepared::<K>);
    Subject { wiping: wipe_prepared::<K>, ..subject.and_in_place(in_place::prepared::<K>) }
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
    let stored = &mut room()[..K::EXPANDED_KEY_SIZE];
    stored.copy_from_slice(&key.to_expanded_bytes());
    classify(stored);
    let key = DecapsulationKey::<K>::from_expanded_bytes(stored).unwrap();
    assert_ne!(key.decapsulate(&damage(&ciphertext)), sent);

    // A hybrid's expanded key is its seed, and any seed is a key.
    if key.seed().is_some() {
        return;
    }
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

/// What an `EphemeralSecret` holds of its public key.
pub(super) fn kept_part<K: Kem>(public: &[u8]) -> &[u8] {
    &public[..size_of::<<K::Scheme as Scheme>::KeptKey>()]
}

/// Only the public key may stay, and the padding after it. That is under 32 bytes, and never counts
/// for a field: there is room for nothing but the two parts.
fn wipe_ephemeral<K: Kem, T: Debug>(secret: T, public: &[u8]) {
    let (kept, wiped) = (kept_part::<K>(public), size_of::<Wiped<<K::Scheme as Scheme>::Secret>>());
    let padding = kept.len().next_multiple_of(32) - kept.len();
    assert_eq!(size_of::<T>(), wiped + kept.len() + padding, "{} has a stray field", K::NAME);
    Expected::printing(format!("{secret:?}")).public(kept).other(padding).of(secret);
}

/// Must fail: it has the check look at a secret with 32 more bytes, which nothing wipes.
pub(crate) fn plant_stray_field() {
    type Set = frodo::EFrodoKem640Aes;
    let (secret, public) =
        EphemeralSecret::<Set>::generate_with_rng(&mut Generator::new()).unwrap();
    wipe_ephemeral::<Set, _>((secret, [7u8; 32]), public.as_bytes());
}

fn wipe<K: Kem>(rng: &mut Generator) {
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
    assert_eq!(format!("{secret:?}"), format!("EphemeralSecret<{}>", K::NAME));
    wipe_ephemeral::<K, _>(secret, public.as_bytes());

    let (mut slot, mut buffer) = (Slot::new(), vec![0; K::ENCAPSULATION_KEY_SIZE]);
    let held = EphemeralSecret::<K>::generate_in_with_rng(&mut slot, &mut buffer, rng).unwrap();
    named("EphemeralSecret", K::NAME).of_part(held, |held| &**held);

    let (_, shared) = public.encapsulate_with_rng(rng).unwrap();
    let padding = size_of_val(&shared) - K::SHARED_SECRET_SIZE;
    named("SharedSecret", K::NAME).secret(shared.as_bytes()).other(padding).of(shared);
}

fn kept_key<K: CcaSecure>(name: &str, key: &DecapsulationKey<K>) -> Expected {
    let public = key.encapsulation_key().as_bytes();
    named(name, K::NAME).secret(key.seed().unwrap()).public(public).other(3 * PADDING + 1)
}

fn wipe_kept<K: CcaSecure>(rng: &mut Generator) {
    wipe::<K>(rng);
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let expanded = key.to_expanded_bytes();
    named("ExpandedKey", K::NAME).secret(&expanded).other(PADDING).of(expanded);
    kept_key("DecapsulationKey", &key).of(key);
}

fn wipe_prepared<K: Reusable>(rng: &mut Generator) {
    wipe_kept::<K>(rng);
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap().prepare();
    // The allocator writes its links into a freed block.
    let expected = named("PreparedDecapsulationKey", K::NAME).secret(key.key().seed().unwrap());
    expected.other(32).of_part(key, |key| key.key());
}
