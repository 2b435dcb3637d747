//! PEM files, which name their own set.

use alloc::string::String;

use lattice_core::internal::key_file::{Block, Zeroizing};

use super::erased::Operations;
use super::{FAMILY, PrivateKey, PublicKey, Set};
use crate::KeyFileError;
use crate::frodo_kem::identifiers::IDENTIFIERS;
#[cfg(feature = "passphrase")]
use crate::{LineEnding, rand_core::TryCryptoRng};

#[inline]
fn operations(block: &Block) -> Result<&'static dyn Operations, KeyFileError> {
    Ok(block.set(FAMILY, IDENTIFIERS, Set::stored_as)?.operations())
}

impl PublicKey {
    /// The key's file, which is that of [`EncapsulationKey::to_pem`](crate::EncapsulationKey::to_pem).
    #[must_use]
    pub fn to_pem(&self) -> String {
        self.0.pem()
    }

    /// Reads the public key in a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one valid public key, its set's feature is off, or the file
    /// states another fingerprint than that key's.
    pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        let block = Block::public(file.as_ref())?;
        operations(&block)?.read_public_block(&block)
    }
}

impl PrivateKey {
    /// The key's file, not encrypted, which is that of
    /// [`DecapsulationKey::to_pem`](crate::DecapsulationKey::to_pem). The text is wiped on drop.
    #[must_use]
    pub fn to_pem(&self) -> Zeroizing<String> {
        self.typed.pem()
    }

    /// Reads the private key in a PEM file, whatever is around it.
    ///
    /// # Errors
    ///
    /// If the file does not hold exactly one valid private key, or its set's feature is off.
    pub fn from_pem(file: impl AsRef<[u8]>) -> Result<Self, KeyFileError> {
        let block = Block::private(file.as_ref())?;
        operations(&block)?.read_private_block(&block)
    }
}

#[cfg(feature = "passphrase")]
impl PrivateKey {
    /// The key's file, encrypted under a passphrase with scrypt and AES-256-CBC.
    ///
    /// Writing the file is slow on purpose and takes 28 MiB of memory, as does each attempt to read it.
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
        self.to_encrypted_pem_with_rng(
            passphrase,
            line_ending,
            &mut lattice_core::internal::secret::SysRng,
        )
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
        let rng = super::erased::Generator(&mut rng);
        self.typed.encrypted_pem(passphrase.as_ref(), line_ending, rng)
    }

    /// Reads the encrypted key in a PEM file, as
    /// [`DecapsulationKey::from_encrypted_pem`](crate::DecapsulationKey::from_encrypted_pem) does.
    ///
    /// # Errors
    ///
    /// [`KeyFileError::WrongPassphrase`] is the one to ask again after.
    pub fn from_encrypted_pem(
        file: impl AsRef<[u8]>,
        passphrase: impl AsRef<[u8]>,
    ) -> Result<Self, KeyFileError> {
        let block = Block::encrypted(file.as_ref(), passphrase.as_ref())?;
        operations(&block)?.read_private_block(&block)
    }
}
