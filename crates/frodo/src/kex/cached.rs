//! Many key pairs on one matrix A.

use alloc::boxed::Box;
use core::fmt;
use core::marker::PhantomData;

use lattice_core::internal::matrix::PublicMatrix;
use lattice_core::rand_core::TryCryptoRng;
use lattice_core::{EncapsulationKey, EphemeralSecret, Error};

use super::KexSet;
use super::exchange::{SEED_A, draw_seed_a};
use super::private::KexScheme;

/// A matrix A kept on the heap, from which a server draws fresh key pairs without generating it
/// again. It holds no secret, and takes 2n² bytes: 1.1 MiB for `Recommended`.
///
/// Key pairs that share A can be linked, and one precomputation on A would bear on them all, so
/// replace it often. The paper suggests an hour.
#[derive(Clone)]
pub struct CachedMatrix<K: KexSet> {
    seed: [u8; SEED_A],
    entries: Box<[u16]>,
    set: PhantomData<K>,
}

impl<K: KexSet> CachedMatrix<K> {
    /// Expands a fresh seed.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with_rng(&mut lattice_core::internal::secret::SysRng)
    }

    /// Expands a seed from the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let seed = draw_seed_a(&mut rng)?;
        let mut entries = alloc::vec![0; K::Scheme::N * K::Scheme::N].into_boxed_slice();
        K::Scheme::store(&seed, &mut entries);
        Ok(Self { seed, entries, set: PhantomData })
    }

    /// Makes a fresh secret and the public key to send. The peer sees an ordinary key.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn key_pair(&self) -> Result<(EphemeralSecret<K>, EncapsulationKey<K>), Error> {
        self.key_pair_with_rng(&mut lattice_core::internal::secret::SysRng)
    }

    /// Makes a key pair with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn key_pair_with_rng(
        &self,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<(EphemeralSecret<K>, EncapsulationKey<K>), Error> {
        let a = PublicMatrix::Stored(&self.entries);
        lattice_core::internal::scheme::key_pair(|secret, public| {
            K::Scheme::generate_on(&self.seed, a, &mut rng, secret, public)
        })
    }
}

impl<K: KexSet> fmt::Debug for CachedMatrix<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CachedMatrix<{}>", K::NAME)
    }
}
