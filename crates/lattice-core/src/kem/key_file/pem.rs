//! Finds keys in a PEM file: RFC 7468's lax grammar, anywhere in the file.
//!
//! `pkcs8`'s reader takes only the strict grammar, and the lax ones leave copies unwiped. This scan
//! sees a key's digits only through [`layout`], and they are decoded in constant time. The exception
//! is a digit that the file has escaped, such as `\/`: its escape shows its value.

use alloc::vec::Vec;

use base64ct::{Base64, Encoding};
use pkcs8::der::Decode;
use pkcs8::der::asn1::AnyRef;
use zeroize::Zeroizing;

use super::{Content, KeyFileError, MAX_FILE_SIZE, SEQUENCE};
use crate::secret::declassify;

type Buffer = Zeroizing<Vec<u8>>;

const DASHES: &[u8] = b"-----";

/// With no last line, this many digits after a header are a key that was cut off, and no sentence.
const START_OF_A_KEY: usize = 128;
/// After a header, this many characters are a key, and no excerpt of one.
const MORE_THAN_AN_EXCERPT: usize = 1024;

/// The DER in the file's one block of the `expected` kind.
pub(super) fn decode(file: &[u8], expected: Content) -> Result<Buffer, KeyFileError> {
    let [der] = decode_all(file, expected)?.try_into().map_err(|_| KeyFileError::SeveralKeys)?;
    Ok(der)
}

/// The DER in each block of the `expected` kind, of which there is at least one.
///
/// A header counts only if the Base64 of some DER and the matching last line follow it. Any other
/// is text, unless a broken key follows it: to skip that could load another key in its place.
pub(super) fn decode_all(file: &[u8], expected: Content) -> Result<Vec<Buffer>, KeyFileError> {
    if file.len() > MAX_FILE_SIZE {
        return Err(KeyFileError::TooLarge);
    }
    let text = without_spacing(file);
    let (mut found, mut own_flaw, mut other_kind, mut flaw) = (Vec::new(), None, None, None);
    for block in blocks(&text) {
        let content = content(block.label);
        if content != Some(expected) && block.is_closed {
            // Of the other kinds, an encrypted key is the likeliest to be what was meant.
            if other_kind != Some(KeyFileError::Encrypted) {
                let unknown = expected.missing("a PEM block of another kind");
                other_kind = Some(content.map_or(unknown, |found| expected.instead(found)));
            }
        } else if let Some(der) = block.der() {
            found.push(der);
        } else if content != Some(expected) {
            flaw = flaw.or(block.flaw());
        } else if block.is_a_broken_key() {
            return Err(block.flaw().unwrap_or(KeyFileError::Truncated));
        } else {
            own_flaw = own_flaw.or(block.flaw());
        }
    }
    if found.is_empty() {
        let nothing = if file.trim_ascii().is_empty() { "an empty file" } else { "no PEM block" };
        return Err(own_flaw.or(other_kind).or(flaw).unwrap_or(expected.missing(nothing)));
    }
    Ok(found)
}

/// What a label names, once its spaces are gone.
fn content(label: &[u8]) -> Option<Content> {
    match label {
        b"PUBLICKEY" => Some(Content::PublicKey),
        b"PRIVATEKEY" => Some(Content::PrivateKey),
        b"ENCRYPTEDPRIVATEKEY" => Some(Content::EncryptedKey),
        b"CERTIFICATE" => Some(Content::Certificate),
        _ => None,
    }
}

/// A header, and what follows it as far as the next five dashes.
struct Block<'a> {
    label: &'a [u8],
    body: &'a [u8],
    /// Whether those dashes start the matching last line.
    is_closed: bool,
}

impl Block<'_> {
    fn der(&self) -> Option<Buffer> {
        let der = self.is_closed.then_some(self.body).and_then(decode_sequence)?;
        (self.body.len() >= MORE_THAN_AN_EXCERPT || AnyRef::from_der(&der).is_ok()).then_some(der)
    }

    /// For a block that has no DER.
    fn is_a_broken_key(&self) -> bool {
        if self.is_closed {
            // These stand before the first digit and before the last line.
            let ends = [self.body.first(), self.body.last()];
            let is_commented_out = ends.map(|end| end.copied().map(layout)) == [Some(b'#'); 2];
            self.body.len() >= MORE_THAN_AN_EXCERPT && !is_commented_out
        } else {
            // Prose of any length may follow a mention, but it has punctuation.
            let mut runs_of_digits = self.body.split(|&byte| layout(byte) != b'A');
            runs_of_digits.any(|run| run.len() >= MORE_THAN_AN_EXCERPT)
                || self.body.get(..START_OF_A_KEY).and_then(decode_sequence).is_some()
        }
    }

    /// Why there is no DER here, or `None` if the header is only mentioned.
    fn flaw(&self) -> Option<KeyFileError> {
        match self.body {
            // The `Proc-Type` line of OpenSSL's legacy encryption.
            body if split_around(body, b"-Type:4,ENCRYPTED").is_some() => {
                Some(KeyFileError::Encrypted)
            }
            body if self.is_closed && decode_sequence(body).is_none() => Some(KeyFileError::Base64),
            // The first digit of every DER sequence is M.
            [] | [b'M', ..] => Some(KeyFileError::Truncated),
            _ => None,
        }
    }
}

fn blocks(mut text: &[u8]) -> impl Iterator<Item = Block<'_>> {
    core::iter::from_fn(move || {
        // The next search starts here, since the dashes after a mere mention may start a header.
        (_, text) = split_around(text, b"-----BEGIN")?;
        let (label, rest) = split_around(text, DASHES).unwrap_or((text, &[]));
        let (body, end) = split_around(rest, DASHES).unwrap_or((rest, &[]));
        let end = end.strip_prefix(b"END").and_then(|end| end.strip_prefix(label));
        Some(Block { label, body, is_closed: end.is_some_and(|end| end.starts_with(DASHES)) })
    })
}

/// Decodes Base64, if the result starts as a key or a certificate does.
fn decode_sequence(digits: &[u8]) -> Option<Buffer> {
    let mut der = Zeroizing::new(digits.to_vec());
    let length = Base64::decode_in_place(&mut der).ok()?.len();
    der.truncate(length);
    (der.first() == Some(&SEQUENCE)).then_some(der)
}

/// The file's visible ASCII, with the escapes of JSON and of environment files undone.
///
/// What goes is white space of every kind, byte-order marks, and the NULs that make ASCII UTF-16.
fn without_spacing(file: &[u8]) -> Buffer {
    // The capacity keeps the copy from moving.
    let mut text = Zeroizing::new(Vec::with_capacity(file.len()));
    let mut bytes = file.iter().copied().filter(|byte| layout(*byte) != 0);
    while let Some(mut byte) = bytes.next() {
        // Text that was quoted twice has doubled backslashes.
        while layout(byte) == b'\\' {
            byte = unescape(&mut bytes);
        }
        if layout(byte).is_ascii_graphic() {
            text.push(byte);
        }
    }
    text
}

/// Reads what follows a backslash.
fn unescape(bytes: &mut (impl Iterator<Item = u8> + Clone)) -> u8 {
    match bytes.next() {
        None | Some(b'n' | b'r' | b't') => b' ',
        // Some writers of JSON spell `+` and `=` as `\u002B` and `\u003d`.
        Some(b'u') => {
            let mut ahead = bytes.clone();
            let add_digit =
                |code: u32, _| Some(code << 4 | char::from(ahead.next()?).to_digit(16)?);
            let Some(code) = (0..4).try_fold(0, add_digit) else { return b'u' };
            *bytes = ahead;
            u8::try_from(code).unwrap_or(b' ')
        }
        Some(byte) => byte,
    }
}

/// What is before and after the first `marker`, which starts with `-`.
fn split_around<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let starts_at = |&at: &usize| layout(text[at]) == b'-' && text[at..].starts_with(marker);
    let start = (0..text.len()).find(starts_at)?;
    Some((&text[..start], &text[start + marker.len()..]))
}

/// `A` for each of the 64 digits, and any other byte as it is, without a branch.
fn layout(byte: u8) -> u8 {
    // All ones within the range, where both differences are negative.
    let within = |first: u8, last: u8| {
        let [byte, first, last] = [byte, first, last].map(i16::from);
        (((first - 1).wrapping_sub(byte) & byte.wrapping_sub(last + 1)) >> 8) as u8
    };
    let is_digit =
        within(b'A', b'Z') | within(b'a', b'z') | within(b'/', b'9') | within(b'+', b'+');
    let mut shown = byte ^ (is_digit & (byte ^ b'A'));
    // Where a file's digits stand is public. Only their values are secret.
    declassify(&mut shown);
    shown
}

#[test]
fn the_layout_hides_exactly_the_digits() {
    for byte in 0..=u8::MAX {
        let is_digit = byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
        assert_eq!(layout(byte), if is_digit { b'A' } else { byte });
    }
}
