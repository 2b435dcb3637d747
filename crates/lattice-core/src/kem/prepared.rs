//! Long-lived keys that keep what every operation would otherwise derive again.

use alloc::boxed::Box;

use rand_core::TryCryptoRng;

use super::decapsulation_key::Contents;
use super::public::{encapsulation, encapsulation_into};
use super::{Ciphertext, DecapsulationKey, EncapsulationKey, PreparedOf, Reusable, SharedSecret};
use crate::Error;
use crate::kem::scheme::ReusableScheme;

/// A public key with its matrix or polynomial `a` and its hash kept on the heap.
///
/// It gives the same results as the plain key, sooner. FrodoKEM's SHAKE sets gain the most.
///
/// It costs [`Self::HEAP_SIZE`] bytes: 0.8, 1.8 and 3.5 MiB for FrodoKEM-640, -976 and -1344.
pub struct PreparedEncapsulationKey<K: Reusable> {
    key: Box<EncapsulationKey<K>>,
    prepared: Box<PreparedOf<K>>,
}

/// A private key with its matrix or polynomial `a` kept on the heap. Wiped on drop.
///
/// It gives the same results as the plain key, saves time where a [`PreparedEncapsulationKey`] does,
/// and costs [`Self::HEAP_SIZE`] bytes.
pub struct PreparedDecapsulationKey<K: Reusable> {
    key: DecapsulationKey<K>,
    public: PreparedEncapsulationKey<K>,
}

impl<K: Reusable> EncapsulationKey<K> {
    /// Prepares the key for many encapsulations.
    #[must_use]
    pub fn prepare(&self) -> PreparedEncapsulationKey<K> {
        let mut prepared = bytemuck::zeroed_box();
        // Nothing here is secret, but the check for leftovers cannot tell.
        super::scrubbed::<K, _>(|| K::Scheme::prepare(self.array(), &mut *prepared));
        PreparedEncapsulationKey { key: Box::new(self.clone()), prepared }
    }
}

impl<K: Reusable> DecapsulationKey<K> {
    /// Prepares a copy of the key for many decapsulations.
    #[must_use]
    pub fn prepare(&self) -> PreparedDecapsulationKey<K> {
        PreparedDecapsulationKey { key: self.clone(), public: self.encapsulation_key().prepare() }
    }
}

impl<K: Reusable> PreparedEncapsulationKey<K> {
    /// Bytes that the key holds on the heap.
    pub const HEAP_SIZE: usize = K::ENCAPSULATION_KEY_SIZE + size_of::<PreparedOf<K>>();

    /// The plain key.
    pub fn key(&self) -> &EncapsulationKey<K> {
        &self.key
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to this key's owner.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(Ciphertext<K>, SharedSecret<K>), Error> {
        self.encapsulate_with_rng(&mut crate::secret::SysRng)
    }

    /// Encapsulates with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn encapsulate_with_rng(
        &self,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(Ciphertext<K>, SharedSecret<K>), Error> {
        encapsulation(|ciphertext| self.encapsulate_into_with_rng(ciphertext, rng))
    }

    /// Makes a fresh shared secret, and writes its ciphertext to a buffer of
    /// [`Kem::CIPHERTEXT_SIZE`](crate::Kem::CIPHERTEXT_SIZE) bytes.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate_into(&self, ciphertext: &mut [u8]) -> Result<SharedSecret<K>, Error> {
        self.encapsulate_into_with_rng(ciphertext, &mut crate::secret::SysRng)
    }

    /// Encapsulates into a buffer, with the given generator.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the generator fails.
    pub fn encapsulate_into_with_rng(
        &self,
        ciphertext: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<SharedSecret<K>, Error> {
        let (key, prepared) = (self.key.array(), &*self.prepared);
        encapsulation_into(ciphertext, |ciphertext, shared| {
            K::Scheme::encapsulate_prepared(&mut rng, key, prepared, ciphertext, shared)
        })
    }
}

impl<K: Reusable> PreparedDecapsulationKey<K> {
    /// Bytes that the key holds on the heap.
    pub const HEAP_SIZE: usize =
        size_of::<Contents<K>>() + PreparedEncapsulationKey::<K>::HEAP_SIZE;

    /// The plain key.
    pub fn key(&self) -> &DecapsulationKey<K> {
        &self.key
    }

    /// The public key, prepared as well.
    pub fn encapsulation_key(&self) -> &PreparedEncapsulationKey<K> {
        &self.public
    }

    /// Recovers the shared secret, as [`DecapsulationKey::decapsulate`] does.
    #[must_use]
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        let (public, prepared) = (self.public.key.array(), &*self.public.prepared);
        SharedSecret::decapsulated(|shared| {
            let (secret, ciphertext) = (&self.key.0.secret, ciphertext.array());
            K::Scheme::decapsulate_prepared(secret, public, prepared, ciphertext, shared);
        })
    }
}

impl<K: Reusable> zeroize::ZeroizeOnDrop for PreparedDecapsulationKey<K> {}

debug_by_name!(PreparedEncapsulationKey: Reusable);
debug_by_name!(PreparedDecapsulationKey: Reusable);
