//! The hashes of `docs/ake-protocol.md` on another SHAKE implementation, and schoolbook arithmetic.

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

/// Fixed-width fields, least significant bit first.
#[cfg(feature = "research")]
pub(crate) fn fields(bytes: &[u8], width: usize) -> Vec<i64> {
    let bit = |index: usize| i64::from(bytes[index / 8] >> (index % 8) & 1);
    (0..8 * bytes.len() / width)
        .map(|i| (0..width).map(|j| bit(i * width + j) << j).sum())
        .collect()
}

#[cfg(feature = "research")]
pub(crate) fn pack(fields: &[i64], width: usize) -> Vec<u8> {
    let bit = |index: usize| (fields[index / width] >> (index % width) & 1) as u8;
    (0..fields.len() * width / 8).map(|i| (0..8).map(|j| bit(8 * i + j) << j).sum()).collect()
}

/// The schoolbook product modulo x^n + 1 and q.
#[cfg(feature = "research")]
pub(crate) fn product(q: i64, left: &[i64], right: &[i64]) -> Vec<i64> {
    let n = left.len();
    let mut full = vec![0; 2 * n];
    for (i, &x) in left.iter().enumerate() {
        full[i..].iter_mut().zip(right).for_each(|(sum, &y)| *sum += i128::from(x) * i128::from(y));
    }
    (0..n).map(|k| (full[k] - full[n + k]).rem_euclid(q.into()) as i64).collect()
}
