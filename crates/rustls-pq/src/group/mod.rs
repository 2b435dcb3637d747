//! The generic groups, from which every named one is made, and the parts that rustls lacks.

/// The part of `SupportedKxGroup` that says: TLS 1.3 only, and no finite field.
///
/// In TLS 1.2 the server would send the first share, and resumption has no key exchange.
macro_rules! tls13_only {
    () => {
        fn usable_for_version(&self, version: rustls::ProtocolVersion) -> bool {
            version == rustls::ProtocolVersion::TLSv1_3
        }

        fn ffdhe_group(&self) -> Option<rustls::ffdhe_groups::FfdheGroup<'static>> {
            None
        }
    };
}

pub(crate) mod blank;
mod hybrid;
mod kem;
mod layout;
#[cfg(all(feature = "ring", not(feature = "aws-lc-rs")))]
mod ml_kem;
#[cfg(feature = "aws-lc-rs")]
mod p521;
mod renumbered;
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
mod x25519_ml_kem;
#[cfg(all(feature = "x448", any(feature = "aws-lc-rs", feature = "ring")))]
mod x448;

pub use hybrid::HybridGroup;
pub use kem::KemGroup;
#[cfg(feature = "aws-lc-rs")]
pub(crate) use p521::SECP521R1;
pub use renumbered::Renumbered;
use rustls::{Error, PeerMisbehaved};
#[cfg(all(feature = "x448", any(feature = "aws-lc-rs", feature = "ring")))]
pub(crate) use x448::X448;
#[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
pub(crate) use x25519_ml_kem::X25519MlKem768;

/// rustls answers this with an `illegal_parameter` alert.
const INVALID_KEY_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
