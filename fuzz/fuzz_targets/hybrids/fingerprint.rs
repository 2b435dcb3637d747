//! Fingerprints as people type them.

use frodo::Fingerprint;
use frodo_fuzz::{Channel, Outcome, explained};

/// A text is a fingerprint exactly if it is 40 hexadecimal digits amid white space.
pub fn typed(channel: &mut Channel<'_>) -> Outcome {
    let sent = "0123 4567\t89ab\u{A0}cdef ABCD\r\nEF00 ffff 0f0f f0f0 9a9a";
    let bytes = channel.carry(0, 1, sent.as_bytes());
    let text = String::from_utf8_lossy(&bytes);
    let digits = text.replace(char::is_whitespace, "").to_ascii_lowercase();
    let is_valid = digits.len() == 40 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let printed = explained(text.parse::<Fingerprint>()).map(|it| it.to_string().replace(' ', ""));
    assert_eq!(printed, is_valid.then_some(digits));
    printed.map(String::into_bytes)
}
