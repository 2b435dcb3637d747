//! Key generation and signing. Only the number of tries and the challenges affect their timing.

use lattice_core::internal::ring64::{inner_product, is_negative, magnitude, negate_if, sort};
use lattice_core::internal::secret::declassify;
use lattice_core::sample::NoiseStream;
use lattice_core::secret::{Mask, Wiped};

use super::encoding::encode;
use super::parameters::reduce;
use super::{N, Ntt, Pair, Parameters, Poly, PublicKey, Q, Signature, Verifier};
use crate::Error;

#[derive(Clone)]
pub struct Signer {
    pub(super) verifier: Verifier,
    seed: Wiped<[u8; 32]>,
    /// s1 and s2, each after its negative, so that a product with x^i is a window of it.
    pub(super) unrolled: Wiped<[Pair; 2]>,
}

lattice_core::internal::secret_type!(Signer);

impl Signer {
    pub(super) fn new(parameters: &'static Parameters, seed: &[u8; 32]) -> Self {
        let stream = &mut stream(parameters, "secret", &[seed]);
        let mut secret = Wiped::<[[i16; N]; 2]>::zeroed();
        let public = loop {
            secret.iter_mut().for_each(|poly| sample_sparse(parameters, stream, poly));
            secret[1].iter_mut().for_each(|x| *x <<= 1);
            secret[1][0] |= 1;
            if let Some(public) = quotient(&secret) {
                break public;
            }
        };

        let verifier = Verifier::new(parameters, &public);
        let mut signer = Self { verifier, seed: Wiped::zeroed(), unrolled: Wiped::zeroed() };
        signer.seed.copy_from_slice(seed);
        for ([negated, plain], poly) in signer.unrolled.iter_mut().zip(&*secret) {
            for ((negated, plain), &x) in negated.iter_mut().zip(plain).zip(poly) {
                (*negated, *plain) = (x.wrapping_neg().into(), x.into());
            }
        }
        signer
    }

    pub(super) fn sign(
        &self,
        context: &[u8],
        message: &[u8],
        coins: &[u8; 32],
    ) -> Result<Signature, Error> {
        let digest = self.verifier.digest(context, message)?;
        let stream = &mut stream(self.verifier.parameters, "coins", &[&*self.seed, coins, &digest]);
        loop {
            if let Some(signature) = self.try_to_sign(&digest, stream) {
                return Ok(signature);
            }
        }
    }

    pub(super) fn try_to_sign(
        &self,
        digest: &[u8; 64],
        stream: &mut NoiseStream,
    ) -> Option<Signature> {
        let parameters = self.verifier.parameters;
        let (mut y, mut u) = (Wiped::<Pair>::zeroed(), Wiped::<[i32; N]>::zeroed());
        let mut levels = Wiped::<[u8; N]>::zeroed();
        parameters.noise.sample(stream, y.as_flattened_mut());
        self.verifier.apply(&y[0], &mut u);
        for ((u, level), &y2) in u.iter_mut().zip(&mut *levels).zip(&y[1]) {
            *u = reduce(u.wrapping_add(y2), 2 * Q);
            *level = parameters.round(*u) as u8;
        }
        let mut commitment = self.verifier.commit(&levels, digest);
        // It hashes fresh masks alone, and starts the signature if this try succeeds.
        declassify(&mut commitment);

        let (mut shift, mut coin) = (Wiped::<Pair>::zeroed(), Wiped::<[u8; 8]>::zeroed());
        self.sum_greedily(&commitment, &mut shift);
        stream.fill(&mut *coin);
        let coin = u64::from_le_bytes(*coin);
        // z = y ± shift, in place.
        let z = &mut *y;
        add_signed(z.as_flattened_mut(), Mask::from_bit(coin), shift.as_flattened());
        let hides_key = hides_key(parameters, z.as_flattened(), shift.as_flattened(), coin >> 1);

        // The signature has a hint in the place of z2: how far z2 moves the rounding of u.
        let (p, half) = (parameters.levels(), parameters.levels() / 2);
        for ((z2, &u), &level) in z[1].iter_mut().zip(&*u).zip(&*levels) {
            let hint = i32::from(level).wrapping_sub(parameters.round(u.wrapping_sub(*z2)));
            *z2 = reduce(hint.wrapping_add(half), p).wrapping_sub(half);
        }
        // The chance of a restart is the same for every key, and an accepted z is the signature.
        (hides_key & parameters.is_short(z)).reveal().then(|| {
            declassify(z);
            encode(parameters, &commitment, z)
        })
    }

    /// Adds ±x^i·(s1, s2) for each place i of the challenge, with the sign that keeps the sum short.
    pub(super) fn sum_greedily(&self, commitment: &[u8; 32], sum: &mut Pair) {
        for place in self.verifier.parameters.challenge(commitment) {
            let [s1, s2] = &*self.unrolled;
            let [t1, t2] = [s1, s2].map(|poly| &poly.as_flattened()[N - place..][..N]);
            let overlap = inner_product(&sum[0], t1).wrapping_add(inner_product(&sum[1], t2));
            add_signed(&mut sum[0], !is_negative(overlap), t1);
            add_signed(&mut sum[1], !is_negative(overlap), t2);
        }
    }
}

/// Whether a 63-bit `coin` falls under 1 / (M · exp(−‖v‖²/2σ²) · cosh(⟨z, v⟩/σ²)), which leaves z
/// centred on zero whatever the shift v.
pub(super) fn hides_key(parameters: &Parameters, z: &[i32], shift: &[i32], coin: u64) -> Mask {
    let weight = |t| u128::from(parameters.noise.exponential().of(t));
    let overlap = magnitude(inner_product(z, shift));
    let slack = parameters.shift_bound().wrapping_sub(inner_product(shift, shift)) as u64;
    // Neither side exceeds 2^127, and the left stays below it.
    let left = u128::from(coin).wrapping_mul(weight(overlap << 2).wrapping_add(1 << 63));
    let right = weight(slack.wrapping_add(overlap << 1)) << 64;
    Mask::from_bit((left.wrapping_sub(right) >> 127) as u64)
}

fn add_signed(sum: &mut [i32], subtract: Mask, term: &[i32]) {
    let mask = subtract.bits() as i32;
    sum.iter_mut().zip(term).for_each(|(x, y)| *x = x.wrapping_add((y ^ mask).wrapping_sub(mask)));
}

fn stream(parameters: &Parameters, label: &str, parts: &[&[u8]]) -> NoiseStream {
    let mut key = Wiped::<[u8; 32]>::zeroed();
    parts.iter().fold(&mut parameters.hash(label), |hash, part| hash.part(part)).squeeze(&mut *key);
    NoiseStream::new(&key)
}

/// Shuffles d1 entries ±1 and d2 entries ±2 by sorting them under random 60-bit labels.
fn sample_sparse(parameters: &Parameters, stream: &mut NoiseStream, poly: &mut [i16; N]) {
    let mut words = Wiped::<[u64; N]>::zeroed();
    stream.fill(bytemuck::bytes_of_mut(&mut *words));
    for (index, word) in words.iter_mut().enumerate() {
        let size = u64::from(index < parameters.twos)
            + u64::from(index < parameters.twos + parameters.ones);
        // From the top: a zero, the label, the sign and two bits of size.
        *word = u64::from_le(*word) >> 3 << 2 | size;
    }
    sort(&mut *words);
    for (x, word) in poly.iter_mut().zip(&*words) {
        *x = negate_if(Mask::from_bit(word >> 2), (word & 3) as i64) as i16;
    }
}

/// s2/s1, if s1 has an inverse.
fn quotient(secret: &[[i16; N]; 2]) -> Option<PublicKey> {
    let (mut poly, mut work) = (Wiped::<Poly>::zeroed(), Wiped::<[Ntt; 3]>::zeroed());
    let [power, product, square] = &mut *work;
    for (transform, coefficients) in [&mut *power, &mut *product].into_iter().zip(secret) {
        poly.set_signed(coefficients);
        transform.set_forward(&poly);
    }
    let signs = power.values().iter().fold(0, |signs, &x| signs | i64::from(x).wrapping_sub(1));
    // A candidate that is thrown away says nothing of the next.
    if is_negative(signs).reveal() {
        return None;
    }
    // Fermat: 1/x = x^(q − 2).
    for bit in 0..=Q.ilog2() {
        if (Q - 2) >> bit & 1 == 1 {
            *product *= power;
        }
        square.set_product(power, power);
        power.set(square);
    }
    let mut public = [0; _];
    poly.set_inverse(product);
    poly.pack(&mut public);
    // The public key is handed out.
    declassify(&mut public);
    Some(public)
}
