//! `S * A`, eight rows of A at a time.

use core::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut};

use super::weights::{Vector, Weights, by_displacement, fill_by_row};
use crate::backend::vector::{load, store};
use crate::wipe::Wiped;

/// Each vector of the band is loaded once, and the factors are memory operands.
#[target_feature(enable = "avx2")]
pub(super) fn add_times_band(wide: &[u16], first: usize, band: &[u16], product: &mut [u16]) {
    let mut weights = Wiped::<[Weights; 8]>::zeroed();
    fill_by_row(wide, first, &mut *weights);
    let strips = band.len() / 128;
    let band: &[Vector] = &cast_slice(band)[..8 * strips];
    let product: &mut [Vector] = &mut cast_slice_mut(product)[..8 * strips];
    for strip in 0..strips {
        // A stored matrix outgrows the caches, and its next band follows this one.
        for line in 0..4 {
            let ahead = band.as_ptr().wrapping_add(8 * (strips + strip) + 2 * line);
            #[allow(unused_unsafe, reason = "Rust 1.89 needs it")]
            // SAFETY: a prefetch never faults, whatever the address.
            unsafe {
                _mm_prefetch::<_MM_HINT_T1>(ahead.cast());
            }
        }
        let mut entries = [_mm256_setzero_si256(); 8];
        for (row, entries) in entries.iter_mut().enumerate() {
            *entries = load(&band[row * strips + strip]);
        }
        let weights = by_displacement(&*weights);
        for k in 0..8 {
            let sums = &mut product[k * strips + strip];
            let mut sum = load(sums);
            for (entries, weights) in entries.iter().zip(weights) {
                sum = _mm256_add_epi16(sum, _mm256_mullo_epi16(*entries, load(&weights[k])));
            }
            store(sums, sum);
        }
    }
}
