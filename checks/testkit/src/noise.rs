//! The key streams that the two 2016 exchanges draw their noise from, on library ciphers.

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

/// The cipher behind an exchange's noise. The CPU decides which one runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoiseCipher {
    /// AES-256 of three little-endian numbers: the block's index modulo 8 and its index over 8, in
    /// four bytes each, and the nonce in eight.
    Aes,
    /// The original ChaCha20, with a 64-bit counter and a 64-bit nonce.
    ChaCha20,
}

impl NoiseCipher {
    /// Both ciphers.
    pub const ALL: [Self; 2] = [Self::Aes, Self::ChaCha20];

    /// The cipher that runs here when no hook interferes.
    pub fn of_this_cpu() -> Self {
        if aes::hardware_accelerated() { Self::Aes } else { Self::ChaCha20 }
    }

    /// The first `length` bytes of the stream numbered `nonce` under a 32-byte key.
    pub fn stream(self, key: &[u8], nonce: u64, length: usize) -> Vec<u8> {
        let key: [u8; 32] = key.try_into().expect("a key of 32 bytes");
        let mut bytes = vec![0; length.next_multiple_of(16)];
        match self {
            Self::Aes => {
                let cipher = Aes256::new(&key.into());
                for (block, index) in bytes.as_chunks_mut().0.iter_mut().zip(0u128..) {
                    let counter = (index % 8) | (index / 8) << 32 | u128::from(nonce) << 64;
                    *block = counter.to_le_bytes();
                    cipher.encrypt_block(block.into());
                }
            }
            Self::ChaCha20 => {
                let mut cipher = ChaCha20Rng::from_seed(key);
                cipher.set_stream(nonce);
                cipher.fill_bytes(&mut bytes);
            }
        }
        bytes.truncate(length);
        bytes
    }
}
