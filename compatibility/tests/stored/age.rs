//! The age plugin's key files, and a file that age 1.3.1 encrypted with it.

use age_core::format::read::age_stanza;
use age_core::primitives::hkdf;
use age_core::secrecy::ExposeSecret;
use age_plugin_frodo::key::{Identity, PrivateKey};
use age_plugin_frodo::{stanza, text};
use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};

use crate::{MESSAGE, Result, assert_stored, read};

fn private_key() -> Result<PrivateKey> {
    match text::keys(&read("age", "key"))?.pop() {
        Some(Identity::Private(key)) => Ok(key),
        _ => Err("the file holds no private key".into()),
    }
}

#[test]
fn key_files() -> Result {
    let key = private_key()?;
    assert_stored("age", "key", text::identity_file(&key));
    assert_stored("age", "key.pub", text::public_file(&key.public));
    for form in ["key.pub", "recipient"] {
        assert_eq!(text::keys(&read("age", form))?[0].public().bytes, key.public.bytes);
    }
    Ok(())
}

#[test]
fn an_encrypted_file() -> Result {
    let file = read("age", "encrypted");
    let (_, ours) = age_stanza(&file[b"age-encryption.org/v1\n".len()..]).unwrap();
    let file_key = stanza::unwrap(&private_key()?, &ours.into())?.ok_or("it is for another key")?;

    // The file ends in a nonce and one chunk, which is numbered 0 and marked as the last.
    let (salt, chunk) = file[file.len() - (16 + MESSAGE.len() + 16)..].split_at(16);
    let cipher = ChaCha20Poly1305::new(&hkdf(salt, b"payload", file_key.expose_secret()).into());
    let nonce = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    assert_eq!(cipher.decrypt(&nonce.into(), chunk).unwrap(), MESSAGE);
    Ok(())
}
