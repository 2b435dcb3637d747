//! Preferring this crate's groups on a server that must keep others.

mod tiers;

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::{Error, ProtocolVersion, ServerConfig};
use tiers::{Kind, Tier, Watcher, tiered};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncWrite};

use crate::Group;
use crate::group::blank::can_complete;

/// A server configuration for any client, which gives each the best group that it lists.
///
/// The hybrids of FrodoKEM-976 and -1344 come first, then ML-KEM, then the other hybrids, then the
/// curves. The order of a provider's groups cannot say that, since a rustls server ignores it.
///
/// ```no_run
/// # #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
/// # fn configure(
/// #     chain: Vec<rustls::pki_types::CertificateDer<'static>>,
/// #     key: rustls::pki_types::PrivateKeyDer<'static>,
/// # ) -> Result<(), rustls::Error> {
/// let preference = rustls_pq::GroupPreference::build(|provider| {
///     rustls::ServerConfig::builder_with_provider(provider.into())
///         .with_safe_default_protocol_versions()?
///         .with_no_client_auth()
///         .with_single_cert(chain, key)
/// })?;
///
/// // For tokio-rustls, quinn, or whatever else takes a configuration.
/// let config: std::sync::Arc<rustls::ServerConfig> = preference.into();
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct GroupPreference(Arc<ServerConfig>);

impl GroupPreference {
    /// Calls `configure` once, with a provider that has the groups of
    /// [`provider_with_fallback()`](crate::provider_with_fallback). It may remove some.
    ///
    /// Set the certificate or its resolver there. If `cert_resolver` is replaced afterwards, TLS 1.3
    /// handshakes fail with an error that says so.
    ///
    /// # Errors
    ///
    /// Those of `configure`, or if its configuration has a group that is not from that provider.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn build<E: From<Error>>(
        configure: impl FnOnce(CryptoProvider) -> Result<ServerConfig, E>,
    ) -> Result<Self, E> {
        Self::build_from(crate::provider(), crate::provider_with_fallback(), configure)
    }

    /// [`build`](Self::build) on providers of your choice. A client gets a group of `other` only if
    /// it lists none of `preferred`. Within each, the four ranks above apply, and then the client's order.
    ///
    /// `configure` is given `other`, with the groups and the cipher suites of both.
    ///
    /// # Errors
    ///
    /// As for [`build`](Self::build), or if `preferred` lists a curve alone.
    pub fn build_from<E: From<Error>>(
        preferred: CryptoProvider,
        other: CryptoProvider,
        configure: impl FnOnce(CryptoProvider) -> Result<ServerConfig, E>,
    ) -> Result<Self, E> {
        let groups = in_tiers(&preferred.kx_groups, &other.kx_groups);
        let mut tiers = groups.iter();
        if let Some((_, curve)) = tiers.find(|(tier, _)| *tier == Tier::Preferred(Kind::Classical))
        {
            let problem =
                format!("the preferred provider lists {curve:?}, which is not post-quantum");
            return Err(Error::General(problem).into());
        }
        let mut cipher_suites = preferred.cipher_suites;
        for suite in other.cipher_suites {
            if !cipher_suites.contains(&suite) {
                cipher_suites.push(suite);
            }
        }
        let kx_groups = groups.iter().map(|&(_, group)| group).collect();
        let mut config = configure(CryptoProvider { kx_groups, cipher_suites, ..other })?;

        let kept = &config.crypto_provider().kx_groups;
        let is_same = |first: Group, second: Group| std::ptr::addr_eq(first, second);
        let is_foreign = |&&kept: &&Group| !groups.iter().any(|&(_, group)| is_same(group, kept));
        if let Some(foreign) = kept.iter().find(is_foreign) {
            return Err(E::from(Error::General(format!(
                "{foreign:?} is not from the provider that GroupPreference gave to the closure; \
                 to add a group, use build_from"
            ))));
        }
        let tiers = groups
            .into_iter()
            .filter(|&(_, group)| kept.iter().any(|&kept| is_same(group, kept)))
            .filter(|(_, group)| group.usable_for_version(ProtocolVersion::TLSv1_3))
            .map(|(tier, group)| (tier, group.name()))
            .collect();
        config.cert_resolver = Arc::new(Watcher { resolver: config.cert_resolver, tiers });
        Ok(Self(config.into()))
    }

    /// Runs a handshake over a tokio transport. It allows 10 seconds, and so needs tokio's timer.
    ///
    /// # Errors
    ///
    /// If the transport or the handshake fails. A missed deadline has the kind `TimedOut`.
    #[cfg(feature = "tokio")]
    pub async fn accept<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        io: IO,
    ) -> std::io::Result<tokio_rustls::server::TlsStream<IO>> {
        let handshake = tokio_rustls::TlsAcceptor::from(self.0.clone()).accept(io);
        tokio::time::timeout(crate::DEADLINE, handshake).await?
    }
}

/// Each group once, best first.
fn in_tiers(preferred: &[Group], other: &[Group]) -> Vec<(Tier, Group)> {
    let preferred = preferred.iter().map(|group| (Tier::Preferred(Kind::of(group.name())), group));
    let other = other.iter().map(|group| (Tier::Other(Kind::of(group.name())), group));
    let mut groups = Vec::<(Tier, Group)>::new();
    for (tier, group) in preferred.chain(other) {
        if can_complete(group) && groups.iter().all(|(_, earlier)| earlier.name() != group.name()) {
            groups.push((tier, tiered(*group, tier)));
        }
    }
    groups.sort_by_key(|&(tier, _)| tier);
    groups
}

impl From<GroupPreference> for Arc<ServerConfig> {
    fn from(preference: GroupPreference) -> Self {
        preference.0
    }
}

impl From<GroupPreference> for ServerConfig {
    fn from(preference: GroupPreference) -> Self {
        Arc::unwrap_or_clone(preference.0)
    }
}
