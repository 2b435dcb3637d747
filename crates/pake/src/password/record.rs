//! What a server stores for a user.

use lattice_core::internal::secret::Scrubber;

use super::{Header, StoredBytes};
use crate::{Costs, Error, Parties, PasswordKey, Stretching};

const VERSION: u8 = 1;

/// A user's key, with the salt and costs that made it. Wiped on drop.
///
/// **A record is as good as the password.** Unlike a password hash, it lets a thief log in without
/// any cracking, so store it as you would a private key. The augmented login's `Verifier` must
/// be cracked first.
#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    pub(crate) header: Header,
    key: PasswordKey,
}

impl Record {
    /// The length of the stored form in bytes.
    pub const SIZE: usize = Header::SIZE + 32;

    /// Enrols a user for PAK or PPK: [`PasswordKey::derive_with`], then [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// If the password ends in a line break, or as for [`PasswordKey::derive`].
    #[cfg(feature = "argon2")]
    pub fn derive(
        password: &str,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        if password.ends_with(['\n', '\r']) {
            return Err(Error::TrailingLineBreak);
        }
        Self::new(PasswordKey::derive_with(password, parties, stretching)?, parties, stretching)
    }

    /// Records a key that was derived elsewhere, for these parties and with this stretching.
    ///
    /// # Errors
    ///
    /// If an identity or the salt reaches 4 GiB.
    pub fn new(
        key: PasswordKey,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        Ok(Self { header: Header::new(parties, stretching)?, key })
    }

    /// The key to reply under.
    pub fn key(&self) -> &PasswordKey {
        &self.key
    }

    /// The salt that Argon2id was given: a hash of the identities and the deployment's salt.
    pub fn salt(&self) -> &[u8; 32] {
        &self.header.salt
    }

    /// The costs that Argon2id was given.
    pub fn costs(&self) -> Costs {
        self.header.costs
    }

    /// Whether the record was made for these identities with this stretching. If not, a client
    /// that uses them derives another key, and the user must enrol again.
    #[must_use]
    pub fn is_for(&self, parties: &Parties<'_>, stretching: &Stretching<'_>) -> bool {
        Header::new(parties, stretching) == Ok(self.header)
    }

    /// The stored form: the version; memory, passes and lanes as four big-endian bytes each; the
    /// salt; the key.
    pub fn to_bytes(&self) -> StoredBytes<{ Self::SIZE }> {
        StoredBytes::written_by(|bytes| self.to_bytes_into(bytes))
    }

    /// Writes the stored form to a buffer, which is yours to wipe.
    pub fn to_bytes_into(&self, bytes: &mut [u8; Self::SIZE]) {
        let key = self.header.write(VERSION, bytes);
        Scrubber::SHALLOW.run(|| key.copy_from_slice(self.key.as_bytes()));
    }

    /// Reads the stored form.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong or the costs are absurd.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (header, key) = Header::read(bytes, VERSION, Self::SIZE)?;
        Ok(Self { header, key: PasswordKey::from_bytes(&key.as_chunks().0[0]) })
    }
}

lattice_core::internal::secret_type!(Record);
