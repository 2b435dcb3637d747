//! The one kernel for a Cortex-M with the DSP extension, such as the M4 and the M7.
#![allow(unsafe_code)]

#[cfg(feature = "matrix")]
mod matrix;

#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) use super::portable::has_aes;

/// The extension is part of the target, so there is nothing to ask the CPU.
#[derive(Clone, Copy)]
pub(super) struct Dsp(());

#[inline(always)]
pub(super) fn detect() -> Option<Dsp> {
    Some(Dsp(()))
}

pub(super) fn name() -> &'static str {
    "dsp"
}

impl super::Backend for Dsp {
    #[cfg(feature = "ring16")]
    type Lanes = super::portable::ring16::lanes::Scalar;

    #[inline(always)]
    fn vectorised<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

impl super::keccak::Kernels for Dsp {}
#[cfg(any(feature = "matrix", feature = "ring16"))]
impl super::aes_stream::Kernels for Dsp {}
#[cfg(any(feature = "matrix", feature = "sample"))]
impl super::noise_table::Kernels for Dsp {}
#[cfg(feature = "sample")]
impl super::gaussian::Kernels for Dsp {}
#[cfg(feature = "ring16")]
impl super::ring16::Kernels for Dsp {}
#[cfg(feature = "ring32")]
impl super::ring32::Kernels for Dsp {}
