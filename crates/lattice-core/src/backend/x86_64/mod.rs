//! Kernels for x86-64 with AVX2. Some also use AES-NI, VAES or AVX-512 where the CPU has them.
#![allow(unsafe_code)]
#![cfg_attr(
    not(all(feature = "matrix", feature = "ring16")),
    allow(dead_code, reason = "these two kinds of arithmetic share helpers")
)]

#[macro_use]
mod cpu;

#[cfg(any(feature = "matrix", feature = "ring16"))]
mod aes_stream;
#[cfg(feature = "sample")]
mod gaussian;
mod keccak;
#[cfg(feature = "matrix")]
mod matrix;
mod memory;
#[cfg(any(feature = "matrix", feature = "sample"))]
mod noise_table;
#[cfg(feature = "ring16")]
mod ring16;
#[cfg(feature = "ring32")]
mod ring32;
mod schedule;

#[cfg(any(test, feature = "test-hooks"))]
pub(super) use cpu::FEATURE_SETS;
#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) use cpu::has_aes;
pub(super) use cpu::{detect, name};

impl super::Backend for cpu::Avx2 {
    #[cfg(feature = "ring16")]
    type Lanes = ring16::vector::Vector;

    #[inline(always)]
    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` is the token of AVX2.
        unsafe { with_avx2(kernel) }
    }
}
