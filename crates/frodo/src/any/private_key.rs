//! The private key of any set.

use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

use lattice_core::internal::error::other_set;
use lattice_core::internal::stored::{self, Storable};
use rand_core::TryCryptoRng;

use super::erased::{Generator, Private};
use super::{FAMILY, Member, PublicKey, Set, SharedSecret};
use crate::{DecapsulationKey, Error, Fingerprint, FrodoKem1344Aes, StoredKey, rand_core};

/// A private key of any [`Set`]. Wiped on drop.
pub struct PrivateKey {
    pub(super) typed: Box<dyn Private>,
    public: PublicKey,
}

impl PrivateKey {
    /// Makes a fresh key.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    #[inline]
    pub fn generate(set: Set) -> Result<Self, Error> {
        Self::generate_with_rng(set, &mut lattice_core::internal::secret::SysRng)
    }

    /// Generates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(
        set: Set,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Self, Error> {
        set.operations().generate(Generator(&mut rng))
    }

    /// The key's set.
    pub fn set(&self) -> Set {
        self.public.set()
    }

    /// The public key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The fingerprint of the public key.
    pub fn fingerprint(&self) -> Fingerprint {
        self.public.fingerprint()
    }

    /// The bytes to store, which are those of [`DecapsulationKey::to_bytes`].
    #[must_use]
    pub fn to_bytes(&self) -> StoredKey<Self> {
        self.typed.stored()
    }

    /// Reads what either `to_bytes` wrote.
    ///
    /// # Errors
    ///
    /// If the bytes name no set, or one whose feature is off, or were cut off or changed.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        stored::set_of(FAMILY, bytes, Set::stored_as)?.operations().read_private(bytes)
    }

    /// [`DecapsulationKey::from_seed`], for other software's formats. **A seed must only ever serve
    /// for one set.**
    ///
    /// # Errors
    ///
    /// The same.
    #[inline]
    pub fn from_seed(set: Set, seed: &[u8]) -> Result<Self, Error> {
        set.operations().expand_seed(seed)
    }

    /// [`DecapsulationKey::raw_seed`], for other software's formats. A hybrid key always has one.
    pub fn raw_seed(&self) -> Option<&[u8]> {
        self.typed.seed()
    }

    /// Recovers the shared secret. As with [`DecapsulationKey::decapsulate`], a forged or damaged
    /// ciphertext gives a secret that its sender cannot know.
    ///
    /// # Errors
    ///
    /// If the bytes are no ciphertext of the key's set.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.typed.decapsulate(ciphertext)
    }
}

impl<K: Member> From<DecapsulationKey<K>> for PrivateKey {
    fn from(key: DecapsulationKey<K>) -> Self {
        Self { public: key.encapsulation_key().into(), typed: Box::new(key) }
    }
}

/// Fails with [`Error::OtherSet`].
impl<K: Member> TryFrom<&PrivateKey> for DecapsulationKey<K> {
    type Error = Error;

    fn try_from(key: &PrivateKey) -> Result<Self, Error> {
        let typed = <dyn Any>::downcast_ref(&*key.typed);
        typed.cloned().ok_or_else(|| other_set(K::NAME, key.set().name()))
    }
}

impl Clone for PrivateKey {
    fn clone(&self) -> Self {
        Self { typed: self.typed.copy(), public: self.public.clone() }
    }
}

#[doc(hidden)]
impl Storable for PrivateKey {
    /// No set's is longer.
    type Body = <DecapsulationKey<FrodoKem1344Aes> as Storable>::Body;
}

impl lattice_core::internal::secret::ZeroizeOnDrop for PrivateKey {}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").field("public", &self.public).finish_non_exhaustive()
    }
}
