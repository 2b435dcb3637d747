//! Fields for the contents of a [`Placeable`] type, which must be valid as zeros.

use core::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::{Placeable, Wiped};

/// Another placeable value. Its owner fills it before lending it to anyone.
#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Nested<T: Placeable>(T::Contents);

impl<T: Placeable<Contents: Clone>> Clone for Nested<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Placeable> Deref for Nested<T> {
    type Target = T;

    fn deref(&self) -> &T {
        T::wrap_ref(&self.0)
    }
}

impl<T: Placeable> DerefMut for Nested<T> {
    fn deref_mut(&mut self) -> &mut T {
        T::wrap_mut(&mut self.0)
    }
}

/// A value that cannot start as zeros, such as another crate's key. Wiped on drop, with its padding.
#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
pub struct Deferred<T>(Wiped<Maybe<T>>);

#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
#[repr(u8)]
enum Maybe<T> {
    #[expect(dead_code, reason = "it is what zeros mean")]
    Unset = 0,
    Set(T) = 1,
}

const IS_SET: &str = "a field is set before its owner is handed out";

impl<T> Deferred<T> {
    /// The value is made on the stack and moved here, so make a secret one inside
    /// [`Scrubber::run`](super::Scrubber::run). Its way over the stack stays out of the caller's frame.
    #[inline(never)]
    pub fn set(&mut self, make: impl FnOnce() -> T) {
        self.put(make());
    }

    /// Keeps a second temporary out of the frame of `set`, which is live while the value is made.
    #[inline(never)]
    fn put(&mut self, value: T) {
        *self.0 = Maybe::Set(value);
    }
}

impl<T> Deref for Deferred<T> {
    type Target = T;

    fn deref(&self) -> &T {
        let Maybe::Set(value) = &*self.0 else { unreachable!("{IS_SET}") };
        value
    }
}

impl<T> DerefMut for Deferred<T> {
    fn deref_mut(&mut self) -> &mut T {
        let Maybe::Set(value) = &mut *self.0 else { unreachable!("{IS_SET}") };
        value
    }
}
