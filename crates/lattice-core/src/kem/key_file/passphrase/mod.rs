//! Private keys under a passphrase.

mod pbes2;
mod scrypt;

use alloc::string::String;
use alloc::vec::Vec;

use pbes2::Container;
pub use pbes2::with_scrypt_key;
use pkcs8::der::Decode;
use pkcs8::{LineEnding, PrivateKeyInfoRef, SecretDocument};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use super::block::{Block, encode};
use super::content::{Content, check_outline};
use super::der::{private_info, read_private};
use super::pem_files::with_file_form;
use super::{KeyFileError, KeyFileSet};
use crate::kem::scheme::Concrete;
use crate::secret::Random;
use crate::{CcaSecure, DecapsulationKey, stored};

impl<K: CcaSecure> DecapsulationKey<K> {
    /// The key's file, encrypted under a passphrase with scrypt and AES-256-CBC.
    ///
    /// Writing the file is slow on purpose and takes 28 MiB of memory, as does each attempt to read
    /// it. The passphrase is used byte for byte, without Unicode normalisation.
    ///
    /// # Errors
    ///
    /// If the passphrase is empty or ends in a line break, the memory cannot be had, or the
    /// operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_pem(
        &self,
        passphrase: impl AsRef<[u8]>,
        line_ending: LineEnding,
    ) -> Result<Zeroizing<String>, KeyFileError> {
        self.to_encrypted_pem_with_rng(passphrase, line_ending, &mut crate::secret::SysRng)
    }

    /// Writes an encrypted file, with its salt and IV from the given generator.
    ///
    /// # Errors
    ///
    /// As for `to_encrypted_pem`.
    pub fn to_encrypted_pem_with_rng(
        &self,
        passphrase: impl AsRef<[u8]>,
        line_ending: LineEnding,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Zeroizing<String>, KeyFileError> {
        with_file_form(self, |key| encrypted_pem(key, passphrase.as_ref(), line_ending, &mut rng))
    }

    /// Reads the encrypted key in a PEM file, whatever is around it. The file may use AES-CBC under
    /// a key from scrypt, or from PBKDF2 with SHA-1 or SHA-2.
    ///
    /// If the passphrase fails and ends in a line break, it is tried without that too.
    ///
    /// # Errors
    ///
    /// [`KeyFileError::WrongPassphrase`] is the one to ask again after. A file that is
    /// [`TooCostly`](KeyFileError::TooCostly) is refused before any work is done. The key inside
    /// must pass the checks of [`Self::from_pem`].
    pub fn from_encrypted_pem(
        file: impl AsRef<[u8]>,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Self, KeyFileError> {
        Block::encrypted(file.as_ref(), passphrase.as_ref())?.decapsulation_key()
    }
}

impl<K: CcaSecure + Concrete> DecapsulationKey<K> {
    /// Writes encrypted PKCS#8 as DER, at the costs of [`Self::to_encrypted_pem`].
    ///
    /// # Errors
    ///
    /// The same.
    #[cfg(feature = "getrandom")]
    pub fn to_encrypted_der(
        &self,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<SecretDocument, KeyFileError>
    where
        K: KeyFileSet,
    {
        self.to_encrypted_der_with_rng(passphrase, &mut crate::secret::SysRng)
    }

    /// Writes encrypted PKCS#8 as DER, with its salt and IV from the given generator.
    ///
    /// # Errors
    ///
    /// As for `to_encrypted_pem`.
    pub fn to_encrypted_der_with_rng(
        &self,
        passphrase: impl AsRef<[u8]>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<SecretDocument, KeyFileError>
    where
        K: KeyFileSet,
    {
        Ok(with_file_form(self, |key| encrypt(key, passphrase.as_ref(), &mut rng))?.try_into()?)
    }

    /// Reads encrypted PKCS#8 in DER.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_encrypted_pem`].
    pub fn from_encrypted_der(
        der: &[u8],
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Self, KeyFileError>
    where
        K: KeyFileSet,
    {
        read_private(private_info(&decrypt(der, passphrase.as_ref())?)?)
    }
}

/// The encrypted file of a private key, from its labelled form or its PKCS#8.
pub fn encrypted_pem(
    key: &[u8],
    passphrase: &[u8],
    line_ending: LineEnding,
    rng: &mut dyn Random,
) -> Result<Zeroizing<String>, KeyFileError> {
    let label = if stored::has_label(key) {
        "ENCRYPTED FRODO PRIVATE KEY"
    } else {
        "ENCRYPTED PRIVATE KEY"
    };
    Ok(encode(label, line_ending, &encrypt(key, passphrase, rng)?))
}

fn without_line_break(passphrase: &[u8]) -> Option<&[u8]> {
    match passphrase {
        [rest @ .., b'\r', b'\n'] | [rest @ .., b'\r' | b'\n'] => Some(rest),
        _ => None,
    }
}

/// What a reader tries: the passphrase, and then that without its final line break.
pub fn guesses(passphrase: &[u8]) -> impl Iterator<Item = &[u8]> {
    [passphrase].into_iter().chain(without_line_break(passphrase))
}

pub fn check_new_passphrase(passphrase: &[u8]) -> Result<(), KeyFileError> {
    if passphrase.is_empty() {
        return Err(KeyFileError::EmptyPassphrase);
    }
    // Nobody could type such a passphrase at a prompt.
    if without_line_break(passphrase).is_some() {
        return Err(KeyFileError::PassphraseEndsInLineBreak);
    }
    Ok(())
}

fn encrypt(plain: &[u8], passphrase: &[u8], rng: &mut dyn Random) -> Result<Vec<u8>, KeyFileError> {
    check_new_passphrase(passphrase)?;
    let mut salt_and_iv = [[0; 16]; 2];
    rng.fill(salt_and_iv.as_flattened_mut())?;
    pbes2::write(plain, passphrase, &salt_and_iv)
}

pub(super) fn decrypt(der: &[u8], passphrase: &[u8]) -> Result<Zeroizing<Vec<u8>>, KeyFileError> {
    check_outline(der, Content::EncryptedKey)?;
    let mut container = Container::read(der)?;
    let attempt = |passphrase| {
        let mut plain = Zeroizing::new(container.encrypted.to_vec());
        let length = container.decrypt(passphrase, &mut plain)?;
        plain.truncate(length);
        // CBC has no tag, and one wrong passphrase in 256 gives valid padding.
        (stored::has_label(&plain) || PrivateKeyInfoRef::from_der(&plain).is_ok()).then_some(plain)
    };
    guesses(passphrase).find_map(attempt).ok_or(KeyFileError::WrongPassphrase)
}
