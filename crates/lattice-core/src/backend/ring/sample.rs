//! Maps from random bytes to values.

use super::Q;
#[cfg(x86_simd)]
use super::avx2;
use super::lanes::{Lanes, Scalar};

/// The largest multiple of q that 16 bits hold.
pub(super) const ACCEPT_BELOW: u16 = 5 * Q as u16;

/// Each value is the weight of `K` bits less that of the next `K`. `K` is 4, 8, 16 or 24.
pub(crate) fn binomial<const K: usize>(bytes: &[u8], values: &mut [u16]) {
    assert_eq!(4 * bytes.len(), K * values.len());
    dispatch! {
        AVX2 => avx2::binomial::<K>(bytes, values),
        _ => match K {
            4 => weigh(bytes, values, |[byte]| (byte ^ 0xF0).count_ones()),
            8 => weigh(bytes, values, |word| (u16::from_le_bytes(word) ^ 0xFF00).count_ones()),
            16 => weigh(bytes, values, |word| (u32::from_le_bytes(word) ^ !0xFFFF).count_ones()),
            _ => weigh(bytes, values, |[a, b, c, d, e, f]| {
                u64::from_le_bytes([a, b, c, !d, !e, !f, 0, 0]).count_ones()
            }),
        },
    }
}

/// `weight` counts the ones in the first half of its bytes and the zeros in the second.
#[inline(always)]
fn weigh<const BYTES: usize>(
    bytes: &[u8],
    values: &mut [u16],
    weight: impl Fn([u8; BYTES]) -> u32,
) {
    for (value, bytes) in Scalar::view_mut(values).iter_mut().zip(bytes.as_chunks().0) {
        *value = (Scalar(weight(*bytes) as i16) - Scalar(4 * BYTES as i16)).lift();
    }
}

/// `⌊x q / 2^64⌋` for each little-endian word `x`.
pub(crate) fn scale_words(bytes: &[u8], values: &mut [u16]) {
    assert_eq!(bytes.len(), 8 * values.len());
    dispatch! {
        AVX2 => avx2::scale_words(bytes, values),
        _ => for (value, word) in values.iter_mut().zip(bytes.as_chunks().0) {
            let word = u64::from_le_bytes(*word);
            let times_q = |half: u64| u64::from(half as u32).wrapping_mul(Q as u64);
            *value = (times_q(word >> 32).wrapping_add(times_q(word) >> 32) >> 32) as u16;
        },
    }
}

/// Copies the little-endian words below 5q, unreduced, until either slice ends, and returns how
/// many. Later values may be overwritten. `values` needs no alignment. For public bytes only.
pub(crate) fn accept(bytes: &[u8], values: &mut [u16]) -> usize {
    dispatch! {
        AVX2 => avx2::accept(bytes, values),
        _ => accept_singly(bytes, values),
    }
}

#[inline]
pub(super) fn accept_singly(bytes: &[u8], values: &mut [u16]) -> usize {
    let mut count = 0;
    for word in bytes.as_chunks().0 {
        let Some(value) = values.get_mut(count) else { break };
        *value = u16::from_le_bytes(*word);
        count += usize::from(*value < ACCEPT_BELOW);
    }
    count
}
