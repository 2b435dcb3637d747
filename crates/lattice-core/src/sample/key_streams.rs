//! Random bytes from a secret key, for protocols in which the peer never needs to repeat them.

use chacha20::cipher::StreamCipher;
use chacha20::{ChaCha20, KeyIvInit};

use crate::backend::aes_stream;

/// Numbered streams under one key: AES-256-CTR where the CPU has AES, ChaCha20 elsewhere.
///
/// The output differs between machines, so it cannot serve where a ciphertext is recomputed.
pub struct KeyStreams<'a> {
    pub(crate) key: &'a [u8; 32],
    pub(crate) uses_aes: bool,
}

impl<'a> KeyStreams<'a> {
    /// The streams of `key`, on the cipher that suits this CPU.
    #[inline]
    pub fn new(key: &'a [u8; 32]) -> Self {
        Self { key, uses_aes: prefers_aes() }
    }

    /// Writes the start of the stream numbered `nonce`, in whole blocks of 16 bytes, up to 32 KiB.
    pub fn fill(&self, nonce: u64, output: &mut [u8]) {
        if self.uses_aes {
            let (blocks, rest) = output.as_chunks_mut();
            assert!(rest.is_empty() && blocks.len() <= aes_stream::MOST_BLOCKS);
            aes_stream::fill(self.key, nonce, blocks);
        } else {
            // The original ChaCha20 has the upper half of its counter where RFC 8439's nonce starts.
            let mut long_nonce = [0; 12];
            long_nonce[4..].copy_from_slice(&nonce.to_le_bytes());
            ChaCha20::new(self.key.into(), &long_nonce.into()).write_keystream(output);
        }
    }
}

fn prefers_aes() -> bool {
    #[cfg(any(test, feature = "test-hooks"))]
    if FIXED_TO_CHACHA20.get() {
        return false;
    }
    aes_stream::has_aes()
}

#[cfg(any(test, feature = "test-hooks"))]
std::thread_local! {
    static FIXED_TO_CHACHA20: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// Runs `run` with this thread's [`KeyStreams`] on ChaCha20, for tests that pin bytes.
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
