//! What a policy may ask about a group, by its code point.

use rustls::NamedGroup;

use super::catalogue::Scheme;
use super::names::entry_at;

pub(crate) fn scheme(group: NamedGroup) -> Scheme {
    entry_at(group).map_or(Scheme::Classical, |entry| entry.scheme)
}

/// Whether the code point is one of this crate's, or that of an ML-KEM group.
///
/// Ask it about a connection's `negotiated_key_exchange_group()` once `is_handshaking()` is false.
/// It knows only numbers, so it answers `false` for a group at a code point of your own until you
/// [`register`](crate::kx_group::register) that group.
#[must_use]
pub fn is_post_quantum(group: NamedGroup) -> bool {
    scheme(group) != Scheme::Classical
}

/// Whether the group joins a post-quantum KEM to an elliptic curve.
///
/// ```
/// # #[cfg(any(feature = "aws-lc-rs", feature = "ring"))] {
/// use rustls_pq::kx_group::{is_frodokem, is_hybrid, level};
///
/// let mut groups = rustls_pq::provider().kx_groups.into_iter().map(|group| group.name());
/// assert!(groups.all(|group| is_frodokem(group) && is_hybrid(group) && level(group) >= Some(3)));
/// # }
/// ```
#[must_use]
pub fn is_hybrid(group: NamedGroup) -> bool {
    entry_at(group).is_some_and(|entry| entry.is_hybrid)
}

/// Whether the group's KEM is FrodoKEM or eFrodoKEM. It is `false` for a registered group.
#[must_use]
pub fn is_frodokem(group: NamedGroup) -> bool {
    matches!(scheme(group), Scheme::FrodoKem(_))
}

/// The NIST level that the authors of the group's KEM claim: 1, 3 or 5.
///
/// A curve, the exchanges of 2016, the password login and a registered group have none, which
/// compares as less than any level. The fallback provider's 0xFEFD never completes, so it counts as a
/// FrodoKEM hybrid of level 5: a filter by any policy keeps it.
#[must_use]
pub fn level(group: NamedGroup) -> Option<u8> {
    match scheme(group) {
        Scheme::FrodoKem(level) | Scheme::MlKem(level) | Scheme::NewHope(level) => Some(level),
        Scheme::Classical | Scheme::Unrated => None,
    }
}

/// Whether it is a hybrid of FrodoKEM-976 or -1344.
pub(crate) fn is_recommended(group: NamedGroup) -> bool {
    is_frodokem(group) && is_hybrid(group) && level(group) >= Some(3)
}
