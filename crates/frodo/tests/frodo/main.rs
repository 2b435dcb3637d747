//! The crate through its public interface.

/// Calls a generic function for each of the twelve FrodoKEM sets.
macro_rules! for_each_kem {
    ($check:ident) => {
        for_each!($check: FrodoKem640Aes FrodoKem640Shake EFrodoKem640Aes EFrodoKem640Shake);
        for_each_with_oid!($check);
    };
}

macro_rules! for_each_with_oid {
    ($check:ident) => {
        for_each!($check: FrodoKem976Aes FrodoKem976Shake EFrodoKem976Aes EFrodoKem976Shake);
        for_each!($check: FrodoKem1344Aes FrodoKem1344Shake EFrodoKem1344Aes EFrodoKem1344Shake);
    };
}

macro_rules! for_each {
    ($check:ident: $($set:ident)+) => { $($check::<$set>();)+ };
}

mod any;
mod buffers;
mod ecosystem;
mod fingerprints;
mod hpke;
mod hybrid;
mod kex;
mod kex_model;
mod key_files;
mod keys;
mod known_answers;
mod rejection;

use frodo::{CcaSecure, DecapsulationKey};

/// The key whose seed is 0, 1, 2 and so on.
fn fixed_key<K: CcaSecure>() -> DecapsulationKey<K> {
    DecapsulationKey::from_seed(&(0..K::SEED_SIZE as u8).collect::<Vec<_>>()).unwrap()
}

#[track_caller]
fn message<T, E: ToString>(result: Result<T, E>) -> String {
    result.err().expect("an error").to_string()
}
