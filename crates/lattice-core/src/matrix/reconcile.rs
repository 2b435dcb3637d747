//! Multi-bit reconciliation (Bos et al., CCS 2016, section 3.2).
//!
//! Each function takes `dropped`, the number of low bits that are not key: log2 q minus the key
//! bits an entry, at least 2. Results have excess high bits, which packing removes. The two sides
//! agree when their values differ by less than 2^(dropped - 2).

/// The bit that tells the other party in which half of its interval `value` lies.
#[inline]
pub fn hint(value: u16, dropped: u32) -> u16 {
    (value >> (dropped - 1)) & 1
}

/// The key bits of the party that sends the hint: `value / 2^dropped`, to the nearest.
#[inline]
pub fn round(value: u16, dropped: u32) -> u16 {
    value.wrapping_add(1 << (dropped - 1)) >> dropped
}

/// The key bits of the party that receives the hint.
#[inline]
pub fn reconcile(value: u16, hint: u16, dropped: u32) -> u16 {
    value.wrapping_add(1 << (dropped - 2)).wrapping_add(hint << (dropped - 1)) >> dropped
}
