//! Plain LWE.

pub(crate) mod packing;
pub(crate) mod products;
pub(crate) mod public;
// Private, so that nothing but the generators of A can reach it.
mod table_aes;
pub(crate) mod tiles;

use super::keccak::{SHAKE_SUFFIX, SHAKE128_RATE};
use crate::hardening::wiped::Wiped;

/// The largest `N`.
pub const MAX_DIMENSION: usize = 1344;

/// 8 rows of `N`.
pub type Wide<const N: usize> = [[u16; N]; 8];
/// `N` rows of 8.
pub type Tall<const N: usize> = [[u16; 8]; N];
/// 8 rows of 8.
pub type Square = Wide<8>;

/// The seed of a [`SeededMatrix`](crate::matrix::SeededMatrix).
///
/// **It leaks.** The code that expands it may index memory by it and does not wipe it, so it must
/// never be a secret, nor a key that serves anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicSeed(pub [u8; 16]);

/// Where A comes from. A key or seed here leaks, as a [`PublicSeed`] does.
#[derive(Clone, Copy)]
pub enum PublicMatrix<'a> {
    /// Entries (i, j..j + 8) are AES-128 of the block `le16(i) || le16(j) || 0...` under this key.
    Aes(&'a [u8; 16]),
    /// Row i is SHAKE128 of `le16(i)` and this seed.
    Shake(&'a [u8; 16]),
    /// All the entries, row by row.
    Stored(&'a [u16]),
}

/// Fails the build unless the kernels serve this dimension.
pub(crate) const fn check_dimension(n: usize) {
    assert!(n.is_multiple_of(16), "the dimension of A must be a multiple of 16");
    assert!(64 <= n && n <= MAX_DIMENSION, "the dimension of A must be from 64 to 1344");
}

/// Lends room for eight rows of A, or for a secret rearranged. It has a frame of its own, so that a
/// kernel that needs no room does not hold any.
#[inline(never)]
pub(crate) fn with_scratch<const N: usize>(run: impl FnOnce(&mut [u16])) {
    /// No 512-bit load then spans two cache lines.
    #[derive(bytemuck::Zeroable)]
    #[repr(align(64))]
    struct Aligned<const N: usize>(Wide<N>);
    let Aligned(room) = &mut *Wiped::<Aligned<N>>::zeroed();
    run(room.as_flattened_mut());
}

/// SHAKE128's padded input for a row of A: the place and value of each word that is not zero.
#[inline]
pub(crate) fn shake_row_words(seed: &[u8; 16], row: u16) -> [(usize, u64); 4] {
    let mut head = [[0; 8]; 3];
    let bytes = head.as_flattened_mut();
    bytes[..2].copy_from_slice(&row.to_le_bytes());
    bytes[2..18].copy_from_slice(seed);
    bytes[18] = SHAKE_SUFFIX;
    let [a, b, c] = head.map(u64::from_le_bytes);
    [(0, a), (1, b), (2, c), (SHAKE128_RATE / 8 - 1, 1 << 63)]
}
