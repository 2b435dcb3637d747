//! The kernels in safe Rust, for every CPU. Most are loops that the compiler vectorises.
//!
//! A target with no folder of its own takes `detect`, `name`, `has_aes` and `FEATURE_SETS` from here.

#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(super) mod aes_stream;
#[cfg(feature = "sample")]
pub(super) mod gaussian;
pub(super) mod keccak;
pub(super) mod keccak_steps;
#[cfg(feature = "matrix")]
pub(super) mod matrix;
#[cfg(any(feature = "matrix", feature = "sample"))]
pub(super) mod noise_table;
#[cfg(feature = "ring16")]
pub(super) mod ring16;
#[cfg(feature = "ring32")]
pub(super) mod ring32;

/// The token that needs no detection.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl super::Backend for Portable {
    #[cfg(feature = "ring16")]
    type Lanes = ring16::lanes::Scalar;

    #[inline(always)]
    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

/// The token of the architecture's own kernels, if the CPU can run them.
#[cfg(not(any(simd, cortex_m_dsp)))]
#[inline(always)]
pub(super) fn detect() -> Option<Portable> {
    None
}

#[cfg(not(any(simd, cortex_m_dsp)))]
pub(super) fn name() -> &'static str {
    "portable"
}

/// Whether AES runs in hardware.
#[cfg(all(not(simd), any(feature = "matrix", feature = "ring16")))]
pub(crate) fn has_aes() -> bool {
    aes::hardware_accelerated()
}

/// The sets of CPU features that a test tries, as masks, from none to all.
#[cfg(all(not(simd), any(test, feature = "test-hooks")))]
pub(super) const FEATURE_SETS: &[u8] = &[0];
