//! The `kem` and `serde` traits.

use frodo::kem::{
    Decapsulate, Decapsulator, Encapsulate, FromSeed, Generate, KeyExport, TryKeyInit,
};
use frodo::*;
use newhope::{NewHope512Cca, NewHope1024Cca};
use rlwe::NewHopeFo;
use serde::{Deserialize, Serialize};
use testkit::{FailingRng, seeded_rng, to_hex};

use crate::{fixed_key, message};

/// An exchange written against the traits alone. Returns the public key, ciphertext and secret.
fn through_the_traits<K: FromSeed<DecapsulationKey: Decapsulate>>() -> [Vec<u8>; 3] {
    assert!(K::DecapsulationKey::try_generate_from_rng(&mut FailingRng).is_err());
    let (generated, public) = K::generate_keypair_from_rng(&mut seeded_rng(4));
    assert_eq!(generated.encapsulation_key(), &public);

    let (key, public) = K::from_seed(&kem::Seed::<K>::from_fn(|index| index as u8));
    let public = K::EncapsulationKey::new(&public.to_bytes()).unwrap();
    let (ciphertext, sent) = public.encapsulate_with_rng(&mut seeded_rng(3));
    assert_eq!(key.decapsulate(&ciphertext), sent);
    assert_ne!(generated.decapsulate(&ciphertext), sent);
    assert_ne!(key.decapsulate_slice(&vec![0xFF; ciphertext.len()]).unwrap(), sent);
    [public.to_bytes().to_vec(), ciphertext.to_vec(), sent.to_vec()]
}

#[test]
fn one_generic_function_runs_ml_kem_and_our_sets() {
    fn check<K: CcaSecure + FromSeed<DecapsulationKey: Decapsulate>>() {
        let key = fixed_key::<K>();
        let public = DecapsulationKey::encapsulation_key(&key);
        let (ciphertext, sent) =
            EncapsulationKey::encapsulate_with_rng(public, &mut seeded_rng(3)).unwrap();
        assert_eq!(
            through_the_traits::<K>(),
            [public.as_bytes(), ciphertext.as_bytes(), sent.as_bytes()]
        );
    }
    assert_eq!(through_the_traits::<ml_kem::MlKem768>().map(|bytes| bytes.len()), [1184, 1088, 32]);
    for_each_kem!(check);
    for_each!(check: NewHope512Cca NewHope1024Cca NewHopeFo);
}

type Set = FrodoKem640Aes;

fn cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

fn json(bytes: &[u8]) -> String {
    format!("\"{}\"", to_hex(bytes))
}

/// Checks that `value` is stored as `bytes`, and that what is stored loads and is stored the same.
fn check_stored<T: Serialize + serde::de::DeserializeOwned>(value: &T, bytes: &[u8]) {
    assert_eq!(serde_json::to_string(value).unwrap(), json(bytes));
    assert_eq!(cbor(value), cbor(&ciborium::Value::Bytes(bytes.to_vec())));
    assert_eq!(cbor(&serde_json::from_str::<T>(&json(bytes)).unwrap()), cbor(value));
    assert_eq!(cbor(&ciborium::from_reader::<T, _>(&cbor(value)[..]).unwrap()), cbor(value));
}

#[test]
fn a_hybrid_key_exports_its_seed_however_it_was_read() {
    type Key = DecapsulationKey<hybrid::FrodoKem976AesX25519>;
    for key in [Key::from_seed(&[7; 32]), Key::from_expanded_bytes(&[7; 32])] {
        assert_eq!(KeyExport::to_bytes(&key.unwrap()), [7; 32]);
    }
}

#[test]
fn the_start_of_a_stored_hybrid_key_is_not_taken_for_its_seed() {
    type Key = DecapsulationKey<hybrid::FrodoKem976AesX25519>;
    let key = Key::new_from_slice(&[7; 32]).unwrap();
    assert_eq!(key.raw_seed(), Some(&[7; 32][..]));
    assert!(Key::new_from_slice(&key.to_bytes()[..32]).is_err());
}

#[test]
fn serde_stores_hexadecimal_in_text_and_bytes_in_binary() {
    let key = fixed_key::<Set>();
    let (ciphertext, _) = key.encapsulation_key().encapsulate().unwrap();
    check_stored(&key, &key.to_bytes());
    check_stored(&ciphertext, ciphertext.as_bytes());
}

#[test]
fn serde_reads_back_from_tagged_enums_and_flattened_structs() {
    #[derive(Serialize, Deserialize)]
    struct Keys {
        private: DecapsulationKey<Set>,
        public: EncapsulationKey<Set>,
        ciphertext: Ciphertext<Set>,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Frodo(Keys),
    }
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Frodo(Keys),
    }
    #[derive(Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        keys: Keys,
    }
    fn check<T: Serialize + serde::de::DeserializeOwned>(wrap: fn(Keys) -> T) {
        let key = fixed_key::<Set>();
        let public = key.encapsulation_key();
        let value = wrap(Keys {
            private: key.clone(),
            public: public.clone(),
            ciphertext: public.encapsulate().unwrap().0,
        });
        let written = cbor(&value);
        assert!(written.windows(Set::SEED_SIZE).any(|bytes| Some(bytes) == key.raw_seed()));
        let read: [T; 3] = [
            ciborium::from_reader(&written[..]).unwrap(),
            rmp_serde::from_slice(&rmp_serde::to_vec_named(&value).unwrap()).unwrap(),
            serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap(),
        ];
        assert!(read.iter().all(|read| cbor(read) == written));
    }
    check(Tagged::Frodo);
    check(Untagged::Frodo);
    check(|keys| Flattened { keys });
}

// Each scheme crate exports the `kem` crate itself. A module of the same name would make the first
// of these paths ambiguous, beside the glob import above.
use kem::InvalidKey;
const _: [InvalidKey; 3] =
    [frodo::kem::InvalidKey, newhope::kem::InvalidKey, rlwe::kem::InvalidKey];

#[test]
fn serde_checks_what_it_loads() {
    let mut expanded = fixed_key::<Set>().to_expanded_bytes().to_vec();
    expanded[100] ^= 1;
    let private = |bytes| message(serde_json::from_str::<DecapsulationKey<Set>>(&json(bytes)));
    for (refusal, cause) in [
        (private(&expanded), "its stored hash does not match"),
        (private(&expanded[..63]), "seed is 64 bytes, got 63"),
        (private(&expanded[1..]), "expanded private key is 19888 bytes, got 19887"),
        (message(serde_json::from_str::<Ciphertext<Set>>("\"00\"")), "is 9752 bytes, got 1"),
        (
            message(serde_json::from_str::<EncapsulationKey<NewHope512Cca>>(&json(&[0xFF; 928]))),
            "a coefficient is not below the modulus",
        ),
    ] {
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
}
