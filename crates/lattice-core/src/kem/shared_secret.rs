//! The result of an exchange.

use subtle::{Choice, ConstantTimeEq};

use super::{Kem, SharedSecretBytes};
use crate::ct::Mask;
use crate::wipe::Wiped;

/// The secret that both parties hold after an exchange. Wiped on drop; compared in constant time.
pub struct SharedSecret<K: Kem>(pub(super) Wiped<SharedSecretBytes<K>>);

impl<K: Kem> SharedSecret<K> {
    /// The secret: [`Kem::SHARED_SECRET_SIZE`] bytes of hash output.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    #[inline(always)]
    pub(super) fn blank() -> Self {
        Self(Wiped::zeroed())
    }

    #[inline(always)]
    pub(super) fn filled(fill: impl FnOnce(&mut SharedSecretBytes<K>)) -> Self {
        let mut shared = Self::blank();
        fill(&mut shared.0);
        shared
    }
}

impl<K: Kem> ConstantTimeEq for SharedSecret<K> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.as_bytes().ct_eq(other.as_bytes())
    }
}

impl<K: Kem> PartialEq for SharedSecret<K> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the answer as a `bool`.
        Mask::equal(self.as_bytes(), other.as_bytes()).reveal()
    }
}

impl<K: Kem> Eq for SharedSecret<K> {}

impl<K: Kem> zeroize::ZeroizeOnDrop for SharedSecret<K> {}

debug_by_name!(SharedSecret: Kem);
