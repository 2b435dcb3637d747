//! Noise from a secret seed, for protocols in which the peer never needs to repeat it.

use aes::Aes256Enc;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};
use chacha20::cipher::StreamCipher;
use chacha20::{ChaCha20, KeyIvInit};

use super::{Ntt, Poly};
use crate::backend::cpu::Features;
use crate::wipe::Wiped;

/// Key streams under one key: AES-256-CTR where the CPU has AES, ChaCha20 elsewhere.
///
/// The output differs between machines, so it cannot serve where a ciphertext is recomputed.
pub struct NoiseStream<'a> {
    key: &'a [u8; 32],
    aes: Option<Aes256Enc>,
}

impl<'a> NoiseStream<'a> {
    #[inline]
    pub fn new(key: &'a [u8; 32]) -> Self {
        Self { key, aes: prefers_aes().then(|| Aes256Enc::new(key.into())) }
    }

    /// Writes the start of the stream numbered `nonce`, in whole blocks of 16 bytes.
    pub fn fill(&self, nonce: u64, output: &mut [u8]) {
        let (blocks, []) = output.as_chunks_mut::<16>() else { panic!("a partial block") };
        if let Some(aes) = &self.aes {
            for (block, counter) in blocks.iter_mut().zip(0u128..) {
                *block = (u128::from(nonce) << 64 | counter).to_le_bytes();
            }
            aes.encrypt_blocks(Array::cast_slice_from_core_mut(blocks));
        } else {
            // The original ChaCha20 has the upper half of its counter where RFC 8439's nonce starts.
            let mut long_nonce = [0; 12];
            long_nonce[4..].copy_from_slice(&nonce.to_le_bytes());
            ChaCha20::new(self.key.into(), &long_nonce.into()).write_keystream(output);
        }
    }

    /// [`Poly::set_binomial`] on the stream numbered `nonce`.
    pub fn binomial<const N: usize, const K: usize>(&self, nonce: u64, noise: &mut Poly<N>) {
        let mut bytes = Wiped::<[[u8; 6]; N]>::zeroed();
        let bytes = &mut bytes.as_flattened_mut()[..N * K / 4];
        self.fill(nonce, bytes);
        noise.set_binomial::<K>(bytes);
    }

    /// The transform of binomial noise from the stream numbered `nonce`.
    pub fn transformed_binomial<const N: usize, const K: usize>(
        &self,
        nonce: u64,
        transformed: &mut Ntt<N>,
    ) {
        let mut noise = Wiped::<Poly<N>>::zeroed();
        self.binomial::<N, K>(nonce, &mut noise);
        if self.aes.is_some() {
            transformed.set_forward(&noise);
        } else {
            // The order does not change the distribution. This one gives NewHope's known answers.
            let mut reversed = Wiped::<Poly<N>>::zeroed();
            reversed.set_bit_reversed(&noise);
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
