//! Binomial noise from numbered key streams.
//!
//! Each buffer has a frame of its own. Inlined, they would add up, and all of it has to be cleared.

use super::{Ntt, Poly};
use crate::backend::ring16 as kernels;
use crate::sample::key_streams::KeyStreams;
use crate::secret::Wiped;

impl KeyStreams<'_> {
    /// [`Poly::set_binomial`] on the stream numbered `nonce`.
    pub fn binomial<const N: usize, const K: usize>(&self, nonce: u64, noise: &mut Poly<N>) {
        if self.uses_aes && K == 16 {
            kernels::aes_binomial_16(self.key, nonce, &mut noise.0);
        } else {
            self.binomial_from_bytes::<N, K>(nonce, noise);
        }
    }

    #[inline(never)]
    fn binomial_from_bytes<const N: usize, const K: usize>(&self, nonce: u64, noise: &mut Poly<N>) {
        kernels::binomial_from::<K>(|bytes| self.fill(nonce, bytes), &mut noise.0);
    }

    /// The transform of binomial noise from the stream numbered `nonce`, which is left in `noise`.
    pub fn transformed_binomial<const N: usize, const K: usize>(
        &self,
        nonce: u64,
        noise: &mut Poly<N>,
        transformed: &mut Ntt<N>,
    ) {
        self.binomial::<N, K>(nonce, noise);
        if self.uses_aes {
            transformed.set_forward(noise);
        } else {
            // The order does not change the distribution. This one gives NewHope's known answers.
            transform_reversed(noise, transformed);
        }
    }
}

#[inline(never)]
fn transform_reversed<const N: usize>(noise: &Poly<N>, transformed: &mut Ntt<N>) {
    let mut reversed = Wiped::<Poly<N>>::zeroed();
    reversed.set_bit_reversed(noise);
    transformed.set_forward(&reversed);
}
