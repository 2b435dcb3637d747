//! The public key of every set: the transformed polynomial `b`, then the seed of `a`.

use lattice_core::Flaw;
use lattice_core::internal::ring16::{Ntt, packed_size};

pub(crate) type Seed = [u8; 32];

pub(crate) fn write<const N: usize>(b: &Ntt<N>, seed: &Seed, public: &mut [u8]) {
    let (packed, seed_bytes) = public.split_at_mut(packed_size(N));
    b.pack(packed);
    seed_bytes.copy_from_slice(seed);
}

/// Reads `b` from a key that has passed [`check`].
pub(crate) fn read_b<const N: usize>(public: &[u8], b: &mut Ntt<N>) {
    b.unpack_again(&public[..packed_size(N)]);
}

pub(crate) fn seed(public: &[u8]) -> &Seed {
    public.last_chunk().expect("a key ends with its seed")
}

pub(crate) fn check<const N: usize>(public: &[u8]) -> Result<(), Flaw> {
    Ntt::<N>::zero().unpack(&public[..packed_size(N)])
}
