//! The one owner of a secret that outlives a call.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::slice;

use bytemuck::Zeroable;

use self::room::Room;
use super::Scrubber;

/// Holds a secret on the heap under `alloc`, so that a move copies only a pointer. Without `alloc`
/// it is inline. A drop overwrites every byte, padding included.
///
/// Nothing moves the value out.
// The field is initialised until the drop, which leaves zeros that need not be a valid `T`.
pub struct Secret<T>(Room<T>);

impl<T> Secret<T> {
    /// Zeros, to be filled where they stand.
    #[inline]
    pub fn zeroed() -> Self
    where
        T: Zeroable,
    {
        Self(Room::zeroed())
    }

    /// For a value that cannot start as zeros, such as another crate's key. It comes over the stack,
    /// so make it and call this inside one [`Scrubber::run`].
    // Inlined, its temporaries would be live while the value is made.
    #[inline(never)]
    pub fn new(value: T) -> Self {
        let mut room = Room::zeroed();
        room.write(value);
        Self(room)
    }
}

impl<T: Copy> Clone for Secret<T> {
    fn clone(&self) -> Self {
        let mut copy = Self(Room::zeroed());
        // An assignment may go by way of the stack.
        let (target, source) = (slice::from_mut(&mut *copy.0), slice::from_ref(&*self.0));
        Scrubber::SHALLOW.run(|| target.copy_from_slice(source));
        copy
    }
}

impl<T> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: each constructor has written a `T`, a copy of one, or zeros that are one.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T> Drop for Secret<T> {
    #[inline]
    fn drop(&mut self) {
        /// Wipes even if the value's own drop panics.
        struct Wipes<'a, T>(&'a mut MaybeUninit<T>);

        impl<T> Drop for Wipes<'_, T> {
            #[inline]
            fn drop(&mut self) {
                crate::hardening::wiped::wipe(self.0);
            }
        }
        let value = Wipes(&mut self.0);
        // SAFETY: as for `deref`, and nothing reads the value afterwards.
        unsafe { value.0.assume_init_drop() };
    }
}

/// Zeros of the size and alignment of a `T`, on the heap.
#[cfg(feature = "alloc")]
mod room {
    use alloc::vec::Vec;
    use core::marker::PhantomData;

    use super::{Deref, DerefMut, MaybeUninit};

    /// It aligns itself within a longer block. Asking the allocator for an alignment
    /// of 32 costs up to a tenth of a NewHope operation.
    pub(super) struct Room<T>(Vec<MaybeUninit<u8>>, PhantomData<T>);

    impl<T> Room<T> {
        #[inline]
        pub(super) fn zeroed() -> Self {
            Self(bytemuck::zeroed_vec(size_of::<T>() + align_of::<T>() - 1), PhantomData)
        }

        /// Less than the alignment, and constant, since the block never moves.
        #[inline(always)]
        fn offset(&self) -> usize {
            self.0.as_ptr().addr().wrapping_neg() % align_of::<T>()
        }
    }

    impl<T> Deref for Room<T> {
        type Target = MaybeUninit<T>;

        #[inline(always)]
        fn deref(&self) -> &MaybeUninit<T> {
            // SAFETY: the block has room for a `T` at this offset, which aligns it.
            unsafe { &*self.0.as_ptr().add(self.offset()).cast() }
        }
    }

    impl<T> DerefMut for Room<T> {
        #[inline(always)]
        fn deref_mut(&mut self) -> &mut MaybeUninit<T> {
            // SAFETY: as for `deref`.
            unsafe { &mut *self.0.as_mut_ptr().add(self.offset()).cast() }
        }
    }
}

/// The same, inline.
#[cfg(not(feature = "alloc"))]
mod room {
    pub(super) type Room<T> = crate::secret::maybe_box::MaybeBox<super::MaybeUninit<T>>;
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::Secret;

    #[test]
    fn a_clone_has_its_own_copy() {
        let mut first = Secret::<[u8; 40]>::zeroed();
        first[39] = 7;
        let second = first.clone();
        drop(first);
        assert_eq!((second[0], second[39]), (0, 7));
    }

    #[test]
    fn a_secret_is_aligned_and_whole_wherever_its_block_lies() {
        #[derive(Clone, Copy)]
        #[repr(align(64))]
        struct Wide([u8; 64]);

        let secrets = std::vec::Vec::from_iter((0..64).map(|byte| Secret::new(Wide([byte; 64]))));
        for (byte, secret) in (0..).zip(&secrets) {
            let address = core::hint::black_box(core::ptr::from_ref::<Wide>(secret)).addr();
            assert_eq!((address % 64, (**secret).0), (0, [byte; 64]));
        }
    }

    #[test]
    fn the_value_is_dropped_once() {
        let count = Rc::new(());
        let secret = Secret::new(count.clone());
        assert_eq!(Rc::strong_count(&secret), 2);
        drop(secret);
        assert_eq!(Rc::strong_count(&count), 1);
    }
}
