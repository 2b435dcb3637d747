//! The 2016 exchange, in which Bob's hints let both parties round to the same bits.
//!
//! It is Protocol 3 of "Post-quantum key exchange: a new hope", with that paper's letters. Section 5
//! defines HelpRec and Rec.

use lattice_core::internal::hash::sha3_256;
use lattice_core::internal::ring16::{Ntt, Poly, packed_size};
use lattice_core::internal::sample::KeyStreams;
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::scrubber;
use lattice_core::internal::secret::{Random, Scrubber, declassify};
use lattice_core::secret::Wiped;
use lattice_core::{Error, Flaw};

use crate::public_key::{self, Seed};

const SECRET_NONCE: u64 = 0;
const ERROR_NONCE: u64 = 1;
const KEY_ERROR_NONCE: u64 = 2;
/// The authors' code puts this number in the nonce's last byte, and the others in its first.
const DITHER_NONCE: u64 = 3 << 56;

/// Degree `N`, binomial parameter `K`, and the sizes of the two messages.
pub struct Usenix<const N: usize, const K: usize, const PUBLIC: usize, const CIPHERTEXT: usize>;

impl<const N: usize, const K: usize, const PUBLIC: usize, const CIPHERTEXT: usize> Scheme
    for Usenix<N, K, PUBLIC, CIPHERTEXT>
{
    type PublicKey = [u8; PUBLIC];
    type Ciphertext = [u8; CIPHERTEXT];
    type SharedSecret = [u8; 32];
    type KeptKey = [u8; 0];
    type Secret = Ntt<N>;

    const STACK: Scrubber = scrubber!(13, device: 12);
    const GENERATION_STACK: Scrubber = scrubber!(11, device: 12);
    const DECAPSULATION_STACK: Scrubber = scrubber!(8, device: 12);

    fn generate(
        rng: &mut dyn Random,
        s: &mut Ntt<N>,
        public: &mut [u8; PUBLIC],
    ) -> Result<(), Error> {
        let mut random = Wiped::<[Seed; 2]>::zeroed();
        let [unhashed_seed, noise_key] = &mut *random;
        rng.fill(unhashed_seed)?;
        rng.fill(noise_key)?;
        // Hashing keeps the generator's own output off the wire.
        let mut seed = [0; 32];
        sha3_256(&[unhashed_seed], &mut seed);
        // The seed is part of the public key.
        declassify(&mut seed);

        // b = a s + e
        let (mut a, mut b) = (Ntt::zero(), Ntt::zero());
        sample_lwe::<N, K>(&seed, &KeyStreams::new(noise_key), &mut a, s, &mut b);
        public_key::write(&b, &seed, public);
        Ok(())
    }

    fn encapsulate(
        rng: &mut dyn Random,
        public: &[u8; PUBLIC],
        ciphertext: &mut [u8; CIPHERTEXT],
        shared: &mut [u8; 32],
    ) -> Result<(), Error> {
        let mut secrets = Wiped::<[[u8; 32]; 3]>::zeroed();
        let [noise_key, dither, bits] = &mut *secrets;
        rng.fill(noise_key)?;
        let noise = KeyStreams::new(noise_key);
        let (packed_u, hints) = ciphertext.split_at_mut(packed_size(N));

        // Three buffers hold six polynomials, since clearing one takes time and stack.
        let (mut a_then_b, mut wiped) = (Ntt::zero(), Wiped::<[Ntt<N>; 2]>::zeroed());
        let [t_then_error, u_then_v] = &mut *wiped;

        // u = a t + e'
        let (a, t, u) = (&mut a_then_b, &mut *t_then_error, &mut *u_then_v);
        sample_lwe::<N, K>(public_key::seed(public), &noise, a, t, u);
        u.pack(packed_u);

        // v = b t + e''
        let (b, v) = (&mut a_then_b, u_then_v.as_scratch());
        public_key::read_b(public, b);
        v.set_inverse_of_product(t, b);
        let error = t_then_error.as_scratch();
        noise.binomial::<N, K>(KEY_ERROR_NONCE, error);
        *v += error;

        // r = HelpRec(v), and the key is the hash of Rec(v, r).
        noise.fill(DITHER_NONCE, dither);
        v.help_rec_with_key(dither, hints, bits);
        sha3_256(&[bits], shared);
        Ok(())
    }

    fn decapsulate(s: &Ntt<N>, _: &[u8; 0], ciphertext: &[u8; CIPHERTEXT], shared: &mut [u8; 32]) {
        let (packed_u, hints) = ciphertext.split_at(packed_size(N));
        // v' = u s, which is close to v. The product overwrites u, so that is wiped too.
        let (mut u, mut v_prime) = (Wiped::<Ntt<N>>::zeroed(), Wiped::<Poly<N>>::zeroed());
        u.unpack_reducing(packed_u);
        v_prime.set_inverse_of_product(&mut u, s);
        let mut bits = Wiped::<[u8; 32]>::zeroed();
        v_prime.rec(hints, &mut bits);
        sha3_256(&[&*bits], shared);
    }

    fn check_public_key(public: &[u8; PUBLIC]) -> Result<(), Flaw> {
        public_key::check::<N>(public)
    }
}

/// Draws a secret, expands `a`, and sets `sample` to `a secret + error`. Noise passes through `a` and
/// `sample`, but public values overwrite it, so neither needs wiping.
fn sample_lwe<const N: usize, const K: usize>(
    seed: &Seed,
    noise: &KeyStreams,
    a: &mut Ntt<N>,
    secret: &mut Ntt<N>,
    sample: &mut Ntt<N>,
) {
    let untransformed = a.as_scratch();
    noise.transformed_binomial::<N, K>(SECRET_NONCE, untransformed, secret);
    noise.transformed_binomial::<N, K>(ERROR_NONCE, untransformed, sample);
    a.set_uniform(seed);
    sample.add_product(a, secret);
}

#[cfg(test)]
mod tests;
