//! The KEMs of NIST's second round, version 1.1: one encryption scheme under two transforms.
//!
//! The modules cite the sections of "NewHope: Algorithm Specifications and Supporting Documentation".

mod cca;
mod cpa;
mod pke;

pub(crate) use cca::Cca;
pub(crate) use cpa::Cpa;
use lattice_core::internal::hash::Xof;

/// The binomial parameter, and so the largest magnitude of noise.
pub(crate) const K: usize = 8;

/// The first byte of a hash input. These are all that version 1.1 changed.
mod domain {
    pub(super) const KEY_SEEDS: &[u8] = &[0x01];
    pub(super) const CPA_COINS: &[u8] = &[0x02];
    pub(super) const CCA_MESSAGE: &[u8] = &[0x04];
    pub(super) const CCA_COINS: &[u8] = &[0x08];
}

fn shake256(parts: &[&[u8]], output: &mut [u8]) {
    Xof::Shake256.hash(parts, output);
}

#[cfg(test)]
mod tests;
