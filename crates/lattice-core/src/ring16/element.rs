//! Ring elements in either domain, and their arithmetic.

use core::marker::PhantomData;
use core::ops::{AddAssign, MulAssign, SubAssign};

use bytemuck::{TransparentWrapper, Zeroable};

use crate::backend::ring16::{self as kernels, Direction, Rows};
use crate::secret::Mask;

/// Marks an element that holds its coefficients, from the constant term up.
#[derive(Clone, Copy, Zeroable)]
pub struct Coefficients;

/// Marks an element whose entry `i` is its value at `psi^(2i+1)`, where `psi` is 10968 for
/// `N` = 512 and 7 for `N` = 1024.
#[derive(Clone, Copy, Zeroable)]
pub struct Evaluations;

/// A ring element: `N` values in `[0, q)`.
#[derive(Clone, Copy, TransparentWrapper, Zeroable)]
#[repr(transparent)]
#[transparent(Rows<N>)]
pub struct Element<const N: usize, Domain>(pub(crate) Rows<N>, PhantomData<Domain>);

/// A polynomial by its coefficients.
pub type Poly<const N: usize> = Element<N, Coefficients>;

/// A polynomial in the NTT domain, where products are entry by entry.
pub type Ntt<const N: usize> = Element<N, Evaluations>;

impl<const N: usize, Domain> Element<N, Domain> {
    /// Zero, outside [`Wiped`](crate::secret::Wiped). If the element ever holds a secret, a public
    /// value must overwrite it on every path.
    #[inline(always)]
    pub const fn zero() -> Self {
        const { assert!(N == 512 || N == 1024) };
        Self(Rows([0; N]), PhantomData)
    }

    /// The entries, each in `[0, q)`.
    #[inline]
    pub fn values(&self) -> &[u16; N] {
        &self.0.0
    }

    /// Sets the entries to the residues of any signed values.
    pub fn set_signed(&mut self, values: &[i16; N]) {
        self.0.0.copy_from_slice(bytemuck::must_cast_slice(values));
        kernels::reduce_signed(&mut self.0);
    }

    /// Copies `other` without a temporary.
    #[inline]
    pub fn set(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }
}

impl<const N: usize> Poly<N> {
    /// Undoes [`Ntt::set_forward`].
    pub fn set_inverse(&mut self, transformed: &Ntt<N>) {
        kernels::transform(Direction::Inverse, &transformed.0, &mut self.0);
    }

    /// The polynomial of `spent * factor`, for less than the two steps cost. Overwrites `spent`.
    pub fn set_inverse_of_product(&mut self, spent: &mut Ntt<N>, factor: &Ntt<N>) {
        kernels::multiply_over_r(&mut spent.0, &factor.0);
        kernels::transform(Direction::InverseTimesR, &spent.0, &mut self.0);
    }

    /// Takes coefficient `j` from the index with the reverse of `j`'s bits. NewHope reorders its
    /// noise this way before a transform.
    pub fn set_bit_reversed(&mut self, other: &Self) {
        kernels::bit_reverse(&other.0, &mut self.0);
    }

    /// Whether no centred coefficient has a magnitude above `bound`.
    pub fn is_within(&self, bound: u8) -> Mask {
        Mask::from_bit(kernels::all_within(&self.0, bound))
    }
}

impl<const N: usize> Ntt<N> {
    /// Lends the memory of a value that is no longer needed, or not yet, which saves clearing more.
    #[inline]
    pub fn as_scratch(&mut self) -> &mut Poly<N> {
        Poly::wrap_mut(&mut self.0)
    }

    /// [`Self::as_scratch`] as `2 N` bytes. Set the whole element before it serves as one again.
    #[inline]
    pub fn as_scratch_bytes(&mut self) -> &mut [u8] {
        bytemuck::must_cast_slice_mut(&mut self.0.0)
    }

    /// Transforms `poly`.
    pub fn set_forward(&mut self, poly: &Poly<N>) {
        kernels::transform(Direction::Forward, &poly.0, &mut self.0);
    }

    /// `self = a b`.
    pub fn set_product(&mut self, a: &Self, b: &Self) {
        kernels::set_product(&mut self.0, &a.0, &b.0);
    }

    /// `self += a b`.
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        kernels::add_product(&mut self.0, &a.0, &b.0);
    }
}

impl<const N: usize, Domain> AddAssign<&Self> for Element<N, Domain> {
    fn add_assign(&mut self, other: &Self) {
        kernels::add(&mut self.0, &other.0);
    }
}

impl<const N: usize, Domain> SubAssign<&Self> for Element<N, Domain> {
    fn sub_assign(&mut self, other: &Self) {
        kernels::subtract(&mut self.0, &other.0);
    }
}

impl<const N: usize> MulAssign<&Self> for Ntt<N> {
    fn mul_assign(&mut self, other: &Self) {
        kernels::multiply(&mut self.0, &other.0);
    }
}
