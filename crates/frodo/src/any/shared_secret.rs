//! The result of an exchange, of any set.

use alloc::boxed::Box;

use super::Member;

/// The secret that both parties hold after an exchange. Wiped on drop; compared in constant time.
pub struct SharedSecret(Box<dyn Bytes>);

/// The typed secret is kept, because copying its bytes would leave some on the stack.
trait Bytes: Send + Sync {
    fn bytes(&self) -> &[u8];
}

impl<K: Member> Bytes for crate::SharedSecret<K> {
    fn bytes(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl SharedSecret {
    /// The secret: 16 to 32 bytes of hash output, as the set decides. Derive a key from it for each
    /// direction and purpose.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl<K: Member> From<crate::SharedSecret<K>> for SharedSecret {
    fn from(secret: crate::SharedSecret<K>) -> Self {
        Self(Box::new(secret))
    }
}

lattice_core::internal::secret_type!(SharedSecret);
lattice_core::internal::constant_time_equality!(SharedSecret);
