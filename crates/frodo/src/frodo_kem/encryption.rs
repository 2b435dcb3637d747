//! The encryption that the draft's sections "Encapsulation" and "Decapsulation" both spell out.
//! A ciphertext is `Pack(B') || Pack(C) || salt`.

use lattice_core::internal::hash::Shake;
use lattice_core::internal::matrix::{self, PublicMatrix, Square, Tall, Wide, unpack};
use lattice_core::secret::Wiped;

use super::message;
use super::noise::{ENCRYPTION, Noise};
use super::output::Output;
use super::parameters::{MAX_SECRET, Parameters};

/// A public key in a form that can encrypt.
pub(super) trait Recipient {
    /// pkh.
    fn hash(&self) -> &[u8; MAX_SECRET];

    /// Gives `ciphertext` `Pack(B') || Pack(C)`. `hash` may absorb some of what `ciphertext` holds.
    fn encrypt_matrices(
        &self,
        set: &Parameters,
        noise: &mut Noise,
        u: &[u8],
        ciphertext: &mut dyn Output,
        hash: &mut Shake,
    );
}

/// Gives `ciphertext` the one valid encryption of `u || salt`, and writes the key `k` that goes with
/// it. `hash` absorbs what `ciphertext` holds.
#[inline(never)]
pub(super) fn encrypt(
    set: &Parameters,
    public: &dyn Recipient,
    [u, salt]: [&[u8]; 2],
    ciphertext: &mut dyn Output,
    hash: &mut Shake,
    k: &mut [u8],
) {
    let mut noise = Noise::new(&set.level);
    derive_seeds(set, &[&public.hash()[..set.secret_size()], u, salt], &mut noise, k);
    public.encrypt_matrices(set, &mut noise, u, ciphertext, hash);
    ciphertext.push(salt);
    hash.absorb(ciphertext.take_unhashed());
}

/// A public key that multiplies whole matrices.
pub(super) struct WholeKey<'a, const N: usize> {
    pub(super) a: PublicMatrix<'a>,
    pub(super) b: B<'a, N>,
    /// pkh.
    pub(super) hash: &'a [u8; MAX_SECRET],
}

/// B as it travels, or in the form that multiplies fastest.
pub(super) enum B<'a, const N: usize> {
    Packed(&'a [u8]),
    Transposed(&'a Wide<N>),
}

impl<const N: usize> WholeKey<'_, N> {
    /// Writes `s * A` and `s * B`.
    fn left_multiply(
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

impl<const N: usize> Recipient for WholeKey<'_, N> {
    fn hash(&self) -> &[u8; MAX_SECRET] {
        self.hash
    }

    #[inline(never)]
    fn encrypt_matrices(
        &self,
        set: &Parameters,
        noise: &mut Noise,
        u: &[u8],
        ciphertext: &mut dyn Output,
        hash: &mut Shake,
    ) {
        let (mut s, mut b_prime) = (Wiped::<Wide<N>>::zeroed(), Wiped::<Wide<N>>::zeroed());
        let mut c = Wiped::<Square>::zeroed();
        noise.draw_beside(s.as_flattened_mut(), hash, ciphertext.take_unhashed());
        self.left_multiply(set, &s, &mut b_prime, &mut c);
        // S' has served, and lends a row to the errors.
        let scratch = &mut s[0];

        // B' = S' * A + E'
        noise.add_and_pack(b_prime.as_flattened_mut(), scratch, ciphertext, hash);
        // C = S' * B + Encode(u) + E''
        message::add_encoded(&set.level, u, &mut c);
        noise.add_and_pack(c.as_flattened_mut(), scratch, ciphertext, hash);
    }
}

/// `seedSE || k = SHAKE(pkh || u || salt)`. Its frame is gone before the deep calls that multiply.
#[inline(never)]
fn derive_seeds(set: &Parameters, input: &[&[u8]], noise: &mut Noise, k: &mut [u8]) {
    let mut derived = Wiped::<[u8; 3 * MAX_SECRET]>::zeroed();
    let derived = &mut derived[..set.noise_seed_size() + k.len()];
    set.level.hash.hash(input, derived);
    let (noise_seed, derived_k) = derived.split_at(set.noise_seed_size());
    noise.seed(ENCRYPTION, noise_seed);
    k.copy_from_slice(derived_k);
}
