//! Generators whose output a test controls.

use std::fmt;

use rand_core::SeedableRng;

/// Implements the `rand_core` traits from a `try_fill_bytes`.
macro_rules! byte_generator {
    ($name:ty, $error:ty, |$this:ident, $bytes:ident| $fill:expr) => {
        impl rand_core::TryRng for $name {
            type Error = $error;

            fn try_next_u32(&mut self) -> Result<u32, $error> {
                rand_core::utils::next_word_via_fill(self)
            }

            fn try_next_u64(&mut self) -> Result<u64, $error> {
                rand_core::utils::next_word_via_fill(self)
            }

            fn try_fill_bytes(&mut self, $bytes: &mut [u8]) -> Result<(), $error> {
                let $this = self;
                $fill
            }
        }

        impl rand_core::TryCryptoRng for $name {}
    };
}
pub(crate) use byte_generator;

/// The generator that [`seeded_rng`] returns.
pub type SeededRng = chacha20::ChaCha20Rng;

/// A generator that gives the same bytes for the same `seed`, on every machine.
pub fn seeded_rng(seed: u64) -> SeededRng {
    SeededRng::seed_from_u64(seed)
}

/// Gives the bytes that it holds, then fails.
pub struct Replay<'a>(pub &'a [u8]);

byte_generator!(Replay<'_>, fmt::Error, |this, bytes| {
    bytes.copy_from_slice(this.0.split_off(..bytes.len()).ok_or(fmt::Error)?);
    Ok(())
});

/// Fails every request.
pub struct FailingRng;

byte_generator!(FailingRng, fmt::Error, |_this, _bytes| Err(fmt::Error));
