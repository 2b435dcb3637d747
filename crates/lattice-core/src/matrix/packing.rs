//! Entries as one bit stream, highest bit first, at the widths that Frodo's sets use.

use crate::backend::matrix::{pack as pack_kernel, unpack as unpack_kernel};

/// Calls `$function::<W>` with `W` equal to the width.
macro_rules! with_width {
    ($width:expr, $function:ident $arguments:tt) => {
        with_width!($width, $function $arguments, 1 2 4 11 12 15 16)
    };
    ($width:expr, $function:ident $arguments:tt, $($known:literal)+) => {
        match $width {
            $($known => $function::<$known> $arguments,)+
            _ => unreachable!("no set has this width"),
        }
    };
}

/// Writes the low `width` bits of each entry.
#[inline(never)]
pub fn pack(width: usize, entries: &[u16], bytes: &mut [u8]) {
    assert!(entries.len().is_multiple_of(8) && entries.len() / 8 * width == bytes.len());
    with_width!(width, pack_kernel(entries, bytes));
}

/// The inverse of [`pack`].
#[inline(never)]
pub fn unpack(width: usize, bytes: &[u8], entries: &mut [u16]) {
    assert!(entries.len().is_multiple_of(8) && entries.len() / 8 * width == bytes.len());
    with_width!(width, unpack_kernel(bytes, entries));
}
