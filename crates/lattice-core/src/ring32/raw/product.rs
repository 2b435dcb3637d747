//! A ring's constants, and the choice of how it multiplies.
//!
//! | The ring | Multiplies by |
//! |---|---|
//! | q = 12289, n = 512 or 1024 | The 16-bit kernels, if `ring16` is on |
//! | x^n + 1, and a prime q below 2^31 that is 1 mod 2n | One 32-bit NTT |
//! | Any other | The exact integer product, by NTTs modulo one or two auxiliary primes |
//!
//! The number of primes depends on a public bound on the operands. Noise has a small one, so the prime
//! cyclotomic sets need one, and BCNS and DXL-1024 need two. If even two would overflow, one operand is
//! cut into digits.

use super::exact::{self, Exact, P1, P2, capacity};
use super::ntt::is_prime;
#[cfg(feature = "ring16")]
use super::sixteen_bit;
use super::{Modulus, Reducer, RootTable, Transform, linear};

/// Holds a product that does not wrap around, for degrees up to 1023.
pub(crate) const CYCLOTOMIC_WORK_LEN: usize = 2048;
static FIRST: RootTable<CYCLOTOMIC_WORK_LEN> = RootTable::new(P1);
static SECOND: RootTable<CYCLOTOMIC_WORK_LEN> = RootTable::new(P2);

/// An operand before its transform.
#[derive(Clone, Copy)]
pub enum RawOperand<'a> {
    Reduced(&'a [u32]),
    Signed(&'a [i8]),
}

/// An operand after it, in storage that is aligned to 32 bytes and may be longer than it needs.
#[derive(Clone, Copy)]
pub(crate) struct Spectrum<'a> {
    pub(crate) values: &'a [u32],
    /// No centred coefficient had a larger magnitude. It is public.
    pub(crate) bound: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
}

/// All that a ring computes at compile time.
pub struct Arithmetic {
    n: usize,
    reducer: Reducer,
    method: Method,
}

enum Method {
    /// q has an NTT.
    Own(Transform),
    /// And the 16-bit kernels serve it.
    #[cfg(feature = "ring16")]
    SixteenBit,
    Exact(Exact),
}

/// Checks the parameters, and gives the primes of the two tables that [`Arithmetic::negacyclic`] takes.
#[inline]
pub(crate) const fn negacyclic_primes(n: usize, q: u32) -> [u32; 2] {
    assert!(n.is_power_of_two(), "the degree of a negacyclic ring must be a power of two");
    assert!(2 <= n && n <= 4096, "the degree of a negacyclic ring must be from 2 to 4096");
    let has_ntt = Modulus::new(q).get() < 1 << 31 && q % (2 * n as u32) == 1 && is_prime(q);
    [if has_ntt { q } else { P1 }, P2]
}

impl Arithmetic {
    #[inline]
    pub(crate) const fn negacyclic<const N: usize>(
        q: u32,
        tables: [&'static RootTable<N>; 2],
    ) -> Self {
        let transforms = [tables[0].transform(), tables[1].transform()];
        let method = match (N, q) {
            #[cfg(feature = "ring16")]
            (512 | 1024, 12289) => Method::SixteenBit,
            _ if transforms[0].prime() == q => Method::Own(transforms[0]),
            _ => Method::Exact(Exact::new(N, q, N, transforms)),
        };
        Self { n: N, reducer: Reducer::new(q), method }
    }

    #[inline]
    pub(crate) const fn prime_cyclotomic(n: usize, q: u32) -> Self {
        assert!(
            2 <= n && n <= 1020,
            "the degree of a prime cyclotomic ring must be from 2 to 1020"
        );
        assert!(
            is_prime(n as u32 + 1),
            "the degree of a prime cyclotomic ring must be one less than a prime"
        );
        let (reducer, transforms) = (Reducer::new(q), [FIRST.transform(), SECOND.transform()]);
        Self {
            n,
            reducer,
            method: Method::Exact(Exact::new(n, q, linear::work_len(n), transforms)),
        }
    }

    pub(crate) const fn degree(&self) -> usize {
        self.n
    }

    pub(crate) const fn modulus(&self) -> Modulus {
        self.reducer.modulus
    }

    pub(crate) const fn reducer(&self) -> &Reducer {
        &self.reducer
    }

    pub(crate) const fn has_ntt(&self) -> bool {
        !matches!(self.method, Method::Exact(_))
    }

    /// The transforms that a factor with this bound should have room for.
    #[inline]
    pub(crate) fn primes_for(&self, bound: u32) -> usize {
        if self.has_ntt() || self.fits(bound, 1) { 1 } else { 2 }
    }

    /// The transforms that [`Self::multiply`] and [`Self::inverse`] need room for.
    #[inline]
    pub(crate) fn scratch_count(&self, factor: Spectrum) -> usize {
        match &self.method {
            Method::Own(_) => 0,
            #[cfg(feature = "ring16")]
            Method::SixteenBit => 1,
            Method::Exact(exact) => self.primes_in(exact, factor.bound, factor.values.len()),
        }
    }

    /// `None` if a product with any element is exact. Otherwise it is so for coefficients of up to
    /// this many bits, which are from 12 to 30.
    #[inline]
    pub(crate) fn digit_bits(&self, factor: Spectrum) -> Option<u32> {
        let primes = self.scratch_count(factor);
        (!self.has_ntt() && !self.fits(factor.bound, primes)).then(|| {
            let weight = self.n as u64 * u64::from(factor.bound);
            capacity(primes).ilog2() - weight.next_power_of_two().ilog2()
        })
    }

    pub(crate) fn transform(&self, coefficients: RawOperand, bound: u32, values: &mut [u32]) {
        let q = self.modulus().get();
        match &self.method {
            Method::Own(transform) => {
                let values = &mut values[..self.n];
                match coefficients {
                    RawOperand::Reduced(element) => values.copy_from_slice(element),
                    RawOperand::Signed(_) if q >= 128 => exact::load(coefficients, q, q, values),
                    RawOperand::Signed(noise) => {
                        values.fill(0);
                        self.reducer.add_multiple(values, 1, noise);
                    }
                }
                transform.prepare(values);
            }
            #[cfg(feature = "ring16")]
            Method::SixteenBit => sixteen_bit::transform(coefficients, &mut values[..self.n]),
            Method::Exact(exact) => {
                let used = exact.length * self.primes_in(exact, bound, values.len());
                exact.transform(q, coefficients, &mut values[..used]);
            }
        }
    }

    /// `element *= factor`, where [`Self::digit_bits`] allows it.
    pub(crate) fn multiply(&self, element: &mut [u32], factor: Spectrum, scratch: &mut [u32]) {
        match &self.method {
            Method::Own(transform) => transform.multiply(element, &factor.values[..self.n]),
            #[cfg(feature = "ring16")]
            Method::SixteenBit => sixteen_bit::multiply(element, &factor.values[..self.n], scratch),
            Method::Exact(exact) => {
                let used = exact.length * self.scratch_count(factor);
                exact.multiply(
                    &self.reducer,
                    element,
                    &factor.values[..used],
                    &mut scratch[..used],
                );
            }
        }
    }

    /// Undoes [`Self::transform`] in a ring that has an NTT.
    #[cfg_attr(not(feature = "ring16"), expect(unused_variables))]
    pub(crate) fn inverse(&self, values: &[u32], element: &mut [u32], scratch: &mut [u32]) {
        match &self.method {
            Method::Own(transform) => transform.restore(&values[..self.n], element),
            #[cfg(feature = "ring16")]
            Method::SixteenBit => sixteen_bit::inverse(&values[..self.n], element, scratch),
            Method::Exact(_) => unreachable!("the caller asks `has_ntt`"),
        }
    }

    /// Works value by value, in a ring that has an NTT.
    pub(crate) fn apply(&self, operation: Operation, values: &mut [u32], other: &[u32]) {
        let (values, other) = (&mut values[..self.n], &other[..self.n]);
        match (&self.method, operation) {
            (Method::Own(_), Operation::Add) => self.modulus().add(values, other),
            (Method::Own(_), Operation::Subtract) => self.modulus().subtract(values, other),
            (Method::Own(transform), Operation::Multiply) => {
                transform.multiply_factors(values, other)
            }
            #[cfg(feature = "ring16")]
            (Method::SixteenBit, _) => sixteen_bit::apply(operation, values, other),
            (Method::Exact(_), _) => unreachable!("the caller asks `has_ntt`"),
        }
    }

    /// A coefficient of an integer product is a sum of at most n terms.
    #[inline]
    fn fits(&self, bound: u32, primes: usize) -> bool {
        let largest =
            u128::from(self.n as u64 * u64::from(bound)) * u128::from(self.modulus().get() / 2);
        largest <= capacity(primes).into()
    }

    #[inline]
    fn primes_in(&self, exact: &Exact, bound: u32, room: usize) -> usize {
        if room < 2 * exact.length { 1 } else { self.primes_for(bound) }
    }
}
