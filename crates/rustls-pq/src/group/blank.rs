//! A small first hello from a provider alone, which cannot set `ClientConfig::kx_selector`.
//!
//! rustls sends a share for the first ML-KEM group and for the first other one, or else for the
//! group that the server chose last time. A Frodo share is more than some servers and proxies read,
//! and a curve's is one that a server with Frodo might settle for. So each of our groups is preceded
//! by a *stand-in* of the same name, which starts the *blank*: a share that no server takes.
//!
//! That rests on what rustls does not document: it finds a first share's group without asking
//! `usable_for_version`, and asks for every other purpose. `tests/groups/assumptions.rs` pins it.

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::{Error, NamedGroup, PeerIncompatible, ProtocolVersion};

use super::INVALID_KEY_SHARE;
use crate::Group;
use crate::interner::Interner;
use crate::kx_group::catalogue::BLANK;

/// Adds the stand-ins and the blank to a list that has both our groups and rustls's.
pub(crate) fn keep_hello_small(mut groups: Vec<Group>) -> Vec<Group> {
    static STAND_INS: Interner<()> = Interner::new();

    let first = groups.iter().position(is_ours);
    let Some(first) = first.filter(|_| !groups.iter().all(is_ours)) else { return groups };
    let stand_in = |group: Group| STAND_INS.around(group, (), || Box::new(StandIn(group.name())));
    let stand_ins = Vec::from_iter(groups.iter().copied().filter(is_ours).map(stand_in));
    groups.splice(first..first, stand_ins);
    // A share's group must be listed. A rustls server on this list follows the client's order, so
    // from the last place it takes the blank only if nothing else is shared.
    groups.push(&Blank);
    groups
}

/// Whether it is neither the blank nor a stand-in.
pub(crate) fn can_complete(group: &Group) -> bool {
    let versions = [ProtocolVersion::TLSv1_3, ProtocolVersion::TLSv1_2];
    group.name() != BLANK.into()
        && versions.into_iter().any(|version| group.usable_for_version(version))
}

/// Whether it has a number that rustls does not know.
pub(crate) fn is_ours(group: &Group) -> bool {
    matches!(group.name(), NamedGroup::Unknown(_))
}

#[derive(Debug)]
struct Blank;

impl SupportedKxGroup for Blank {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Self))
    }

    fn start_and_complete(&self, _: &[u8]) -> Result<CompletedKeyExchange, Error> {
        Err(PeerIncompatible::NoKxGroupsInCommon.into())
    }

    fn name(&self) -> NamedGroup {
        BLANK.into()
    }

    tls13_only!();
}

impl ActiveKeyExchange for Blank {
    fn complete(self: Box<Self>, _: &[u8]) -> Result<SharedSecret, Error> {
        Err(INVALID_KEY_SHARE)
    }

    /// TLS allows no empty share.
    fn pub_key(&self) -> &[u8] {
        &[0]
    }

    fn group(&self) -> NamedGroup {
        BLANK.into()
    }
}

#[derive(Debug)]
struct StandIn(NamedGroup);

impl SupportedKxGroup for StandIn {
    /// Never a share that completes, which rustls would report under this group's name.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Blank.start()
    }

    fn name(&self) -> NamedGroup {
        self.0
    }

    fn usable_for_version(&self, _: ProtocolVersion) -> bool {
        false
    }
}
