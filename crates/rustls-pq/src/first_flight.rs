//! Which key shares a client sends before it has heard from the server.

use rustls::client::{KeyShareSelection, KeyShareSelector, PostQuantumAndClassical};
use rustls::crypto::SupportedKxGroup;

use crate::Group;
use crate::group::blank::{can_complete, is_ours};
use crate::kx_group::catalogue::Scheme;
use crate::kx_group::properties::scheme;

/// Tunes the first hello of a client. Neither choice changes which groups it accepts.
///
/// ```
/// # fn choose(config: &mut rustls::ClientConfig) {
/// config.kx_selector = &rustls_pq::FirstFlight::Frodo;
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstFlight {
    /// ML-KEM's share, if that is listed, and beside it that of a curve which the server chose last
    /// time. So a server that gains ML-KEM is offered it, and the hello is small on any provider.
    Small,
    /// The share of one of this crate's groups and no other: the one that the server chose last
    /// time, or else the first listed. That saves the retry where the server wants Frodo, and costs
    /// one anywhere else. The hello takes about 16,000 bytes.
    Frodo,
}

impl KeyShareSelector for FirstFlight {
    fn select_key_shares(
        &self,
        hint: Option<usize>,
        supported: &[&'static dyn SupportedKxGroup],
    ) -> KeyShareSelection {
        if !supported.iter().any(is_ours) {
            return PostQuantumAndClassical.select_key_shares(hint, supported);
        }
        let first = |wanted: &dyn Fn(&Group) -> bool| {
            supported.iter().position(|group| can_complete(group) && wanted(group))
        };
        // The hint may point at a stand-in, so only its name counts.
        let hint = hint.and_then(|index| supported.get(index)).map(|group| group.name());
        let remembered =
            |ours| first(&|group| Some(group.name()) == hint && is_ours(group) == ours);
        let chosen = match self {
            Self::Small => [
                first(&|group| matches!(scheme(group.name()), Scheme::MlKem(_))),
                remembered(false),
            ],
            Self::Frodo => [remembered(true).or_else(|| first(&is_ours)), None],
        };
        chosen.into_iter().flatten().fold(KeyShareSelection::new(), KeyShareSelection::with)
    }
}
