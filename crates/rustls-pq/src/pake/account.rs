//! What a store holds for one user.

use std::fmt;
use std::sync::Arc;

use super::{Error, Record, Verifier};

/// A user's [`Verifier`], or nothing for a name that nobody has. Cheap to clone, and wiped when the
/// last clone goes.
#[derive(Clone, Default)]
pub struct Account(Option<Arc<Verifier>>);

impl Account {
    /// An account with no verifier, which is the answer for an unknown name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads what [`Verifier::to_bytes`] gave.
    ///
    /// # Errors
    ///
    /// As for [`Verifier::from_bytes`], and [`Error::UnconvertedRecord`] for the bytes of a [`Record`].
    pub fn with_stored(self, bytes: &[u8]) -> Result<Self, Error> {
        Verifier::from_bytes(bytes).map(Self::from).map_err(|error| {
            match Record::from_bytes(bytes) {
                Ok(_) => Error::UnconvertedRecord,
                Err(_) => error.into(),
            }
        })
    }

    /// Takes a copy of the verifier.
    #[must_use]
    pub fn with_verifier(self, verifier: &Verifier) -> Self {
        verifier.clone().into()
    }

    pub(super) fn verifier(&self) -> Option<&Verifier> {
        self.0.as_deref()
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let both = self.0.as_ref().zip(other.0.as_ref());
        both.is_some_and(|(one, two)| Arc::ptr_eq(one, two) || one.to_bytes() == two.to_bytes())
    }
}

impl From<Verifier> for Account {
    fn from(verifier: Verifier) -> Self {
        Self(Some(verifier.into()))
    }
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account").finish_non_exhaustive()
    }
}
