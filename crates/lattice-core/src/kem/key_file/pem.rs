//! Finds a key in a PEM file: RFC 7468's lax grammar, anywhere in the file.
//!
//! The scan tells white space and `-` from Base64 digits, which shows only the file's layout. The
//! digits themselves are decoded in constant time.

use alloc::vec::Vec;

use base64ct::{Base64, Encoding};
use zeroize::Zeroizing;

use super::{Content, KeyFileError, MAX_FILE_SIZE};

const BEGIN: &[u8] = b"-----BEGIN";
const DASHES: &[u8] = b"-----";

/// The DER in the file's one block of the `expected` kind.
pub(super) fn decode(file: &[u8], expected: Content) -> Result<Zeroizing<Vec<u8>>, KeyFileError> {
    if file.len() > MAX_FILE_SIZE {
        return Err(KeyFileError::TooLarge);
    }
    // Without its NULs, UTF-16 reads as ASCII. The capacity keeps the copy from moving.
    let mut text = Zeroizing::new(Vec::with_capacity(file.len()));
    text.extend(file.iter().filter(|byte| **byte != 0 && !byte.is_ascii_whitespace()));

    let mut der = Zeroizing::new(find_body(&text, expected)?.to_vec());
    let length = Base64::decode_in_place(&mut der).map_err(|_| KeyFileError::Base64)?.len();
    der.truncate(length);
    Ok(der)
}

/// `text` has no white space, so its labels have none either.
fn find_body(mut text: &[u8], expected: Content) -> Result<&[u8], KeyFileError> {
    let mut found =
        Err(expected.missing(if text.is_empty() { "an empty file" } else { "no PEM block" }));
    while let Some((_, block)) = split_around(text, BEGIN) {
        let Some((label, rest)) = split_around(block, DASHES) else {
            return found.or(Err(KeyFileError::Truncated));
        };
        text = rest;
        let this = match (label, expected) {
            (b"PUBLICKEY", Content::PublicKey) | (b"PRIVATEKEY", Content::PrivateKey) => {
                if found.is_ok() {
                    return Err(KeyFileError::SeveralKeys);
                }
                found = Ok(body(label, rest)?);
                continue;
            }
            (b"ENCRYPTEDPRIVATEKEY", Content::PrivateKey) => KeyFileError::Encrypted,
            (b"PUBLICKEY", _) => expected.missing(Content::PublicKey.name()),
            (b"PRIVATEKEY" | b"ENCRYPTEDPRIVATEKEY", _) => {
                expected.missing(Content::PrivateKey.name())
            }
            (b"CERTIFICATE", _) => expected.missing("a certificate"),
            _ => expected.missing("a PEM block of another kind"),
        };
        if matches!(found, Err(KeyFileError::Missing { .. })) {
            found = Err(this);
        }
    }
    found
}

/// What lies between a block's first line, where `rest` starts, and its last.
fn body<'a>(label: &[u8], rest: &'a [u8]) -> Result<&'a [u8], KeyFileError> {
    if rest.starts_with(b"Proc-Type:4,ENCRYPTED") {
        return Err(KeyFileError::Encrypted);
    }
    let (body, end) = split_around(rest, DASHES).ok_or(KeyFileError::Truncated)?;
    let end = end.strip_prefix(b"END").and_then(|end| end.strip_prefix(label));
    if end.is_some_and(|end| end.starts_with(DASHES)) {
        Ok(body)
    } else {
        Err(KeyFileError::Truncated)
    }
}

/// What is before and after the first `marker`, which starts with `-`.
fn split_around<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let start = (0..text.len()).find(|&at| text[at] == b'-' && text[at..].starts_with(marker))?;
    Some((&text[..start], &text[start + marker.len()..]))
}
