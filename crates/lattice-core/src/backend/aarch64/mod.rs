//! Kernels for aarch64 with NEON. Some also use the AES, dot-product or SHA-3 instructions where the
//! CPU has them.
//!
//! `vector`, `extensions` and `keccak::single` wrap single instructions, and `system` asks for them.
//! They hold all the `unsafe`.
//!
//! | The CPU has | What uses it |
//! |---|---|
//! | NEON | Matrix products, the 16-bit NTT, samplers, packing, Keccak on two states or more |
//! | AES | Frodo's matrix A |
//! | Dot products | Products with A, where the secret is small noise and so fits in bytes |
//! | SHA-3 | Keccak. Arm's own cores run these on one pipe, so there they only rotate. On Apple's they do all the work. |
#![cfg_attr(
    not(all(feature = "matrix", feature = "ring16")),
    allow(dead_code, reason = "these two kinds of arithmetic share helpers")
)]

mod cpu;
mod extensions;
mod fields;
mod keccak;
#[cfg(feature = "matrix")]
mod matrix;
#[cfg(any(feature = "matrix", feature = "sample"))]
mod noise_table;
#[cfg(feature = "ring16")]
mod ring16;
mod system;
mod vector;

#[cfg(any(test, feature = "test-hooks"))]
pub(super) use cpu::FEATURE_SETS;
use cpu::Neon;
#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) use cpu::has_aes;
pub(super) use cpu::{detect, name};

impl super::Backend for Neon {
    #[cfg(feature = "ring16")]
    type Lanes = vector::Vector;

    /// NEON is the target's baseline.
    #[inline(always)]
    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

// The `aes` crate finds the AES instructions by itself, and the compiler vectorises the other two.
#[cfg(any(feature = "matrix", feature = "ring16"))]
impl super::aes_stream::Kernels for Neon {}
#[cfg(feature = "sample")]
impl super::gaussian::Kernels for Neon {}
#[cfg(feature = "ring32")]
impl super::ring32::Kernels for Neon {}
