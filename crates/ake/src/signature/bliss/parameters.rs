//! The two sets, and the small functions that they fix.

use lattice_core::internal::hash::Labelled;
use lattice_core::internal::ring64::{
    RejectionGaussian, Sigma, inner_product, is_negative, magnitude,
};
use lattice_core::secret::Mask;

use super::{N, Pair, Q};

pub(super) static LEVEL_128: Parameters = Parameters {
    name: "BLISS-B-128",
    ones: 154,
    twos: 0,
    noise: RejectionGaussian::new(Sigma::from_thousandths(215_000)),
    challenge_weight: 23,
    dropped_bits: 10,
    norm_bound: 12872,
    entry_bound: 2100,
};

pub(super) static LEVEL_192: Parameters = Parameters {
    name: "BLISS-B-192",
    ones: 231,
    twos: 31,
    noise: RejectionGaussian::new(Sigma::from_thousandths(271_000)),
    challenge_weight: 39,
    dropped_bits: 8,
    norm_bound: 9901,
    entry_bound: 1613,
};

/// What tells one set from the other.
pub struct Parameters {
    pub(super) name: &'static str,
    /// d1: the entries ±1 in each of f and g.
    pub ones: usize,
    /// d2: the entries ±2.
    pub twos: usize,
    /// The law of the masks y1 and y2.
    pub noise: RejectionGaussian,
    /// κ.
    pub challenge_weight: usize,
    /// d.
    pub dropped_bits: u32,
    /// B2.
    pub norm_bound: i64,
    /// B∞.
    pub entry_bound: u64,
}

impl Parameters {
    pub const fn degree(&self) -> usize {
        N
    }

    pub const fn modulus(&self) -> u64 {
        Q as u64
    }

    pub(super) fn hash(&self, label: &str) -> Labelled {
        let mut hash = Labelled::new("bliss-b/v1", label);
        hash.part(self.name.as_bytes());
        hash
    }

    /// p, the number of values that [`Self::round`] gives.
    pub(super) fn levels(&self) -> i32 {
        (2 * Q) >> self.dropped_bits
    }

    /// P: κ times a bound on ‖(s1, s2)‖², and so a bound on the squared norm of the signer's shift.
    pub(super) fn shift_bound(&self) -> i64 {
        let constant_term = if self.twos == 0 { 5 } else { 9 };
        (self.challenge_weight * (5 * self.ones + 20 * self.twos + constant_term)) as i64
    }

    /// The nearest multiple of 2^d to `u` mod 2q, as a level in [0, p). `u` is in [−2q, 4q).
    #[inline(always)]
    pub(super) fn round(&self, u: i32) -> i32 {
        let half = 1 << (self.dropped_bits - 1);
        reduce(reduce(u, 2 * Q).wrapping_add(half) >> self.dropped_bits, self.levels())
    }

    /// The κ places where the challenge is 1, in the order drawn. `commitment` is public.
    pub(super) fn challenge(&self, commitment: &[u8; 32]) -> impl Iterator<Item = usize> + use<> {
        let (mut hash, mut taken) = (self.hash("challenge"), [false; N]);
        hash.part(commitment);
        let places = core::iter::repeat_with(move || {
            let mut word = [0; 2];
            hash.squeeze(&mut word);
            usize::from(u16::from_le_bytes(word)) & (N - 1)
        });
        places
            .filter(move |&place| !core::mem::replace(&mut taken[place], true))
            .take(self.challenge_weight)
    }

    /// Whether (z1, 2^d·z†) is within both bounds.
    pub(super) fn is_short(&self, [z1, hint]: &Pair) -> Mask {
        let norm = inner_product(z1, z1)
            .wrapping_add(inner_product(hint, hint) << (2 * self.dropped_bits));
        let mut margins = self.norm_bound.pow(2).wrapping_sub(norm);
        for (&z1, &hint) in z1.iter().zip(hint) {
            for entry in [z1, hint << self.dropped_bits] {
                margins |= self.entry_bound.wrapping_sub(magnitude(entry.into())) as i64;
            }
        }
        !is_negative(margins)
    }
}

/// `x` mod `modulus` for `x` in [−modulus, 2·modulus).
#[inline(always)]
pub(super) fn reduce(x: i32, modulus: i32) -> i32 {
    let lift = |x: i32| x.wrapping_add(is_negative(x.into()).bits() as i32 & modulus);
    lift(lift(x).wrapping_sub(modulus))
}
