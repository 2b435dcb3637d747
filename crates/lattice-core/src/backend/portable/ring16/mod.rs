//! The ring modulo 12289.
//!
//! The arithmetic is written once over [`lanes::Lanes`], and every backend runs it on its own vectors.

/// Runs `$kernel`, compiled for the backend's instruction set.
///
/// All that `$kernel` calls must be `#[inline(always)]`, or it stays at the baseline.
macro_rules! on_lanes {
    ($backend:ident, $kernel:expr) => {
        $backend.vectorised(
            #[inline(always)]
            || $kernel,
        )
    };
}

pub(crate) mod entrywise;
mod field;
pub(crate) mod lanes;
pub(crate) mod ntt;
pub(crate) mod pack;
pub(crate) mod reconcile;
pub(crate) mod rounding;
pub(crate) mod sample;
mod twiddles;

use core::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// The modulus.
pub(crate) const Q: i16 = 12289;

/// Values in a [`Row`].
pub(crate) const ROW: usize = 16;

/// A whole number of any backend's vectors, aligned for the widest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row([u16; ROW]);

/// `N` values, which the kernels see as a slice of [`Row`]s.
#[derive(Clone, Copy, Debug, PartialEq, Zeroable)]
#[repr(C, align(32))]
pub struct Rows<const N: usize>(pub(crate) [u16; N]);

impl<const N: usize> Deref for Rows<N> {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        const { assert!(N.is_multiple_of(ROW)) };
        bytemuck::cast_slice(&self.0)
    }
}

impl<const N: usize> DerefMut for Rows<N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Row] {
        const { assert!(N.is_multiple_of(ROW)) };
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
