//! A user's name.

use std::borrow::Borrow;
use std::fmt::{self, Write};

use super::Error;

/// A name of at most 255 bytes, compared byte for byte.
///
/// A stranger chooses the names that a store or a limiter sees, so `Display` escapes backslashes,
/// control characters and bytes that are not UTF-8.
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
                match character {
                    '\'' | '"' => f.write_char(character)?,
                    _ => write!(f, "{}", character.escape_debug())?,
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Username {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Username({self})")
    }
}
