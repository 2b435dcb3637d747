//! Seeds, expanded keys, prepared keys, and the errors of each.

use frodo::*;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::hooks::imitate;
use testkit::{FailingRng, Replay, seeded_rng};

use crate::{fixed_key, message};

#[test]
fn a_seed_is_what_key_generation_draws() {
    fn check<K: CcaSecure>() {
        let key = fixed_key::<K>();
        let seed = key.raw_seed().unwrap();
        let drawn = DecapsulationKey::<K>::generate_with_rng(&mut Replay(seed)).unwrap();
        assert_eq!(drawn.to_expanded_bytes().as_bytes(), key.to_expanded_bytes().as_bytes());

        let (secret, public) = EphemeralSecret::<K>::generate_with_rng(&mut Replay(seed)).unwrap();
        assert_eq!(&public, key.encapsulation_key());
        let (ciphertext, sent) = public.encapsulate().unwrap();
        assert_eq!(secret.decapsulate(&ciphertext), sent);
    }
    for_each_kem!(check);
}

#[test]
fn an_expanded_key_loads_whole_and_damage_is_named() {
    fn check<K: CcaSecure>() {
        let key = fixed_key::<K>();
        let expanded = key.to_expanded_bytes();
        let loaded = DecapsulationKey::<K>::from_expanded_bytes(&expanded).unwrap();
        assert_eq!((loaded.raw_seed(), loaded.to_expanded_bytes().as_bytes()), (None, &*expanded));
        let (ciphertext, sent) = key.encapsulation_key().encapsulate().unwrap();
        assert_eq!(loaded.decapsulate(&ciphertext), sent);

        let public = K::SHARED_SECRET_SIZE;
        let matrix = public + K::ENCAPSULATION_KEY_SIZE;
        let hash = K::EXPANDED_KEY_SIZE - K::SHARED_SECRET_SIZE;
        let wrong_hash = "its stored hash does not match its public key";
        let wrong_secret = "its secret does not belong to its public key";
        for (index, mask, cause) in [
            (public, 1, wrong_hash),
            (matrix - 1, 1, wrong_hash),
            (K::EXPANDED_KEY_SIZE - 1, 0x80, wrong_hash),
            (matrix, 1, wrong_secret),
            (hash - 2, 1, wrong_secret),
            // Modulo 2^15 this changes nothing, so only the range of S shows it.
            (hash - 1, 0x80, wrong_secret),
        ] {
            let mut damaged = expanded.to_vec();
            damaged[index] ^= mask;
            let expected = format!("invalid {} expanded private key: {cause}", K::NAME);
            assert_eq!(message(DecapsulationKey::<K>::from_expanded_bytes(&damaged)), expected);
        }
    }
    for_each_kem!(check);
    imitate(|| {
        for_each!(check: FrodoKem640Aes FrodoKem640Shake);
    });
}

/// Modulo 2^15 neither change shows, so only the range of S refuses them.
#[test]
fn two_entries_out_of_range_do_not_cancel() {
    let mut expanded = fixed_key::<FrodoKem640Aes>().to_expanded_bytes().to_vec();
    let hash = expanded.len() - FrodoKem640Aes::SHARED_SECRET_SIZE;
    expanded[hash - 1] ^= 0x80;
    expanded[hash - 3] ^= 0x80;
    let result = DecapsulationKey::<FrodoKem640Aes>::from_expanded_bytes(&expanded);
    assert!(matches!(result, Err(Error::Invalid { flaw: Flaw::SecretMismatch, .. })));
}

#[test]
fn the_expanded_key_of_the_other_matrix_generator_is_refused() {
    let expanded = fixed_key::<FrodoKem640Aes>().to_expanded_bytes();
    let result = DecapsulationKey::<FrodoKem640Shake>::from_expanded_bytes(&expanded);
    assert!(matches!(result, Err(Error::Invalid { flaw: Flaw::SecretMismatch, .. })));
}

#[test]
fn wrong_lengths_are_named() {
    type Set = FrodoKem640Aes;
    let bytes = [0; 20_000];
    for (actual, expected) in [
        (
            message(Ciphertext::<Set>::from_bytes(&bytes[..9720])),
            "ciphertext is 9752 bytes, got 9720: that is the length for eFrodoKEM, which older \
             libraries call FrodoKEM",
        ),
        (
            message(Ciphertext::<Set>::from_bytes(&bytes[..9721])),
            "ciphertext is 9752 bytes, got 9721",
        ),
        (message(EncapsulationKey::<Set>::from_bytes(&[])), "public key is 9616 bytes, got 0"),
        (message(DecapsulationKey::<Set>::from_seed(&bytes[..65])), "seed is 64 bytes, got 65"),
        (
            message(DecapsulationKey::<Set>::from_expanded_bytes(&bytes)),
            "expanded private key is 19888 bytes, got 20000",
        ),
    ] {
        assert_eq!(actual, format!("a FrodoKEM-640-AES {expected}"));
    }

    let (salted, _) = fixed_key::<Set>().encapsulation_key().encapsulate().unwrap();
    assert_eq!(
        message(Ciphertext::<EFrodoKem640Aes>::from_bytes(salted.as_bytes())),
        "an eFrodoKEM-640-AES ciphertext is 9720 bytes, got 9752: that is the length for \
         FrodoKEM, which has a salt"
    );
}

#[test]
fn a_failed_generator_is_an_error() {
    type Set = FrodoKem640Aes;
    let public = fixed_key::<Set>().encapsulation_key().clone();
    for error in [
        message(DecapsulationKey::<Set>::generate_with_rng(&mut FailingRng)),
        message(EphemeralSecret::<Set>::generate_with_rng(&mut FailingRng)),
        message(public.encapsulate_with_rng(&mut FailingRng)),
        message(public.prepare().encapsulate_with_rng(&mut FailingRng)),
    ] {
        assert_eq!(error, "the random number generator failed");
    }
}

#[test]
fn prepared_keys_give_the_same_results() {
    fn check<K: Reusable>() {
        let key = fixed_key::<K>();
        let expected = key.encapsulation_key().encapsulate_with_rng(&mut seeded_rng(1)).unwrap();
        let mut damaged = expected.0.as_bytes().to_vec();
        damaged[7] ^= 1;
        let damaged = Ciphertext::from_bytes(&damaged).unwrap();
        let rejection = key.decapsulate(&damaged);
        each_backend(|| {
            let prepared = key.prepare();
            let public = prepared.encapsulation_key();
            assert_eq!(public.encapsulate_with_rng(&mut seeded_rng(1)).unwrap(), expected);
            assert_eq!(prepared.decapsulate(&expected.0), expected.1);
            assert_eq!(prepared.decapsulate(&damaged), rejection);
        });
    }
    for_each!(check: FrodoKem640Aes FrodoKem976Aes FrodoKem1344Aes);
    for_each!(check: FrodoKem640Shake FrodoKem976Shake FrodoKem1344Shake);
}

#[test]
fn prepared_keys_take_the_documented_memory() {
    fn mebibytes<K: Reusable>() -> String {
        format!("{:.1}", PreparedEncapsulationKey::<K>::HEAP_SIZE as f64 / f64::from(1 << 20))
    }
    let sizes = [
        mebibytes::<FrodoKem640Aes>(),
        mebibytes::<FrodoKem976Aes>(),
        mebibytes::<FrodoKem1344Aes>(),
    ];
    assert_eq!(sizes, ["0.8", "1.8", "3.5"]);
}
