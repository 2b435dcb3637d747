//! Finds keys in a PEM file: RFC 7468's lax grammar, anywhere in the file.
//!
//! `pkcs8`'s reader takes only the strict grammar, and the lax ones leave copies unwiped. This scan
//! sees a key's digits only through [`layout`], and they are decoded in constant time. The exception
//! is a digit that the file has escaped, such as `\/`: its escape shows its value.

use alloc::vec::Vec;
use core::slice::Iter;

use base64ct::{Base64, Encoding};
use pkcs8::der::Decode;
use pkcs8::der::asn1::AnyRef;
use zeroize::Zeroizing;

use super::content::{Content, KEY_STORE, SEQUENCE, is_key_store};
use super::layout::{layout, leading_digits, position};
use super::{KeyFileError, MAX_FILE_SIZE};
use crate::{Fingerprint, stored};

type Buffer = Zeroizing<Vec<u8>>;

const DASHES: &[u8] = b"-----";
const LINE_BREAKS: [u8; 2] = *b"\n\r";

/// What stands before a public key's fingerprint. Other software's notes are unlikely to say it.
pub(super) const FINGERPRINT_LINE: &str = "Frodo key fingerprint";

/// What one block holds: DER, or a labelled key.
pub(super) struct Decoded {
    pub(super) bytes: Buffer,
    /// The fingerprint that the file states above a public key.
    pub(super) fingerprint: Option<Fingerprint>,
}

/// The file's one block of the `expected` kind.
pub(super) fn decode(file: &[u8], expected: Content) -> Result<Decoded, KeyFileError> {
    let [one] = decode_all(file, expected)?.try_into().map_err(|_| KeyFileError::SeveralKeys)?;
    Ok(one)
}

/// Each block of the `expected` kind, of which there is at least one.
///
/// A header counts only if the Base64 of a key and the matching last line follow it. Any other
/// is text, unless a broken key follows it: to skip that could load another key in its place.
pub(super) fn decode_all(file: &[u8], expected: Content) -> Result<Vec<Decoded>, KeyFileError> {
    if file.len() > MAX_FILE_SIZE {
        return Err(KeyFileError::TooLarge);
    }
    let text = without_spacing(file, Comments::Drop);
    let (mut found, mut own_flaw, mut other_kind, mut flaw) = (Vec::new(), None, None, None);
    for block in blocks(&text) {
        let content = content(block.label);
        if content != Some(expected) && block.is_closed {
            // Of the other kinds, an encrypted key is the likeliest to be what was meant.
            if other_kind != Some(KeyFileError::Encrypted) {
                let unknown = expected.missing("a PEM block of another kind");
                other_kind = Some(content.map_or(unknown, |found| expected.instead(found)));
            }
        } else if let Some(bytes) = block.bytes() {
            let stated = (expected == Content::PublicKey).then(|| block.fingerprint()).flatten();
            found.push(Decoded { bytes, fingerprint: stated.transpose()? });
        } else if content != Some(expected) {
            flaw = flaw.or(block.flaw());
        } else if block.is_a_broken_key() {
            return Err(block.flaw().unwrap_or(KeyFileError::Truncated));
        } else {
            own_flaw = own_flaw.or(block.flaw());
        }
    }
    if found.is_empty() {
        let flaw = own_flaw.or(other_kind).or(flaw);
        return Err(flaw.unwrap_or_else(|| expected.missing(what_has_no_block(file))));
    }
    Ok(found)
}

fn what_has_no_block(file: &[u8]) -> &'static str {
    if file.trim_ascii().is_empty() {
        "an empty file"
    } else if is_key_store(file) {
        KEY_STORE
    } else if blocks(&without_spacing(file, Comments::Keep)).any(|block| block.is_closed) {
        "only a block that is commented out with `#`"
    } else {
        "no PEM block"
    }
}

/// What a label names, once its spaces are gone.
fn content(label: &[u8]) -> Option<Content> {
    match label {
        b"PUBLICKEY" | b"FRODOPUBLICKEY" => Some(Content::PublicKey),
        b"PRIVATEKEY" | b"FRODOPRIVATEKEY" => Some(Content::PrivateKey),
        b"ENCRYPTEDPRIVATEKEY" | b"ENCRYPTEDFRODOPRIVATEKEY" => Some(Content::EncryptedKey),
        b"CERTIFICATE" => Some(Content::Certificate),
        _ => None,
    }
}

/// A header, and what follows it as far as the next five dashes.
struct Block<'a> {
    /// The text since the header before this one.
    above: &'a [u8],
    label: &'a [u8],
    body: &'a [u8],
    /// Whether those dashes start the matching last line.
    is_closed: bool,
}

impl Block<'_> {
    /// After this header, so many characters are a key, and no excerpt of one. With no last line, an
    /// eighth as many digits, and at least 16, are a key that was cut off, and no sentence.
    fn more_than_an_excerpt(&self) -> usize {
        // Such a key may be a seed of 32 bytes, which takes this many under the shortest name.
        if self.label.ends_with(b"FRODOPRIVATEKEY") { 80 } else { 1024 }
    }

    fn bytes(&self) -> Option<Buffer> {
        let bytes = self.is_closed.then_some(self.body).and_then(decode_key)?;
        let is_whole = self.body.len() >= self.more_than_an_excerpt();
        (is_whole || AnyRef::from_der(&bytes).is_ok()).then_some(bytes)
    }

    /// The last fingerprint that stands above the block.
    fn fingerprint(&self) -> Option<Result<Fingerprint, KeyFileError>> {
        let words = FINGERPRINT_LINE.bytes().filter(|&letter| letter != b' ');
        let follows_the_words = |&colon: &usize| {
            let before = self.above[..colon].iter().rev().copied();
            layout(self.above[colon]) == b':'
                && before.take(words.clone().count()).eq(words.clone().rev())
        };
        let digits = &self.above[(0..self.above.len()).rfind(follows_the_words)? + 1..];
        let digits = digits.get(..2 * size_of::<Fingerprint>()).unwrap_or_default();
        let stated = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        Some(stated.ok_or(KeyFileError::WrongFingerprint))
    }

    /// For a block that holds no key.
    fn is_a_broken_key(&self) -> bool {
        let long = self.more_than_an_excerpt();
        if self.is_closed {
            return self.body.len() >= long;
        }
        // Prose of any length may follow a mention, but it has punctuation.
        let mut runs_of_digits = self.body.split(|&byte| layout(byte) != b'A');
        runs_of_digits.any(|run| run.len() >= long)
            || self.body.get(..(long / 8).max(16)).and_then(decode_key).is_some()
    }

    /// Why there is no key here, or `None` if the header is only mentioned.
    fn flaw(&self) -> Option<KeyFileError> {
        match self.body {
            // The `Proc-Type` line of OpenSSL's legacy encryption.
            body if split_around(body, b"-Type:4,ENCRYPTED").is_some() => {
                Some(KeyFileError::Encrypted)
            }
            body if self.is_closed && decode_key(body).is_none() => Some(KeyFileError::Base64),
            // The first digit of every DER sequence is M, and that of a labelled key is Z.
            [] | [b'M' | b'Z', ..] => Some(KeyFileError::Truncated),
            _ => None,
        }
    }
}

fn blocks(mut text: &[u8]) -> impl Iterator<Item = Block<'_>> {
    core::iter::from_fn(move || {
        // The next search starts here, since the dashes after a mere mention may start a header.
        let above;
        (above, text) = split_around(text, b"-----BEGIN")?;
        let (label, rest) = split_around(text, DASHES).unwrap_or((text, &[]));
        let (body, end) = split_around(rest, DASHES).unwrap_or((rest, &[]));
        let end = end.strip_prefix(b"END").and_then(|end| end.strip_prefix(label));
        Some(Block {
            above,
            label,
            body,
            is_closed: end.is_some_and(|end| end.starts_with(DASHES)),
        })
    })
}

/// Decodes Base64, if the result starts as a key or a certificate does.
fn decode_key(digits: &[u8]) -> Option<Buffer> {
    let mut bytes = Zeroizing::new(digits.to_vec());
    let length = Base64::decode_in_place(&mut bytes).ok()?.len();
    bytes.truncate(length);
    (bytes.first() == Some(&SEQUENCE) || stored::has_label(&bytes)).then_some(bytes)
}

/// What becomes of a line that starts with `#`.
#[derive(Clone, Copy, PartialEq)]
enum Comments {
    Drop,
    Keep,
}

/// The file's visible ASCII, with the escapes of JSON and of environment files undone.
///
/// What goes is white space of every kind, byte-order marks, and the NULs that make ASCII UTF-16.
fn without_spacing(file: &[u8], comments: Comments) -> Buffer {
    // The capacity keeps the copy from moving.
    let mut text = Zeroizing::new(Vec::with_capacity(file.len()));
    // A line of the file may hold a quoted text, which has lines of its own.
    for line in lines(file) {
        let (start_of_line, mut start_of_quoted_line) = (text.len(), text.len());
        let drop_if_comment = |text: &mut Buffer, start: usize| {
            if comments == Comments::Drop && text.get(start).copied().map(layout) == Some(b'#') {
                text.truncate(start);
            }
        };
        let mut bytes = line.iter();
        while let Some(mut byte) = next_byte(&mut bytes) {
            let is_quote = layout(byte) == b'"';
            // Text that was quoted twice has doubled backslashes.
            while layout(byte) == b'\\' {
                byte = unescape(&mut bytes);
            }
            if is_quote || is_line_break(byte) {
                if start_of_quoted_line != start_of_line {
                    drop_if_comment(&mut text, start_of_quoted_line);
                }
                start_of_quoted_line = if is_quote { start_of_line } else { text.len() };
            }
            if layout(byte).is_ascii_graphic() {
                text.push(byte);
            }
            let (digits, rest) = bytes.as_slice().split_at(leading_digits(bytes.as_slice()));
            text.extend_from_slice(digits);
            bytes = rest.iter();
        }
        drop_if_comment(&mut text, start_of_quoted_line);
        drop_if_comment(&mut text, start_of_line);
    }
    text
}

fn lines(mut file: &[u8]) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let end = position(file, LINE_BREAKS).unwrap_or(file.len());
        let line = (!file.is_empty()).then_some(&file[..end]);
        file = file.get(end + 1..).unwrap_or_default();
        line
    })
}

/// Skips NULs.
fn next_byte(bytes: &mut Iter<'_, u8>) -> Option<u8> {
    bytes.copied().find(|byte| layout(*byte) != 0)
}

fn is_line_break(byte: u8) -> bool {
    LINE_BREAKS.contains(&layout(byte))
}

/// Reads what follows a backslash.
fn unescape(bytes: &mut Iter<'_, u8>) -> u8 {
    match next_byte(bytes) {
        Some(b'n' | b'r') => b'\n',
        None | Some(b't') => b' ',
        // Some writers of JSON spell `+` and `=` as `\u002B` and `\u003d`.
        Some(b'u') => {
            let mut ahead = bytes.clone();
            let add_digit =
                |code: u32, _| Some(code << 4 | char::from(next_byte(&mut ahead)?).to_digit(16)?);
            let Some(code) = (0..4).try_fold(0, add_digit) else { return b'u' };
            *bytes = ahead;
            u8::try_from(code).unwrap_or(b' ')
        }
        Some(byte) => byte,
    }
}

/// What is before and after the first `marker`, which starts with `-`.
fn split_around<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let mut start = position(text, *b"-")?;
    while !text[start..].starts_with(marker) {
        start += 1 + position(&text[start + 1..], *b"-")?;
    }
    Some((&text[..start], &text[start + marker.len()..]))
}
