//! Public and private keys in DER and PEM, and the text of their errors.
#![no_main]

use std::sync::LazyLock;

use frodo::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
use frodo_fuzz::{Channel, Outcome};

type PublicKey = frodo::EncapsulationKey<frodo::FrodoKem976Aes>;
type PrivateKey = frodo::DecapsulationKey<frodo::FrodoKem976Aes>;

static KEY: LazyLock<PrivateKey> = LazyLock::new(|| {
    PrivateKey::from_seed(&[7; <frodo::FrodoKem976Aes as frodo::CcaSecure>::SEED_SIZE]).unwrap()
});

fn public_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, KEY.encapsulation_key().to_public_key_der().unwrap().as_bytes());
    let key = PublicKey::from_public_key_der(&file).map_err(|error| error.to_string()).ok()?;
    assert_eq!(key.to_public_key_der().unwrap().as_bytes(), file);
    Some(file)
}

fn public_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = KEY.encapsulation_key().to_public_key_pem(LineEnding::LF).unwrap();
    let file = channel.carry(0, 1, file.as_bytes());
    let key = PublicKey::from_public_key_pem(&file).map_err(|error| error.to_string()).ok()?;
    let again = key.to_public_key_pem(LineEnding::CRLF).unwrap();
    assert_eq!(PublicKey::from_public_key_pem(again).unwrap(), key);
    Some(file)
}

fn private_der(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, KEY.to_pkcs8_der().unwrap().as_bytes());
    let key = PrivateKey::from_pkcs8_der(&file).map_err(|error| error.to_string()).ok()?;
    let expanded = key.to_expanded_bytes();
    assert!(file.windows(expanded.len()).any(|window| window == expanded.as_bytes()));
    Some(file)
}

fn private_pem(channel: &mut Channel<'_>) -> Outcome {
    let file = channel.carry(0, 1, KEY.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes());
    let key = PrivateKey::from_pkcs8_pem(&file).map_err(|error| error.to_string()).ok()?;
    // The public key is checked against its hash, so no edit can replace it.
    assert_eq!(key.encapsulation_key(), KEY.encapsulation_key());
    Some(file)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(&[public_der, public_pem, private_der, private_pem], input);
});
