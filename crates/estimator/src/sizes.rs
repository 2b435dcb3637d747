//! Message sizes.

use crate::{Parameters, Reconciliation, Structure};

/// The sizes of a passively secure exchange with ⌈log2 q⌉ bits a coefficient. A salt, a tag or a
/// mask that a scheme adds is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// Bytes in the first message, with the seed of `a`: 16 for a matrix and 32 for a ring.
    pub public_key: u64,
    /// Bytes in the reply.
    pub ciphertext: u64,
    /// Bits that the parties agree on, before hashing.
    pub key_bits: u64,
}

pub(crate) fn count(set: &Parameters, structure: Structure, how: Reconciliation) -> Sizes {
    let (seed, values) = match structure {
        Structure::Matrix { columns } => (16, set.n() * u64::from(columns)),
        Structure::Ring | Structure::PrimeRing => (32, set.n()),
    };
    let coefficients = set.coefficients(structure);
    let times = |bits| coefficients * u64::from(bits);
    let over = |dimension| coefficients / u64::from(dimension);
    let (hint_bits, key_bits) = match how {
        Reconciliation::Hint { bits } => (1, times(bits)),
        Reconciliation::Signal | Reconciliation::Zzdsd { .. } => (1, coefficients),
        Reconciliation::Decoding { bits } => (set.modulus_bits(), times(bits)),
        Reconciliation::NewHope { dimension } => (2, over(dimension)),
        Reconciliation::Repetition { dimension, kept_bits } => (kept_bits, over(dimension)),
    };
    let element = (values * u64::from(set.modulus_bits())).div_ceil(8);
    let ciphertext = element + times(hint_bits).div_ceil(8);
    Sizes { public_key: seed + element, ciphertext, key_bits }
}
