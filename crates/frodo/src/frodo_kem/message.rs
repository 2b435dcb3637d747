//! The draft's Encode and Decode: the message in the high bits of an 8 by 8 matrix, lowest bit first,
//! B bytes to a row.

use lattice_core::internal::matrix::Square;
use lattice_core::internal::matrix::reconcile::round;
use lattice_core::internal::secret::opaque;

use super::parameters::Level;

/// `matrix += Encode(message)`.
pub(crate) fn add_encoded(level: &Level, message: &[u8], matrix: &mut Square) {
    let bits = level.message_bits;
    for (index, row) in matrix.iter_mut().enumerate() {
        let bytes = &message[index * bits..][..bits];
        let word = bytes.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte));
        for (column, entry) in row.iter_mut().enumerate() {
            let value = opaque(word >> (column * bits) & ((1 << bits) - 1)) as u16;
            *entry = entry.wrapping_add(value << (level.log_q - bits));
        }
    }
}

/// `message = Decode(noisy - mask)`.
pub(crate) fn decode(level: &Level, noisy: &Square, mask: &Square, message: &mut [u8]) {
    let bits = level.message_bits;
    for (index, (noisy, mask)) in noisy.iter().zip(mask).enumerate() {
        let word = noisy.iter().zip(mask).rfold(0, |word, (noisy, mask)| {
            let value = round(noisy.wrapping_sub(*mask), (level.log_q - bits) as u32);
            word << bits | u32::from(value) & ((1 << bits) - 1)
        });
        message[index * bits..][..bits].copy_from_slice(&word.to_le_bytes()[..bits]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frodo_kem::parameters::{LEVEL_640, LEVEL_976, LEVEL_1344};

    #[test]
    fn every_entry_decodes_to_the_nearest_value_with_ties_upward() {
        for level in [LEVEL_640, LEVEL_976, LEVEL_1344] {
            let step = f64::from(1 << (level.log_q - level.message_bits));
            for entry in 0..=u16::MAX {
                let (mut noisy, mut message) = ([[0; 8]; 8], [0; 32]);
                noisy[0][0] = entry;
                decode(&level, &noisy, &[[0; 8]; 8], &mut message);
                let nearest = (f64::from(entry) / step).round() as u32;
                assert_eq!(u32::from(message[0]), nearest % (1 << level.message_bits));
            }
        }
    }
}
