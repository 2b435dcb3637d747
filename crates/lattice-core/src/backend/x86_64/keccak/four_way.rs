//! Moves states and output in and out of the four-way permutation.

use core::arch::x86_64::*;

use super::rounds;
use crate::backend::keccak::State4;
use crate::backend::portable::keccak::write_words;
use crate::backend::x86_64::cpu::Avx2;

#[inline]
#[target_feature(enable = "avx2")]
fn permute4(cpu: Avx2, states: &mut State4) {
    match cpu.avx512() {
        Some(avx512) => rounds::with_avx512::<1>(avx512, states),
        None => rounds::avx2::<1>(states),
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn squeeze4(cpu: Avx2, states: &mut State4, rate: usize, mut outputs: [&mut [u8]; 4]) {
    let length = outputs[0].len();
    let mut start = 0;
    while start < length {
        let end = length.min(start + rate);
        permute4(cpu, states);
        let whole = (end - start) / 32;
        for (index, quad) in states.as_chunks::<4>().0[..whole].iter().enumerate() {
            let rows = transpose(bytemuck::must_cast(*quad));
            for lane in 0..4 {
                let row: [u8; 32] = bytemuck::must_cast(rows[lane]);
                outputs[lane][start + 32 * index..][..32].copy_from_slice(&row);
            }
        }
        for (lane, output) in outputs.iter_mut().enumerate() {
            let words = states[4 * whole..].iter().map(|words| words[lane]);
            write_words(words, &mut output[start + 32 * whole..end]);
        }
        start = end;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    [
        _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
        _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
    ]
}
