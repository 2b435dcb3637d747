//! Signatures as bytes. Every field has a fixed width and every bit counts, so the map is one to one.

use lattice_core::internal::ring32::{pack_words, unpack_words};

use super::{N, Pair, Parameters, Signature};

/// The bits of a coefficient of z1, which hold ±B∞, and of z†, which takes the rest of 16.
fn widths(parameters: &Parameters) -> [usize; 2] {
    let first = parameters.entry_bound.ilog2() as usize + 2;
    [first, 16 - first]
}

/// `response` is short, and public.
pub(super) fn encode(parameters: &Parameters, commitment: &[u8; 32], response: &Pair) -> Signature {
    let mut signature = [0; _];
    let (head, mut rest) = signature.split_at_mut(commitment.len());
    head.copy_from_slice(commitment);
    for (poly, width) in response.iter().zip(widths(parameters)) {
        let field;
        (field, rest) = rest.split_at_mut(N / 8 * width);
        pack_words(width, &poly.map(|x| x as u64 & ((1 << width) - 1)), field);
    }
    signature
}

pub(super) fn decode<'a>(parameters: &Parameters, bytes: &'a [u8]) -> Option<(&'a [u8; 32], Pair)> {
    let (commitment, mut rest) = <&Signature>::try_from(bytes).ok()?.split_first_chunk()?;
    let (mut response, mut words) = ([[0; N]; 2], [0; N]);
    for (poly, width) in response.iter_mut().zip(widths(parameters)) {
        unpack_words(width, 1 << width, rest.split_off(..N / 8 * width)?, &mut words).ok()?;
        *poly = words.map(|word| (word as i32) << (32 - width) >> (32 - width));
    }
    Some((commitment, response))
}
