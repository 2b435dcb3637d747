//! Maps from random bytes to values.

use super::lanes::{Lanes, Scalar};
use super::{Q, ROW, Row};
use crate::backend::keccak::SHAKE128_RATE;
use crate::backend::{aes_stream, ring16};
use crate::hardening::wiped::Wiped;

/// The largest multiple of q that 16 bits hold.
pub(crate) const ACCEPT_BELOW: u16 = 5 * Q as u16;

/// Bytes in a block of SHAKE128.
pub(crate) const BLOCK: usize = SHAKE128_RATE;

/// A block's words, rounded up to whole groups of eight.
pub(crate) const ROOM: usize = (BLOCK / 2).next_multiple_of(8);

pub(crate) fn binomial<const K: usize>(bytes: &[u8], values: &mut [Row]) {
    const { assert!(matches!(K, 4 | 8 | 16 | 24)) };
    assert_eq!(4 * bytes.len(), K * ROW * values.len());
    match K {
        4 => weigh(bytes, values, |[byte]| (byte ^ 0xF0).count_ones()),
        8 => weigh(bytes, values, |word| (u16::from_le_bytes(word) ^ 0xFF00).count_ones()),
        16 => weigh(bytes, values, |word| (u32::from_le_bytes(word) ^ !0xFFFF).count_ones()),
        _ => weigh(bytes, values, |[a, b, c, d, e, f]| {
            u64::from_le_bytes([a, b, c, !d, !e, !f, 0, 0]).count_ones()
        }),
    }
}

/// Binomial noise for at most 1024 values, from the bytes that `fill` writes.
pub(crate) fn binomial_from<const K: usize>(fill: impl FnOnce(&mut [u8]), values: &mut [Row]) {
    let mut bytes = Wiped::<[[u8; K]; 1024 / 4]>::zeroed();
    let bytes = bytes[..values.len() * ROW / 4].as_flattened_mut();
    fill(bytes);
    ring16::binomial::<K>(bytes, values);
}

#[inline(never)]
pub(crate) fn aes_binomial_16(key: &[u8; 32], nonce: u64, values: &mut [Row]) {
    binomial_from::<16>(|bytes| aes_stream::fill(key, nonce, bytes.as_chunks_mut().0), values);
}

/// `weight` counts the ones in the first half of its bytes and the zeros in the second.
#[inline(always)]
fn weigh<const BYTES: usize>(
    bytes: &[u8],
    values: &mut [Row],
    weight: impl Fn([u8; BYTES]) -> u32,
) {
    for (value, bytes) in Scalar::view_mut(values).iter_mut().zip(bytes.as_chunks().0) {
        *value = (Scalar(weight(*bytes) as i16) - Scalar(4 * BYTES as i16)).lift();
    }
}

pub(crate) fn scale_words(bytes: &[u8], values: &mut [Row]) {
    assert_eq!(bytes.len(), 8 * ROW * values.len());
    for (value, word) in Scalar::view_mut(values).iter_mut().zip(bytes.as_chunks().0) {
        let word = u64::from_le_bytes(*word);
        let times_q = |half: u64| u64::from(half as u32).wrapping_mul(Q as u64);
        value.0 = (times_q(word >> 32).wrapping_add(times_q(word) >> 32) >> 32) as i16;
    }
}

/// For each set of eight lanes, the shuffle that moves them to the front, and how many they are.
#[cfg(simd)]
pub(crate) static COMPACTIONS: ([[[u8; 2]; 8]; 256], [u8; 256]) = {
    let (mut shuffles, mut counts) = ([[[0; 2]; 8]; 256], [0; 256]);
    let mut index = 0;
    while index < 256 * 8 {
        let (set, lane) = (index / 8, index as u8 % 8);
        if set >> lane & 1 == 1 {
            shuffles[set][counts[set] as usize] = [2 * lane, 2 * lane + 1];
            counts[set] += 1;
        }
        index += 1;
    }
    (shuffles, counts)
};

pub(crate) fn accept(block: &[u8; BLOCK], room: &mut [u16; ROOM]) -> usize {
    block.as_chunks().0.iter().fold(0, |count, word| {
        room[count] = u16::from_le_bytes(*word);
        count + usize::from(room[count] < ACCEPT_BELOW)
    })
}
