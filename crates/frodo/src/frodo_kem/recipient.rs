//! Chooses the form in which a public key encrypts: whole, in pieces, or prepared.

use core::marker::PhantomData;

use bytemuck::Zeroable;
use lattice_core::internal::backend::is_small_device;
use lattice_core::internal::matrix::tiled::Generator;
use lattice_core::internal::matrix::{PublicMatrix, Wide};

use super::encryption::{B, Recipient, WholeKey};
use super::parameters::{MAX_SECRET, Parameters, SEED_A};
use super::piecewise::PackedKey;
use super::public_key::{hash_key, read_b_transposed, seed_a};

/// Lends a public key to `run`, in the form that suits this machine.
#[inline(always)]
pub(super) fn with_recipient<const N: usize, G: Generator, T>(
    public: &[u8],
    hash: &[u8; MAX_SECRET],
    run: impl FnOnce(&dyn Recipient) -> T,
) -> T {
    if is_small_device() {
        return run(&PackedKey::<N, G> { bytes: public, hash, generator: PhantomData });
    }
    run(&WholeKey::<N> { a: G::whole(seed_a(public)), b: B::Packed(&public[SEED_A..]), hash })
}

/// What a prepared key keeps.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Prepared<const N: usize> {
    a: [[u16; N]; N],
    b_transposed: Wide<N>,
    key_hash: [u8; MAX_SECRET],
}

impl<const N: usize> Prepared<N> {
    pub(crate) fn fill<G: Generator>(&mut self, set: &Parameters, public: &[u8]) {
        G::whole(seed_a(public)).store(&mut self.a);
        read_b_transposed(set, &public[SEED_A..], 0, &mut self.b_transposed);
        self.key_hash = hash_key(set, public);
    }

    pub(super) fn with_recipient<T>(&self, run: impl FnOnce(&dyn Recipient) -> T) -> T {
        let key = WholeKey {
            a: PublicMatrix::Stored(self.a.as_flattened()),
            b: B::Transposed(&self.b_transposed),
            hash: &self.key_hash,
        };
        if is_small_device() {
            // This key multiplies whole matrices, far below the stack that the key types clear here.
            return lattice_core::internal::scrubber!(72).run(|| run(&key));
        }
        run(&key)
    }
}
