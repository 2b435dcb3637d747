//! Elements with small coefficients.

use bytemuck::Zeroable;
use rand_core::CryptoRng;

use super::Ring;
use super::ring::{flat, flat_mut};
use crate::sample::Noise;
use crate::secret::Wiped;

/// An element of `R` whose coefficients are from −128 to 127, as secrets and errors are. It takes a
/// quarter of a [`Poly`](super::Poly)'s memory, and multiplies faster in a ring without an NTT.
///
/// ```
/// use lattice_core::ring32::{Negacyclic, Poly, Small};
/// use lattice_core::sample::{Noise, NoiseStream};
///
/// let (mut error, mut sum) = (Small::zero(), Poly::<Negacyclic<256, 3329>>::zero());
/// error.set_noise(&Noise::binomial(2)?, &mut NoiseStream::new(&[7; 32]));
/// sum += &error;
/// assert!(sum.centred().all(|coefficient| coefficient.abs() <= 2));
/// # Ok::<(), lattice_core::sample::NoiseError>(())
/// ```
#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
pub struct Small<R: Ring> {
    coefficients: Wiped<R::Bytes>,
    /// No magnitude is larger. It is public, since it comes from the distribution and not the values.
    pub(super) bound: u8,
}

impl<R: Ring> Small<R> {
    /// Zero, to be filled in place.
    #[inline(always)]
    pub fn zero() -> Self {
        let _ = R::ARITHMETIC;
        Self::zeroed()
    }

    /// The n coefficients, from the constant term up.
    pub fn coefficients(&self) -> &[i8] {
        flat(&*self.coefficients)
    }

    /// Sets the coefficient of each power of x, from 0 to n − 1.
    pub fn set_coefficients(&mut self, mut coefficient: impl FnMut(usize) -> i8) {
        self.bound = i8::MIN.unsigned_abs();
        for (power, place) in flat_mut(&mut *self.coefficients).iter_mut().enumerate() {
            *place = coefficient(power);
        }
    }

    /// Draws each coefficient from `noise`.
    pub fn set_noise(&mut self, noise: &Noise, rng: &mut (impl CryptoRng + ?Sized)) {
        self.bound = noise.bound();
        noise.sample(rng, flat_mut(&mut *self.coefficients));
    }
}

crate::__secret_type!(Small<R: Ring>);
