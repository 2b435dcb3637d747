//! The suite of the paper's section 3.2: q = 1073479681, Gaussian noise with σ = 8/√(2π) and the additive mask.

use lattice_core::internal::hash::Xof;
use lattice_core::internal::ring32::{Modulus, Reducer, RootTable, Transform, cha, mod2};
use lattice_core::internal::sample::shape_of;
use lattice_core::secret::Wiped;

use super::{Bits, N, Noise, Seed, Suite, expand, streams};
use crate::Flaw;
use crate::parameters::{PAPER_MODULUS, PAPER_NOISE};
use lattice_core::internal::secret::Scrubber;

const Q: Modulus = Modulus::new(PAPER_MODULUS);
static REDUCER: Reducer = Reducer::new(PAPER_MODULUS);
static NTT: Transform = const { RootTable::<N>::new(PAPER_MODULUS) }.transform();

// The two sides' k differ by 2(e·s' − e'·s + g' − g). Mod2 absorbs up to q/4 − 2, so no run fails.
const _: () = {
    let bound = PAPER_NOISE.bound() as usize;
    assert!(4 * (N * bound * bound + bound) <= Q.get() as usize / 4 - 2);
};

pub struct Paper;

impl Suite for Paper {
    const PAK: &str = "rlwe-pak/v1/1073479681";
    const PPK: &str = "rlwe-ppk/v1/1073479681";
    const PACKED_SIZE: usize = Q.packed_len(N);
    const NONCE_SIZE: usize = 0;
    const STACK: Scrubber = lattice_core::internal::scrubber!(52);

    type Hello = crate::paper::pak::Hello;
    type PakReply = crate::paper::pak::Reply;
    type PpkReply = crate::paper::ppk::Reply;

    type Poly = [u32; N];
    type Small = [i8; N];
    type Multiplier = [u32; N];

    fn uniform(seed: &Seed, poly: &mut [u32; N]) {
        let mut words = Wiped::<[u8; 8 * N]>::zeroed();
        expand(seed, &mut *words);
        Q.uniform_from_words(&*words, poly);
    }

    fn noise(seed: &Seed, noise: Noise<'_, Self>) {
        // The 48 KiB of `expand`, a piece of each quarter at a time. A piece is whole blocks of its
        // stream, since a squeeze begins on a fresh one.
        const PIECE: usize = 2 * Xof::Shake256.rate();
        const QUARTER: usize = 3 * N / 4;
        let mut streams = streams(seed);
        let mut bytes = Wiped::<[[u8; shape_of(PAPER_NOISE).random_len(PIECE)]; 4]>::zeroed();
        let mut samples = Wiped::<[[i8; N]; 3]>::zeroed();
        for (start, end) in [(0, PIECE), (PIECE, 2 * PIECE), (2 * PIECE, QUARTER)] {
            let length = shape_of(PAPER_NOISE).random_len(end - start);
            streams.squeeze(bytes.each_mut().map(|piece| &mut piece[..length]));
            for (index, piece) in bytes.iter().enumerate() {
                let quarter = &mut samples.as_flattened_mut()[index * QUARTER..];
                shape_of(PAPER_NOISE).sample_from(&piece[..length], &mut quarter[start..end]);
            }
        }
        let [s, e, g] = &*samples;
        noise.s.fill(0);
        REDUCER.add_multiple(noise.s, 1, s);
        NTT.prepare(noise.s);
        noise.e.copy_from_slice(e);
        noise.g.copy_from_slice(g);
    }

    fn multiply_add<'a>(poly: &'a mut [u32; N], s: &[u32; N], error: &[i8; N]) -> &'a [u32; N] {
        NTT.multiply(poly, s);
        REDUCER.add_multiple(poly, 2, error);
        poly
    }

    fn add(poly: &mut [u32; N], other: &[u32; N]) {
        Q.add(poly, other);
    }

    fn subtract(poly: &mut [u32; N], other: &[u32; N]) {
        Q.subtract(poly, other);
    }

    fn pack(poly: &[u32; N], bytes: &mut [u8]) {
        Q.pack(poly, bytes);
    }

    fn unpack(bytes: &[u8], poly: &mut [u32; N]) -> Result<(), Flaw> {
        Q.unpack(bytes, poly)
    }

    fn signal(k: &[u32; N], w: &mut Bits) {
        cha(PAPER_MODULUS, k, w);
    }

    fn extract(k: &[u32; N], w: &Bits, sigma: &mut Bits) {
        mod2(PAPER_MODULUS, k, w, sigma);
    }
}
