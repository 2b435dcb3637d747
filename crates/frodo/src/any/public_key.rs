//! The public key of any set.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use lattice_core::internal::error::other_set;
use lattice_core::internal::scheme::fingerprint_of;
use lattice_core::internal::stored;
use rand_core::TryCryptoRng;

use super::erased::{Generator, Public};
use super::{FAMILY, Member, Set, SharedSecret};
use crate::{EncapsulationKey, Error, Fingerprint, rand_core};

/// A public key of any [`Set`].
pub struct PublicKey(pub(super) Box<dyn Public>);

impl PublicKey {
    /// The key's set.
    pub fn set(&self) -> Set {
        self.0.set()
    }

    /// A digest of the key and its set, short enough to read aloud.
    pub fn fingerprint(&self) -> Fingerprint {
        fingerprint_of(self.set().name(), self.raw_bytes())
    }

    /// The bytes to store or send. They name the set and carry a check.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        stored::public_key(self.set().name(), self.raw_bytes())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes name no set, or one whose feature is off, or were cut off or changed.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        stored::set_of(FAMILY, bytes, Set::stored_as)?.operations().read_public(bytes)
    }

    /// The specification's bytes, for a protocol that agrees on the set in some other way.
    pub fn raw_bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    /// Reads the specification's bytes as a key of `set`.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the set does not allow this encoding.
    #[inline]
    pub fn from_raw_bytes(set: Set, bytes: &[u8]) -> Result<Self, Error> {
        set.operations().read_raw_public(bytes)
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to this key's owner.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(Vec<u8>, SharedSecret), Error> {
        self.encapsulate_with_rng(&mut lattice_core::internal::secret::SysRng)
    }

    /// Encapsulates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn encapsulate_with_rng(
        &self,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        self.0.encapsulate(Generator(&mut rng))
    }
}

impl<K: Member> From<&EncapsulationKey<K>> for PublicKey {
    fn from(key: &EncapsulationKey<K>) -> Self {
        key.clone().into()
    }
}

impl<K: Member> From<EncapsulationKey<K>> for PublicKey {
    fn from(key: EncapsulationKey<K>) -> Self {
        Self(Box::new(key))
    }
}

/// Fails with [`Error::OtherSet`].
impl<K: Member> TryFrom<&PublicKey> for EncapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &PublicKey) -> Result<Self, Error> {
        let typed = <dyn Any>::downcast_ref(&*key.0);
        typed.cloned().ok_or_else(|| other_set(K::NAME, key.set().name()))
    }
}

impl Clone for PublicKey {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        (self.set(), self.raw_bytes()) == (other.set(), other.raw_bytes())
    }
}

impl Eq for PublicKey {}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.set(), self.raw_bytes()).hash(state);
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({}, {})", self.set(), self.fingerprint())
    }
}
