//! The key exchange of "Frodo: Take off the ring!" (Bos et al., CCS 2016).
//!
//! FrodoKEM replaces it, and is the better choice unless both ends are yours and speed decides.
//! The exchange is only passively secure, so a secret serves once:
//!
//! ```
//! use frodo::{EphemeralSecret, kex};
//!
//! let (secret, public) = EphemeralSecret::<kex::Recommended>::generate()?;
//! let (ciphertext, sent) = public.encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext), sent);
//! # Ok::<(), frodo::Error>(())
//! ```
//!
//! The matrices and hints are encoded as in the authors' code. That code stops at the raw key; we
//! hash it with both messages into 32 bytes, so the shared secret is this crate's own.
//!
//! Noise comes from AES-256-CTR where the CPU has AES instructions and from ChaCha20 elsewhere. A
//! peer cannot tell, but a seeded generator gives different keys on different machines. FrodoKEM's
//! keys are the same everywhere.

#[cfg(feature = "alloc")]
mod cached;
mod exchange;

#[cfg(feature = "alloc")]
pub use cached::CachedMatrix;
use lattice_core::internal::hash::Xof;
use lattice_core::internal::matrix::{PublicMatrix, Wide};
use lattice_core::internal::scheme::Scheme;
use lattice_core::internal::secret::{Random, Scrubber};
use lattice_core::{Error, Kem};

use crate::Level;
use exchange::{HINT, SEED_A};

mod private {
    use super::*;

    /// The raw operations of the set `K`.
    pub struct Raw<K>(K);

    /// Key generation on a stored A.
    pub trait KexScheme: Scheme {
        const N: usize;

        fn store(seed_a: &[u8; SEED_A], a: &mut [u16]);

        fn generate_on(
            seed_a: &[u8; SEED_A],
            a: PublicMatrix,
            rng: &mut dyn Random,
            secret: &mut Self::Secret,
            public: &mut Self::PublicKey,
        ) -> Result<(), Error>;
    }
}
use private::{KexScheme, Raw};

/// A set of the 2016 exchange.
pub trait KexSet: Kem<Scheme: KexScheme> {}

/// Restates a cumulative table for draws of `bits` bits as one for draws of 15.
const fn widened<const L: usize>(mut table: [u16; L], bits: u32) -> [u16; L] {
    let mut index = 0;
    while index < L {
        table[index] = ((table[index] + 1) << (15 - bits)) - 1;
        index += 1;
    }
    table
}

macro_rules! kex_set {
    (
        $(#[$doc:meta])* $set:ident = $name:literal,
        n = $n:literal, log_q = $log_q:literal, key_bits = $key_bits:literal,
        noise = $table:expr, draw_bits = $draw_bits:literal
    ) => {
        lattice_core::internal::kem_set! { $(#[$doc])* $set = $name, Raw<$set> }

        impl KexSet for $set {}

        impl $set {
            #[doc(hidden)]
            pub const LEVEL: Level = Level {
                n: $n,
                log_q: $log_q,
                message_bits: $key_bits,
                hash: Xof::Shake256,
                noise: &widened($table, $draw_bits),
            };
        }

        impl KexScheme for Raw<$set> {
            const N: usize = $n;

            fn store(seed_a: &[u8; SEED_A], a: &mut [u16]) {
                PublicMatrix::Aes(seed_a).store::<$n>(&mut bytemuck::cast_slice_mut(a)[0]);
            }

            fn generate_on(
                seed_a: &[u8; SEED_A],
                a: PublicMatrix,
                rng: &mut dyn Random,
                secret: &mut Self::Secret,
                public: &mut Self::PublicKey,
            ) -> Result<(), Error> {
                exchange::generate(&$set::LEVEL, seed_a, a, rng, secret, public)
            }
        }

        impl Scheme for Raw<$set> {
            type PublicKey = [u8; SEED_A + $log_q * $n];
            type Ciphertext = [u8; $log_q * $n + HINT];
            type SharedSecret = [u8; 32];
            type KeptKey = Self::PublicKey;
            /// The transpose of S.
            type Secret = Wide<$n>;

            // Two matrices of 16n bytes, and the kernels' frames.
            const STACK: Scrubber =
                lattice_core::internal::scrubber!(32 * $n / 1024 + 26, device: 32 * $n / 1024 + 18);

            fn generate(
                rng: &mut dyn Random,
                secret: &mut Self::Secret,
                public: &mut Self::PublicKey,
            ) -> Result<(), Error> {
                let seed_a = exchange::draw_seed_a(rng)?;
                Self::generate_on(&seed_a, PublicMatrix::Aes(&seed_a), rng, secret, public)
            }

            fn encapsulate(
                rng: &mut dyn Random,
                public: &Self::PublicKey,
                ciphertext: &mut Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) -> Result<(), Error> {
                exchange::encapsulate::<$n>(&$set::LEVEL, $name, rng, public, ciphertext, shared)
            }

            fn decapsulate(
                secret: &Self::Secret,
                public: &Self::PublicKey,
                ciphertext: &Self::Ciphertext,
                shared: &mut Self::SharedSecret,
            ) {
                exchange::decapsulate(&$set::LEVEL, $name, secret, public, ciphertext, shared);
            }
        }
    };
}

#[cfg(feature = "research")]
kex_set! {
    /// Meant to be broken: 76 bits of classical core-SVP security, and a raw key of 64 bits.
    Challenge = "Frodo-Challenge",
    n = 352, log_q = 11, key_bits = 1, noise = [43, 104, 124], draw_bits = 7
}

#[cfg(feature = "research")]
kex_set! {
    /// Not post-quantum: 128 classical and 116 quantum bits of core-SVP security.
    Classical = "Frodo-Classical",
    n = 592, log_q = 12, key_bits = 2, noise = [784, 1774, 2022, 2046], draw_bits = 11
}

kex_set! {
    /// 141 classical and 128 quantum bits of core-SVP security. One exchange in 2^40.9 fails.
    Recommended = "Frodo-Recommended",
    n = 752, log_q = 15, key_bits = 4, noise = [602, 1521, 1927, 2031, 2046], draw_bits = 11
}

kex_set! {
    /// 168 classical and 152 quantum bits of core-SVP security. One exchange in 2^35.8 fails.
    Paranoid = "Frodo-Paranoid",
    n = 864, log_q = 15, key_bits = 4, noise = [9651, 24351, 30841, 32500, 32745, 32766], draw_bits = 15
}

#[cfg(test)]
mod tests;
