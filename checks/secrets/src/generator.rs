//! The source of every secret in the checks.

use std::convert::Infallible;

use lattice_core::internal::hash::{Shake, Xof};
use lattice_core::internal::hooks::classify;
use lattice_core::rand_core::{TryCryptoRng, TryRng, utils};

/// Gives the same bytes on every run, and marks them as secret for Valgrind.
pub(crate) struct Generator {
    stream: Shake,
    /// How the latest draw of 16 bytes or more began.
    pub(crate) latest: [u8; 16],
}

impl Generator {
    pub(crate) fn new() -> Self {
        Self { stream: Shake::new(Xof::Shake128), latest: [0; 16] }
    }

    /// One that gives other bytes.
    pub(crate) fn another() -> Self {
        let mut rng = Self::new();
        rng.stream.absorb(b"another");
        rng
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.stream.squeeze(bytes);
        classify(bytes);
        self.latest = *bytes.first_chunk().unwrap_or(&self.latest);
        Ok(())
    }
}

impl TryCryptoRng for Generator {}
