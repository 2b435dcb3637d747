//! The owner of a record's or a verifier's bytes.

use core::fmt;
use core::ops::{Deref, DerefMut};

use lattice_core::internal::secret::{Secret, ZeroizeOnDrop};
use lattice_core::secret::Mask;

/// The `N` bytes to store for a user. Wiped on drop; compared in constant time.
#[derive(Clone)]
pub struct StoredBytes<const N: usize>(Secret<[u8; N]>);

impl<const N: usize> StoredBytes<N> {
    pub(crate) fn written_by(write: impl FnOnce(&mut [u8; N])) -> Self {
        let mut bytes = Self(Secret::zeroed());
        write(&mut bytes);
        bytes
    }
}

impl<const N: usize> Deref for StoredBytes<N> {
    type Target = [u8; N];

    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> DerefMut for StoredBytes<N> {
    fn deref_mut(&mut self) -> &mut [u8; N] {
        &mut self.0
    }
}

impl<const N: usize> AsRef<[u8]> for StoredBytes<N> {
    fn as_ref(&self) -> &[u8] {
        &*self.0
    }
}

impl<const N: usize> PartialEq for StoredBytes<N> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the answer as a `bool`.
        Mask::equal(self.as_ref(), other.as_ref()).reveal()
    }
}

impl<const N: usize> Eq for StoredBytes<N> {}

impl<const N: usize> ZeroizeOnDrop for StoredBytes<N> {}

impl<const N: usize> fmt::Debug for StoredBytes<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredBytes").finish_non_exhaustive()
    }
}
