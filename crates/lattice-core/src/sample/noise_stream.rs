//! One long stream of random bytes from a secret seed.

use core::convert::Infallible;

use chacha20::cipher::StreamCipher;
use chacha20::{ChaCha20Legacy, KeyIvInit};
use rand_core::{TryCryptoRng, TryRng, utils};

use crate::Error;
use crate::secret::{Random, Wiped};

/// A generator for the samplers: the ChaCha20 keystream under a seed, with a zero nonce and a 64-bit
/// counter. A seed gives the same bytes on every machine. Wiped on drop.
///
/// ```
/// use lattice_core::rand_core::Rng;
/// use lattice_core::sample::NoiseStream;
///
/// let seed = [7; 32];
/// assert_eq!(NoiseStream::new(&seed).next_u64(), NoiseStream::new(&seed).next_u64());
/// ```
pub struct NoiseStream(ChaCha20Legacy);

impl NoiseStream {
    /// The stream of `seed`. The seed is as secret as all that is drawn from it, and must serve
    /// nothing else.
    #[inline]
    pub fn new(seed: &[u8; 32]) -> Self {
        Self(ChaCha20Legacy::new(seed.into(), &[0; 8].into()))
    }

    /// A stream with a fresh seed from the operating system.
    ///
    /// # Errors
    ///
    /// If the system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with_rng(&mut crate::secret::SysRng)
    }

    /// A stream with a fresh seed from `rng`.
    ///
    /// # Errors
    ///
    /// If `rng` fails.
    pub fn generate_with_rng(mut rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Self, Error> {
        let mut seed = Wiped::<[u8; 32]>::zeroed();
        Random::fill(&mut rng, &mut *seed)?;
        Ok(Self::new(&seed))
    }

    /// Writes the next bytes.
    #[inline(never)]
    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.write_keystream(bytes);
    }
}

impl TryRng for NoiseStream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        Self::fill(self, bytes);
        Ok(())
    }
}

impl TryCryptoRng for NoiseStream {}

crate::__secret_type!(NoiseStream);
