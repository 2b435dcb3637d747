//! The numbers that decide a set's security.

use lattice_core::internal::hash::Xof;

/// An LWE instance, and the hash that goes with it.
pub struct Level {
    /// The dimension.
    pub n: usize,
    /// D: the modulus is 2^D.
    pub log_q: usize,
    /// B: message or key bits in each of the 64 entries that carry it.
    pub message_bits: usize,
    /// The hash of keys and ciphertexts.
    pub hash: Xof,
    /// The cumulative distribution of the noise's magnitude, less its last entry, 2^15 - 1.
    pub noise: &'static [u16],
}
