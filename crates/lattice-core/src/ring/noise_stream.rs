//! Noise from a secret seed, for protocols in which the peer never needs to repeat it.

use chacha20::cipher::StreamCipher;
use chacha20::{ChaCha20, KeyIvInit};

use super::{Ntt, Poly};
use crate::backend::cpu::Features;
use crate::backend::ring::{aes_noise, sample};
use crate::wipe::Wiped;

/// Key streams under one key: AES-256-CTR where the CPU has AES, ChaCha20 elsewhere.
///
/// The output differs between machines, so it cannot serve where a ciphertext is recomputed.
pub struct NoiseStream<'a> {
    key: &'a [u8; 32],
    uses_aes: bool,
}

impl<'a> NoiseStream<'a> {
    #[inline]
    pub fn new(key: &'a [u8; 32]) -> Self {
        Self { key, uses_aes: prefers_aes() }
    }

    /// Writes the start of the stream numbered `nonce`, in whole blocks of 16 bytes, up to 32 KiB.
    pub fn fill(&self, nonce: u64, output: &mut [u8]) {
        if self.uses_aes {
            aes_noise::fill(self.key, nonce, output);
        } else {
            // The original ChaCha20 has the upper half of its counter where RFC 8439's nonce starts.
            let mut long_nonce = [0; 12];
            long_nonce[4..].copy_from_slice(&nonce.to_le_bytes());
            ChaCha20::new(self.key.into(), &long_nonce.into()).write_keystream(output);
        }
    }

    /// [`Poly::set_binomial`] on the stream numbered `nonce`.
    pub fn binomial<const N: usize, const K: usize>(&self, nonce: u64, noise: &mut Poly<N>) {
        if self.uses_aes {
            aes_noise::binomial::<K>(self.key, nonce, &mut noise.0);
        } else {
            sample::binomial_from::<K>(|bytes| self.fill(nonce, bytes), &mut noise.0);
        }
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
            let mut reversed = Wiped::<Poly<N>>::zeroed();
            reversed.set_bit_reversed(noise);
            transformed.set_forward(&reversed);
        }
    }
}

fn prefers_aes() -> bool {
    #[cfg(any(test, feature = "test-hooks"))]
    if FIXED_TO_CHACHA20.get() {
        return false;
    }
    if cfg!(x86_simd) {
        Features::present().has(Features::AES)
    } else {
        aes::hardware_accelerated()
    }
}

#[cfg(any(test, feature = "test-hooks"))]
std::thread_local! {
    static FIXED_TO_CHACHA20: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// Runs `run` with this thread's [`NoiseStream`]s on ChaCha20, for tests that pin bytes.
#[cfg(any(test, feature = "test-hooks"))]
pub fn with_chacha20<T>(run: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            FIXED_TO_CHACHA20.set(self.0);
        }
    }
    let _restore = Restore(FIXED_TO_CHACHA20.replace(true));
    run()
}
