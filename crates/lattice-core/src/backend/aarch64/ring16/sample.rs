//! The samplers, eight values at a time.

use bytemuck::{must_cast, pod_read_unaligned};

use crate::backend::aarch64::vector::Vector;
use crate::backend::portable::ring16::lanes::Lanes;
use crate::backend::portable::ring16::sample::{ACCEPT_BELOW, COMPACTIONS};
use crate::backend::ring16::{BLOCK, ROOM};
use crate::backend::unroll::unroll;

/// `K` is 8 or 16.
pub(super) fn binomial<const K: usize>(bytes: &[u8], values: &mut [Vector]) {
    assert_eq!(bytes.len(), 2 * K * values.len());
    for (values, bytes) in values.iter_mut().zip(bytes.chunks_exact(2 * K)) {
        let weights =
            |half: usize| pod_read_unaligned::<Vector>(&bytes[16 * half..][..16]).count_ones_8();
        // Each lane has the weight to add in its low byte, and the one to subtract in its high byte.
        let pairs = if K == 8 { weights(0) } else { weights(0).add_neighbours_8(weights(1)) };
        *values = ((pairs & Vector::splat(0xFF)) - pairs.shift_right::<8>()).lift();
    }
}

pub(super) fn accept(block: &[u8; BLOCK], room: &mut [u16; ROOM]) -> usize {
    let (whole, rest) = block.as_chunks::<16>();
    // The padding is rejected.
    let mut last = [0xFF; 16];
    last[..rest.len()].copy_from_slice(rest);
    let lane_bits = Vector::of(unrolled!(LANE < 8 => 1u16 << LANE));
    let mut count = 0;
    unroll::<{ ROOM / 8 }>(
        #[inline(always)]
        |index| {
            let words = Vector::of(*whole.get(index).unwrap_or(&last));
            let accepted = Vector::of([ACCEPT_BELOW; 8]).is_above(words);
            let set = usize::from((accepted & lane_bits).sum_of_lanes() as u8);
            let front: [u16; 8] = must_cast(words.shuffle_8(Vector::of(COMPACTIONS.0[set])));
            room[count..count + 8].copy_from_slice(&front);
            count += usize::from(COMPACTIONS.1[set]);
        },
    );
    count
}
