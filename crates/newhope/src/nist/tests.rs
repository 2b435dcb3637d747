//! NIST's known answers, which include the secret of the passively secure sets too.
//!
//! The digests are of response files made with newhopecrypto/newhope, commit 276551a.

use std::vec::Vec;

use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::imitate;
use lattice_core::internal::ring16::{Ntt, packed_size};
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::Zeroable;
use testkit::nist::{Drbg, response_file};
use testkit::{sha256_hex, to_hex, vectors};

use crate::*;

/// Returns the public key, the secret, the ciphertext and the shared secret.
fn cpa_record<const N: usize, K: Kem<Scheme: Scheme<KeptKey = [u8; 0], Secret = Ntt<N>>>>(
    rng: &mut Drbg,
) -> [Vec<u8>; 4] {
    let (mut secret, mut public, mut ciphertext, mut sent, mut received) = Zeroable::zeroed();
    K::Scheme::generate(rng, &mut secret, &mut public).unwrap();
    K::Scheme::encapsulate(rng, &public, &mut ciphertext, &mut sent).unwrap();
    K::Scheme::decapsulate(&secret, &[], &ciphertext, &mut received);
    assert!(sent == received);
    let mut packed = std::vec![0; packed_size(N)];
    secret.pack(&mut packed);
    [public.as_ref(), &packed, ciphertext.as_ref(), sent.as_ref()].map(Vec::from)
}

fn cca_record<K: CcaSecure>(rng: &mut Drbg) -> [Vec<u8>; 4] {
    let key = DecapsulationKey::<K>::generate_with_rng(rng).unwrap();
    let (public, expanded) = (key.encapsulation_key(), key.to_expanded_bytes());
    let (ciphertext, sent) = public.encapsulate_with_rng(rng).unwrap();
    assert_eq!(key.decapsulate(&ciphertext), sent);
    [public.as_bytes(), &expanded, ciphertext.as_bytes(), sent.as_bytes()].map(Vec::from)
}

fn check(name: &str, record: fn(&mut Drbg) -> [Vec<u8>; 4], digest: &str) {
    each_backend(|| assert_eq!(sha256_hex(response_file(name, record)), digest));
    assert_eq!(sha256_hex(imitate(|| response_file(name, record))), digest, "on a small device");
}

#[test]
fn known_answers_512_cpa() {
    let digest = "857f9ad02e25e7764604adc30501b31f0e516c292a166e54dbe80e81fd249d87";
    check("NewHope512-CPAKEM", cpa_record::<512, NewHope512Cpa>, digest);
}

#[test]
fn known_answers_1024_cpa() {
    let digest = "03d289c0b6ea93aa415120a4d5b211950096bd066d3bc31602bc1d839a2e7932";
    check("NewHope1024-CPAKEM", cpa_record::<1024, NewHope1024Cpa>, digest);
}

#[test]
fn known_answers_512_cca() {
    let digest = "abcd4809dd7580c281a91b41345d7866944c49124b6381f52633d3b5a2203944";
    check("NewHope512-CCAKEM", cca_record::<NewHope512Cca>, digest);
}

#[test]
fn known_answers_1024_cca() {
    let digest = "74bb5fa3bf0795dcc72cda56816b76a0abf2dca428a4fbf45a213fb14d577d16";
    check("NewHope1024-CCAKEM", cca_record::<NewHope1024Cca>, digest);
}

#[test]
#[ignore = "needs LATTICE_VECTORS"]
fn invalid_and_edge_ciphertexts_give_what_the_authors_code_gives() {
    fn check<K: Kem>(set: &str, cases: usize) {
        let mut records = vectors::records("newhope/newhope_nist_reject.txt");
        records.retain(|record| record.text("set") == set && record.text("version") == "v1.1");
        assert_eq!(records.len(), cases);
        for record in records {
            let ciphertext = Ciphertext::<K>::from_bytes(&record.bytes("ct")).unwrap();
            each_backend(|| {
                let (secret, _) =
                    EphemeralSecret::generate_with_rng(&mut Drbg::for_record(0)).unwrap();
                let shared = to_hex(secret.decapsulate(&ciphertext).as_bytes());
                assert_eq!(shared, record.text("ss"), "{set}: {}", record.text("case"));
            });
        }
    }
    check::<NewHope512Cpa>("NewHope512-CPAKEM", 2);
    check::<NewHope1024Cpa>("NewHope1024-CPAKEM", 2);
    check::<NewHope512Cca>("NewHope512-CCAKEM", 7);
    check::<NewHope1024Cca>("NewHope1024-CCAKEM", 7);
}
