//! Large values on the heap, where there is one.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// A `Box<T>` under `alloc`, and a `T` without it. Its auto traits are those of `T` either way.
#[derive(Clone)]
pub struct MaybeBox<T>(
    #[cfg(feature = "alloc")] alloc::boxed::Box<T>,
    #[cfg(not(feature = "alloc"))] T,
    PhantomData<T>,
);

impl<T> MaybeBox<T> {
    /// Takes the value, which comes over the stack.
    #[inline]
    pub fn new(value: T) -> Self {
        #[cfg(feature = "alloc")]
        let value = alloc::boxed::Box::new(value);
        Self(value, PhantomData)
    }
}

impl<T: Zeroable> MaybeBox<T> {
    /// Under `alloc`, the zeros never lie on the stack.
    #[inline]
    pub fn zeroed() -> Self {
        #[cfg(feature = "alloc")]
        return Self(bytemuck::zeroed_box(), PhantomData);
        #[cfg(not(feature = "alloc"))]
        Self(T::zeroed(), PhantomData)
    }
}

impl<T> Deref for MaybeBox<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for MaybeBox<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
