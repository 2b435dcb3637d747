//! The NTT, and all products.

use core::ops::{AddAssign, MulAssign, SubAssign};

use bytemuck::Zeroable;

use super::raw::{Operation, RawOperand, Spectrum};
use super::ring::{Array, Layout, flat, flat_mut};
use super::{Poly, Ring, Small};
use crate::secret::Wiped;

/// What can be transformed, and multiplied by: a [`Poly`] or a [`Small`].
pub trait Operand: Transformable {
    /// The ring that it is an element of.
    type Ring: Ring;
}

/// Users cannot name it, which seals [`Operand`].
pub trait Transformable {
    type Storage: Array;

    /// The coefficients, and a public bound on their magnitudes once centred.
    #[doc(hidden)]
    fn bounded(&self) -> (RawOperand<'_>, u32);
}

impl<R: Ring> Operand for Poly<R> {
    type Ring = R;
}

impl<R: Ring> Transformable for Poly<R> {
    type Storage = [R::Work; 2];

    fn bounded(&self) -> (RawOperand<'_>, u32) {
        (RawOperand::Reduced(self.coefficients()), R::MODULUS / 2)
    }
}

impl<R: Ring> Operand for Small<R> {
    type Ring = R;
}

impl<R: Ring> Transformable for Small<R> {
    type Storage = R::SmallFactor;

    fn bounded(&self) -> (RawOperand<'_>, u32) {
        (RawOperand::Signed(self.coefficients()), self.bound.into())
    }
}

/// A [`Poly`] or a [`Small`] after the NTT. It is as secret as the element, and its values are not
/// shown, since their order and scale are the kernels' own.
///
/// A product takes three transforms, or two if one operand is already transformed. So transform
/// once what you multiply by often:
///
/// ```
/// use lattice_core::ring32::{Negacyclic, Poly, Transformed};
///
/// let [mut a, mut b] = [(); 2].map(|()| Poly::<Negacyclic<256, 8380417>>::zero());
/// a.set_uniform(&[1; 32]);
/// b.set_uniform(&[2; 32]);
/// let [mut a_hat, mut b_hat] = [(); 2].map(|()| Transformed::zero());
/// a_hat.set_forward(&a);
/// b_hat.set_forward(&b);
/// a *= &b_hat;
///
/// // The transform of a `Poly` also takes sums, differences and products with other transforms.
/// a_hat *= &b_hat;
/// b.set_inverse(&a_hat);
/// assert_eq!(a, b);
/// ```
///
/// `+=`, `-=` and `*=` among transforms work value by value, so they need a ring that
/// [has an NTT](Ring::HAS_NTT), and fail `cargo build` in any other. ML-KEM's n = 256 and q = 3329 is
/// such another. There, multiply a `Poly` by each transform and add the products.
///
/// ```compile_fail,E0080
/// use lattice_core::ring32::{Negacyclic, Poly, Transformed};
///
/// let mut sum = Transformed::<Poly<Negacyclic<256, 3329>>>::zero();
/// sum += &sum.clone();
/// ```
///
/// It has room for two auxiliary primes, whether or not it needs them: 8n bytes in a negacyclic ring.
/// In a prime cyclotomic ring it takes 16 KiB for a `Poly` and 8 KiB for a `Small`.
#[derive(Zeroable)]
#[zeroable(bound = "")]
pub struct Transformed<T: Operand> {
    values: Wiped<T::Storage>,
    bound: u32,
}

impl<T: Operand> Transformed<T> {
    /// The transform of zero, to be filled in place.
    #[inline(always)]
    pub fn zero() -> Self {
        let _ = T::Ring::ARITHMETIC;
        Self::zeroed()
    }

    /// Transforms `element`.
    pub fn set_forward(&mut self, element: &T) {
        let coefficients;
        (coefficients, self.bound) = element.bounded();
        T::Ring::ARITHMETIC.transform(coefficients, self.bound, flat_mut(&mut *self.values));
    }

    fn factor(&self) -> Spectrum<'_> {
        Spectrum { values: flat(&*self.values), bound: self.bound }
    }
}

impl<T: Operand> Clone for Transformed<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), bound: self.bound }
    }
}

crate::__secret_type!(Transformed<T: Operand>);

impl<R: Ring> Poly<R> {
    /// Undoes [`Transformed::set_forward`].
    pub fn set_inverse(&mut self, transformed: &Transformed<Self>) {
        if R::HAS_NTT {
            with_scratch::<R>(R::ARITHMETIC.scratch_count(transformed.factor()), |scratch| {
                R::ARITHMETIC.inverse(transformed.factor().values, self.words_mut(), scratch);
            });
        } else {
            self.set_coefficients(|power| (power == 0).into());
            *self *= transformed;
        }
    }

    fn multiply(&mut self, factor: Spectrum) {
        match R::ARITHMETIC.digit_bits(factor) {
            None => self.multiply_at_once(factor),
            Some(bits) => self.multiply_by_digits(bits, factor),
        }
    }

    fn multiply_at_once(&mut self, factor: Spectrum) {
        with_scratch::<R>(R::ARITHMETIC.scratch_count(factor), |scratch| {
            R::ARITHMETIC.multiply(self.words_mut(), factor, scratch);
        });
    }

    /// For a product too large for the auxiliary primes: Horner's rule on digits of `bits` bits.
    #[inline(never)]
    fn multiply_by_digits(&mut self, bits: u32, factor: Spectrum) {
        let (whole, mut digits) = (self.clone(), Self::zero());
        self.words_mut().fill(0);
        let mut shift = 0;
        while u64::from(R::MODULUS - 1) >> (shift + bits) != 0 {
            shift += bits;
        }
        for shift in core::iter::successors(Some(shift), |shift| shift.checked_sub(bits)) {
            for (digit, x) in digits.words_mut().iter_mut().zip(whole.coefficients()) {
                *digit = x >> shift & ((1 << bits) - 1);
            }
            digits.multiply_at_once(factor);
            R::ARITHMETIC.reducer().shift_and_add(self.words_mut(), bits, digits.coefficients());
        }
    }
}

impl<R: Ring, T: Operand<Ring = R>> MulAssign<&T> for Poly<R> {
    fn mul_assign(&mut self, other: &T) {
        let (coefficients, bound) = other.bounded();
        with_scratch::<R>(R::ARITHMETIC.primes_for(bound), |values| {
            R::ARITHMETIC.transform(coefficients, bound, values);
            self.multiply(Spectrum { values, bound });
        });
    }
}

impl<R: Ring, T: Operand<Ring = R>> MulAssign<&Transformed<T>> for Poly<R> {
    fn mul_assign(&mut self, other: &Transformed<T>) {
        self.multiply(other.factor());
    }
}

impl<R: Ring> Transformed<Poly<R>> {
    fn apply(&mut self, operation: Operation, other: Spectrum) {
        const { assert!(R::HAS_NTT, "arithmetic among transforms needs a ring that has an NTT") };
        R::ARITHMETIC.apply(operation, flat_mut(&mut *self.values), other.values);
    }
}

impl<R: Ring, T: Operand<Ring = R>> AddAssign<&Transformed<T>> for Transformed<Poly<R>> {
    fn add_assign(&mut self, other: &Transformed<T>) {
        self.apply(Operation::Add, other.factor());
    }
}

impl<R: Ring, T: Operand<Ring = R>> SubAssign<&Transformed<T>> for Transformed<Poly<R>> {
    fn sub_assign(&mut self, other: &Transformed<T>) {
        self.apply(Operation::Subtract, other.factor());
    }
}

impl<R: Ring, T: Operand<Ring = R>> MulAssign<&Transformed<T>> for Transformed<Poly<R>> {
    fn mul_assign(&mut self, other: &Transformed<T>) {
        self.apply(Operation::Multiply, other.factor());
    }
}

/// Lends room for up to two transforms. Each size has a frame of its own, so no more is taken or
/// wiped than is asked for.
#[inline(always)]
fn with_scratch<R: Ring>(count: usize, run: impl FnOnce(&mut [u32])) {
    #[inline(never)]
    fn of_size<A: Array>(run: impl FnOnce(&mut [u32])) {
        run(flat_mut(&mut *Wiped::<A>::zeroed()));
    }
    match count {
        0 => run(&mut []),
        1 => of_size::<R::Work>(run),
        _ => of_size::<[R::Work; 2]>(run),
    }
}
