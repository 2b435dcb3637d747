//! The draft's section "Key Generation", and the private key's expanded form.

use bytemuck::Zeroable;
use lattice_core::Flaw;
use lattice_core::internal::backend::is_small_device;
use lattice_core::internal::hash::Shake;
use lattice_core::internal::matrix::tiled::Generator;
use lattice_core::internal::matrix::{Tall, Wide};
use lattice_core::internal::secret::declassify;
use lattice_core::secret::{Mask, Wiped};

use super::noise::{KEY_GENERATION, Noise};
use super::output::{Output, Writer};
use super::parameters::{MAX_SECRET, Parameters, SEED_A};
use super::piecewise;
use super::public_key::{hash_key, row_of_b, seed_a};

/// The private key without its public key. The byte strings use their first `secret_size` bytes.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub struct Secret<const N: usize> {
    pub(crate) s_transposed: Wide<N>,
    pub(crate) rejection: [u8; MAX_SECRET],
    pub(crate) key_hash: [u8; MAX_SECRET],
}

/// Lends `A * S` to `visit` with some scratch: whole, or on a small device a few rows at a time.
#[inline(always)]
fn visit_a_times_s<const N: usize, G: Generator>(
    seed: &[u8; SEED_A],
    s_transposed: &Wide<N>,
    mut visit: impl FnMut(&mut [[u16; 8]], &mut [u16]),
) {
    if is_small_device() {
        return piecewise::visit_a_times_s::<N, G>(seed, s_transposed, visit);
    }
    let mut product = Wiped::<Tall<N>>::zeroed();
    G::whole(seed).times_noise_transposed(s_transposed, &mut product);
    visit(&mut *product, &mut *Wiped::<[u16; N]>::zeroed());
}

/// KeyGen, from `seed = s || seedSE || z`.
#[inline(never)]
pub(crate) fn generate<const N: usize, G: Generator>(
    set: &Parameters,
    seed: &[u8],
    secret: &mut Secret<N>,
    public: &mut [u8],
) {
    let (rejection, seed) = seed.split_at(set.secret_size());
    let (noise_seed, z) = seed.split_at(set.noise_seed_size());
    secret.rejection[..rejection.len()].copy_from_slice(rejection);
    set.level.hash.hash(&[z], &mut public[..SEED_A]);
    // The seed of A is part of the public key.
    declassify(&mut public[..SEED_A]);

    let mut noise = Noise::new(&set.level);
    noise.seed(KEY_GENERATION, noise_seed);
    noise.draw(secret.s_transposed.as_flattened_mut());

    // B = A * S + E, and pkh = SHAKE(seedA || Pack(B))
    let (head, packed_b) = public.split_at_mut(SEED_A);
    let (mut packed_b, mut key_hash) = (Writer::new(packed_b), Shake::new(set.level.hash));
    key_hash.absorb(head);
    visit_a_times_s::<N, G>(seed_a(head), &secret.s_transposed, |rows, scratch| {
        noise.add_and_pack(rows.as_flattened_mut(), scratch, &mut packed_b, &mut key_hash);
    });
    key_hash.absorb(packed_b.take_unhashed());
    key_hash.squeeze(&mut secret.key_hash[..set.secret_size()]);
}

/// Writes `s || pk || transpose(S) || pkh`.
pub(crate) fn export<const N: usize>(
    set: &Parameters,
    secret: &Secret<N>,
    public: &[u8],
    expanded: &mut [u8],
) {
    let (rejection, rest) = expanded.split_at_mut(set.secret_size());
    let (public_copy, rest) = rest.split_at_mut(public.len());
    let (matrix, key_hash) = rest.split_at_mut(16 * N);
    rejection.copy_from_slice(&secret.rejection[..set.secret_size()]);
    public_copy.copy_from_slice(public);
    for (bytes, entry) in
        matrix.as_chunks_mut().0.iter_mut().zip(secret.s_transposed.as_flattened())
    {
        *bytes = entry.to_le_bytes();
    }
    key_hash.copy_from_slice(&secret.key_hash[..set.secret_size()]);
}

/// Reads and checks what [`export`] writes.
#[inline(never)]
pub(crate) fn import<const N: usize, G: Generator>(
    set: &Parameters,
    expanded: &[u8],
    secret: &mut Secret<N>,
    public: &mut [u8],
) -> Result<(), Flaw> {
    let (rejection, rest) = expanded.split_at(set.secret_size());
    let (public_copy, rest) = rest.split_at(public.len());
    let (matrix, key_hash) = rest.split_at(16 * N);
    secret.rejection[..rejection.len()].copy_from_slice(rejection);
    public.copy_from_slice(public_copy);
    // The public key is no secret, though it was stored with one.
    declassify(public);
    for (bytes, entry) in matrix.as_chunks().0.iter().zip(secret.s_transposed.as_flattened_mut()) {
        *entry = u16::from_le_bytes(*bytes);
    }
    secret.key_hash = hash_key(set, public);

    // Both verdicts go to the caller, who holds the key.
    if !Mask::equal(&secret.key_hash[..key_hash.len()], key_hash).reveal() {
        return Err(Flaw::KeyHashMismatch);
    }
    if !belongs::<N, G>(set, &secret.s_transposed, public).reveal() {
        return Err(Flaw::SecretMismatch);
    }
    Ok(())
}

/// Whether S and B - A * S are both within the range of the noise.
fn belongs<const N: usize, G: Generator>(
    set: &Parameters,
    s_transposed: &Wide<N>,
    public: &[u8],
) -> Mask {
    let bound = set.level.noise.len() as u16;
    // Zero if `entry` is in -bound..=bound modulo 2^bits.
    let excess = |entry: u16, bits: usize| {
        let shifted = entry.wrapping_add(bound) & (u16::MAX >> (16 - bits));
        u32::from(2 * bound).wrapping_sub(shifted.into()) >> 16
    };
    let mut any = s_transposed.as_flattened().iter().fold(0, |any, entry| any | excess(*entry, 16));

    let mut b = (0..N).map(|index| row_of_b(set, &public[SEED_A..], index));
    visit_a_times_s::<N, G>(seed_a(public), s_transposed, |rows, _| {
        for (product, b) in rows.iter().zip(&mut b) {
            for (b, product) in b.into_iter().zip(product) {
                any |= excess(b.wrapping_sub(*product), set.level.log_q);
            }
        }
    });
    Mask::is_zero(any.into())
}
