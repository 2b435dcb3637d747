//! What tells one set from another. For the family's estimator and tests; not a stable interface.

pub use lattice_core::internal::ring32::Rule;
use lattice_core::ring32::reconcile::Reconciliation;
use lattice_core::ring32::{Poly, Ring};
use lattice_core::sample::{Noise, NoiseError};

/// Bytes in the seed of `a`, which starts every public key.
pub(crate) const SEED_LEN: usize = 32;

/// The suite string that separates a set's hashes from all others.
macro_rules! suite {
    ($name:literal) => {
        concat!("rlwe-kem/v1/", $name)
    };
}
pub(crate) use suite;

/// A passively secure set: a ring, a noise and a reconciliation.
pub trait Set: lattice_core::Kem {
    type Ring: Ring;
    type Reconciliation: Reconciliation<Ring = Self::Ring>;

    const PARAMETERS: Parameters;
}

/// A set's choices as values.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub(crate) suite: &'static str,
    pub degree: usize,
    pub modulus: u32,
    /// The distribution of every secret and error.
    pub noise: &'static Noise,
    pub reconciliation: Rule,
}

impl Parameters {
    pub(crate) const fn new<R: Ring>(
        suite: &'static str,
        noise: &'static Noise,
        reconciliation: Rule,
    ) -> Self {
        Self { suite, degree: R::DEGREE, modulus: R::MODULUS, noise, reconciliation }
    }

    /// Every other set's ring is negacyclic.
    pub const fn is_prime_cyclotomic(&self) -> bool {
        !self.degree.is_power_of_two()
    }
}

pub(crate) const fn public_key_len<S: Set>() -> usize {
    SEED_LEN + Poly::<S::Ring>::PACKED_SIZE
}

pub(crate) const fn ciphertext_len<S: Set>() -> usize {
    Poly::<S::Ring>::PACKED_SIZE + S::Reconciliation::HINT_SIZE
}

/// `Result::unwrap`, which a constant cannot call.
#[inline]
pub(crate) const fn valid(noise: Result<Noise, NoiseError>) -> Noise {
    let Ok(noise) = noise else { panic!("the parameters of a noise are out of range") };
    noise
}
