//! The secret matrix, laid out as memory operands for the AVX2 products.

use core::arch::asm;

pub(super) type Vector = [u16; 16];
/// What one vector of A is multiplied by, for each of the secret's eight rows.
pub(super) type Weights = [Vector; 8];

/// For each strip of 16 columns, the secret's entries in it.
#[target_feature(enable = "avx2")]
pub(super) fn fill_by_strip(secret: &[u16], weights: &mut [Weights]) {
    let (secret, strips) = (secret.as_chunks().0, weights.len());
    for (strip, weights) in weights.iter_mut().enumerate() {
        for (k, weight) in weights.iter_mut().enumerate() {
            *weight = secret[k * strips + strip];
        }
    }
}

/// For each row of A from `first`, the secret's column of that number, each entry in every lane.
#[target_feature(enable = "avx2")]
pub(super) fn fill_by_row(secret: &[u16], first: usize, weights: &mut [Weights]) {
    for k in 0..8 {
        let entries = &secret[k * (secret.len() / 8) + first..][..weights.len()];
        weights.iter_mut().zip(entries).for_each(|(weights, entry)| weights[k] = [*entry; 16]);
    }
}

/// Returns `value`, as a pointer of its own. Intel cores split a multiplication in two when its
/// operand's address has an index register.
#[inline(always)]
pub(super) fn by_displacement<T>(value: &T) -> &T {
    let mut pointer = core::ptr::from_ref(value);
    // SAFETY: the template is a comment, so the pointer comes back as it went in.
    unsafe {
        asm!("/* {} */", inout(reg) pointer, options(nostack, preserves_flags));
        &*pointer
    }
}
