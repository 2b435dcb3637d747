//! The ring, noise and mask that the protocols run on.

#[cfg(feature = "research")]
mod paper;
mod standard;

use lattice_core::internal::hash::{Shake4, Xof};
use lattice_core::internal::secret::{Scrubber, Zeroable};
#[cfg(feature = "research")]
pub(crate) use paper::Paper;
pub(crate) use standard::Standard;

use crate::Flaw;
use crate::message::Outgoing;
use crate::parameters::DEGREE as N;

pub(crate) const BITS_SIZE: usize = N / 8;

/// A bit for each coefficient, least significant first.
pub(crate) type Bits = [u8; BITS_SIZE];

pub(crate) type Seed = [u8; 32];

/// Where a party's three small polynomials go.
pub struct Noise<'a, S: Suite> {
    pub(crate) s: &'a mut S::Multiplier,
    pub(crate) e: &'a mut S::Small,
    pub(crate) g: &'a mut S::Small,
}

/// Everything but `unpack` runs in constant time.
pub trait Suite: Sized {
    /// The names that begin each protocol's hashes.
    const PAK: &str;
    const PPK: &str;
    const PACKED_SIZE: usize;
    /// 64 for the Feistel mask, 0 for the additive one.
    const NONCE_SIZE: usize;
    const STACK: Scrubber;

    /// The messages. An array's length cannot be computed from a generic suite's constants.
    type Hello: Outgoing;
    type PakReply: Outgoing;
    type PpkReply: Outgoing;

    type Poly: Zeroable;
    /// A polynomial of noise.
    type Small: Zeroable;
    /// Noise made ready for several products.
    type Multiplier: Zeroable;

    fn uniform(seed: &Seed, poly: &mut Self::Poly);
    fn noise(seed: &Seed, noise: Noise<'_, Self>);

    /// Overwrites `poly` with poly·s + 2·error, and lends that.
    fn multiply_add<'a>(
        poly: &'a mut Self::Poly,
        s: &Self::Multiplier,
        error: &Self::Small,
    ) -> &'a Self::Poly;
    fn add(poly: &mut Self::Poly, other: &Self::Poly);
    fn subtract(poly: &mut Self::Poly, other: &Self::Poly);

    fn pack(poly: &Self::Poly, bytes: &mut [u8]);
    fn unpack(bytes: &[u8], poly: &mut Self::Poly) -> Result<(), Flaw>;

    /// w = Cha(k).
    fn signal(k: &Self::Poly, w: &mut Bits);
    /// σ = Mod2(k, w).
    fn extract(k: &Self::Poly, w: &Bits, sigma: &mut Bits);
}

/// Fills quarter j of `output` from SHAKE256(seed ‖ j).
fn expand(seed: &Seed, output: &mut [u8]) {
    let (front, back) = output.split_at_mut(output.len() >> 1);
    let (first, second) = front.split_at_mut(front.len() >> 1);
    let (third, fourth) = back.split_at_mut(back.len() >> 1);
    streams(seed).squeeze([first, second, third, fourth]);
}

#[inline(always)]
fn streams(seed: &Seed) -> Shake4 {
    let mut streams = Shake4::new(Xof::Shake256);
    streams.restart(seed, 0);
    streams
}
