//! What comes from the cryptography library that a feature selects.

use rustls::crypto::CryptoProvider;
#[cfg(feature = "aws-lc-rs")]
pub(crate) use rustls::crypto::aws_lc_rs as stock;
#[cfg(not(feature = "aws-lc-rs"))]
pub(crate) use rustls::crypto::ring as stock;

/// The curves of the ready-made hybrids.
pub(crate) mod curves {
    pub(crate) use super::stock::kx_group::{SECP256R1, SECP384R1, X25519};
    #[cfg(feature = "aws-lc-rs")]
    pub(crate) use crate::group::SECP521R1;
    #[cfg(feature = "x448")]
    pub(crate) use crate::group::X448;
}

/// The library's provider, with every group that it has and the curves that this crate adds.
///
/// Its default list will not do: rustls's `fips` feature, which any crate can turn on, shortens that.
#[allow(deprecated, reason = "ring's is deprecated for lacking the groups that this crate adds")]
pub(crate) fn base() -> CryptoProvider {
    let added: &[crate::Group] = &[
        #[cfg(feature = "aws-lc-rs")]
        curves::SECP521R1,
        #[cfg(feature = "x448")]
        curves::X448,
    ];
    CryptoProvider {
        kx_groups: [stock::ALL_KX_GROUPS, added].concat(),
        ..stock::default_provider()
    }
}
