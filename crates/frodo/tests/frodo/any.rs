//! Keys of a set chosen at run time, against the typed keys.

use frodo::any::{Member, PrivateKey, PublicKey, Set};
use frodo::hybrid::*;
use frodo::*;
use sha3::{Digest, Sha3_256};
use testkit::{FailingRng, seeded_rng};

use crate::{fixed_key, message};

fn agrees_with_the_typed_keys<K: Member>() {
    let typed = DecapsulationKey::<K>::generate_with_rng(&mut seeded_rng(1)).unwrap();
    let typed_public = typed.encapsulation_key();
    let key = PrivateKey::generate_with_rng(K::SET, &mut seeded_rng(1)).unwrap();
    let public = key.public_key();
    assert_eq!((key.set().name(), key.fingerprint()), (K::NAME, typed_public.fingerprint()));
    assert_eq!((&*key.to_bytes(), key.to_pem()), (&*typed.to_bytes(), typed.to_pem()));
    assert_eq!(public.to_pem(), typed_public.to_pem());
    let json = serde_json::to_string(&(&typed, typed_public)).unwrap();
    assert_eq!(serde_json::to_string(&(&key, public)).unwrap(), json);

    let (from_json, public_from_json) = serde_json::from_str(&json).unwrap();
    for read in [
        public_from_json,
        PublicKey::from_pem(typed_public.to_pem()).unwrap(),
        PublicKey::from_bytes(&public.to_bytes()).unwrap(),
        PublicKey::from_raw_bytes(K::SET, typed_public.as_bytes()).unwrap(),
        public.clone(),
    ] {
        assert_eq!(&EncapsulationKey::<K>::try_from(&read).unwrap(), typed_public);
    }

    let (expected, sent) = typed_public.encapsulate_with_rng(&mut seeded_rng(2)).unwrap();
    let (ciphertext, shared) = public.encapsulate_with_rng(&mut seeded_rng(2)).unwrap();
    assert_eq!((&ciphertext[..], shared.as_bytes()), (expected.as_bytes(), sent.as_bytes()));
    let seedless = DecapsulationKey::<K>::from_expanded_bytes(&typed.to_expanded_bytes()).unwrap();
    for read in [
        from_json,
        PrivateKey::from_pem(typed.to_pem()).unwrap(),
        PrivateKey::from_bytes(&PrivateKey::from(seedless).to_bytes()).unwrap(),
        PrivateKey::from_seed(K::SET, key.raw_seed().unwrap()).unwrap(),
        key.clone(),
    ] {
        assert_eq!(read.decapsulate(&ciphertext).unwrap(), shared);
        assert_eq!(DecapsulationKey::<K>::try_from(&read).unwrap().decapsulate(&expected), sent);
    }
}

fn seals_as_hpke_does<K: Member + HybridSet>() {
    agrees_with_the_typed_keys::<K>();
    let (typed, key) = (fixed_key::<K>(), PrivateKey::from(fixed_key::<K>()));
    let sealed = key.public_key().seal_with_rng(b"info", b"text", &mut seeded_rng(3)).unwrap();
    let public = typed.encapsulation_key();
    assert_eq!(hpke::seal_with_rng(public, b"info", b"text", &mut seeded_rng(3)).unwrap(), sealed);
    assert_eq!(key.open(b"info", &sealed).unwrap(), b"text");
    assert_eq!(key.open(b"other", &sealed), Err(hpke::Error::Rejected));
    assert!(message(key.open(b"info", &sealed[..100])).starts_with("too short"));
}

#[test]
fn each_set_agrees_with_its_type() {
    for_each_kem!(agrees_with_the_typed_keys);
    for_each!(seals_as_hpke_does: FrodoKem976AesX25519 FrodoKem976ShakeX25519 FrodoKem1344AesX448
        FrodoKem1344ShakeX448 FrodoKem976AesP384 FrodoKem976ShakeP384);
}

#[test]
fn a_name_parses_however_it_is_typed_and_a_wrong_one_lists_the_sets() {
    let refusal = message("FrodoKEM-976\n\u{1b}".parse::<Set>());
    assert_eq!(Set::ALL.len(), 18);
    for &set in Set::ALL {
        for typed in [set.to_string(), set.name().to_uppercase(), format!(" {set:?}\n")] {
            assert_eq!(typed.parse(), Ok(set));
        }
        assert!(refusal.contains(set.name()) && !refusal.contains(char::is_control));
    }
    let set = serde_json::from_str::<Set>(r#""frodokem_976_aes_x25519""#).unwrap();
    assert_eq!(serde_json::to_string(&set).unwrap(), r#""FrodoKEM976-AES-X25519""#);
}

#[test]
fn an_encrypted_file_names_its_set() {
    for (set, label) in
        [(Set::FrodoKem1344ShakeX448, "FRODO PRIVATE"), (Set::FrodoKem976Shake, "PRIVATE")]
    {
        let key = PrivateKey::generate(set).unwrap();
        let file = key.to_encrypted_pem("right", LineEnding::LF).unwrap();
        assert!(file.starts_with(&format!("-----BEGIN ENCRYPTED {label} KEY-----\n")));
        let read = |passphrase| PrivateKey::from_encrypted_pem(&file, passphrase);
        assert_eq!(read("right").unwrap().public_key(), key.public_key());
        assert_eq!(read("wrong").err(), Some(KeyFileError::WrongPassphrase));
        assert_eq!(PrivateKey::from_pem(&file).err(), Some(KeyFileError::Encrypted));
    }
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    let key = PrivateKey::from(fixed_key::<FrodoKem976Aes>());
    let (public, stored) = (key.public_key(), key.to_bytes());
    let mut renamed = stored.to_vec();
    renamed[11] = b'G';
    let damaged = renamed.clone();
    let (covered, check) = renamed.split_last_chunk_mut::<16>().unwrap();
    check.copy_from_slice(&Sha3_256::digest(covered)[..16]);
    let other = PrivateKey::generate(Set::FrodoKem976Aes).unwrap().fingerprint().to_string();
    let replaced = public.to_pem().replace(&key.fingerprint().to_string(), &other);

    for (refusal, cause) in [
        (message(public.seal(b"", b"")), "FrodoKEM-976-AES cannot encrypt, because the set has no"),
        (message(key.open(b"", b"")), "has no curve"),
        (message(key.decapsulate(&[0; 9])), "ciphertext is 15792 bytes, got 9"),
        (message(PrivateKey::from_bytes(key.raw_seed().unwrap())), "does not name its set"),
        (message(PublicKey::from_bytes(public.raw_bytes())), "does not name its set"),
        (message(PublicKey::from_bytes(&stored)), "it holds a private key"),
        (message(PrivateKey::from_bytes(&stored[..60])), "cut off"),
        (message(PrivateKey::from_bytes(&damaged)), "it is damaged"),
        (message(PrivateKey::from_bytes(&renamed)), "set GrodoKEM-976-AES, which is not FrodoKEM"),
        (message(PrivateKey::from_pem(public.to_pem())), "found a public key"),
        (message(PublicKey::from_pem(replaced)), "does not have the fingerprint that it states"),
        (message(DecapsulationKey::<FrodoKem976Shake>::try_from(&key)), "AES, not FrodoKEM-976-SH"),
        (message(EncapsulationKey::<EFrodoKem976Aes>::try_from(public)), "AES, not eFrodoKEM"),
        (message(PrivateKey::generate_with_rng(key.set(), &mut FailingRng)), "generator failed"),
    ] {
        assert!(refusal.contains(cause), "{refusal:?} should say {cause:?}");
    }
}

#[test]
fn debug_shows_only_what_is_public() {
    let key = PrivateKey::from(fixed_key::<FrodoKem976AesX25519>());
    let public = format!("PublicKey(FrodoKEM976-AES-X25519, {})", key.fingerprint());
    assert_eq!(format!("{key:?}"), format!("PrivateKey {{ public: {public}, .. }}"));
    assert_eq!(format!("{:?}", key.public_key().encapsulate().unwrap().1), "SharedSecret { .. }");
}
