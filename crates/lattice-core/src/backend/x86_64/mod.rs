//! Kernels for x86-64 with AVX2. Some also use AES-NI, VAES or AVX-512 where the CPU has them.
//!
//! | The CPU has | What uses it |
//! |---|---|
//! | AVX2 | Matrix products, NTTs, samplers, packing, Keccak on two to sixteen states |
//! | AES-NI, VAES | Frodo's matrix A, and the noise of the two 2016 exchanges |
//! | AVX-512 VL | Keccak on any number of states, at 256 bits |
//! | VAES, and AVX-512 with VNNI | Products with A, the 32-bit NTT and Keccak on eight states, at 512 bits |
//!
//! `enter!` turns a token into a call. The 16-lane vector type is the one exception, since its operators
//! take no token. Only kernels that were handed a token name it.
//!
//! A token's `vectorised` is used wherever that is as fast as intrinsics. Without AVX-512, a lone Keccak
//! state is left to the `keccak` crate, which uses the BMI instructions where the CPU has them.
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
