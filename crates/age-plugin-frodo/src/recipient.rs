//! A public key, as age takes one.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use age_core::format::{FileKey, Stanza};
use frodo::any::PublicKey;

use crate::payload::{self, Key};
use crate::{Error, key_file, stanza, text};

/// With this label, age refuses to add a recipient that a quantum computer could break.
pub(crate) const LABEL: &str = "postquantum";

/// A hybrid public key, to which files are encrypted.
///
/// It prints as the line that `age -r` takes, and parses that or the key's line in a public file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipient(PublicKey);

impl Recipient {
    /// Reads a file with one public key: the plugin's own public file, or PEM.
    ///
    /// # Errors
    ///
    /// If the file holds anything but one valid hybrid public key.
    pub fn from_file(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let contents = key_file::read(file.as_ref(), || Err(Error::NeedsPassphrase))?;
        contents.refuse_added_keys()?;
        contents.keys.into_iter().next().expect("a file has a key").into_recipient()
    }

    /// The public file, which `age -e -i` takes.
    #[must_use]
    pub fn to_file(&self) -> String {
        text::public_file(self)
    }

    /// The key, which has the fingerprint and the PEM file.
    pub fn key(&self) -> &PublicKey {
        &self.0
    }
}

/// Fails with [`Error::NoCurve`].
impl TryFrom<PublicKey> for Recipient {
    type Error = Error;

    fn try_from(key: PublicKey) -> Result<Self, Error> {
        payload::number(key.set()).map(|_| Self(key))
    }
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::recipient(self))
    }
}

impl FromStr for Recipient {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        text::parse(line.trim()).and_then(Key::into_recipient)
    }
}

/// With `age`'s own calls, nothing stops at the number of recipients that age can open, as
/// [`encrypt`](crate::encrypt) does.
impl age::Recipient for Recipient {
    fn wrap_file_key(
        &self,
        file_key: &FileKey,
    ) -> Result<(Vec<Stanza>, HashSet<String>), age::EncryptError> {
        let stanza = stanza::wrap(&self.0, file_key)?;
        Ok((vec![stanza], [LABEL.into()].into()))
    }
}
