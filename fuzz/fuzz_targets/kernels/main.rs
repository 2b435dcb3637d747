//! Each kernel on operands of the fuzzer's choice: every backend of this CPU must give what the
//! portable one gives.
//!
//! Slices are allocated at their exact length, so that AddressSanitizer sees a stray vector.
#![no_main]

mod encodings;
mod hash;
mod input;
mod matrix;
mod ring16;
mod ring32;

use input::Input;

const CASES: &[fn(&mut Input<'_>)] = &[
    hash::four_sponges,
    hash::two_sponges,
    hash::long_message,
    hash::equality,
    matrix::products,
    matrix::noise,
    matrix::packing,
    ring16::at_512,
    ring16::at_1024,
    ring32::transforms,
    ring32::products,
    ring32::sums,
    ring32::packing,
    ring32::reconciliation,
    ring32::uniform,
    ring32::gaussian,
    ring32::ring64,
    hash::key_streams,
    encodings::matrices,
    encodings::polynomials,
    encodings::hints,
    matrix::tiles,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input(bytes);
    if let Some(case) = CASES.get(usize::from(input.byte())) {
        case(input);
    }
});
