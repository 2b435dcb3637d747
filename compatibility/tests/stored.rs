//! The files that the release wrote still open, still work, and are written again byte for byte.

use ake::peikert::Credentials;
use ake::signature::{Bliss128, MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::zzdsd::{OnePass, OnePass81};
use ake::{FsxyNewHope, Peikert, fsxy, zzdsd};
use compatibility::{CONTEXT, PARTIES, PASSWORD, Result, SERVER, USER, cbor, json, stretching};
use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, Kem};
use frodo::{EFrodoKem640Aes, FrodoKem640Shake, FrodoKem976Aes};
use newhope::{NewHope, NewHope512Cca};
use pake::{PasswordKey, Record, pak};
use rlwe::NewHopeFo;
use testkit::seeded_rng;

fn read(name: &str, form: &str) -> Vec<u8> {
    let path = format!("{}/stored/{name}.{form}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[track_caller]
fn assert_stored(name: &str, form: &str, bytes: impl AsRef<[u8]>) {
    assert!(bytes.as_ref() == read(name, form), "{name}.{form} differs");
}

#[track_caller]
fn assert_decapsulates<K: CcaSecure>(key: &DecapsulationKey<K>) {
    let ciphertext = Ciphertext::from_bytes(&read(K::NAME, "ciphertext")).unwrap();
    assert_stored(K::NAME, "secret", key.decapsulate(&ciphertext).as_bytes());
}

fn from_seed<K: CcaSecure>() -> Result<DecapsulationKey<K>> {
    let key = DecapsulationKey::from_seed(&read(K::NAME, "seed"))?;
    assert_decapsulates(&key);
    assert_stored(K::NAME, "seed", key.seed().unwrap());
    Ok(key)
}

fn raw_forms<K: CcaSecure>() -> Result {
    let expanded = DecapsulationKey::<K>::from_expanded_bytes(&read(K::NAME, "expanded"))?;
    assert_decapsulates(&expanded);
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
    let from_json: Forms<NewHope512Cca> = serde_json::from_slice(&read(name, "json"))?;
    let from_cbor = ciborium::from_reader(&read(name, "cbor")[..])?;
    for forms in [from_json, from_cbor] {
        let (seeded, seedless, public, ciphertext) = &forms;
        assert_decapsulates(seeded);
        assert_decapsulates(seedless);
        assert_stored(name, "public", public);
        assert_stored(name, "ciphertext", ciphertext);
        assert_stored(name, "json", json(&forms));
        assert_stored(name, "cbor", cbor(&forms));
    }
    Ok(())
}

fn log_in(typed: &PasswordKey, stored: &PasswordKey) -> Result {
    let mut rng = seeded_rng(0);
    let (client, hello) = pak::Client::start_with_rng(typed, &PARTIES, &mut rng)?;
    let (server, reply) =
        pak::Server::respond_with_rng(stored, &PARTIES, hello.as_bytes(), &mut rng)?;
    let (key, tag) = client.finish(reply.as_bytes())?;
    assert_eq!(server.finish(tag.as_bytes())?, key);
    Ok(())
}

/// This one pins the default costs too.
#[test]
fn a_password_key() -> Result {
    let stored = PasswordKey::from_bytes(read("password", "key")[..].try_into()?);
    assert_stored("password", "key", stored.as_bytes());
    log_in(&PasswordKey::derive(PASSWORD, &PARTIES)?, &stored)
}

#[test]
fn a_password_record() -> Result {
    let stored = Record::from_bytes(&read("password", "record"))?;
    assert!(stored.is_for(&PARTIES, &stretching()));
    assert_stored("password", "record", stored.to_bytes());
    log_in(&PasswordKey::derive_with(PASSWORD, &PARTIES, &stretching())?, stored.key())
}

#[test]
fn fsxy_keys() -> Result {
    let key = fsxy::SecretKey::from_seed(&read("FSXY", "seed"))?;
    let public = fsxy::PublicKey::from_bytes(&read("FSXY", "public"))?;
    assert_stored("FSXY", "seed", key.seed());
    assert_stored("FSXY", "public", key.public_key());

    let mut rng = seeded_rng(0);
    let other = fsxy::SecretKey::generate_with_rng(&mut rng)?;
    let (initiator, hello) = FsxyNewHope::start_with_rng(&other, &public, &PARTIES, &mut rng)?;
    let (answered, reply) = FsxyNewHope::respond_with_rng(
        &key,
        other.public_key(),
        &PARTIES,
        hello.as_bytes(),
        &mut rng,
    )?;
    assert_eq!(initiator.finish(&other, reply.as_bytes())?, answered);
    Ok(())
}

#[test]
fn zzdsd_keys() -> Result {
    let key = zzdsd::SecretKey::<OnePass81>::from_seed(&read("ZZDSD", "seed"))?;
    let public = zzdsd::PublicKey::from_bytes(&read("ZZDSD", "public"))?;
    assert_stored("ZZDSD", "seed", key.seed());
    assert_stored("ZZDSD", "public", key.public_key());

    let mut rng = seeded_rng(0);
    let other = zzdsd::SecretKey::generate_with_rng(&mut rng)?;
    let (sent, message) = OnePass::send_with_rng(&other, &public, &PARTIES, &mut rng)?;
    let received = OnePass::receive_with_rng(
        &key,
        other.public_key(),
        &PARTIES,
        message.as_bytes(),
        &mut rng,
    )?;
    assert_eq!(sent, received);
    Ok(())
}

fn signs_a_run<S: SignatureScheme>() -> Result {
    let key = SigningKey::<S>::from_seed(&read(S::NAME, "seed"))?;
    let public = VerifyingKey::<S>::from_bytes(&read(S::NAME, "public"))?;
    assert_stored(S::NAME, "seed", key.seed());
    assert_stored(S::NAME, "public", key.verifying_key());

    let mut rng = seeded_rng(0);
    let (user, server) = (Credentials::new(USER, &key)?, Credentials::new(SERVER, &key)?);
    let (initiator, hello) = Peikert::<NewHope, S>::start_with_rng(CONTEXT, &mut rng)?;
    let (responder, reply) =
        Peikert::<NewHope, S>::respond_with_rng(&server, CONTEXT, hello.as_bytes(), &mut rng)?;
    let (session, proof) = initiator.finish(&user, reply.as_bytes(), |_| Some(&public))?;
    assert_eq!(responder.finish(proof.as_bytes(), |_| Some(&public))?.key(), session.key());
    Ok(())
}

#[test]
fn signature_keys() -> Result {
    signs_a_run::<MlDsa65>()?;
    signs_a_run::<Bliss128>()
}
