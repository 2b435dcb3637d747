//! A stanza is the part of a file's header that wraps its key for one recipient.

use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use frodo::hpke;
use zeroize::Zeroizing;

use crate::key::{PrivateKey, PublicKey, Result};
use crate::sets::Set;

/// The file key and its tag.
const SEALED_SIZE: usize = FILE_KEY_BYTES + 16;

pub fn wrap(key: &PublicKey, file_key: &FileKey) -> Result<Stanza> {
    let (mut sender, mut body) = (key.set.sender)(&key.bytes, info(key.set).as_bytes())?;
    body.extend(sender.seal(&[], file_key.expose_secret())?);
    Ok(Stanza { tag: stanza_type(key.set), args: Vec::new(), body })
}

/// Gives nothing if the stanza is for another key, and an error if it is malformed.
pub fn unwrap(key: &PrivateKey, stanza: &Stanza) -> Result<Option<FileKey>> {
    let set = key.public.set;
    if stanza.tag != stanza_type(set) {
        return Ok(None);
    }
    if !stanza.args.is_empty() {
        return Err(format!("a {} stanza takes no arguments", stanza.tag).into());
    }
    let (expected, actual) = (set.enc_size + SEALED_SIZE, stanza.body.len());
    if actual != expected {
        return Err(format!("a {} stanza is {expected} bytes, got {actual}", stanza.tag).into());
    }
    let (enc, sealed) = stanza.body.split_at(set.enc_size);
    match (set.receiver)(&key.seed, info(set).as_bytes(), enc)?.open(&[], sealed) {
        Err(hpke::Error::Rejected) => Ok(None),
        opened => {
            let opened = Zeroizing::new(opened?);
            Ok(Some(FileKey::init_with_mut(|file_key| file_key.copy_from_slice(&opened))))
        }
    }
}

fn stanza_type(set: &Set) -> String {
    set.name.to_ascii_lowercase()
}

fn info(set: &Set) -> String {
    format!("age-plugin-frodo/v1/{}", stanza_type(set))
}
