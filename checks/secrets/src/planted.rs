//! Two leaks that every check of constant time must catch.

use std::hint::black_box;

#[inline(never)]
pub(crate) fn branch(secret: u8) {
    if secret & 1 == 1 {
        black_box(0);
    }
}

#[inline(never)]
pub(crate) fn index(secret: u8) {
    black_box(black_box(&[0u8; 256])[usize::from(secret)]);
}
