//! The steps that both protocols are made of.

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::protocol::Role;
use lattice_core::internal::ring64::{inner_product, is_negative};
use lattice_core::internal::secret::{Random, declassify};
use lattice_core::sample::NoiseStream;
use lattice_core::secret::{Mask, Wiped};

use super::sets::Parameters;
use super::vector::MAX_DEGREE;
use crate::error::draw;
use crate::transcript::bind;
use crate::{Error, Parties, UnconfirmedKey};

/// One side of one run. The bytes that it is given have passed [`Parameters::check`].
pub(super) struct Run {
    set: &'static Parameters,
    /// The hash of the context, both identities and both long-term keys.
    setting: [u8; 64],
    noise: NoiseStream,
}

/// Who made an ephemeral key x, and in answer to what.
#[derive(Clone, Copy)]
pub(super) enum Author<'a> {
    Initiator,
    Responder { hello: &'a [u8] },
}

impl Run {
    pub(super) fn new(
        set: &'static Parameters,
        parties: &Parties<'_>,
        [initiator_key, responder_key]: [&[u8]; 2],
        rng: &mut dyn Random,
    ) -> Result<Self, Error> {
        let (mut hash, mut setting, mut key) = (set.hash("ids"), [0; 64], Wiped::zeroed());
        bind(parties, &mut hash)?;
        hash.part(initiator_key).part(responder_key).squeeze(&mut setting);
        draw(rng, &mut key)?;
        Ok(Self { set, setting, noise: NoiseStream::new(&key) })
    }

    /// Makes x = a·r + 2f and the blinded secret r + s·d. It starts over until z = (r, f) + (s, e)·d is
    /// independent of the long-term key (s, e).
    pub(super) fn commit(
        &mut self,
        seed: &[u8],
        author: Author<'_>,
        x: &mut [u8],
        blinded: &mut [i32],
    ) {
        let (set, ring, n) = (self.set, &self.set.ring, self.set.ring.degree());
        let (mut a, mut d, mut scratch) = (set.zeros(), set.zeros(), set.zeros());
        let (mut key, key_stream) = ([set.zeros(), set.zeros()], &mut set.secret_stream(seed));
        // The result's room is free until the end.
        let untransformed = &mut *blinded;
        for transform in &mut key {
            set.sample_narrow(key_stream, untransformed);
            ring.transform_noise(untransformed, transform);
        }
        set.base(&mut a);

        let mut pairs = Wiped::<[[i32; 2 * MAX_DEGREE]; 2]>::zeroed();
        let [mask, shift] = pairs.each_mut().map(|pair| &mut pair[..2 * n]);
        let (prefix, mut coin) = (self.prefix(author), Wiped::<[u8; 8]>::zeroed());
        loop {
            set.mask_noise.sample(&mut self.noise, mask);
            let ((r, f), unpacked_x) = (mask.split_at(n), &mut *scratch);
            set.noisy_product(&a, [r, f], unpacked_x);
            ring.pack(unpacked_x, x);
            self.challenge(&prefix, x, &mut d);

            // shift = (s, e)·d. No coefficient exceeds 2048 · 46², so the centred residues are the
            // integer products.
            for (half, transform) in key.iter().enumerate() {
                let product = &mut *scratch;
                product.copy_from_slice(transform);
                ring.multiply(product, &d);
                ring.invert_transform(product);
                let products = shift[half * n..].iter_mut().zip(&*product);
                products.for_each(|(v, &residue)| *v = ring.centre(residue) as i32);
            }
            let z = &mut *mask;
            z.iter_mut().zip(&*shift).for_each(|(z, &v)| *z = z.wrapping_add(v));
            self.noise.fill(&mut *coin);
            // The chance of a restart is the same for every key.
            if hides_key(set, z, shift, u64::from_le_bytes(*coin) >> 1).reveal() {
                blinded.copy_from_slice(&z[..n]);
                // The ephemeral key is sent in the clear.
                return declassify(x);
            }
        }
    }

    /// Writes (p·d + x)·`secret` + 2·d·`error`, for a peer's long-term key p and ephemeral key x.
    pub(super) fn combine(
        &self,
        peer: Author<'_>,
        [p, x]: [&[u8]; 2],
        [secret, error]: [&[i32]; 2],
        shared: &mut [u64],
    ) {
        let (ring, mut d, mut operand) = (&self.set.ring, self.set.zeros(), self.set.zeros());
        self.challenge(&self.prefix(peer), x, &mut d);
        self.read(p, shared);
        ring.multiply(shared, &d);
        let transformed_x = &mut *operand;
        self.read(x, transformed_x);
        ring.add(shared, transformed_x);
        let transformed_secret = &mut *operand;
        ring.transform_noise(secret, transformed_secret);
        ring.multiply(shared, transformed_secret);

        let d_times_error = &mut *operand;
        ring.transform_noise(error, d_times_error);
        ring.multiply(d_times_error, &d);
        ring.add(shared, d_times_error);
        ring.add(shared, d_times_error);
        ring.invert_transform(shared);
    }

    /// Writes the transform of a packed element.
    pub(super) fn read(&self, packed: &[u8], transform: &mut [u64]) {
        self.set.ring.unpack(packed, transform).expect("the element was checked on arrival");
        self.set.ring.transform(transform);
    }

    /// Fresh noise of width σ1.
    pub(super) fn sample_narrow(&mut self, noise: &mut [i32]) {
        self.set.sample_narrow(&mut self.noise, noise);
    }

    /// Fresh noise of width σ2.
    pub(super) fn sample_wide(&mut self, noise: &mut [i32]) {
        self.set.mask_noise.sample(&mut self.noise, noise);
    }

    /// Hashes the whole run. `x_responder` is empty if there is only one pass.
    pub(super) fn conclude(
        &self,
        role: Role,
        [x_initiator, x_responder, signal]: [&[u8]; 3],
        shared: &[u64],
    ) -> UnconfirmedKey {
        let mut bits = self.set.zeros();
        let bits = &mut bits[..signal.len()];
        self.set.ring.mod2(shared, signal, bits);
        let mut hash = self.set.hash("key");
        hash.part(&self.setting).part(x_initiator).part(x_responder).part(signal).part(bits);
        let mut key = UnconfirmedKey::blank();
        key.derive(role, &mut hash);
        key
    }

    /// The hash that gives d, as far as x.
    fn prefix(&self, author: Author<'_>) -> Labelled {
        let (role, hello) = match author {
            Author::Initiator => (Role::Initiator, &[][..]),
            Author::Responder { hello } => (Role::Responder, hello),
        };
        let mut hash = self.set.hash("d");
        hash.part(role.name()).part(&self.setting).part(hello);
        hash
    }

    /// Writes the transform of d: small, invertible, and fixed by x.
    fn challenge(&self, prefix: &Labelled, x: &[u8], transform: &mut [u64]) {
        let (mut hash, mut d) = (prefix.clone(), self.set.zeros());
        let mut key = Wiped::<[u8; 32]>::zeroed();
        hash.part(x).squeeze(&mut *key);
        let stream = &mut NoiseStream::new(&key);
        loop {
            self.set.challenge_noise.sample(stream, &mut d);
            self.set.ring.transform_noise(&d, transform);
            // d is a hash of x, which is sent or else thrown away.
            if self.set.ring.is_invertible(transform).reveal() {
                return;
            }
        }
    }
}

/// Whether a 63-bit `coin` falls under the weight of z over M times that of z − v.
pub(super) fn hides_key(set: &Parameters, z: &[i32], shift: &[i32], coin: u64) -> Mask {
    // Entries of z are below 2^24 and those of v below 2^23, so 4096 products stay below 2^59.
    let excess = (inner_product(z, shift) << 1).wrapping_sub(inner_product(shift, shift));
    let t = excess.wrapping_add_unsigned(set.rejection_offset);
    let weight = set.mask_noise.exponential().of(t as u64 & !is_negative(t).bits());
    is_negative(coin.wrapping_sub(weight) as i64)
}
