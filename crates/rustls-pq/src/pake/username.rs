//! A user's name.

use std::borrow::Borrow;
use std::fmt::{self, Write};

use super::Error;

/// A name of at most 255 bytes, compared byte for byte.
///
/// A stranger chooses the names that a store or a limiter sees, so `Display` escapes backslashes,
/// control characters, characters that break a line or change the direction of text, and bytes that
/// are not UTF-8. Everything else prints as it is, so two different names may look alike.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Username(Box<[u8]>);

impl Username {
    /// Takes a name.
    ///
    /// # Errors
    ///
    /// If it is longer than 255 bytes.
    pub fn new(name: impl AsRef<[u8]>) -> Result<Self, Error> {
        let name = name.as_ref();
        u8::try_from(name.len()).map_err(|_| Error::NameTooLong(name.len()))?;
        Ok(Self(name.into()))
    }

    /// The name.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The name, if it is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        str::from_utf8(&self.0).ok()
    }

    /// The client's key share: the name's length in one byte, the name, and `hello`.
    pub(super) fn join_share(&self, hello: &[u8]) -> Vec<u8> {
        [&[self.0.len() as u8], &*self.0, hello].concat()
    }

    /// Undoes `join_share`.
    pub(super) fn split_share(share: &[u8]) -> Option<(Self, &[u8])> {
        let (length, rest) = share.split_first()?;
        let (name, hello) = rest.split_at_checked(usize::from(*length))?;
        Some((Self(name.into()), hello))
    }
}

impl AsRef<[u8]> for Username {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Borrow<[u8]> for Username {
    fn borrow(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Username {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                if needs_escape(character) {
                    write!(f, "{}", character.escape_debug())?;
                } else {
                    f.write_char(character)?;
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

/// Whether a character could forge a line of a log, or reorder the text around it.
fn needs_escape(character: char) -> bool {
    let breaks_a_line = matches!(character, '\u{2028}' | '\u{2029}');
    // Unicode's `Bidi_Control` property.
    let sets_direction = matches!(
        character,
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    );
    character == '\\' || character.is_control() || breaks_a_line || sets_direction
}

impl fmt::Debug for Username {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Username({self})")
    }
}

#[test]
fn every_script_prints_as_it_is_and_only_controls_are_escaped() {
    let shown = |name: &str| Username::new(name).unwrap().to_string();
    // Hindi, Thai, a decomposed accent, and Persian with its zero-width non-joiner.
    for name in ["लक्ष्मी", "สมศักดิ์", "Rene\u{301}e", "علی\u{200C}رضا", "\"o'neil\""]
    {
        assert_eq!(shown(name), name);
    }
    assert_eq!(shown("\0\t\r\u{7F}\u{85}\u{2028}"), r"\0\t\r\u{7f}\u{85}\u{2028}");
    assert_eq!(shown("\u{61C}\u{200F}\u{202E}\u{2066}"), r"\u{61c}\u{200f}\u{202e}\u{2066}");
}
