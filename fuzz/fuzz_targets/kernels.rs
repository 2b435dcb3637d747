//! Every backend of this CPU must give what the portable one gives, on edited messages too.
#![no_main]

use frodo_fuzz::{ake, kem, pake, run};
use lattice_core::backend::hooks::same_on_each_backend;
use lattice_core::ring::with_chacha20;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let cases = [kem::CASES, pake::CASES, ake::CASES].concat();
    // Private noise comes from AES where the CPU has it, which would differ by design.
    same_on_each_backend(|| with_chacha20(|| run(&cases, input)));
});
