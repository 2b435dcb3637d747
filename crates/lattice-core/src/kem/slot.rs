//! The two private keys on a device that has no heap, and no room for a copy.

use core::fmt;
use core::panic::UnwindSafe;

use bytemuck::Zeroable;
use rand_core::TryCryptoRng;

use super::{
    CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, EphemeralSecret, Kem, SharedSecret,
    decapsulation_key, ephemeral,
};
use crate::hardening::wiped::wipe;
use crate::{Error, Item, stored};

/// A key that a [`Slot`] can hold. Nothing outside this crate can name the trait.
pub trait FitsSlot {
    /// The key's fields.
    type Contents: Zeroable;
}

impl<K: Kem> FitsSlot for EphemeralSecret<K> {
    type Contents = ephemeral::Contents<K>;
}

impl<K: CcaSecure> FitsSlot for DecapsulationKey<K> {
    type Contents = decapsulation_key::Contents<K>;
}

/// Room for an [`EphemeralSecret`] or a [`DecapsulationKey`] on a device with no heap, such as in a
/// `static`.
///
/// Without the `alloc` feature, returning a key copies it. A call whose name has `_in` makes the key in
/// a slot instead, where it stays whatever features are on. Only the [`Held`] that the call returns
/// reaches the key, and the slot serves again once that is gone.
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
pub struct Slot<Key: FitsSlot>(Key::Contents);

impl<Key: FitsSlot> Slot<Key> {
    /// An empty slot. It is all zeros, so a `static` one takes no room in the program's file.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub const fn new() -> Self {
        const { Self(crate::hardening::wiped::zeroed()) }
    }

    /// If `fill` fails, the slot is wiped.
    #[inline]
    fn filled(
        &mut self,
        fill: impl FnOnce(&mut Key::Contents) -> Result<(), Error>,
    ) -> Result<Held<'_, Key>, Error> {
        // A `Held` that was forgotten has left its key here.
        bytemuck::write_zeroes(&mut self.0);
        let held = Held::<Key>(&mut self.0);
        fill(held.0)?;
        Ok(held)
    }
}

impl<Key: FitsSlot> Drop for Slot<Key> {
    fn drop(&mut self) {
        // A `Held` that was forgotten has left its key here.
        wipe(&mut self.0);
    }
}

impl<Key: FitsSlot> Default for Slot<Key> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<Key: FitsSlot> fmt::Debug for Slot<Key> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slot").finish_non_exhaustive()
    }
}

/// The key in a [`Slot`]. Moving it moves only a pointer, and dropping it wipes the slot.
pub struct Held<'a, Key: FitsSlot>(&'a mut Key::Contents);

impl<Key: FitsSlot> Drop for Held<'_, Key> {
    fn drop(&mut self) {
        wipe(self.0);
    }
}

// A `&mut` is not, but nothing can look into a slot once its `Held` is gone.
impl<Key: FitsSlot + UnwindSafe> UnwindSafe for Held<'_, Key> {}

impl<Key: FitsSlot> zeroize::ZeroizeOnDrop for Held<'_, Key> {}

impl<Key: FitsSlot> fmt::Debug for Held<'_, Key> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Held").finish_non_exhaustive()
    }
}

/// For a device with no heap.
impl<K: Kem> EphemeralSecret<K> {
    /// Makes a fresh secret in a slot, and writes the public key to a buffer of
    /// [`Kem::ENCAPSULATION_KEY_SIZE`] bytes.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate_in<'a>(
        slot: &'a mut Slot<Self>,
        public: &mut [u8],
    ) -> Result<Held<'a, Self>, Error> {
        Self::generate_in_with_rng(slot, public, &mut crate::secret::SysRng)
    }

    /// Generates in a slot, with the given generator.
    ///
    /// # Errors
    ///
    /// If the buffer's length is wrong, or the generator fails.
    pub fn generate_in_with_rng<'a>(
        slot: &'a mut Slot<Self>,
        public: &mut [u8],
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        slot.filled(|secret| secret.draw(public, &mut rng))
    }
}

impl<K: Kem> Held<'_, EphemeralSecret<K>> {
    /// Recovers the shared secret, as [`EphemeralSecret::decapsulate`] does, and wipes the slot.
    ///
    /// ```compile_fail,E0382
    /// # use lattice_core::{Ciphertext, EphemeralSecret, Held, Kem};
    /// fn twice<K: Kem>(secret: Held<'_, EphemeralSecret<K>>, ciphertext: &Ciphertext<K>) {
    ///     let first = secret.decapsulate(ciphertext);
    ///     let second = secret.decapsulate(ciphertext);
    /// }
    /// ```
    #[must_use]
    pub fn decapsulate(self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.0.decapsulate(ciphertext)
    }
}

/// For a device with no heap.
impl<K: CcaSecure> DecapsulationKey<K> {
    /// Makes a fresh key in a slot.
    ///
    /// # Errors
    ///
    /// If the operating system's generator fails.
    #[cfg(feature = "getrandom")]
    pub fn generate_in(slot: &mut Slot<Self>) -> Result<Held<'_, Self>, Error> {
        Self::generate_in_with_rng(slot, &mut crate::secret::SysRng)
    }

    /// Generates in a slot, with the given generator.
    ///
    /// # Errors
    ///
    /// If the generator fails.
    pub fn generate_in_with_rng<'a>(
        slot: &'a mut Slot<Self>,
        mut rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Held<'a, Self>, Error> {
        slot.filled(|key| key.draw(&mut rng))
    }

    /// Reads a stored key into a slot.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_bytes`].
    pub fn from_bytes_in<'a>(
        slot: &'a mut Slot<Self>,
        bytes: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        slot.filled(|key| key.read_stored(bytes))
    }

    /// Derives the key in a slot from the specification's seed, which **must only ever serve for one
    /// set**.
    ///
    /// # Errors
    ///
    /// As for [`Self::from_seed`].
    pub fn from_seed_in<'a>(
        slot: &'a mut Slot<Self>,
        seed: &[u8],
    ) -> Result<Held<'a, Self>, Error> {
        slot.filled(|key| key.read_seed(seed))
    }
}

impl<K: CcaSecure> Held<'_, DecapsulationKey<K>> {
    /// Writes what [`DecapsulationKey::to_bytes`] gives at the start of `buffer`, and returns that
    /// part, which is yours to wipe. It is [`CcaSecure::STORED_SEED_SIZE`] bytes long, unless the key
    /// was read in expanded form.
    ///
    /// # Errors
    ///
    /// If the buffer is too short. The error has the length that it needs.
    pub fn to_bytes_into<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        let (kind, body_size) = self.0.stored_kind();
        let (expected, actual) = (stored::size(K::NAME, body_size), buffer.len());
        let too_short =
            Error::Length { set: K::NAME, item: Item::StoredKey, expected, actual, fits: None };
        let form = buffer.get_mut(..expected).ok_or(too_short)?;
        form.fill(0);
        stored::write(K::NAME, kind, form, |body| self.0.write_stored_body(body));
        Ok(form)
    }

    /// The public key.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        self.0.encapsulation_key()
    }

    /// Recovers the shared secret, as [`DecapsulationKey::decapsulate`] does.
    #[must_use]
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedSecret<K> {
        self.0.decapsulate(ciphertext)
    }
}
