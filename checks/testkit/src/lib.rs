//! Generators and vector readers for the family's tests and benchmarks.

mod generators;
pub mod nist;
mod noise;
pub mod vectors;

pub use generators::{FailingRng, Replay, SeededRng, seeded_rng};
pub use hex::encode as to_hex;
pub use noise::NoiseCipher;
use proptest::test_runner::{Config, RngSeed};
pub use sha2::{Digest, Sha256};

/// A proptest configuration that tries the same `cases` on every run and writes no files.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The bytes of a hexadecimal string in either case.
#[track_caller]
pub fn from_hex(text: &str) -> Vec<u8> {
    hex::decode(text).expect("hexadecimal")
}

/// SHA-256 in lower-case hexadecimal.
pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    to_hex(Sha256::digest(bytes))
}
