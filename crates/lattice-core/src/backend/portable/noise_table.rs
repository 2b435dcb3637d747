//! Noise from a cumulative table of 15-bit entries.

use crate::hardening::barrier::opaque;

pub(crate) const MOST_ENTRIES: usize = 12;

pub(crate) fn sample(table: &[u16], words: &mut [u16]) {
    // No draw is above the padding. A table of fixed length lets the compiler vectorise the words.
    let mut padded = [i16::MAX as u16; MOST_ENTRIES];
    padded[..table.len()].copy_from_slice(table);
    // Hides that the sign is one bit, from which the optimiser would make a branch.
    let sign_bit = opaque(1) as u16;
    for word in words {
        let (draw, sign) = (u16::from_le(*word) >> 1, u16::from_le(*word) & sign_bit);
        let mut magnitude = 0u16;
        for entry in padded {
            magnitude = magnitude.wrapping_add(entry.wrapping_sub(draw) >> 15);
        }
        *word = (magnitude ^ sign.wrapping_neg()).wrapping_add(sign);
    }
}
