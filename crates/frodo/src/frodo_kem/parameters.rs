//! What distinguishes the twelve sets.

use lattice_core::internal::hash::Xof;

pub(crate) use crate::level::Level;

/// Bytes in the seed of A.
pub(crate) const SEED_A: usize = 16;
/// The most bytes in a message, key hash or shared secret.
pub(crate) const MAX_SECRET: usize = 32;

pub(crate) const LEVEL_640: Level = Level {
    n: 640,
    log_q: 15,
    message_bits: 2,
    hash: Xof::Shake128,
    noise: &[4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766],
};

pub(crate) const LEVEL_976: Level = Level {
    n: 976,
    log_q: 16,
    message_bits: 3,
    hash: Xof::Shake256,
    noise: &[5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766],
};

pub(crate) const LEVEL_1344: Level = Level {
    n: 1344,
    log_q: 16,
    message_bits: 4,
    hash: Xof::Shake256,
    noise: &[9142, 23462, 30338, 32361, 32725, 32765],
};

/// A parameter set, less the generator of A, which is a type. Every size is in bytes.
pub(crate) struct Parameters {
    pub(crate) level: Level,
    /// FrodoKEM salts its ciphertexts and eFrodoKEM does not.
    pub(crate) salted: bool,
}

impl Parameters {
    /// The message, the rejection secret, the key hash and the shared secret.
    pub(crate) const fn secret_size(&self) -> usize {
        8 * self.level.message_bits
    }

    pub(crate) const fn noise_seed_size(&self) -> usize {
        if self.salted { 2 * self.secret_size() } else { self.secret_size() }
    }

    pub(crate) const fn salt_size(&self) -> usize {
        if self.salted { 2 * self.secret_size() } else { 0 }
    }

    /// A packed matrix of 8 by n, or of n by 8.
    pub(crate) const fn matrix_size(&self) -> usize {
        self.level.log_q * self.level.n
    }

    /// A packed matrix of 8 by 8.
    pub(crate) const fn square_size(&self) -> usize {
        self.level.log_q * 8
    }

    pub(crate) const fn seed_size(&self) -> usize {
        self.secret_size() + self.noise_seed_size() + SEED_A
    }

    pub(crate) const fn public_key_size(&self) -> usize {
        SEED_A + self.matrix_size()
    }

    pub(crate) const fn expanded_key_size(&self) -> usize {
        2 * self.secret_size() + self.public_key_size() + 16 * self.level.n
    }

    pub(crate) const fn ciphertext_size(&self) -> usize {
        self.matrix_size() + self.square_size() + self.salt_size()
    }

    /// The set that differs by the salt alone, if its ciphertexts have this length.
    #[inline]
    pub(crate) fn twin_with_ciphertext(&self, length: usize) -> Option<&'static str> {
        let twin = Self { level: Level { ..self.level }, salted: !self.salted };
        (length == twin.ciphertext_size()).then_some(match twin.salted {
            true => "FrodoKEM, which has a salt",
            false => "eFrodoKEM, which older libraries call FrodoKEM",
        })
    }
}
