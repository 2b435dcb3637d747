//! A hash in the place of a generator.

use core::convert::Infallible;

use lattice_core::internal::hash::Labelled;
use lattice_core::rand_core::{TryCryptoRng, TryRng, utils};

/// Gives the output of a labelled hash, in order. Wiped on drop.
pub(crate) struct DerivedRng(Labelled);

impl DerivedRng {
    /// One of `parts` must be secret.
    pub(crate) fn new(suite: &str, label: &str, parts: &[&[u8]]) -> Self {
        let mut rng = Self(Labelled::new(suite, label));
        parts.iter().fold(&mut rng.0, |hash, part| hash.part(part));
        rng
    }
}

impl TryRng for DerivedRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.squeeze(bytes);
        Ok(())
    }
}

impl TryCryptoRng for DerivedRng {}
