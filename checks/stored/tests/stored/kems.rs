//! The keys and ciphertexts of the KEMs, and sealed messages.

use frodo::hybrid::*;
use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, Kem, hpke};
use frodo::{EFrodoKem640Aes, FrodoKem640Shake, FrodoKem976Aes};
use newhope::NewHope512Cca;
use rlwe::NewHopeFo;

use crate::{CONTEXT, MESSAGE, PASSWORD, Result, assert_stored, cbor, json, read};

#[track_caller]
pub(crate) fn assert_decapsulates<K: CcaSecure>(key: &DecapsulationKey<K>) {
    let ciphertext = Ciphertext::from_bytes(&read(K::NAME, "ciphertext")).unwrap();
    assert_stored(K::NAME, "secret", key.decapsulate(&ciphertext).as_bytes());
}

fn from_seed<K: CcaSecure>() -> Result<DecapsulationKey<K>> {
    let key = DecapsulationKey::from_seed(&read(K::NAME, "seed"))?;
    assert_decapsulates(&key);
    assert_decapsulates(&DecapsulationKey::<K>::from_bytes(&read(K::NAME, "seed"))?);
    assert_stored(K::NAME, "seed", key.raw_seed().unwrap());
    Ok(key)
}

fn raw_forms<K: CcaSecure>() -> Result {
    let expanded = DecapsulationKey::<K>::from_expanded_bytes(&read(K::NAME, "expanded"))?;
    assert_decapsulates(&expanded);
    assert_decapsulates(&DecapsulationKey::<K>::from_bytes(&read(K::NAME, "expanded"))?);
    let public = EncapsulationKey::from_bytes(&read(K::NAME, "public"))?;
    assert_stored(K::NAME, "public", &public);
    for key in [from_seed()?, expanded] {
        assert_stored(K::NAME, "expanded", key.to_expanded_bytes());
        assert_eq!(key.encapsulation_key(), &public);
    }
    Ok(())
}

#[test]
fn seeds_expanded_keys_and_public_keys() -> Result {
    from_seed::<EFrodoKem640Aes>()?;
    raw_forms::<FrodoKem640Shake>()?;
    raw_forms::<NewHope512Cca>()?;
    raw_forms::<NewHopeFo>()
}

#[test]
fn key_files() -> Result {
    let name = FrodoKem976Aes::NAME;
    let from_der = (
        DecapsulationKey::<FrodoKem976Aes>::from_pkcs8_der(&read(name, "pkcs8.der"))?,
        EncapsulationKey::from_public_key_der(&read(name, "spki.der"))?,
    );
    let from_pem = (
        DecapsulationKey::from_pkcs8_pem(read(name, "pkcs8.pem"))?,
        EncapsulationKey::from_public_key_pem(read(name, "spki.pem"))?,
    );
    for (key, public) in [from_der, from_pem] {
        assert_decapsulates(&key);
        assert_eq!(key.encapsulation_key(), &public);
        assert_stored(name, "pkcs8.der", key.to_pkcs8_der()?.as_bytes());
        assert_stored(name, "pkcs8.pem", key.to_pkcs8_pem(LineEnding::LF)?);
        assert_stored(name, "spki.der", public.to_public_key_der()?);
        assert_stored(name, "spki.pem", public.to_public_key_pem(LineEnding::LF)?);
    }
    Ok(())
}

#[test]
fn serde_forms() -> Result {
    type Forms<K> = (DecapsulationKey<K>, DecapsulationKey<K>, EncapsulationKey<K>, Ciphertext<K>);

    let name = NewHope512Cca::NAME;
    let from_json = |form| serde_json::from_slice::<Forms<NewHope512Cca>>(&read(name, form));
    let from_cbor = |form| ciborium::from_reader(&read(name, form)[..]);
    let bare = [from_json("json")?, from_cbor("cbor")?];
    for forms in bare.into_iter().chain([from_json("labelled.json")?, from_cbor("labelled.cbor")?])
    {
        let (seeded, seedless, public, ciphertext) = &forms;
        assert_decapsulates(seeded);
        assert_decapsulates(seedless);
        assert_stored(name, "public", public);
        assert_stored(name, "ciphertext", ciphertext);
        assert_stored(name, "labelled.json", json(&forms));
        assert_stored(name, "labelled.cbor", cbor(&forms));
    }
    Ok(())
}

#[test]
fn an_encrypted_key_file() -> Result {
    let file = read(FrodoKem976Aes::NAME, "encrypted.pem");
    assert_decapsulates(&DecapsulationKey::<FrodoKem976Aes>::from_encrypted_pem(file, PASSWORD)?);
    Ok(())
}

fn hybrid<K: HybridSet>() -> Result {
    type Forms<K> = (DecapsulationKey<K>, EncapsulationKey<K>, Ciphertext<K>);

    let from_seed = DecapsulationKey::<K>::from_seed(&read(K::NAME, "seed"))?;
    let labelled = DecapsulationKey::<K>::from_bytes(&read(K::NAME, "key"))?;
    assert_eq!(labelled.encapsulation_key(), from_seed.encapsulation_key());
    assert_stored(
        K::NAME,
        "key",
        DecapsulationKey::<K>::from_bytes(&read(K::NAME, "seed"))?.to_bytes(),
    );
    assert_eq!(hpke::open(&from_seed, CONTEXT, &read(K::NAME, "sealed"))?, MESSAGE);
    let from_json: Forms<K> = serde_json::from_slice(&read(K::NAME, "json"))?;
    for (key, public, ciphertext) in [from_json, ciborium::from_reader(&read(K::NAME, "cbor")[..])?]
    {
        assert_stored(K::NAME, "secret", key.decapsulate(&ciphertext).as_bytes());
        assert_eq!(from_seed.encapsulation_key(), &public);
    }
    Ok(())
}

#[test]
fn hybrid_keys_and_sealed_messages() -> Result {
    hybrid::<FrodoKem976AesX25519>()?;
    hybrid::<FrodoKem976ShakeX25519>()?;
    hybrid::<FrodoKem1344AesX448>()?;
    hybrid::<FrodoKem1344ShakeX448>()?;
    hybrid::<FrodoKem976AesP384>()?;
    hybrid::<FrodoKem976ShakeP384>()
}
