//! What a server stores for a user.

use bytemuck::{TransparentWrapper, Zeroable};
use lattice_core::secret::{Placeable, blank, build_in, build_in_place};
use zeroize::Zeroizing;

use super::{Header, KeyBytes};
use crate::{Costs, Error, Held, Parties, PasswordKey, Place, Stretching, stack};

const VERSION: u8 = 1;

/// A user's key, with the salt and costs that made it. Wiped on drop.
///
/// **A record is as good as the password.** Unlike a password hash, it lets a thief log in without
/// any cracking, so store it as you would a private key. The augmented login's `Verifier` is made
/// from a record, and must be cracked first.
#[derive(Clone, TransparentWrapper)]
#[repr(transparent)]
pub struct Record(pub(crate) Contents);

#[derive(Clone, Zeroable)]
pub struct Contents {
    pub(crate) header: Header,
    key: KeyBytes,
}

impl Placeable for Record {
    type Contents = Contents;
}

impl Record {
    /// The length of the stored form in bytes.
    pub const SIZE: usize = Header::SIZE + 32;

    /// Enrols a user: [`PasswordKey::derive_with`], then [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// As for [`PasswordKey::derive`].
    #[cfg(feature = "argon2")]
    pub fn derive(
        password: &str,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |record| record.stretch(password, parties, stretching))
    }

    /// [`derive`](Self::derive), in a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`PasswordKey::derive`].
    #[cfg(feature = "argon2")]
    pub fn derive_in<'a>(
        place: impl Place<'a, Self>,
        password: &str,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |record| record.stretch(password, parties, stretching))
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
        let header = Header::new(parties, stretching);
        build_in_place(blank::<Self>, |record| header.map(|h| record.set(h, key.as_bytes())))
    }

    /// [`new`](Self::new), in a [`Place`].
    ///
    /// # Errors
    ///
    /// If an identity or the salt reaches 4 GiB.
    pub fn new_in<'a>(
        place: impl Place<'a, Self>,
        key: &PasswordKey,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<Held<'a, Self>, Error> {
        let header = Header::new(parties, stretching);
        build_in(place, |record| header.map(|header| record.set(header, key.as_bytes())))
    }

    /// The key to reply under.
    pub fn key(&self) -> &PasswordKey {
        PasswordKey::wrap_ref(&self.0.key)
    }

    /// The salt that Argon2id was given: a hash of the identities and the deployment's salt.
    pub fn salt(&self) -> &[u8; 32] {
        &self.0.header.salt
    }

    /// The costs that Argon2id was given.
    pub fn costs(&self) -> Costs {
        self.0.header.costs()
    }

    /// Whether the record was made for these identities with this stretching. If not, a client
    /// that uses them derives another key, and the user must enrol again.
    #[must_use]
    pub fn is_for(&self, parties: &Parties<'_>, stretching: &Stretching<'_>) -> bool {
        Header::new(parties, stretching) == Ok(self.0.header)
    }

    /// The stored form: the version; memory, passes and lanes as four big-endian bytes each; the
    /// salt; the key.
    pub fn to_bytes(&self) -> Zeroizing<[u8; Self::SIZE]> {
        let mut bytes = Zeroizing::new([0; Self::SIZE]);
        self.to_bytes_into(&mut bytes);
        bytes
    }

    /// Writes the stored form to a buffer, which is yours to wipe.
    pub fn to_bytes_into(&self, bytes: &mut [u8; Self::SIZE]) {
        stack::COPY.run(|| self.0.header.write(VERSION, bytes).copy_from_slice(&*self.0.key));
    }

    /// Reads the stored form.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong or the costs are absurd.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        build_in_place(blank::<Self>, |record| record.read(bytes))
    }

    /// Reads the stored form into a [`Place`].
    ///
    /// # Errors
    ///
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_bytes_in<'a>(
        place: impl Place<'a, Self>,
        bytes: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        build_in(place, |record| record.read(bytes))
    }

    fn read(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Header::read(bytes, VERSION, Self::SIZE).map(|(header, key)| self.set(header, key))
    }

    fn set(&mut self, header: Header, key: &[u8]) {
        self.0.header = header;
        stack::COPY.run(|| self.0.key.copy_from_slice(key));
    }

    #[cfg(feature = "argon2")]
    fn stretch(
        &mut self,
        password: &str,
        parties: &Parties<'_>,
        stretching: &Stretching<'_>,
    ) -> Result<(), Error> {
        PasswordKey::wrap_mut(&mut self.0.key).stretch_text(password, parties, stretching)?;
        self.0.header = Header::new(parties, stretching)?;
        Ok(())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.0.header == other.0.header && self.key() == other.key()
    }
}

impl Eq for Record {}

lattice_core::secret_type!(Record);
