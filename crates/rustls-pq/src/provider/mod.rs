//! The providers, and the order of their groups.

mod base;
mod list;

use base::{find, hybrids, ml_kem, with_groups};
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
pub use list::provider_with_groups;
pub use list::{GroupListError, provider_with_groups_from};
use rustls::crypto::CryptoProvider;

use crate::kx_group::catalogue::registered::{SECP256R1, SECP384R1, X25519};
use crate::kx_group::properties::is_recommended;

/// A provider with only the hybrids of FrodoKEM-976 and -1344: a connection gets one or fails.
///
/// P-384 with eFrodoKEM-976-AES is the first group, and AES-256-GCM-SHA384 the first cipher suite.
/// *ring* lacks the 1344 hybrids, for want of P-521. There are no TLS 1.2 suites.
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
#[must_use]
pub fn provider() -> CryptoProvider {
    provider_from(crate::library::base())
}

/// A provider for a client of any server: X25519MLKEM768, the groups of [`provider()`], the other
/// hybrids, P-384, X25519 and P-256. It needs no further setting, so it may be the process's default.
///
/// Its first hello is always small, and has a curve's share only for a server that chose that curve
/// before. A server that wants Frodo asks for it with a retry, and so, at first contact, does one
/// that has only curves. Ask [`is_post_quantum`](crate::is_post_quantum) what a connection got.
///
/// A server's counterpart is [`GroupPreference`](crate::GroupPreference). rustls ranks P-384 above
/// Frodo, so a server on this provider alone gives P-384 to a client that lacks ML-KEM.
///
/// To choose other groups, name them to [`provider_with_groups()`]. This list holds each hybrid's name
/// twice, and 0xFEFD, which never completes and must stay beside them. If you take ML-KEM off it, take
/// P-384 off too.
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
#[must_use]
pub fn provider_with_fallback() -> CryptoProvider {
    provider_with_fallback_from(crate::library::base())
}

/// [`provider()`] on the curves, ciphers and signatures of `base`.
///
/// A hybrid is left out if `base` does not list its curve. rustls's own providers list no P-521 and
/// no X448.
#[must_use]
pub fn provider_from(base: CryptoProvider) -> CryptoProvider {
    with_groups(hybrids(&base).filter(|group| is_recommended(group.name())).collect(), base)
}

/// [`provider_with_fallback()`] on the curves, ciphers and signatures of `base`.
///
/// A group is left out if `base` does not list it, or its curve. If `base` lacks X25519MLKEM768, the
/// `aws-lc-rs` or the `ring` feature builds it on the X25519 of `base`. If it is not to be had, P-384
/// alone is left out too.
#[must_use]
pub fn provider_with_fallback_from(base: CryptoProvider) -> CryptoProvider {
    let ml_kem = ml_kem(&base);
    // rustls ranks only ML-KEM above P-384, so without it two of these lists would agree on P-384.
    let p384 = ml_kem.and(find(&base, SECP384R1));
    let curves = [p384, find(&base, X25519), find(&base, SECP256R1)].into_iter().flatten();
    with_groups(ml_kem.into_iter().chain(hybrids(&base)).chain(curves).collect(), base)
}
