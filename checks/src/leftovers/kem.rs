//! The in-place calls of a KEM.

use frodo::kex::{CachedMatrix, KexSet};
use frodo::pkcs8::pkcs5::{pbes2::Parameters, scrypt};
use frodo::pkcs8::{EncodePrivateKey, LineEnding, PrivateKeyInfoRef};
use lattice_core::rand_core::Rng;
use lattice_core::{
    Boxed, CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, Held, Kem,
    KeyFileSet, Reusable, SharedSecret, Slot,
};
use serde::Deserialize;
use serde::de::value::StrDeserializer;

use super::Trail;
use crate::generator::Generator;

impl Trail {
    fn shared<K: Kem>(
        &mut self,
        name: &'static str,
        call: impl FnOnce(&mut Generator) -> SharedSecret<K>,
    ) -> SharedSecret<K> {
        let shared = self.call(name, call);
        self.returned(shared.as_bytes());
        shared
    }

    fn encapsulate<K: Kem>(&mut self, public: &EncapsulationKey<K>) -> Ciphertext<K> {
        let mut buffer = vec![0; K::CIPHERTEXT_SIZE];
        self.shared("encapsulate_into", |rng| {
            public.encapsulate_into_with_rng(&mut buffer, rng).unwrap()
        });
        Ciphertext::from_bytes(&buffer).unwrap()
    }
}

pub(crate) fn ephemeral<K: Kem>(trail: &mut Trail) {
    let (slot, mut public) = (&mut Slot::new(), vec![0; K::ENCAPSULATION_KEY_SIZE]);
    let secret = trail.call("generate_in", |rng| {
        EphemeralSecret::<K>::generate_in_with_rng(slot, &mut public, rng).unwrap()
    });
    let ciphertext = trail.encapsulate(EncapsulationKey::ref_from_bytes(&public).unwrap());
    trail.shared("decapsulate", |_| secret.decapsulate(&ciphertext));
}

pub(crate) fn cached<K: KexSet>(trail: &mut Trail) {
    let matrix = CachedMatrix::<K>::generate_with_rng(&mut trail.rng).unwrap();
    let mut public = vec![0; K::ENCAPSULATION_KEY_SIZE];
    trail.call("key_pair_in", |rng| {
        drop(matrix.key_pair_in_with_rng(Boxed, &mut public, rng).unwrap())
    });
}

pub(crate) fn kept<K: CcaSecure>(trail: &mut Trail) {
    let key = trail.call("generate_in", |rng| {
        DecapsulationKey::<K>::generate_in_with_rng(Boxed, rng).unwrap()
    });
    let seed = key.seed().unwrap();
    trail.call("from_seed_in", |_| drop(DecapsulationKey::<K>::from_seed_in(Boxed, seed).unwrap()));
    let expanded = trail.call("to_expanded_bytes_in", |_| key.to_expanded_bytes_in(Boxed));
    trail.call("from_expanded_bytes_in", |_| {
        drop(DecapsulationKey::<K>::from_expanded_bytes_in(Boxed, &expanded).unwrap());
    });
}

pub(crate) fn prepared<K: Reusable>(trail: &mut Trail) {
    let key = DecapsulationKey::<K>::generate_in_with_rng(Boxed, &mut trail.rng).unwrap();
    let prepared = trail.call("prepare", |_| key.prepare());
    let mut buffer = vec![0; K::CIPHERTEXT_SIZE];
    trail.shared("a prepared encapsulate_into", |rng| {
        prepared.encapsulation_key().encapsulate_into_with_rng(&mut buffer, rng).unwrap()
    });
    let ciphertext = Ciphertext::ref_from_bytes(&buffer).unwrap();
    trail.shared("a prepared decapsulate", |_| prepared.decapsulate(ciphertext));
    trail.shared("a kept key's decapsulate", |_| key.decapsulate(ciphertext));
}

pub(crate) fn key_files<K: KeyFileSet>(trail: &mut Trail) {
    let key = DecapsulationKey::<K>::generate_in_with_rng(Boxed, &mut trail.rng).unwrap();
    let der = trail.call("to_pkcs8_der", |_| key.to_pkcs8_der().unwrap());
    let pem = key.to_pkcs8_pem(LineEnding::LF).unwrap();
    trail.call("from_pkcs8_der_in", |_| {
        drop(DecapsulationKey::<K>::from_pkcs8_der_in(Boxed, der.as_bytes()).unwrap());
    });
    trail.call("from_pkcs8_pem_in", |_| {
        drop(DecapsulationKey::<K>::from_pkcs8_pem_in(Boxed, &pem).unwrap());
    });
    let hex = String::from_iter(key.seed().unwrap().iter().map(|byte| format!("{byte:02x}")));
    trail.call("deserialize", |_| {
        let text = StrDeserializer::<serde::de::value::Error>::new(&hex);
        drop(Held::<DecapsulationKey<K>>::deserialize(text).unwrap());
    });
}

/// Writing has one cost, which is too slow for a debug build. It derives its key as reading does.
pub(crate) fn encrypted_key_files<K: KeyFileSet>(trail: &mut Trail) {
    let key = DecapsulationKey::<K>::generate_in_with_rng(Boxed, &mut trail.rng).unwrap();
    let (plain, mut passphrase) = (key.to_pkcs8_der().unwrap(), vec![0; 40]);
    trail.rng.fill_bytes(&mut passphrase);
    let costs = scrypt::Params::new(4, 7, 2).unwrap();
    for scheme in [
        Parameters::generate_scrypt_aes256cbc(costs, b"salt", [0; 16]),
        Parameters::generate_pbkdf2_sha256_aes256cbc(2, b"salt", [0; 16]),
    ] {
        let info: PrivateKeyInfoRef = plain.decode_msg().unwrap();
        let file = info.encrypt_with_params(scheme.unwrap(), &passphrase).unwrap();
        let read = |passphrase| {
            DecapsulationKey::<K>::from_encrypted_der_in(Boxed, file.as_bytes(), passphrase).is_ok()
        };
        assert!(trail.call("from_encrypted_der_in", |_| read(&passphrase[..])));
        assert!(!trail.call("a wrong passphrase", |_| read(&passphrase[1..])));
    }
}
