//! The default suite: q = 12289, binomial noise ψ4 and the Feistel mask.

use lattice_core::internal::ring16::{Ntt, Poly, packed_size};
use lattice_core::secret::Wiped;

use super::{Bits, N, Noise, Seed, Suite, expand};
use crate::Flaw;
use crate::parameters::BINOMIAL;
use lattice_core::internal::secret::Scrubber;

pub struct Standard;

impl Suite for Standard {
    const PAK: &str = "rlwe-pak/v1/12289";
    const PPK: &str = "rlwe-ppk/v1/12289";
    const PACKED_SIZE: usize = packed_size(N);
    const NONCE_SIZE: usize = 64;
    const STACK: Scrubber = lattice_core::internal::scrubber!(36, device: 32);

    type Hello = crate::pak::Hello;
    type PakReply = crate::pak::Reply;
    type PpkReply = crate::ppk::Reply;

    type Poly = Poly<N>;
    type Small = Poly<N>;
    type Multiplier = Ntt<N>;

    fn uniform(seed: &Seed, poly: &mut Poly<N>) {
        let mut words = Wiped::<[u8; 8 * N]>::zeroed();
        expand(seed, &mut *words);
        poly.set_uniform_from_words(&*words);
    }

    fn noise(seed: &Seed, noise: Noise<'_, Self>) {
        let mut bytes = Wiped::<[[u8; N]; 3]>::zeroed();
        expand(seed, bytes.as_flattened_mut());
        // s passes through the room of e on its way to the transform.
        let untransformed_s = &mut *noise.e;
        untransformed_s.set_binomial::<BINOMIAL>(&bytes[0]);
        noise.s.set_forward(untransformed_s);
        noise.e.set_binomial::<BINOMIAL>(&bytes[1]);
        noise.g.set_binomial::<BINOMIAL>(&bytes[2]);
    }

    fn multiply_add<'a>(poly: &'a mut Poly<N>, s: &Ntt<N>, error: &Poly<N>) -> &'a Poly<N> {
        let mut product = Wiped::<Ntt<N>>::zeroed();
        product.set_forward(poly);
        poly.set_inverse_of_product(&mut product, s);
        *poly += error;
        *poly += error;
        poly
    }

    fn add(poly: &mut Poly<N>, other: &Poly<N>) {
        *poly += other;
    }

    fn subtract(poly: &mut Poly<N>, other: &Poly<N>) {
        *poly -= other;
    }

    fn pack(poly: &Poly<N>, bytes: &mut [u8]) {
        poly.pack(bytes);
    }

    fn unpack(bytes: &[u8], poly: &mut Poly<N>) -> Result<(), Flaw> {
        poly.unpack(bytes)
    }

    fn signal(k: &Poly<N>, w: &mut Bits) {
        k.cha(w);
    }

    fn extract(k: &Poly<N>, w: &Bits, sigma: &mut Bits) {
        k.mod2(w, sigma);
    }
}
