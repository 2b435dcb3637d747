//! The draft's section "Key Generation", and the forms that a key takes.

use bytemuck::Zeroable;
use lattice_core::Flaw;
use lattice_core::hash::Shake;
use lattice_core::matrix::{self, PublicMatrix, Square, Tall, Wide, unpack};
use lattice_core::secret::{Mask, Wiped};

use super::noise::{KEY_GENERATION, Noise};
use super::output::{Output, Writer};
use super::parameters::{MAX_SECRET, Parameters, SEED_A};

/// The private key without its public key. The byte strings use their first `secret_size` bytes.
#[derive(Clone, Zeroable)]
#[repr(C)]
pub struct Secret<const N: usize> {
    pub(crate) s_transposed: Wide<N>,
    pub(crate) rejection: [u8; MAX_SECRET],
    pub(crate) key_hash: [u8; MAX_SECRET],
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
    pub(crate) fn fill(&mut self, set: &Parameters, public: &[u8]) {
        matrix_a(set, public).store(&mut self.a);
        for index in 0..N {
            let row = row_of_b(set, &public[SEED_A..], index);
            self.b_transposed.iter_mut().zip(row).for_each(|(column, entry)| column[index] = entry);
        }
        self.key_hash = hash_key(set, public);
    }

    pub(crate) fn key(&self) -> PublicKey<'_, N> {
        PublicKey {
            a: PublicMatrix::Stored(self.a.as_flattened()),
            b: B::Transposed(&self.b_transposed),
            hash: &self.key_hash,
        }
    }
}

/// All that encryption needs of a public key.
pub(crate) struct PublicKey<'a, const N: usize> {
    a: PublicMatrix<'a>,
    b: B<'a, N>,
    /// pkh.
    pub(crate) hash: &'a [u8; MAX_SECRET],
}

/// B as it travels, or in the form that multiplies fastest.
enum B<'a, const N: usize> {
    Packed(&'a [u8]),
    Transposed(&'a Wide<N>),
}

impl<'a, const N: usize> PublicKey<'a, N> {
    pub(crate) fn parse(set: &Parameters, public: &'a [u8], hash: &'a [u8; MAX_SECRET]) -> Self {
        Self { a: matrix_a(set, public), b: B::Packed(&public[SEED_A..]), hash }
    }

    /// Writes `s * A` and `s * B`.
    pub(crate) fn left_multiply(
        &self,
        set: &Parameters,
        s: &Wide<N>,
        times_a: &mut Wide<N>,
        times_b: &mut Square,
    ) {
        match self.b {
            B::Packed(packed) => {
                // B is as large as `s * A`, whose room is still free.
                let b: &mut Tall<N> = bytemuck::must_cast_mut(times_a);
                unpack(set.level.log_q, packed, b.as_flattened_mut());
                matrix::wide_times_tall(s, b, times_b);
            }
            B::Transposed(b) => matrix::wide_times_transposed(s, b, times_b),
        }
        self.a.left_multiply_noise(s, times_a);
    }
}

fn matrix_a<'a>(set: &Parameters, public: &'a [u8]) -> PublicMatrix<'a> {
    (set.matrix)(public.first_chunk().expect("keys have a fixed size"))
}

fn row_of_b(set: &Parameters, packed_b: &[u8], index: usize) -> [u16; 8] {
    let (log_q, mut row) = (set.level.log_q, [0; 8]);
    unpack(log_q, &packed_b[index * log_q..][..log_q], &mut row);
    row
}

pub(crate) fn hash_key(set: &Parameters, public: &[u8]) -> [u8; MAX_SECRET] {
    let mut key_hash = [0; MAX_SECRET];
    set.level.hash.hash(&[public], &mut key_hash[..set.secret_size()]);
    key_hash
}

/// KeyGen, from `seed = s || seedSE || z`.
#[inline(never)]
pub(crate) fn generate<const N: usize>(
    set: &Parameters,
    seed: &[u8],
    secret: &mut Secret<N>,
    public: &mut [u8],
) {
    let (rejection, seed) = seed.split_at(set.secret_size());
    let (noise_seed, z) = seed.split_at(set.noise_seed_size());
    secret.rejection[..rejection.len()].copy_from_slice(rejection);
    set.level.hash.hash(&[z], &mut public[..SEED_A]);

    let mut noise = Noise::new(&set.level);
    noise.seed(KEY_GENERATION, noise_seed);
    noise.draw(secret.s_transposed.as_flattened_mut());

    // B = A * S + E, and pkh = SHAKE(seedA || Pack(B))
    let mut b = Wiped::<Tall<N>>::zeroed();
    matrix_a(set, public).times_noise_transposed(&secret.s_transposed, &mut b);
    let (seed_a, packed_b) = public.split_at_mut(SEED_A);
    let (mut packed_b, mut key_hash) = (Writer::new(packed_b), Shake::new(set.level.hash));
    key_hash.absorb(seed_a);
    let mut scratch = Wiped::<[u16; N]>::zeroed();
    noise.add_and_pack(b.as_flattened_mut(), &mut *scratch, &mut packed_b, &mut key_hash);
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
pub(crate) fn import<const N: usize>(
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
    for (bytes, entry) in matrix.as_chunks().0.iter().zip(secret.s_transposed.as_flattened_mut()) {
        *entry = u16::from_le_bytes(*bytes);
    }
    secret.key_hash = hash_key(set, public);

    // Both verdicts go to the caller, who holds the key.
    if !Mask::equal(&secret.key_hash[..key_hash.len()], key_hash).reveal() {
        return Err(Flaw::KeyHashMismatch);
    }
    if !belongs(set, &secret.s_transposed, public).reveal() {
        return Err(Flaw::SecretMismatch);
    }
    Ok(())
}

/// Whether S and B - A * S are both within the range of the noise.
fn belongs<const N: usize>(set: &Parameters, s_transposed: &Wide<N>, public: &[u8]) -> Mask {
    let bound = set.level.noise.len() as u16;
    // Zero if `entry` is in -bound..=bound modulo 2^bits.
    let excess = |entry: u16, bits: usize| {
        let shifted = entry.wrapping_add(bound) & (u16::MAX >> (16 - bits));
        u32::from(2 * bound).wrapping_sub(shifted.into()) >> 16
    };
    let mut any = s_transposed.as_flattened().iter().fold(0, |any, entry| any | excess(*entry, 16));

    let log_q = set.level.log_q;
    let mut product = Wiped::<Tall<N>>::zeroed();
    matrix_a(set, public).times_noise_transposed(s_transposed, &mut product);
    for (index, product) in product.iter().enumerate() {
        for (b, product) in row_of_b(set, &public[SEED_A..], index).into_iter().zip(product) {
            any |= excess(b.wrapping_sub(*product), log_q);
        }
    }
    Mask::is_zero(any.into())
}
