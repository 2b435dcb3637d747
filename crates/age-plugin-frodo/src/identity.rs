//! A private key, as age takes one.

use std::{io, slice};

use age::DecryptError;
use age_core::format::{FileKey, Stanza};
use frodo::any::PrivateKey;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Error, Recipient, key_file, passphrase, payload, stanza, text};

/// A hybrid private key, which decrypts files. Wiped on drop.
#[derive(Clone, Debug)]
pub struct Identity(PrivateKey);

impl Identity {
    /// Reads each private key in a file: the plugin's own private file, a list of age identities that
    /// has some of ours, or PEM.
    ///
    /// # Errors
    ///
    /// If the file is encrypted or damaged, or holds no hybrid private key.
    pub fn all_from_file(file: impl AsRef<[u8]>) -> Result<Vec<Self>, Error> {
        key_file::read(file.as_ref(), || Err(Error::NeedsPassphrase))?.into_identities()
    }

    /// Reads the same files, and calls `ask` for the passphrase if the file turns out to be encrypted,
    /// by age or as PEM. The passphrase is wiped.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassphrase`] is the one to ask again after.
    pub fn all_from_file_with_passphrase(
        file: impl AsRef<[u8]>,
        ask: impl FnOnce() -> io::Result<String>,
    ) -> Result<Vec<Self>, Error> {
        key_file::read(file.as_ref(), || Ok(ask()?.into()))?.into_identities()
    }

    /// The private file, which `age -d -i` takes. It is not encrypted, and the text is wiped on drop.
    #[must_use]
    pub fn to_file(&self) -> Zeroizing<String> {
        text::private_file(self)
    }

    /// The private file under a passphrase, which `age -d -i` asks for.
    ///
    /// Writing or reading it takes 256 MiB of memory, as with `age -p`.
    ///
    /// # Errors
    ///
    /// If the passphrase is empty or ends in a line break, the memory cannot be had, or the
    /// operating system's generator fails.
    pub fn to_encrypted_file(&self, passphrase: impl AsRef<[u8]>) -> Result<String, Error> {
        passphrase::encrypt(self.to_file().as_bytes(), passphrase.as_ref())
    }

    /// The public half.
    #[must_use]
    pub fn to_recipient(&self) -> Recipient {
        self.0.public_key().clone().try_into().expect("the key is a hybrid")
    }

    /// The key, which has the fingerprint and the PEM files.
    pub fn key(&self) -> &PrivateKey {
        &self.0
    }
}

/// Fails with [`Error::NoCurve`].
impl TryFrom<PrivateKey> for Identity {
    type Error = Error;

    fn try_from(key: PrivateKey) -> Result<Self, Error> {
        payload::number(key.set()).map(|_| Self(key))
    }
}

impl ZeroizeOnDrop for Identity {}

/// `age`'s own calls take minutes to read a header of a hundred recipients, which
/// [`decrypt`](crate::decrypt) does not.
impl age::Identity for Identity {
    fn unwrap_stanza(&self, stanza: &Stanza) -> Option<Result<FileKey, DecryptError>> {
        self.unwrap_stanzas(slice::from_ref(stanza))
    }

    fn unwrap_stanzas(&self, stanzas: &[Stanza]) -> Option<Result<FileKey, DecryptError>> {
        stanza::unwrap(&self.0, stanzas).map_err(|error| DecryptError::Io(error.into())).transpose()
    }
}
