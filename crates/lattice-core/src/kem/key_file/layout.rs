//! Scans text that holds a secret in Base64. Where the digits stand is public, and their values are not.

use crate::secret::declassify;

/// `A` for each of the 64 digits, and any other byte as it is, without a branch.
pub(super) fn layout(byte: u8) -> u8 {
    let mut shown = byte ^ (ones_if_digit(byte) & (byte ^ b'A'));
    // It is the same for every digit.
    declassify(&mut shown);
    shown
}

/// How many digits `text` starts with.
#[inline]
pub(super) fn leading_digits(text: &[u8]) -> usize {
    // The compiler tests a whole chunk in vectors.
    let is_all_digits = |chunk: &&[u8; 16]| {
        let mut all = chunk.iter().fold(u8::MAX, |all, &byte| all & ones_if_digit(byte));
        // It is the same for any digits.
        declassify(&mut all);
        all != 0
    };
    let whole = 16 * text.as_chunks().0.iter().take_while(is_all_digits).count();
    whole + text[whole..].iter().take_while(|&&byte| layout(byte) == b'A').count()
}

/// The first place of any of the `wanted` bytes, which are no digits.
#[inline]
pub(super) fn position<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let has_none = |chunk: &&[u8; 16]| {
        let one_if_wanted =
            |byte: &u8| wanted.iter().fold(0, |any, wanted| any | u8::from(byte == wanted));
        let mut any = chunk.iter().fold(0, |any, byte| any | one_if_wanted(byte));
        // It is the same for any digits.
        declassify(&mut any);
        any == 0
    };
    let whole = 16 * text.as_chunks().0.iter().take_while(has_none).count();
    Some(whole + text[whole..].iter().position(|&byte| wanted.contains(&layout(byte)))?)
}

#[inline(always)]
fn ones_if_digit(byte: u8) -> u8 {
    // All ones within the range, where both differences are negative.
    let within = |first: u8, last: u8| {
        let [byte, first, last] = [byte, first, last].map(i16::from);
        (((first - 1).wrapping_sub(byte) & byte.wrapping_sub(last + 1)) >> 8) as u8
    };
    within(b'A', b'Z') | within(b'a', b'z') | within(b'/', b'9') | within(b'+', b'+')
}

#[test]
fn the_layout_hides_exactly_the_digits() {
    for byte in 0..=u8::MAX {
        let is_digit = byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
        assert_eq!(layout(byte), if is_digit { b'A' } else { byte });
        for place in 0..40 {
            let mut text = [b'z'; 40];
            text[place] = byte;
            assert_eq!(leading_digits(&text), if is_digit { 40 } else { place });
            assert_eq!(position(&text, *b"-#"), b"-#".contains(&byte).then_some(place));
        }
    }
}
