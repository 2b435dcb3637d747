//! Writes one file for each stored format into the current folder, from fixed seeds.
//!
//! The files in `stored/` are what this program writes when it is built on the release.

use std::fs;

use ake::signature::{Bliss128, MlDsa65, SignatureScheme, SigningKey};
use ake::zzdsd::OnePass81;
use ake::{fsxy, zzdsd};
use compatibility::{PARTIES, PASSWORD, Result, cbor, json, stretching};
use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, Kem};
use frodo::{EFrodoKem640Aes, FrodoKem640Shake, FrodoKem976Aes};
use newhope::{NewHope512Cca, NewHope1024Cca};
use pake::{PasswordKey, Record};
use rlwe::NewHopeFo;
use testkit::seeded_rng;

fn main() -> Result {
    seed::<EFrodoKem640Aes>()?;
    raw_forms::<FrodoKem640Shake>()?;
    raw_forms::<NewHope512Cca>()?;
    raw_forms::<NewHopeFo>()?;
    key_files()?;
    serde_forms()?;
    passwords()?;
    static_keys()?;
    signing_key::<MlDsa65>()?;
    signing_key::<Bliss128>()
}

fn write(name: &str, form: &str, bytes: impl AsRef<[u8]>) -> Result {
    Ok(fs::write(format!("{name}.{form}"), bytes)?)
}

/// Makes the set's key, and writes a ciphertext for it and the secret in that.
fn key<K: CcaSecure>() -> Result<(DecapsulationKey<K>, Ciphertext<K>)> {
    let mut rng = seeded_rng(1);
    let key = DecapsulationKey::<K>::generate_with_rng(&mut rng)?;
    let (ciphertext, secret) = key.encapsulation_key().encapsulate_with_rng(&mut rng)?;
    write(K::NAME, "ciphertext", &ciphertext)?;
    write(K::NAME, "secret", secret.as_bytes())?;
    Ok((key, ciphertext))
}

fn seed<K: CcaSecure>() -> Result<DecapsulationKey<K>> {
    let (key, _) = key::<K>()?;
    write(K::NAME, "seed", key.seed().ok_or("a generated key has a seed")?)?;
    Ok(key)
}

fn raw_forms<K: CcaSecure>() -> Result {
    let key = seed::<K>()?;
    write(K::NAME, "expanded", key.to_expanded_bytes())?;
    write(K::NAME, "public", key.encapsulation_key())
}

fn key_files() -> Result {
    let (key, _) = key::<FrodoKem976Aes>()?;
    let (name, public) = (FrodoKem976Aes::NAME, key.encapsulation_key());
    write(name, "pkcs8.der", key.to_pkcs8_der()?.as_bytes())?;
    write(name, "pkcs8.pem", key.to_pkcs8_pem(LineEnding::LF)?)?;
    write(name, "spki.der", public.to_public_key_der()?)?;
    write(name, "spki.pem", public.to_public_key_pem(LineEnding::LF)?)
}

/// One tuple: a key with its seed, the same key without it, the public key and the ciphertext.
fn serde_forms() -> Result {
    let (key, ciphertext) = key::<NewHope512Cca>()?;
    let seedless =
        DecapsulationKey::<NewHope512Cca>::from_expanded_bytes(&key.to_expanded_bytes())?;
    let forms = (&key, seedless, key.encapsulation_key(), ciphertext);
    let name = NewHope512Cca::NAME;
    write(name, "json", json(&forms))?;
    write(name, "cbor", cbor(&forms))
}

fn passwords() -> Result {
    write("password", "key", PasswordKey::derive(PASSWORD, &PARTIES)?.as_bytes())?;
    write("password", "record", Record::derive(PASSWORD, &PARTIES, &stretching())?.to_bytes())
}

fn static_keys() -> Result {
    let key = fsxy::SecretKey::<NewHope1024Cca>::generate_with_rng(&mut seeded_rng(2))?;
    write("FSXY", "seed", key.seed())?;
    write("FSXY", "public", key.public_key())?;

    let key = zzdsd::SecretKey::<OnePass81>::generate_with_rng(&mut seeded_rng(3))?;
    write("ZZDSD", "seed", key.seed())?;
    write("ZZDSD", "public", key.public_key())
}

fn signing_key<S: SignatureScheme>() -> Result {
    let key = SigningKey::<S>::generate_with_rng(&mut seeded_rng(4))?;
    write(S::NAME, "seed", key.seed())?;
    write(S::NAME, "public", key.verifying_key())
}
