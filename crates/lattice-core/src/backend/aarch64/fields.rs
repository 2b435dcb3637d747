//! Eight fields of `W` bits to and from `W` bytes, for `W` of 14 or 15.
//!
//! At those widths a 16-bit word has bits of two neighbouring fields at most, and a field of two
//! neighbouring words. So each way is two shifts, by a distance of its own in each lane.

use bytemuck::must_cast;

use super::vector::Vector;

/// Whether these kernels serve a width.
pub(super) const fn serves(width: usize) -> bool {
    matches!(width, 14 | 15)
}

/// Which end of a field is written first.
#[derive(Clone, Copy)]
pub(super) enum First {
    HighestBit,
    LowestBit,
}

/// `start + lane * step` in each lane.
#[inline(always)]
fn distances(start: i16, step: i16) -> Vector {
    Vector::of(unrolled!(LANE < 8 => start + LANE as i16 * step))
}

#[inline(always)]
fn low_bits<const W: usize>(vector: Vector) -> Vector {
    vector & Vector::of([u16::MAX >> (16 - W); 8])
}

/// Writes the low `W` bits of each field. `bytes` has room for exactly that.
#[inline(always)]
pub(super) fn pack<const W: usize>(first: First, fields: &[[u16; 8]], bytes: &mut [u8]) {
    let (width, spare) = (W as i16, 16 - W as i16);
    let words = |fields: &[u16; 8]| -> [u8; 16] {
        let own = low_bits::<W>(Vector::of(*fields));
        let next = own.window::<1>(Vector::ZERO);
        must_cast(match first {
            First::HighestBit => {
                let own = own.shift_by(distances(spare, spare));
                (own | next.shift_by(distances(spare - width, spare))).swap_bytes()
            }
            First::LowestBit => {
                own.shift_by(distances(0, -spare)) | next.shift_by(distances(width, -spare))
            }
        })
    };
    let Some((last, others)) = fields.split_last() else { return };
    assert_eq!(bytes.len(), W * fields.len());
    // Each store runs over into the next one's bytes.
    for (index, fields) in others.iter().enumerate() {
        bytes[W * index..][..16].copy_from_slice(&words(fields));
    }
    bytes[W * others.len()..].copy_from_slice(&words(last)[..W]);
}

/// The inverse of [`pack`].
#[inline(always)]
pub(super) fn unpack<const W: usize>(first: First, bytes: &[u8], fields: &mut [[u16; 8]]) {
    let (width, spare) = (W as i16, 16 - W as i16);
    let split = |words: Vector| -> [u16; 8] {
        let (own, own_distances, previous_distances) = match first {
            First::HighestBit => {
                (words.swap_bytes(), distances(-spare, -spare), distances(width, -spare))
            }
            First::LowestBit => (words, distances(0, spare), distances(-16, spare)),
        };
        let previous = Vector::ZERO.window::<7>(own);
        must_cast(low_bits::<W>(
            own.shift_by(own_distances) | previous.shift_by(previous_distances),
        ))
    };
    assert_eq!(bytes.len(), W * fields.len());
    let Some((last, others)) = fields.split_last_mut() else { return };
    for (index, fields) in others.iter_mut().enumerate() {
        *fields = split(bytemuck::pod_read_unaligned(&bytes[W * index..][..16]));
    }
    let mut padded = [0u8; 16];
    padded[..W].copy_from_slice(&bytes[W * others.len()..]);
    *last = split(Vector::of(padded));
}
