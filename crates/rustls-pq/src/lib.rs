//! Post-quantum key exchange for unmodified [rustls]: FrodoKEM and NewHope as TLS 1.3 groups, and
//! a password login that needs no certificate.
//!
//! Build the client and the server on [`provider()`], and every connection is post-quantum or
//! fails. Its groups are *hybrids*, which join a post-quantum key exchange to an elliptic curve and
//! stay secure while either does. Certificates stay classical.
//!
//! ```
//! # #[cfg(any(feature = "aws-lc-rs", feature = "ring"))] {
//! let roots = rustls::RootCertStore::empty(); // Add the certificates that you trust.
//! let config = rustls::ClientConfig::builder_with_provider(rustls_pq::provider().into())
//!     .with_protocol_versions(&[&rustls::version::TLS13])?
//!     .with_root_certificates(roots)
//!     .with_no_client_auth();
//!
//! let first = config.crypto_provider().kx_groups[0].name();
//! assert!(rustls_pq::is_post_quantum(first));
//! assert_eq!(rustls_pq::kx_group::name_of(first), Some("SECP384R1_EFRODO976_AES"));
//! # }
//! # Ok::<(), rustls::Error>(())
//! ```
//!
//! A server is built the same way, with `ServerConfig::builder_with_provider`.
//!
//! | You want | Use |
//! |---|---|
//! | FrodoKEM-976 or -1344 in a hybrid, or nothing | [`provider()`] |
//! | A client of any server | [`provider_with_fallback()`] |
//! | A server for any client | [`GroupPreference`] |
//! | The groups that a configuration file names | [`provider_with_groups()`] |
//! | To know what a connection got, or to assert a policy | [`is_post_quantum`], [`kx_group`] |
//! | Another KEM, curve or code point | [`KemGroup`], [`HybridGroup`], [`Renumbered`], [`kx_group::register`] |
//! | A password in place of a certificate | the `pake` module |
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `aws-lc-rs` | yes | [`provider()`] and the ready-made hybrids, on aws-lc-rs |
//! | `ring` | no | The same on *ring*, without P-521 and with ML-KEM from the `ml-kem` crate. Turn default features off: with both, `aws-lc-rs` wins, and rustls's plain `builder()` panics |
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `pake` | yes | The password login |
//! | `x448` | no | The four hybrids of X448 and FrodoKEM-976, which join the providers' lists |
//! | `tokio` | no | `GroupPreference::accept` and, with `pake`, the login's asynchronous calls |
//! | `axum` | no | `TlsListener`, for `axum::serve` in axum 0.8 |
//!
//! The code has not been audited.
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(any(feature = "aws-lc-rs", feature = "ring")),
    allow(rustdoc::broken_intra_doc_links, reason = "they lead to `provider()`, which is absent")
)]

mod first_flight;
mod group;
mod interner;
pub mod kx_group;
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
mod library;
#[cfg(feature = "axum")]
mod listener;
#[cfg(any(feature = "axum", feature = "pake"))]
mod network;
#[cfg(feature = "pake")]
pub mod pake;
mod preference;
mod provider;

pub use first_flight::FirstFlight;
pub use frodo::{Kem, backend};
pub use group::{HybridGroup, KemGroup, Renumbered};
pub use kx_group::properties::is_post_quantum;
#[cfg(feature = "axum")]
pub use listener::TlsListener;
pub use preference::GroupPreference;
pub use provider::{
    GroupListError, provider_from, provider_with_fallback_from, provider_with_groups_from,
};
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
pub use provider::{provider, provider_with_fallback, provider_with_groups};
pub use rustls;
#[cfg(feature = "tokio")]
pub use tokio_rustls;

type Group = &'static dyn rustls::crypto::SupportedKxGroup;

/// How long a handshake may take, unless the caller says otherwise.
#[cfg(any(feature = "pake", feature = "tokio"))]
const DEADLINE: std::time::Duration = std::time::Duration::from_secs(10);

#[cfg(all(doctest, any(feature = "aws-lc-rs", feature = "ring")))]
#[doc = include_str!("../README.md")]
struct Readme;
