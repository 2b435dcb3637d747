//! Kernels for aarch64 with NEON. Some also use the AES, dot-product or SHA-3 instructions where the CPU
//! has them.
#![allow(unsafe_code)]
#![allow(unused)]

#[macro_use]
mod cpu;

#[cfg(any(test, feature = "test-hooks"))]
pub(super) use cpu::FEATURE_SETS;
use cpu::Neon;
#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) use cpu::has_aes;
pub(super) use cpu::{detect, name};

impl super::Backend for Neon {
    #[cfg(feature = "ring16")]
    type Lanes = super::portable::ring16::lanes::Scalar;

    /// NEON is the target's baseline.
    #[inline(always)]
    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

#[cfg(any(feature = "matrix", feature = "ring16"))]
impl super::aes_stream::Kernels for Neon {}
#[cfg(feature = "sample")]
impl super::gaussian::Kernels for Neon {}
#[cfg(feature = "ring32")]
impl super::ring32::Kernels for Neon {}
impl super::keccak::Kernels for Neon {}
#[cfg(feature = "matrix")]
impl super::matrix::Kernels for Neon {}
#[cfg(any(feature = "matrix", feature = "sample"))]
impl super::noise_table::Kernels for Neon {}
#[cfg(feature = "ring16")]
impl super::ring16::Kernels for Neon {}
