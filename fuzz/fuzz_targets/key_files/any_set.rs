//! The readers of `frodo::any`, on this family's own PEM forms and on standard ones.

use std::sync::LazyLock;

use frodo::any::{PrivateKey, PublicKey, Set};
use frodo::hybrid::FrodoKem976AesX25519;
use frodo::pkcs8::der::{Encode, Tag};
use frodo::pkcs8::pkcs5::EncryptionScheme;
use frodo::pkcs8::pkcs5::pbes2::Parameters;
use frodo::{DecapsulationKey, FrodoKem640Aes};
use frodo_fuzz::{Channel, Outcome, choose, explained};

use crate::samples::{FILES, PASSPHRASE, block, fixed_key, sequence, value};

/// A seed, an expanded key, and a key that has a standard identifier.
static KEYS: LazyLock<[PrivateKey; 3]> = LazyLock::new(|| {
    let expanded = fixed_key::<FrodoKem640Aes>().to_expanded_bytes();
    let seedless = DecapsulationKey::<FrodoKem640Aes>::from_expanded_bytes(&expanded).unwrap();
    [fixed_key::<FrodoKem976AesX25519>().into(), seedless.into(), FILES.key.clone().into()]
});

pub fn private_pem(channel: &mut Channel<'_>) -> Outcome {
    let key = choose(&KEYS.each_ref(), channel.seed());
    let read = explained(PrivateKey::from_pem(channel.carry(0, 1, key.to_pem().as_bytes())))?;
    // PKCS#8 has no check, and FrodoKEM's two variants have the same keys under two identifiers.
    assert_eq!(read.public_key().raw_bytes(), key.public_key().raw_bytes());
    assert!(read.set() == key.set() || key.set() == Set::FrodoKem976Aes);
    Some(Vec::new())
}

/// No change gives another key, unless it also hides the fingerprint's line.
pub fn public_pem(channel: &mut Channel<'_>) -> Outcome {
    let key = choose(&KEYS.each_ref(), channel.seed()).public_key();
    let sent = key.to_pem();
    let (first_line, rest) = sent.split_at(sent.find('\n').unwrap() + 1);
    let file = [first_line.as_bytes(), &channel.carry(0, 2, rest.as_bytes())].concat();
    assert_eq!(&explained(PublicKey::from_pem(file))?, key);
    let file = [&channel.carry(1, 2, first_line.as_bytes()), rest.as_bytes()].concat();
    assert_eq!(&explained(PublicKey::from_pem(file))?, key);
    Some(Vec::new())
}

pub fn labelled(channel: &mut Channel<'_>) -> Outcome {
    let key = choose(&KEYS.each_ref(), channel.seed());
    explained(PrivateKey::from_bytes(&channel.carry(0, 2, &key.to_bytes())))?;
    explained(PublicKey::from_bytes(&channel.carry(1, 2, &key.public_key().to_bytes())))?;
    assert!(channel.is_intact());
    Some(Vec::new())
}

/// Edits the labelled form inside the container, or the container's ciphertext.
pub fn encrypted_pem(channel: &mut Channel<'_>) -> Outcome {
    let cheap = Parameters::generate_pbkdf2_sha256_aes256cbc(1, b"s", [0; 16]).unwrap();
    let scheme = EncryptionScheme::from(cheap);
    let encrypted = scheme.encrypt(PASSPHRASE, &channel.carry(0, 2, &KEYS[0].to_bytes())).unwrap();
    let encrypted = value(Tag::OctetString, &[&channel.carry(1, 2, &encrypted)]);
    let der = sequence(&[&scheme.to_der().unwrap(), &encrypted]);
    explained(PrivateKey::from_encrypted_pem(
        block("ENCRYPTED FRODO PRIVATE KEY", &der),
        PASSPHRASE,
    ))?;
    assert!(channel.is_intact());
    Some(Vec::new())
}

pub fn name(channel: &mut Channel<'_>) -> Outcome {
    let sent = choose(Set::ALL, channel.seed());
    let typed = String::from_utf8(channel.carry(0, 1, sent.name().as_bytes())).ok()?;
    assert!(explained(typed.parse::<Set>())? == sent || !channel.is_intact());
    Some(Vec::new())
}
