//! Values that are made where they will stay.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::borrow::Borrow;
use core::fmt;
use core::ops::Deref;
use core::panic::UnwindSafe;

use bytemuck::{TransparentWrapper, Zeroable};

/// A type that can be made in a [`Place`]: a transparent wrapper around its `Contents`.
///
/// The contents start as zeros, and the type itself has no `Zeroable`, so no supported call gives an
/// unfilled value. Declare them `pub` in a private module.
pub trait Placeable: TransparentWrapper<Self::Contents> + Sized {
    /// The fields.
    type Contents: Zeroable;
}

/// Where a call whose name has `_in` makes its result: in a `&mut` [`Slot`], or `Boxed` on the heap.
///
/// Returning a key by value copies it, which takes stack and leaves copies that nothing wipes. A key
/// that is made in a place never moves: the call returns a [`Held`], which points to it.
///
/// Implementing this trait is not supported.
pub trait Place<'a, T: Placeable> {
    #[doc(hidden)]
    fn storage(self) -> Storage<'a, T::Contents>;
}

/// Room for one key or protocol state, on the stack or in a `static`. It needs no heap.
///
/// A slot shows nothing by itself. Only the [`Held`] that a call returns reaches the value, and the
/// slot serves again once that is gone.
///
/// ```
/// use lattice_core::{EphemeralSecret, Error, Kem, Slot};
///
/// fn new_public_keys<K: Kem>(public: &mut [u8]) -> Result<(), Error> {
///     let mut slot = Slot::new();
///     let first = EphemeralSecret::<K>::generate_in(&mut slot, public)?;
///     drop(first); // This wipes the slot.
///     let second = EphemeralSecret::<K>::generate_in(&mut slot, public)?;
///     Ok(())
/// }
/// ```
pub struct Slot<T: Placeable>(T::Contents);

impl<T: Placeable> Slot<T> {
    /// An empty slot. It is all zeros, so a `static` one takes no room in the program's file.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub const fn new() -> Self {
        const { Self(crate::backend::barrier::zeroed()) }
    }
}

impl<T: Placeable> Default for Slot<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Placeable> fmt::Debug for Slot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot").finish_non_exhaustive()
    }
}

impl<'a, T: Placeable> Place<'a, T> for &'a mut Slot<T> {
    fn storage(self) -> Storage<'a, T::Contents> {
        // A `Held` that was forgotten has left its value here.
        bytemuck::write_zeroes(&mut self.0);
        Storage::Lent(&mut self.0)
    }
}

/// The [`Place`] that is a new `Box`. The result is a `Held<'static, T>`, which owns the box.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug)]
pub struct Boxed;

#[cfg(feature = "alloc")]
impl<T: Placeable<Contents: 'static>> Place<'static, T> for Boxed {
    fn storage(self) -> Storage<'static, T::Contents> {
        Storage::Boxed(bytemuck::zeroed_box())
    }
}

/// The memory of a [`Place`].
pub enum Storage<'a, C> {
    Lent(&'a mut C),
    #[cfg(feature = "alloc")]
    Boxed(Box<C>),
}

impl<C> Storage<'_, C> {
    fn contents(&mut self) -> &mut C {
        match self {
            Self::Lent(contents) => contents,
            #[cfg(feature = "alloc")]
            Self::Boxed(contents) => contents,
        }
    }
}

/// The owner of a value that lies in a [`Place`]. It lends the value as a `Box` does, and wipes the
/// whole place on drop.
///
/// Moving it moves only a pointer. Unlike a `Box`, it does not let the value be moved out, which
/// would leave a copy behind.
pub struct Held<'a, T: Placeable>(Storage<'a, T::Contents>);

impl<T: Placeable> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        T::wrap_ref(match &self.0 {
            Storage::Lent(contents) => contents,
            #[cfg(feature = "alloc")]
            Storage::Boxed(contents) => contents,
        })
    }
}

impl<T: Placeable> Borrow<T> for Held<'_, T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: Placeable> Drop for Held<'_, T> {
    fn drop(&mut self) {
        let contents = self.0.contents();
        bytemuck::write_zeroes(contents);
        zeroize::optimization_barrier(contents);
    }
}

// A `&mut` is not, but nothing can look into a slot once its `Held` is gone.
impl<T: Placeable + UnwindSafe> UnwindSafe for Held<'_, T> {}

impl<T: Placeable> zeroize::ZeroizeOnDrop for Held<'_, T> {}

impl<T: Placeable + fmt::Debug> fmt::Debug for Held<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

/// Has `fill` complete a value of zeros in `place`. If it fails, the place is wiped.
#[inline]
pub fn build_in<'a, T: Placeable, E>(
    place: impl Place<'a, T>,
    fill: impl FnOnce(&mut T) -> Result<(), E>,
) -> Result<Held<'a, T>, E> {
    let mut held = Held::<T>(place.storage());
    fill(T::wrap_mut(held.0.contents()))?;
    Ok(held)
}

/// [`build_in`] for a `fill` that cannot fail.
#[inline]
pub fn fill_in<'a, T: Placeable>(
    place: impl Place<'a, T>,
    fill: impl FnOnce(&mut T),
) -> Held<'a, T> {
    let mut held = Held::<T>(place.storage());
    fill(T::wrap_mut(held.0.contents()));
    held
}

/// Runs the last step of a protocol on its state, and wipes the place.
#[inline]
pub fn spend<T: Placeable, R>(mut held: Held<'_, T>, step: impl FnOnce(&mut T) -> R) -> R {
    step(T::wrap_mut(held.0.contents()))
}

/// Makes the `Ok` value first and has `fill` complete it where it stands, so that a large or
/// secret result is copied as little as possible. `fill` should not be inlined.
#[inline(always)]
pub fn build_in_place<T, E>(
    blank: impl FnOnce() -> T,
    fill: impl FnOnce(&mut T) -> Result<(), E>,
) -> Result<T, E> {
    // Without optimisation each of these has temporaries of the result's size, in a frame that is
    // gone before `fill` runs.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn succeed<T, E>(blank: impl FnOnce() -> T) -> Result<T, E> {
        Ok(blank())
    }
    #[cfg_attr(not(unoptimised), inline(always))]
    fn fail<T, E>(result: &mut Result<T, E>, error: E) {
        *result = Err(error);
    }

    let mut result = succeed(blank);
    if let Ok(value) = &mut result
        && let Err(error) = fill(value)
    {
        fail(&mut result, error);
    }
    result
}

/// The value of zeros that a by-value call goes on to fill.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn blank<T: Placeable>() -> T {
    T::wrap(Zeroable::zeroed())
}
