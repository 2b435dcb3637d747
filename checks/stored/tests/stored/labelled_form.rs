//! Every key that may be kept, in the labelled form: against a model, and as every other set.

use std::sync::LazyLock;

use ake::signature::{Bliss128, Bliss192, MlDsa65, SignatureScheme, SigningKey};
use ake::zzdsd::{self, OnePass81, OnePass160, TwoPass100, TwoPass210};
use ake::{NewHope1024Cca, fsxy};
use frodo::hybrid::*;
use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey};
use frodo::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha3::{Digest, Sha3_256};
use testkit::{seeded_rng, to_hex};

use crate::{cbor, json};

const PUBLIC: u8 = 1;
const SEED: u8 = 2;
const EXPANDED: u8 = 3;

/// The form as `docs/formats.md` gives it.
fn model(version: u8, kind: u8, set: &str, body: &[u8]) -> Vec<u8> {
    let covered =
        [b"frodokey", &[version, kind, set.len() as u8][..], set.as_bytes(), body].concat();
    [&covered, &Sha3_256::digest(&covered)[..16]].concat()
}

/// Loads a form, and gives the error's text.
type Reader = fn(&[u8]) -> Result<(), String>;

/// One stored key, and each call that reads it.
struct Form {
    set: &'static str,
    kind: u8,
    body: Vec<u8>,
    bytes: Vec<u8>,
    readers: Vec<Reader>,
}

impl Form {
    /// Checks that serde writes `key` as the model does.
    fn new<T: Serialize + DeserializeOwned>(
        set: &'static str,
        kind: u8,
        body: &[u8],
        key: &T,
    ) -> Self {
        let bytes = model(1, kind, set, body);
        assert!(json(key) == json(&to_hex(&bytes)) && cbor(key) == cbor_of(&bytes), "{set}");
        let readers: Vec<Reader> =
            vec![|bytes| verdict(ciborium::from_reader::<T, _>(&cbor_of(bytes)[..])), |bytes| {
                verdict(serde_json::from_value::<T>(to_hex(bytes).into()))
            }];
        Self { set, kind, body: body.to_vec(), bytes, readers }
    }

    /// A private key has calls of its own besides.
    fn private(mut self, to_bytes: &[u8], from_bytes: Reader) -> Self {
        assert!(to_bytes == self.bytes, "{}", self.set);
        self.readers.insert(0, from_bytes);
        self
    }

    #[track_caller]
    fn refuses(&self, bytes: &[u8], cause: &str) {
        for read in &self.readers {
            let refusal = read(bytes).expect_err(self.set);
            assert!(refusal.contains(cause), "{}: {refusal:?} should say {cause:?}", self.set);
        }
    }
}

fn cbor_of(bytes: &[u8]) -> Vec<u8> {
    cbor(&ciborium::Value::Bytes(bytes.to_vec()))
}

fn verdict<T>(result: Result<T, impl ToString>) -> Result<(), String> {
    result.map(drop).map_err(|error| error.to_string())
}

fn key<K: CcaSecure>() -> DecapsulationKey<K> {
    DecapsulationKey::generate_with_rng(&mut seeded_rng(0)).unwrap()
}

fn kem<K: CcaSecure>() -> Vec<Form> {
    let key = key::<K>();
    let (public, expanded) = (key.encapsulation_key(), key.to_expanded_bytes());
    let imported = DecapsulationKey::<K>::from_expanded_bytes(&expanded).unwrap();
    let private = |key: &DecapsulationKey<K>| {
        let (kind, body) = key.raw_seed().map_or((EXPANDED, &*expanded), |seed| (SEED, seed));
        Form::new(K::NAME, kind, body, key)
            .private(&key.to_bytes(), |bytes| verdict(DecapsulationKey::<K>::from_bytes(bytes)))
    };
    vec![private(&key), private(&imported), Form::new(K::NAME, PUBLIC, public.as_bytes(), public)]
}

/// The two forms of a long-term key of `frodo-ake`.
macro_rules! long_term {
    ($set:expr, $key:ty, $public:ident) => {{
        let key = <$key>::generate_with_rng(&mut seeded_rng(0)).unwrap();
        let public = key.$public().clone();
        let seed: Option<&[u8]> = key.raw_seed().into();
        vec![
            Form::new($set, SEED, seed.unwrap(), &key)
                .private(&key.to_bytes(), |bytes| verdict(<$key>::from_bytes(bytes))),
            Form::new($set, PUBLIC, public.as_bytes(), &public),
        ]
    }};
}

fn signing<S: SignatureScheme>() -> Vec<Form> {
    long_term!(S::NAME, SigningKey<S>, verifying_key)
}

fn zzdsd<Z: zzdsd::Set>() -> Vec<Form> {
    long_term!(Z::NAME, zzdsd::SecretKey<Z>, public_key)
}

fn fsxy<K: Reusable>() -> Vec<Form> {
    long_term!(K::NAME, fsxy::SecretKey<K>, public_key)
}

macro_rules! each {
    ($forms:ident: $($set:ty),+) => { [$($forms::<$set>()),+].into_iter().flatten() };
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    each!(kem: FrodoKem640Aes, FrodoKem640Shake, EFrodoKem640Aes, EFrodoKem640Shake)
        .chain(each!(kem: FrodoKem976Aes, FrodoKem976Shake, EFrodoKem976Aes, EFrodoKem976Shake))
        .chain(each!(kem: FrodoKem1344Aes, FrodoKem1344Shake, EFrodoKem1344Aes, EFrodoKem1344Shake))
        .chain(each!(kem: FrodoKem976AesX25519, FrodoKem1344AesX448, FrodoKem976AesP384))
        .chain(each!(kem: FrodoKem976ShakeX25519, FrodoKem1344ShakeX448, FrodoKem976ShakeP384))
        .chain(each!(kem: newhope::NewHope512Cca, NewHope1024Cca, rlwe::NewHopeFo))
        .chain(each!(signing: MlDsa65, Bliss128, Bliss192))
        .chain(each!(zzdsd: OnePass81, OnePass160, TwoPass100, TwoPass210))
        .chain(each!(fsxy: NewHope1024Cca, FrodoKem640Aes))
        .collect()
});

#[test]
fn each_form_loads_as_its_own_set_and_is_refused_as_every_other_with_both_names() {
    for reader in &*FORMS {
        reader.readers.iter().for_each(|read| assert_eq!(read(&reader.bytes), Ok(())));
        for form in FORMS.iter().filter(|form| form.set != reader.set) {
            // The other readers add only a decoding, which is slow in a test build.
            let refusal = reader.readers[0](&form.bytes).unwrap_err();
            assert!(
                refusal.contains(&format!("set {}, not {}", form.set, reader.set)),
                "{refusal}"
            );
        }
        let sibling = model(1, reader.kind, "Sibling", &reader.body);
        reader.refuses(&sibling, &format!("set Sibling, not {}", reader.set));
    }
}

#[test]
fn a_key_file_is_refused_as_every_other_set_with_both_names() {
    fn files<K: KeyFileSet>() -> [(&'static str, Vec<u8>, Reader); 2] {
        let key = key::<K>();
        let private = key.to_pkcs8_der().unwrap().as_bytes().to_vec();
        let public = key.encapsulation_key().to_public_key_der().unwrap().into_vec();
        [
            (K::NAME, private, |der| verdict(DecapsulationKey::<K>::from_pkcs8_der(der))),
            (K::NAME, public, |der| verdict(EncapsulationKey::<K>::from_public_key_der(der))),
        ]
    }
    let files = Vec::from_iter(
        each!(files: FrodoKem976Aes, FrodoKem976Shake, EFrodoKem976Aes, EFrodoKem976Shake).chain(
            each!(files: FrodoKem1344Aes, FrodoKem1344Shake, EFrodoKem1344Aes, EFrodoKem1344Shake),
        ),
    );
    for (index, (expected, _, read)) in files.iter().enumerate() {
        let of_its_kind = files.iter().skip(index % 2).step_by(2);
        for (found, file, _) in of_its_kind.filter(|(found, ..)| found != expected) {
            let refusal = read(file).unwrap_err();
            let names = |set| refusal.split([' ', ',']).any(|word| word == set);
            assert!(names(*expected) && names(*found), "{refusal}");
        }
    }
}

#[test]
fn a_change_to_any_byte_or_a_cut_is_refused() {
    for form in &*FORMS {
        let length = form.bytes.len();
        // The middle of a long body is covered by the same hash as its ends.
        let is_tried = |&index: &usize| {
            length < 2000 || index < 64 || length - index <= 32 || index % 997 == 0
        };
        for index in (0..length).filter(is_tried) {
            let mut changed = form.bytes.clone();
            changed[index] ^= 1 << (index % 8);
            for damaged in [&changed, &form.bytes[..index]] {
                assert!(form.readers[0](damaged).is_err(), "{}: byte {index}", form.set);
            }
        }
    }
}

#[test]
fn each_fault_has_an_error_of_its_own() {
    for form @ Form { set, kind, body, bytes, .. } in &*FORMS {
        let mut changed = bytes.clone();
        changed[bytes.len() - 17] ^= 1;
        form.refuses(&changed, "check");
        form.refuses(&bytes[..bytes.len() - 1], "cut off");
        form.refuses(&[bytes, &b"\n"[..]].concat(), &format!("got {}", bytes.len() + 1));
        form.refuses(&model(2, *kind, set, body), "version 2");
        form.refuses(&model(1, 9, set, body), "an unknown kind of key");
        match *kind {
            PUBLIC => form.refuses(&model(1, SEED, set, body), "a private key"),
            _ => form.refuses(&model(1, PUBLIC, set, body), "a public key"),
        }
    }
}

#[test]
fn the_specifications_readers_refuse_the_label() {
    type Key = DecapsulationKey<FrodoKem976Aes>;
    let stored = key::<FrodoKem976Aes>().to_bytes();
    for refusal in [
        verdict(Key::from_seed(&stored)),
        verdict(Key::from_seed(&stored[..FrodoKem976Aes::SEED_SIZE])),
        verdict(Key::from_expanded_bytes(&stored)),
        verdict(<SigningKey>::from_seed(&stored[..32])),
    ] {
        assert!(refusal.unwrap_err().contains("`from_bytes`"));
    }
}
