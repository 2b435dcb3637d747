//! Keys and ciphertexts, valid and damaged, exchanged with `frodo-kem`, liboqs and wolfSSL both ways.
#![cfg(feature = "frodo-peers")]

use frodo::rand_core::Rng;
use frodo::*;
use frodo_kem::Algorithm as Rust;
use oqs::kem::Algorithm as Oqs;
use testkit::{SeededRng, seeded_rng};

/// Another implementation of one set, on bytes.
trait Peer {
    /// The public and the expanded private key.
    fn generate(&self, rng: &mut SeededRng) -> [Vec<u8>; 2];
    /// The ciphertext and the shared secret.
    fn encapsulate(&self, public: &[u8], rng: &mut SeededRng) -> [Vec<u8>; 2];
    fn decapsulate(&self, private: &[u8], ciphertext: &[u8]) -> Vec<u8>;
}

impl Peer for Rust {
    fn generate(&self, rng: &mut SeededRng) -> [Vec<u8>; 2] {
        let (public, private) = self.generate_keypair(rng);
        [public.value().to_vec(), private.value().to_vec()]
    }

    fn encapsulate(&self, public: &[u8], rng: &mut SeededRng) -> [Vec<u8>; 2] {
        let public = self.encryption_key_from_bytes(public).unwrap();
        let (ciphertext, shared) = self.encapsulate_with_rng(&public, rng).unwrap();
        [ciphertext.value().to_vec(), shared.value().to_vec()]
    }

    fn decapsulate(&self, private: &[u8], ciphertext: &[u8]) -> Vec<u8> {
        let private = self.decryption_key_from_bytes(private).unwrap();
        let ciphertext = self.ciphertext_from_bytes(ciphertext).unwrap();
        Rust::decapsulate(self, &private, &ciphertext).unwrap().0.value().to_vec()
    }
}

/// liboqs draws from the operating system.
impl Peer for oqs::kem::Kem {
    fn generate(&self, _: &mut SeededRng) -> [Vec<u8>; 2] {
        let (public, private) = self.keypair().unwrap();
        [public.into_vec(), private.into_vec()]
    }

    fn encapsulate(&self, public: &[u8], _: &mut SeededRng) -> [Vec<u8>; 2] {
        let public = self.public_key_from_bytes(public).unwrap();
        let (ciphertext, shared) = Self::encapsulate(self, public).unwrap();
        [ciphertext.into_vec(), shared.into_vec()]
    }

    fn decapsulate(&self, private: &[u8], ciphertext: &[u8]) -> Vec<u8> {
        let private = self.secret_key_from_bytes(private).unwrap();
        let ciphertext = self.ciphertext_from_bytes(ciphertext).unwrap();
        Self::decapsulate(self, private, ciphertext).unwrap().into_vec()
    }
}

fn agrees_with<K: CcaSecure>(peer: &dyn Peer) {
    let rng = &mut seeded_rng(5);
    let ours = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let ours = [ours.encapsulation_key().as_bytes().to_vec(), ours.to_expanded_bytes().to_vec()];
    for [public, private] in [ours, peer.generate(rng)] {
        let key = DecapsulationKey::<K>::from_expanded_bytes(&private).unwrap();
        assert_eq!(key.encapsulation_key().as_bytes(), public);
        let both_decapsulate = |ciphertext: &[u8]| {
            let shared = key.decapsulate(&Ciphertext::from_bytes(ciphertext).unwrap());
            assert_eq!(shared.as_bytes(), peer.decapsulate(&private, ciphertext), "{}", K::NAME);
            shared.as_bytes().to_vec()
        };

        let (ciphertext, sent) = key.encapsulation_key().encapsulate_with_rng(rng).unwrap();
        let ours = [ciphertext.as_bytes().to_vec(), sent.as_bytes().to_vec()];
        for [ciphertext, sent] in [ours, peer.encapsulate(&public, rng)] {
            assert_eq!(both_decapsulate(&ciphertext), sent);
            for index in [rng.next_u32() as usize % ciphertext.len(), ciphertext.len() - 1] {
                let mut damaged = ciphertext.clone();
                damaged[index] ^= 1 << (rng.next_u32() % 8);
                assert_ne!(both_decapsulate(&damaged), sent);
            }
        }
    }
}

#[test]
fn frodo_kem_agrees() {
    agrees_with::<FrodoKem640Aes>(&Rust::FrodoKem640Aes);
    agrees_with::<FrodoKem976Aes>(&Rust::FrodoKem976Aes);
    agrees_with::<FrodoKem1344Aes>(&Rust::FrodoKem1344Aes);
    agrees_with::<FrodoKem640Shake>(&Rust::FrodoKem640Shake);
    agrees_with::<FrodoKem976Shake>(&Rust::FrodoKem976Shake);
    agrees_with::<FrodoKem1344Shake>(&Rust::FrodoKem1344Shake);
    agrees_with::<EFrodoKem640Aes>(&Rust::EphemeralFrodoKem640Aes);
    agrees_with::<EFrodoKem976Aes>(&Rust::EphemeralFrodoKem976Aes);
    agrees_with::<EFrodoKem1344Aes>(&Rust::EphemeralFrodoKem1344Aes);
    agrees_with::<EFrodoKem640Shake>(&Rust::EphemeralFrodoKem640Shake);
    agrees_with::<EFrodoKem976Shake>(&Rust::EphemeralFrodoKem976Shake);
    agrees_with::<EFrodoKem1344Shake>(&Rust::EphemeralFrodoKem1344Shake);
}

#[test]
fn liboqs_agrees() {
    oqs::init();
    let peer = |algorithm| oqs::kem::Kem::new(algorithm).unwrap();
    agrees_with::<EFrodoKem640Aes>(&peer(Oqs::FrodoKem640Aes));
    agrees_with::<EFrodoKem976Aes>(&peer(Oqs::FrodoKem976Aes));
    agrees_with::<EFrodoKem1344Aes>(&peer(Oqs::FrodoKem1344Aes));
    agrees_with::<EFrodoKem640Shake>(&peer(Oqs::FrodoKem640Shake));
    agrees_with::<EFrodoKem976Shake>(&peer(Oqs::FrodoKem976Shake));
    agrees_with::<EFrodoKem1344Shake>(&peer(Oqs::FrodoKem1344Shake));
}

#[cfg(feature = "wolfssl")]
mod wolfssl {
    use benches::wolfssl::{Half, Key};

    use super::*;

    struct WolfSsl(fn() -> Key);

    fn random(rng: &mut SeededRng) -> [u8; 128] {
        std::array::from_fn(|_| rng.next_u32() as u8)
    }

    impl Peer for WolfSsl {
        fn generate(&self, rng: &mut SeededRng) -> [Vec<u8>; 2] {
            let (mut key, [mut public, mut private]) = (self.0(), [const { Vec::new() }; 2]);
            key.generate(&random(rng));
            key.encode(Half::Public, &mut public);
            key.encode(Half::Private, &mut private);
            [public, private]
        }

        fn encapsulate(&self, public: &[u8], rng: &mut SeededRng) -> [Vec<u8>; 2] {
            let (mut key, [mut ciphertext, mut shared]) = (self.0(), [const { Vec::new() }; 2]);
            key.decode(Half::Public, public);
            key.encapsulate(&random(rng), &mut ciphertext, &mut shared);
            [ciphertext, shared]
        }

        fn decapsulate(&self, private: &[u8], ciphertext: &[u8]) -> Vec<u8> {
            let (mut key, mut shared) = (self.0(), Vec::new());
            key.decode(Half::Private, private);
            key.decapsulate(ciphertext, &mut shared);
            shared
        }
    }

    #[test]
    fn wolfssl_agrees() {
        macro_rules! check {
            ($($set:ty),+) => { $(agrees_with::<$set>(&WolfSsl(Key::frodo_kem::<$set>));)+ };
        }
        check!(FrodoKem640Aes, FrodoKem976Aes, FrodoKem1344Aes);
        check!(FrodoKem640Shake, FrodoKem976Shake, FrodoKem1344Shake);
        check!(EFrodoKem640Aes, EFrodoKem976Aes, EFrodoKem1344Aes);
        check!(EFrodoKem640Shake, EFrodoKem976Shake, EFrodoKem1344Shake);
    }
}
