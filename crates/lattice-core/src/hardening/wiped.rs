//! Storage for secrets.

use core::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// A value that is overwritten with zeros when dropped, aligned for vector loads.
///
/// It starts as zeros and is filled in place. A move may leave a copy behind, which nothing wipes, so
/// lend it instead. `T` is an integer, or an array or a tuple of them. For a struct of your own,
/// depend on `bytemuck` and derive its `Zeroable`.
///
/// ```
/// let mut seed = lattice_core::secret::Wiped::<[u8; 32]>::zeroed();
/// seed.fill(7);
/// assert_eq!(format!("{seed:?}"), "Wiped { .. }");
/// ```
#[derive(Clone, Zeroable)]
#[repr(C, align(32))]
pub struct Wiped<T>(T)
where
    T: Zeroable;

impl<T: Zeroable> Wiped<T> {
    /// A value of all zeros.
    // Inlined without optimisation, it would add a second copy to the caller's frame.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn zeroed() -> Self {
        Zeroable::zeroed()
    }
}

impl<T: Zeroable> Drop for Wiped<T> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// A value of all zeros, in a constant.
#[allow(unsafe_code)]
pub(crate) const fn zeroed<T: bytemuck::Zeroable>() -> T {
    // SAFETY: that is what `Zeroable` promises.
    unsafe { core::mem::zeroed() }
}

/// Overwrites `value` with zeros, even if nothing reads it again.
#[inline]
pub(crate) fn wipe<T: Zeroable>(value: &mut T) {
    bytemuck::write_zeroes(value);
    zeroize::optimization_barrier(value);
}

impl<T: Zeroable> zeroize::ZeroizeOnDrop for Wiped<T> {}

impl<T: Zeroable> core::fmt::Debug for Wiped<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Wiped").finish_non_exhaustive()
    }
}

impl<T: Zeroable> Deref for Wiped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Zeroable> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
