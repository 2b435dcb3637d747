//! The generic groups, from which every named one is made.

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

mod hybrid;
mod kem;
mod renumbered;

pub use hybrid::HybridGroup;
pub use kem::KemGroup;
pub use renumbered::Renumbered;
use rustls::{Error, PeerMisbehaved};

/// rustls answers this with an `illegal_parameter` alert.
const INVALID_KEY_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
