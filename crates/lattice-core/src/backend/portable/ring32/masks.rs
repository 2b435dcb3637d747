//! Masks for loops that the compiler is to vectorise.

use crate::hardening::barrier::opaque;

/// Makes masks by shifting a sign bit down by a distance that the optimiser does not know.
///
/// It therefore cannot tell that a mask is all ones or all zeros, and cannot turn it into a branch.
/// A barrier on each mask would do the same, and keep the loop scalar.
#[derive(Clone, Copy)]
pub(crate) struct Masks(u32);

impl Masks {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(opaque(31) as u32)
    }

    /// All ones if the top bit of `x` is set.
    #[inline(always)]
    pub(crate) fn sign(self, x: u32) -> u32 {
        (x as i32).wrapping_shr(self.0) as u32
    }

    /// All ones if the top bit of the 64-bit `x` is set.
    #[inline(always)]
    pub(crate) fn sign_of_long(self, x: u64) -> u32 {
        self.sign((x >> 32) as u32)
    }

    /// The signed residue of `x < q` from −⌊q/2⌋ to ⌊(q − 1)/2⌋.
    #[inline(always)]
    pub(crate) fn centre(self, x: u32, q: u32) -> u32 {
        x.wrapping_sub(self.sign(((q - 1) / 2).wrapping_sub(x)) & q)
    }

    /// All ones if `x < y`.
    #[inline(always)]
    pub(crate) fn below(self, x: u32, y: u32) -> u32 {
        self.sign(x ^ ((x ^ y) | (x.wrapping_sub(y) ^ y)))
    }

    /// All ones if `start <= x < end`, where `start <= end`.
    #[inline(always)]
    pub(crate) fn within(self, x: u32, start: u32, end: u32) -> u32 {
        self.below(x.wrapping_sub(start), end.wrapping_sub(start))
    }

    /// `x` mod `q` for a signed `x` in [−q, q).
    #[inline(always)]
    pub(crate) fn lift(self, x: u32, q: u32) -> u32 {
        x.wrapping_add(self.sign(x) & q)
    }

    /// `x` mod `q` for `x < 2q` and `q < 2^31`.
    #[inline(always)]
    pub(crate) fn reduce_once(self, x: u32, q: u32) -> u32 {
        self.lift(x.wrapping_sub(q), q)
    }

    /// `x − y` mod `q` for `x < q` and `y <= q`.
    #[inline(always)]
    pub(crate) fn subtract(self, x: u32, y: u32, q: u32) -> u32 {
        x.wrapping_sub(y).wrapping_add(self.below(x, y) & q)
    }

    /// `x + y` mod `q` for `x < q` and `y <= q`.
    #[inline(always)]
    pub(crate) fn add(self, x: u32, y: u32, q: u32) -> u32 {
        self.subtract(x, q.wrapping_sub(y), q)
    }
}

/// The bits of `set` where `mask` is set, and those of `clear` elsewhere.
#[inline(always)]
pub(crate) fn select(mask: u32, set: u32, clear: u32) -> u32 {
    clear ^ (mask & (set ^ clear))
}
