//! The hybrid sets, HPKE, fingerprints, and what the age plugin reads.
#![no_main]

mod fingerprint;
mod plugin;
mod sealing;
mod sets;

use frodo::hybrid::{FrodoKem976AesP384, FrodoKem976AesX25519, FrodoKem1344AesX448};
use frodo_fuzz::Case;

/// A set for each curve. The SHAKE sets differ only in the matrix, which `kernels` covers.
const CASES: &[Case] = &[
    sets::points::<FrodoKem976AesX25519>,
    sets::points::<FrodoKem1344AesX448>,
    sets::points::<FrodoKem976AesP384>,
    sets::exchange::<FrodoKem976AesX25519>,
    sets::exchange::<FrodoKem1344AesX448>,
    sets::exchange::<FrodoKem976AesP384>,
    sealing::one_message::<FrodoKem976AesX25519>,
    sealing::one_message::<FrodoKem976AesP384>,
    sealing::many_messages,
    sealing::derived_key,
    fingerprint::typed,
    plugin::files,
    plugin::payloads,
    plugin::stanzas,
    sets::stored::<FrodoKem976AesP384>,
    plugin::encrypted_files,
    plugin::encrypted_key_files,
    plugin::conversations,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
