//! Elements by their coefficients: sums, sampling and packing.

use core::ops::{AddAssign, SubAssign};

use bytemuck::{Zeroable, bytes_of};
use rand_core::CryptoRng;

use super::ring::{flat, flat_mut};
use super::{Ring, Small};
use crate::backend::ring32::Masks;
use crate::error::{Flaw, check_length};
use crate::secret::{Mask, Wiped};

/// An element of the ring `R`: n coefficients in `[0, q)`.
///
/// `+=`, `-=` and `*=` take a `&Poly` or a [`&Small`](Small), and `*=` a
/// [`&Transformed`](super::Transformed) too. They run in constant time, and so does `==`.
///
/// ```
/// use lattice_core::ring32::{Negacyclic, Poly};
///
/// type Element = Poly<Negacyclic<256, 3329>>;
/// let (mut sent, mut received) = (Element::zero(), Element::zero());
/// sent.set_uniform(&[7; 32]);
/// let mut message = [0; Element::PACKED_SIZE];
/// sent.pack(&mut message)?;
/// received.unpack(&message)?;
/// assert_eq!((message.len(), received), (384, sent));
/// # Ok::<(), lattice_core::Flaw>(())
/// ```
#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
pub struct Poly<R: Ring>(Wiped<R::Words>);

impl<R: Ring> Poly<R> {
    /// Bytes in a packed element: ⌈log2 q⌉ bits for each coefficient.
    pub const PACKED_SIZE: usize = R::ARITHMETIC.modulus().packed_len(R::DEGREE);

    /// Zero, to be filled in place.
    #[inline(always)]
    pub fn zero() -> Self {
        let _ = R::ARITHMETIC;
        Self::zeroed()
    }

    /// The n coefficients, from the constant term up, each in `[0, q)`.
    pub fn coefficients(&self) -> &[u32] {
        flat(&*self.0)
    }

    /// The coefficients as their residues nearest to zero, from −⌊q/2⌋ to ⌊(q − 1)/2⌋.
    pub fn centred(&self) -> impl ExactSizeIterator<Item = i32> {
        let masks = Masks::new();
        self.coefficients().iter().map(move |&x| masks.centre(x, R::MODULUS) as i32)
    }

    /// Sets the coefficient of each power of x, from 0 to n − 1, to the residue of any integer.
    pub fn set_coefficients(&mut self, mut coefficient: impl FnMut(usize) -> i64) {
        let masks = Masks::new();
        for (power, word) in self.words_mut().iter_mut().enumerate() {
            *word = R::ARITHMETIC.reducer().residue(masks, coefficient(power));
        }
    }

    /// Expands a seed to a uniform element, the same on every machine and in every release.
    ///
    /// **The seed must be public**: this rejects values of q or more, and its timing shows which.
    /// Quarter j of the coefficients comes from SHAKE128 of the seed and the byte j.
    pub fn set_uniform(&mut self, public_seed: &[u8; 32]) {
        R::ARITHMETIC.modulus().expand_public(public_seed, self.words_mut());
    }

    /// Draws an element that may be secret. Each coefficient is ⌊xq / 2^64⌋ for 64 random bits x, so
    /// each value has its ideal chance to within a factor 1 ± q/2^64.
    pub fn set_random(&mut self, rng: &mut (impl CryptoRng + ?Sized)) {
        const BATCH: usize = 128;
        let mut random = Wiped::<[u8; 8 * BATCH]>::zeroed();
        for batch in self.words_mut().chunks_mut(BATCH) {
            let random = &mut random[..8 * batch.len()];
            rng.fill_bytes(random);
            R::ARITHMETIC.modulus().uniform_from_words(random, batch);
        }
    }

    /// Writes the coefficients as one string of bits, lowest first, with zeros to fill the last byte.
    ///
    /// # Errors
    ///
    /// Unless `bytes` is [`Self::PACKED_SIZE`] long.
    pub fn pack(&self, bytes: &mut [u8]) -> Result<(), Flaw> {
        check_length(bytes, Self::PACKED_SIZE)?;
        R::ARITHMETIC.modulus().pack(self.coefficients(), bytes);
        Ok(())
    }

    /// Undoes [`Self::pack`]. Its timing shows only whether the bytes are valid.
    ///
    /// # Errors
    ///
    /// For a wrong length, a coefficient of q or more, or padding that is not zero. The element is
    /// then zero.
    pub fn unpack(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        check_length(bytes, Self::PACKED_SIZE)
            .and_then(|()| R::ARITHMETIC.modulus().unpack(bytes, self.words_mut()))
            .inspect_err(|_| self.words_mut().fill(0))
    }

    /// The caller leaves every word below q.
    pub(super) fn words_mut(&mut self) -> &mut [u32] {
        flat_mut(&mut *self.0)
    }
}

impl<R: Ring> AddAssign<&Self> for Poly<R> {
    fn add_assign(&mut self, other: &Self) {
        R::ARITHMETIC.modulus().add(self.words_mut(), other.coefficients());
    }
}

impl<R: Ring> SubAssign<&Self> for Poly<R> {
    fn sub_assign(&mut self, other: &Self) {
        R::ARITHMETIC.modulus().subtract(self.words_mut(), other.coefficients());
    }
}

impl<R: Ring> AddAssign<&Small<R>> for Poly<R> {
    fn add_assign(&mut self, other: &Small<R>) {
        R::ARITHMETIC.reducer().add_multiple(self.words_mut(), 1, other.coefficients());
    }
}

impl<R: Ring> SubAssign<&Small<R>> for Poly<R> {
    fn sub_assign(&mut self, other: &Small<R>) {
        R::ARITHMETIC.reducer().add_multiple(self.words_mut(), -1, other.coefficients());
    }
}

impl<R: Ring> PartialEq for Poly<R> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the answer as a `bool`.
        Mask::equal(bytes_of(&*self.0), bytes_of(&*other.0)).reveal()
    }
}

impl<R: Ring> Eq for Poly<R> {}

crate::__secret_type!(Poly<R: Ring>);
