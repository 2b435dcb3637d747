//! The hashes of `docs/ake.md`, on another SHAKE implementation.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update, XofReader};

fn shake256(input: &[u8], length: usize) -> Vec<u8> {
    let mut output = vec![0; length];
    Shake256::default().chain(input).finalize_xof().read(&mut output);
    output
}

/// X(label, parts; length).
pub(crate) fn x(suite: &str, label: &str, parts: &[&[u8]], length: usize) -> Vec<u8> {
    let mut input = Vec::new();
    for part in [suite.as_bytes(), label.as_bytes()].iter().chain(parts) {
        input.extend((part.len() as u32).to_be_bytes());
        input.extend(*part);
    }
    shake256(&input, length)
}

/// The two parts of Long(message).
pub(crate) fn long(message: &[u8]) -> [Vec<u8>; 2] {
    let quarters = message.chunks_exact(message.len() / 4);
    let rest = quarters.remainder().to_vec();
    [quarters.flat_map(|quarter| shake256(quarter, 32)).collect(), rest]
}
