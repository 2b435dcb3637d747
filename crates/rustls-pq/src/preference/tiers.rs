//! Makes rustls choose from the best tier of groups that a client lists.
//!
//! The certificate resolver is the only part of a `ServerConfig` that sees the hello. It leaves a
//! permit on the thread, and groups of a worse tier then say that they are unusable.
//!
//! That rests on what rustls does not document: in one call it resolves the certificate, chooses the
//! group and runs it, and it holds the resolved key for just that long. A group does not run without
//! its permit, so a change there refuses handshakes. `tests/groups/assumptions.rs` pins it.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Weak};

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::Group;
use crate::interner::Interner;
use crate::kx_group::catalogue::Scheme;
use crate::kx_group::properties::{is_recommended, scheme};

/// The least is the best. Within a tier, rustls chooses as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Preferred(Kind),
    Other(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Recommended,
    MlKem,
    OtherPostQuantum,
    Classical,
}

impl Kind {
    pub(super) fn of(group: NamedGroup) -> Self {
        match scheme(group) {
            _ if is_recommended(group) => Self::Recommended,
            Scheme::MlKem(_) => Self::MlKem,
            // A number that nobody registered is the program's own group, which no curve may displace.
            Scheme::Classical if !matches!(group, NamedGroup::Unknown(_)) => Self::Classical,
            _ => Self::OtherPostQuantum,
        }
    }
}

/// The best tier in the hello that this thread is answering.
struct Permit {
    best: Tier,
    /// The permit lapses when rustls drops this key. So one that a retry or an error left unused
    /// cannot serve the next hello, which may be for a configuration with another resolver.
    key: Weak<CertifiedKey>,
}

thread_local! {
    static PERMIT: RefCell<Option<Permit>> = const { RefCell::new(None) };
}

impl Permit {
    /// A thread that is ending has none, and can be given none.
    fn set(permit: Option<Self>) {
        _ = PERMIT.try_with(|slot| slot.replace(permit));
    }

    fn best() -> Option<Tier> {
        let best = |permit: &Self| (permit.key.strong_count() > 0).then_some(permit.best);
        PERMIT.try_with(|slot| slot.borrow().as_ref().and_then(best)).ok()?
    }
}

/// The program's resolver, which also issues the permit.
#[derive(Debug)]
pub(super) struct Watcher {
    pub(super) resolver: Arc<dyn ResolvesServerCert>,
    /// The configuration's TLS 1.3 groups, best first.
    pub(super) tiers: Vec<(Tier, NamedGroup)>,
}

impl ResolvesServerCert for Watcher {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let listed = hello.named_groups().unwrap_or_default();
        let best = self.tiers.iter().find(|(_, group)| listed.contains(group));
        // The resolver may itself run TLS on this thread, so it goes first. It keeps its own key
        // alive, so the permit needs a copy.
        let key = Arc::new(Arc::unwrap_or_clone(self.resolver.resolve(hello)?));
        Permit::set(best.map(|&(best, _)| Permit { best, key: Arc::downgrade(&key) }));
        Some(key)
    }

    fn only_raw_public_keys(&self) -> bool {
        self.resolver.only_raw_public_keys()
    }
}

/// `group`, but in TLS 1.3 it steps aside for a better tier, and serves only with a permit.
pub(super) fn tiered(group: Group, tier: Tier) -> Group {
    static MADE: Interner<Tier> = Interner::new();
    MADE.around(group, tier, || Box::new(Tiered { group, tier }))
}

struct Tiered {
    group: Group,
    tier: Tier,
}

impl SupportedKxGroup for Tiered {
    /// A server calls this for TLS 1.2 only, which has nothing but curves to choose from.
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.group.start()
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        if Permit::best() != Some(self.tier) {
            let problem = "GroupPreference did not see this hello: set cert_resolver inside its \
                           closure, and use the configuration that it returns";
            return Err(Error::General(problem.into()));
        }
        Permit::set(None);
        self.group.start_and_complete(client_share)
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        self.group.usable_for_version(version)
            && (version != ProtocolVersion::TLSv1_3
                || Permit::best().is_none_or(|best| self.tier <= best))
    }

    fn name(&self) -> NamedGroup {
        self.group.name()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        self.group.ffdhe_group()
    }

    fn fips(&self) -> bool {
        self.group.fips()
    }
}

impl fmt::Debug for Tiered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group.fmt(f)
    }
}
