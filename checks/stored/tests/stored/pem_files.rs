//! The files of `to_pem` and `to_encrypted_pem`.

use frodo::hybrid::*;
use frodo::{CcaSecure, DecapsulationKey, EncapsulationKey, Kem, hpke};
use frodo::{FrodoKem640Shake, FrodoKem976Aes};
use newhope::NewHope512Cca;

use crate::kems::assert_decapsulates;
use crate::{CONTEXT, MESSAGE, PASSWORD, Result, assert_stored, read};

fn private_key<K: CcaSecure>(form: &str) -> Result<DecapsulationKey<K>> {
    let key = DecapsulationKey::<K>::from_pem(read(K::NAME, form))?;
    assert_stored(K::NAME, form, key.to_pem());
    Ok(key)
}

fn public_key<K: CcaSecure>(key: &DecapsulationKey<K>) -> Result {
    let public = EncapsulationKey::<K>::from_pem(read(K::NAME, "public.pem"))?;
    assert_eq!(key.encapsulation_key(), &public);
    assert_stored(K::NAME, "public.pem", public.to_pem());
    Ok(())
}

fn hybrid<K: HybridSet>(key: DecapsulationKey<K>) -> Result {
    assert_stored(K::NAME, "seed", key.raw_seed().unwrap());
    assert_eq!(hpke::open(&key, CONTEXT, &read(K::NAME, "sealed"))?, MESSAGE);
    Ok(())
}

#[test]
fn private_keys_of_the_hybrids() -> Result {
    hybrid::<FrodoKem976AesX25519>(private_key("private.pem")?)?;
    hybrid::<FrodoKem976ShakeX25519>(private_key("private.pem")?)?;
    hybrid::<FrodoKem1344AesX448>(private_key("private.pem")?)?;
    hybrid::<FrodoKem1344ShakeX448>(private_key("private.pem")?)?;
    hybrid::<FrodoKem976AesP384>(private_key("private.pem")?)?;
    hybrid::<FrodoKem976ShakeP384>(private_key("private.pem")?)
}

#[test]
fn public_keys_of_the_hybrids() -> Result {
    public_key::<FrodoKem976AesX25519>(&private_key("private.pem")?)?;
    public_key::<FrodoKem976ShakeP384>(&private_key("private.pem")?)
}

#[test]
fn an_encrypted_key_of_a_hybrid() -> Result {
    let file = read(FrodoKem976AesX25519::NAME, "encrypted.pem");
    hybrid::<FrodoKem976AesX25519>(DecapsulationKey::from_encrypted_pem(file, PASSWORD)?)
}

#[test]
fn private_keys_of_other_sets_without_an_identifier() -> Result {
    fn seeded<K: CcaSecure>() -> Result {
        let key = private_key::<K>("private.pem")?;
        assert_stored(K::NAME, "seed", key.raw_seed().unwrap());
        assert_decapsulates(&key);
        Ok(())
    }
    seeded::<FrodoKem640Shake>()?;
    seeded::<NewHope512Cca>()
}

#[test]
fn a_private_key_without_a_seed() -> Result {
    let key = private_key::<NewHope512Cca>("seedless.pem")?;
    assert!(key.raw_seed().is_none());
    assert_decapsulates(&key);
    Ok(())
}

#[test]
fn a_set_with_an_identifier_keeps_the_standard_files_and_adds_its_fingerprint() -> Result {
    let name = FrodoKem976Aes::NAME;
    let key = private_key::<FrodoKem976Aes>("pkcs8.pem")?;
    public_key(&key)?;
    let line = format!("Frodo key fingerprint: {}\n", key.encapsulation_key().fingerprint());
    assert_stored(name, "public.pem", [line.into_bytes(), read(name, "spki.pem")].concat());
    assert_eq!(&EncapsulationKey::from_pem(read(name, "spki.pem"))?, key.encapsulation_key());
    Ok(())
}
