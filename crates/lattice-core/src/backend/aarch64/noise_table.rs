//! Noise from a 15-bit table.

use super::cpu::Neon;
use super::vector::Vector;
use crate::backend::noise_table::Kernels;

impl Kernels for Neon {
    fn sample(self, table: &[u16], words: &mut [[u16; 16]]) {
        let (groups, rest) = words.as_flattened_mut().as_chunks_mut().0.as_chunks_mut::<8>();
        groups.iter_mut().for_each(|group| sample_group(table, group));
        rest.as_chunks_mut::<2>().0.iter_mut().for_each(|group| sample_group(table, group));
    }
}

/// Several vectors share each load of a table entry.
#[inline(always)]
fn sample_group<const G: usize>(table: &[u16], group: &mut [[u16; 8]; G]) {
    let draws = group.map(|words| Vector::of(words).shift_right::<1>());
    let mut negated = [Vector::ZERO; G];
    for &entry in table {
        for (negated, draws) in negated.iter_mut().zip(draws) {
            *negated = *negated + draws.is_above(Vector::of([entry; 8]));
        }
    }
    for (negated, words) in negated.into_iter().zip(group) {
        let is_negative = Vector::of(*words).shift_left::<15>() >> 15;
        *words = bytemuck::must_cast(is_negative - (negated ^ is_negative));
    }
}
