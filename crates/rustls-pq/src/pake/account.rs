//! What a store holds for one user.

use std::fmt;
use std::sync::Arc;

use super::{Error, PasswordKey, Record, Verifier, Version};

/// A user's entries: a [`Verifier`] for version 2, a [`Record`] or a bare key for version 1, both,
/// or neither for a name that nobody has. Cheap to clone, and wiped when the last clone goes.
///
/// A version uses only its own entry. The verifier protects the user only once the other is gone.
#[derive(Clone, Default)]
pub struct Account {
    key: Option<Arc<PasswordKey>>,
    /// The salt of `key`, if it came from a record.
    key_salt: Option<[u8; 32]>,
    verifier: Option<Arc<Verifier>>,
}

impl Account {
    /// An account with no entry, which is the answer for an unknown name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the stored form of a verifier or of a record, and sets that entry.
    ///
    /// # Errors
    ///
    /// As for [`Verifier::from_bytes`] and [`Record::from_bytes`].
    pub fn with_stored(self, bytes: &[u8]) -> Result<Self, Error> {
        // Each form begins with its version.
        if bytes.first() == Some(&1) {
            return Ok(self.with_record(&Record::from_bytes(bytes)?));
        }
        Ok(Self { verifier: Some(Verifier::from_bytes(bytes)?.into()), ..self })
    }

    /// Sets the entry for version 2.
    #[must_use]
    pub fn with_verifier(self, verifier: &Verifier) -> Self {
        Self { verifier: Some(verifier.clone().into()), ..self }
    }

    /// Sets the entry for version 1.
    #[must_use]
    pub fn with_record(self, record: &Record) -> Self {
        Self { key_salt: Some(*record.salt()), ..self.with_key(record.key()) }
    }

    /// Sets the entry for version 1 to a key without its salt. The acceptor then cannot tell whether
    /// it belongs to the name that was claimed, so prefer [`with_record`](Self::with_record).
    #[must_use]
    pub fn with_key(self, key: &PasswordKey) -> Self {
        Self { key: Some(key.clone().into()), key_salt: None, ..self }
    }

    pub(super) fn of_key(key: Option<&PasswordKey>) -> Self {
        key.map_or_else(Self::new, |key| Self::new().with_key(key))
    }

    pub(super) fn key(&self) -> Option<&PasswordKey> {
        self.key.as_deref()
    }

    pub(super) fn verifier(&self) -> Option<&Verifier> {
        self.verifier.as_deref()
    }

    pub(super) fn serves(&self, version: Version) -> bool {
        match version {
            Version::V1 => self.key.is_some(),
            Version::V2 => self.verifier.is_some(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.key.is_none() && self.verifier.is_none()
    }

    /// Drops each entry that has a salt, and not one of these.
    pub(super) fn keep_salted_with(&mut self, salts: &[[u8; 32]]) {
        self.key.take_if(|_| self.key_salt.is_some_and(|salt| !salts.contains(&salt)));
        self.verifier.take_if(|verifier| !salts.contains(verifier.salt()));
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account").finish_non_exhaustive()
    }
}
