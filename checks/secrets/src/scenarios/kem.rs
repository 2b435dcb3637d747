//! The calls of a KEM.

use frodo::kex::{CachedMatrix, KexSet};
use frodo::pkcs8::pkcs5::{pbes2::Parameters, scrypt};
use frodo::pkcs8::{EncodePrivateKey, LineEnding, PrivateKeyInfoRef};
use lattice_core::rand_core::Rng;
use lattice_core::{
    CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, Kem, KeyFileSet,
    Reusable, Slot,
};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::text::Text;
use crate::trail::Trail;

impl Trail {
    fn encapsulate<K: Kem>(&mut self, public: &EncapsulationKey<K>) -> Ciphertext<K> {
        let (ciphertext, _) =
            self.call("encapsulate", |rng| public.encapsulate_with_rng(rng).unwrap());
        self.public(ciphertext.as_bytes());
        ciphertext
    }

    fn key<K: CcaSecure>(&mut self) -> DecapsulationKey<K> {
        self.call("generate", |rng| DecapsulationKey::generate_with_rng(rng).unwrap())
    }
}

pub(crate) fn ephemeral<K: Kem>(trail: &mut Trail) {
    let (secret, public) =
        trail.call("generate", |rng| EphemeralSecret::<K>::generate_with_rng(rng).unwrap());
    trail.public(public.as_bytes());
    let ciphertext = trail.encapsulate(&public);
    trail.call("decapsulate", |_| secret.decapsulate(&ciphertext));

    let (slot, mut public) = (&mut Slot::new(), vec![0; K::ENCAPSULATION_KEY_SIZE]);
    let held = trail.call("generate_in", |rng| {
        EphemeralSecret::<K>::generate_in_with_rng(slot, &mut public, rng).unwrap()
    });
    trail.call("decapsulate in a slot", |_| held.decapsulate(&ciphertext));
}

pub(crate) fn cached<K: KexSet>(trail: &mut Trail) {
    let matrix = CachedMatrix::<K>::generate_with_rng(&mut trail.rng).unwrap();
    let (_, public) = trail.call("key_pair", |rng| matrix.key_pair_with_rng(rng).unwrap());
    trail.public(public.as_bytes());
}

pub(crate) fn kept<K: CcaSecure>(trail: &mut Trail) {
    let key = trail.key::<K>();
    trail.call("clone", |_| key.clone());
    trail.call("from_seed", |_| DecapsulationKey::<K>::from_seed(key.raw_seed().unwrap()).unwrap());
    let expanded = trail.call("to_expanded_bytes", |_| key.to_expanded_bytes());
    let seedless = trail.call("from_expanded_bytes", |_| {
        DecapsulationKey::<K>::from_expanded_bytes(&expanded).unwrap()
    });
    let (slot, buffer) = (&mut Slot::new(), &mut vec![0; 2 * K::EXPANDED_KEY_SIZE + 300]);
    for key in [key, seedless] {
        let stored = trail.call("to_bytes", |_| key.to_bytes());
        trail.call("from_bytes", |_| DecapsulationKey::<K>::from_bytes(&stored).unwrap());
        let held = trail.call("from_bytes_in", |_| {
            DecapsulationKey::<K>::from_bytes_in(slot, &stored).unwrap()
        });
        trail.call("to_bytes_into", |_| held.to_bytes_into(buffer).unwrap().len());
    }
}

pub(crate) fn prepared<K: Reusable>(trail: &mut Trail) {
    let key = trail.key::<K>();
    // The prepared key has a copy.
    trail.public(key.encapsulation_key().as_bytes());
    let prepared = trail.call("prepare", |_| key.prepare());
    let (ciphertext, _) = trail.call("a prepared encapsulate", |rng| {
        prepared.encapsulation_key().encapsulate_with_rng(rng).unwrap()
    });
    trail.public(ciphertext.as_bytes());
    trail.call("a prepared decapsulate", |_| prepared.decapsulate(&ciphertext));
    trail.call("a kept key's decapsulate", |_| key.decapsulate(&ciphertext));
}

pub(crate) fn key_files<K: KeyFileSet>(trail: &mut Trail) {
    let key = trail.key::<K>();
    let der = trail.call("to_pkcs8_der", |_| key.to_pkcs8_der().unwrap());
    let pem = trail.call("to_pkcs8_pem", |_| key.to_pkcs8_pem(LineEnding::LF).unwrap());
    trail
        .call("from_pkcs8_der", |_| DecapsulationKey::<K>::from_pkcs8_der(der.as_bytes()).unwrap());
    trail.call("from_pkcs8_pem", |_| DecapsulationKey::<K>::from_pkcs8_pem(&pem).unwrap());
    let hex = trail.call("serialize", |_| Text(&key).to_string());
    trail.call("deserialize", |_| {
        DecapsulationKey::<K>::deserialize(StrDeserializer::<value::Error>::new(&hex)).unwrap()
    });
}

/// Writing has one cost, which is too slow for a debug build. It derives its key as reading does.
pub(crate) fn encrypted_key_files<K: KeyFileSet>(trail: &mut Trail) {
    let (plain, mut passphrase) = (trail.key::<K>().to_pkcs8_der().unwrap(), vec![0; 40]);
    trail.rng.fill_bytes(&mut passphrase);
    let costs = scrypt::Params::new(4, 7, 2).unwrap();
    for scheme in [
        Parameters::generate_scrypt_aes256cbc(costs, b"salt", [0; 16]),
        Parameters::generate_pbkdf2_sha256_aes256cbc(2, b"salt", [0; 16]),
    ] {
        let info: PrivateKeyInfoRef = plain.decode_msg().unwrap();
        let file = info.encrypt_with_params(scheme.unwrap(), &passphrase).unwrap();
        let read = |passphrase| {
            DecapsulationKey::<K>::from_encrypted_der(file.as_bytes(), passphrase).is_ok()
        };
        assert!(trail.call("from_encrypted_der", |_| read(&passphrase[..])));
        assert!(!trail.call("a wrong passphrase", |_| read(&passphrase[1..])));
    }
}
