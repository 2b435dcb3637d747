//! Public keys, ciphertexts and expanded private keys.
#![no_main]

use chacha20::ChaCha20Rng;
use frodo::{CcaSecure, Kem, Reusable, Slot};
use frodo::{Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret};
use frodo_fuzz::{Case, Channel, Outcome, explained};

/// A set for each shape of matrix, ring, noise and reconciliation.
const CASES: &[Case] = &[
    prepared::<newhope::NewHope1024Cca>,
    stored::<newhope::NewHope512Cca>,
    ephemeral::<newhope::NewHope>,
    ephemeral::<newhope::JarJar>,
    ephemeral::<newhope::NewHope512Cpa>,
    ephemeral::<newhope::NewHope1024Cpa>,
    stored::<rlwe::NewHopeFo>,
    ephemeral::<rlwe::Cyclotomic337>,
    ephemeral::<rlwe::Cyclotomic821Gaussian>,
    ephemeral::<rlwe::Bcns>,
    ephemeral::<rlwe::Bcns512>,
    ephemeral::<rlwe::Dxl512>,
    ephemeral::<rlwe::Dxl1024>,
    ephemeral::<rlwe::Lpr1024>,
    prepared::<frodo::FrodoKem640Aes>,
    stored::<frodo::EFrodoKem640Shake>,
    stored::<frodo::FrodoKem976Aes>,
    ephemeral::<frodo::FrodoKem1344Aes>,
    ephemeral::<frodo::kex::Challenge>,
    ephemeral::<frodo::kex::Classical>,
    ephemeral::<frodo::kex::Recommended>,
    borrowed::<newhope::NewHope512Cpa>,
    borrowed::<frodo::kex::Challenge>,
    in_a_slot::<newhope::NewHope512Cca>,
    in_a_slot::<frodo::FrodoKem640Aes>,
    prepared_public::<newhope::NewHope512Cca>,
    prepared_public::<frodo::FrodoKem640Aes>,
];

/// Carries the public key out and the ciphertext back, which are messages 0 and 1 of `count`.
fn encapsulate<K: Kem>(
    channel: &mut Channel<'_>,
    rng: &mut ChaCha20Rng,
    count: u8,
    public: &EncapsulationKey<K>,
) -> Option<(Ciphertext<K>, Vec<u8>)> {
    let bytes = channel.carry(0, count, public.as_bytes());
    let public = explained(EncapsulationKey::<K>::from_bytes(&bytes))?;
    let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
    let ciphertext =
        explained(Ciphertext::from_bytes(&channel.carry(1, count, ciphertext.as_bytes())))?;
    Some((ciphertext, sent.as_bytes().to_vec()))
}

fn ephemeral<K: Kem>(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let (secret, public) = EphemeralSecret::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = encapsulate(channel, rng, 2, &public)?;
    let received = secret.decapsulate(&ciphertext);
    assert!(received.as_bytes() == sent || !channel.is_intact());
    Some([ciphertext.as_bytes(), &sent, received.as_bytes()].concat())
}

/// An exchange with a kept key, in which any change to a message must change the secret.
fn kept<K: CcaSecure>(channel: &mut Channel<'_>) -> Option<(DecapsulationKey<K>, Ciphertext<K>)> {
    let rng = &mut channel.rng();
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let (ciphertext, sent) = encapsulate(channel, rng, 3, key.encapsulation_key())?;
    assert_eq!(key.decapsulate(&ciphertext).as_bytes() == sent, channel.is_intact());

    let expanded = channel.carry(2, 3, &key.to_expanded_bytes());
    let loaded = explained(DecapsulationKey::<K>::from_expanded_bytes(&expanded))?;
    assert_eq!(loaded.to_expanded_bytes().as_bytes(), expanded);
    Some((loaded, ciphertext))
}

fn stored<K: CcaSecure>(channel: &mut Channel<'_>) -> Outcome {
    let (key, ciphertext) = kept::<K>(channel)?;
    Some([ciphertext.as_bytes(), key.decapsulate(&ciphertext).as_bytes()].concat())
}

fn prepared<K: Reusable>(channel: &mut Channel<'_>) -> Outcome {
    let (key, ciphertext) = kept::<K>(channel)?;
    let received = key.prepare().decapsulate(&ciphertext);
    assert_eq!(received, key.decapsulate(&ciphertext));
    Some([ciphertext.as_bytes(), received.as_bytes()].concat())
}

/// Whatever loads as a public key gives the same ciphertext once it is prepared.
fn prepared_public<K: Reusable>(channel: &mut Channel<'_>) -> Outcome {
    let bytes = channel.carry(0, 1, &vec![channel.seed() & 0x11; K::ENCAPSULATION_KEY_SIZE]);
    let key = explained(EncapsulationKey::<K>::from_bytes(&bytes))?;
    let sent = key.prepare().encapsulate_with_rng(&mut channel.rng()).unwrap();
    assert_eq!(sent, key.encapsulate_with_rng(&mut channel.rng()).unwrap());
    Some([sent.0.as_bytes(), sent.1.as_bytes()].concat())
}

/// An exchange that reads its messages where they lie, at any alignment.
fn borrowed<K: Kem>(channel: &mut Channel<'_>) -> Outcome {
    let (rng, offset) = (&mut channel.rng(), usize::from(channel.seed() % 32));
    let shifted = |message: Vec<u8>| [vec![0; offset], message].concat();
    let (mut public, mut ciphertext) =
        (vec![0; K::ENCAPSULATION_KEY_SIZE], vec![0; K::CIPHERTEXT_SIZE]);
    let slot = &mut Slot::new();
    let secret = EphemeralSecret::<K>::generate_in_with_rng(slot, &mut public, rng).unwrap();

    let public = &shifted(channel.carry(0, 2, &public))[offset..];
    let key = EncapsulationKey::<K>::ref_from_bytes(public);
    assert_eq!(key.cloned(), public.try_into());
    let sent = explained(key)?.encapsulate_into_with_rng(&mut ciphertext, rng).unwrap();

    let ciphertext = &shifted(channel.carry(1, 2, &ciphertext))[offset..];
    let received = secret.decapsulate(explained(Ciphertext::ref_from_bytes(ciphertext))?);
    assert!(received == sent || !channel.is_intact());
    Some([ciphertext, received.as_bytes()].concat())
}

/// Loads a seed into a slot, and then a stored key of either kind into the same one.
fn in_a_slot<K: CcaSecure>(channel: &mut Channel<'_>) -> Outcome {
    let (slot, buffer) = (&mut Slot::new(), &mut vec![0; K::EXPANDED_KEY_SIZE + 100]);
    let seed = channel.carry(0, 2, &vec![channel.seed(); K::SEED_SIZE]);
    let held = explained(DecapsulationKey::<K>::from_seed_in(slot, &seed))?;
    let mut key = DecapsulationKey::<K>::from_bytes(held.to_bytes_into(buffer).unwrap()).unwrap();
    assert_eq!(key.raw_seed(), Some(&seed[..]));
    drop(held);

    if channel.seed().is_multiple_of(2) {
        key = DecapsulationKey::from_expanded_bytes(&key.to_expanded_bytes()).unwrap();
    }
    let stored = channel.carry(1, 2, &key.to_bytes());
    let held = DecapsulationKey::<K>::from_bytes_in(slot, &stored);
    assert_eq!(held.as_ref().err(), DecapsulationKey::<K>::from_bytes(&stored).err().as_ref());
    let is_same = explained(held)?.to_bytes_into(buffer).unwrap() == &*key.to_bytes();
    // Edits that take the label away may leave a bare key.
    assert!(is_same && stored == *key.to_bytes() || !stored.starts_with(b"frodokey"));
    Some(stored)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| frodo_fuzz::run_and_compare(CASES, input));
