//! A stanza is the part of a file's header that wraps its key for one recipient.

use std::io;

use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::secrecy::ExposeSecret;
use frodo::any::{PrivateKey, PublicKey, Set};
use frodo::hpke::{Suite, TAG_SIZE};

use crate::Error;
use crate::payload::hybrids;

const SUITE: Suite = Suite::Sha256ChaCha20Poly1305;

pub(crate) fn wrap(key: &PublicKey, file_key: &FileKey) -> io::Result<Stanza> {
    let (mut sender, mut body) =
        key.sender(SUITE, info(key.set()).as_bytes()).map_err(io::Error::other)?;
    body.extend(sender.seal(&[], file_key.expose_secret()).map_err(io::Error::other)?);
    Ok(Stanza { tag: stanza_type(key.set()), args: Vec::new(), body })
}

/// Gives nothing if no stanza is for this key, and an error if any of ours is malformed.
pub(crate) fn unwrap(key: &PrivateKey, stanzas: &[Stanza]) -> Result<Option<FileKey>, Error> {
    let candidates = check(stanzas)?.into_iter().filter(|(set, _)| *set == key.set());
    Ok(candidates.map(|(_, parts)| parts).find_map(|(enc, sealed, tag)| {
        let mut receiver = key.receiver(SUITE, info(key.set()).as_bytes(), enc).ok()?;
        let open = |file_key: &mut [u8; FILE_KEY_BYTES]| {
            file_key.copy_from_slice(sealed);
            receiver.open_in_place(&[], file_key, tag)
        };
        FileKey::try_init_with_mut(open).ok()
    }))
}

/// The stanzas that are ours, or an error if one of them is malformed.
pub(crate) fn check(stanzas: &[Stanza]) -> Result<Vec<(Set, Parts<'_>)>, Error> {
    let types = Vec::from_iter(hybrids().map(|set| (stanza_type(set), set)));
    let ours = stanzas.iter().filter_map(|stanza| {
        let &(_, set) = types.iter().find(|(tag, _)| *tag == stanza.tag)?;
        Some(split(set, stanza).map(|parts| (set, parts)).map_err(Error::damaged_header))
    });
    ours.collect()
}

/// `enc`, the encrypted file key, and its tag.
type Parts<'a> = (&'a [u8], &'a [u8], &'a [u8; TAG_SIZE]);

fn split(set: Set, stanza: &Stanza) -> Result<Parts<'_>, String> {
    if !stanza.args.is_empty() {
        return Err(format!("a {} stanza takes no arguments", stanza.tag));
    }
    let (expected, actual) = (body_size(set), stanza.body.len());
    let sized = stanza.body.split_last_chunk().filter(|_| actual == expected);
    let (rest, tag) = sized
        .ok_or_else(|| format!("a {} stanza is {expected} bytes, got {actual}", stanza.tag))?;
    let (enc, sealed) = rest.split_at(set.ciphertext_size());
    set.check_ciphertext(enc).map_err(|error| error.to_string())?;
    Ok((enc, sealed, tag))
}

/// The bytes that a stanza takes in the header: its first line, and Base64 in lines of 64 digits,
/// of which the last is short.
pub(crate) fn written_size(set: Set) -> usize {
    let digits = (4 * body_size(set)).div_ceil(3);
    "-> \n".len() + set.name().len() + digits + digits / 64 + 1
}

fn body_size(set: Set) -> usize {
    set.ciphertext_size() + FILE_KEY_BYTES + TAG_SIZE
}

fn stanza_type(set: Set) -> String {
    set.name().to_ascii_lowercase()
}

fn info(set: Set) -> String {
    format!("age-plugin-frodo/v1/{}", stanza_type(set))
}
