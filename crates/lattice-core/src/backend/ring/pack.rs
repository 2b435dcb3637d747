//! Fixed-width fields in a byte string, least significant bit first. `BITS` is 1, 2, 3 or 14.

#[cfg(x86_simd)]
use super::avx2;

/// Every value must be below `2^BITS`.
pub(crate) fn pack<const BITS: usize>(values: &[u16], bytes: &mut [u8]) {
    assert_eq!(8 * bytes.len(), BITS * values.len());
    dispatch! {
        AVX2 => avx2::pack::<BITS>(values, bytes),
        _ => for (index, values) in values.as_chunks::<8>().0.iter().enumerate() {
            let word = values.iter().rfold(0, |word, &value| word << BITS | u128::from(value));
            bytes[index * BITS..][..BITS].copy_from_slice(&word.to_le_bytes()[..BITS]);
        },
    }
}

pub(crate) fn unpack<const BITS: usize>(bytes: &[u8], values: &mut [u16]) {
    assert_eq!(8 * bytes.len(), BITS * values.len());
    dispatch! {
        AVX2 => avx2::unpack::<BITS>(bytes, values),
        _ => for (index, values) in values.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut word = [0; 16];
            word[..BITS].copy_from_slice(&bytes[index * BITS..][..BITS]);
            for (field, value) in values.iter_mut().enumerate() {
                *value = (u128::from_le_bytes(word) >> (field * BITS)) as u16 & ((1 << BITS) - 1);
            }
        },
    }
}
