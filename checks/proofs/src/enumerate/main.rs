//! Usage: `enumerate [PART...]`
//!
//! Runs the library, as it ships, on every input of its small functions and on every backend of this CPU.
//! It compares the results with definitions that use plain division. The libraries' unit tests enumerate
//! the domains that take no time, and `docs/checks.md` lists both.

mod matrix;
mod newhope;
mod noise;
mod rules;

use lattice_core::backend::name;
use lattice_core::internal::hooks::portable;

const PARTS: [(&str, fn()); 4] = [
    ("matrix", matrix::check),
    ("newhope", newhope::check),
    ("noise", noise::check),
    ("rules", rules::check),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    assert!(wanted.iter().all(|word| PARTS.iter().any(|(part, _)| part == word)), "no such part");
    println!("backends: {} and {}", portable(name), name());
    for (part, check) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|word| word == part) {
            check();
        }
    }
}

/// None of these functions uses AES, SHA-3 or AVX-512, so there are two backends to try.
fn on_both_backends(what: &str, mut is_right: impl FnMut() -> bool) {
    assert!(portable(&mut is_right), "REFUTED: {what} on the portable backend");
    assert!(is_right(), "REFUTED: {what} on {}", name());
}

/// Packs fields of `WIDTH` bits, lowest bit first. `WIDTH` divides 8.
#[inline(always)]
fn pack<const WIDTH: usize>(fields: &[u8], bytes: &mut [u8]) {
    for (byte, fields) in bytes.iter_mut().zip(fields.chunks_exact(8 / WIDTH)) {
        *byte = fields.iter().rfold(0, |byte, field| byte << WIDTH | field);
    }
}
