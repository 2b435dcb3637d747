//! The result of an exchange.

use super::{Kem, SharedSecretBytes};
use crate::kem::scheme::Scheme;
use crate::secret::Secret;

/// The secret that both parties hold after an exchange. Wiped on drop; compared in constant time.
pub struct SharedSecret<K: Kem>(pub(super) Secret<SharedSecretBytes<K>>);

impl<K: Kem> SharedSecret<K> {
    /// The secret: [`Kem::SHARED_SECRET_SIZE`] bytes of hash output. Derive a key from it
    /// for each direction and purpose.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    /// Runs a decapsulation, and clears the stack that it used.
    #[inline(always)]
    pub(super) fn decapsulated(fill: impl FnOnce(&mut SharedSecretBytes<K>)) -> Self {
        let mut shared = Self(Secret::zeroed());
        K::Scheme::DECAPSULATION_STACK.run(|| fill(&mut shared.0));
        shared
    }
}

crate::__constant_time_equality!(SharedSecret<K: Kem>);

impl<K: Kem> zeroize::ZeroizeOnDrop for SharedSecret<K> {}

debug_by_name!(SharedSecret: Kem);
