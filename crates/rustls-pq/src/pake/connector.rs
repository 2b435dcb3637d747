//! The client's side of a login.

use std::io::{Read, Write};
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncWrite};

use super::exchange::{self, Curve, Login};
use super::group::{Plain, Task};
use super::io::{self, Blocking, Link, Transport};
use super::queue::Timer;
use super::{Credentials, Error, Version, clock, config};

/// Logs in to one server, in one version. Cheap to clone.
#[derive(Clone, Debug)]
pub struct PakeConnector {
    config: Arc<ClientConfig>,
    server_id: Arc<[u8]>,
    /// `None` in version 1.
    curve: Option<Curve>,
    #[cfg_attr(not(feature = "tokio"), allow(dead_code, reason = "only `connect` has one"))]
    deadline: Option<Duration>,
}

/// rustls wants a name. It sends none for an address, and the server's identity is in the key.
fn no_name() -> ServerName<'static> {
    Ipv4Addr::UNSPECIFIED.into()
}

impl PakeConnector {
    /// A connector of version 2 for the server that calls itself `server_id`, which is never sent.
    /// Its `connect` has a deadline of 10 seconds, and so needs tokio's timer.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn v2(server_id: impl AsRef<[u8]>) -> Self {
        Self::v2_with_provider(&crate::provider::base(), server_id)
            .expect("both built-in providers have the cipher suite and X25519")
    }

    /// [`v2`](Self::v2) with the cipher suite and the X25519 of `base`.
    ///
    /// # Errors
    ///
    /// If `base` lacks `TLS13_AES_256_GCM_SHA384` or X25519.
    pub fn v2_with_provider(
        base: &CryptoProvider,
        server_id: impl AsRef<[u8]>,
    ) -> Result<Self, Error> {
        Ok(Self {
            config: config::client(base, Version::V2, None)?.into(),
            server_id: server_id.as_ref().into(),
            curve: Some(exchange::x25519(base)?),
            deadline: Some(clock::DEADLINE),
        })
    }

    /// A connector of version 1, with no deadline.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn new(server_id: impl AsRef<[u8]>) -> Self {
        Self::with_provider(&crate::provider::base(), server_id)
            .expect("both built-in providers have the cipher suite")
    }

    /// A connector of version 1 that takes its cipher suite from `base`, and none of its groups.
    ///
    /// # Errors
    ///
    /// If `base` lacks `TLS13_AES_256_GCM_SHA384`.
    pub fn with_provider(
        base: &CryptoProvider,
        server_id: impl AsRef<[u8]>,
    ) -> Result<Self, Error> {
        Ok(Self {
            config: config::client(base, Version::V1, None)?.into(),
            server_id: server_id.as_ref().into(),
            curve: None,
            deadline: None,
        })
    }

    /// Offers these application protocols, the preferred one first.
    #[must_use]
    pub fn with_alpn_protocols(mut self, protocols: Vec<Vec<u8>>) -> Self {
        Arc::make_mut(&mut self.config).alpn_protocols = protocols;
        self
    }

    /// Gives [`connect`](Self::connect) this long, or with `None` no deadline and no need of a timer.
    #[cfg(feature = "tokio")]
    #[must_use]
    pub fn with_deadline(self, deadline: impl Into<Option<Duration>>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// Logs in over a blocking transport, and returns once the server has proved itself.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] if the server holds another key or has throttled the user,
    /// [`Error::BudgetExhausted`] if that has happened too often, and others if the peer or the
    /// transport fails.
    pub fn connect_blocking<IO: Read + Write>(
        &self,
        credentials: &Credentials,
        mut io: IO,
    ) -> Result<StreamOwned<ClientConnection, IO>, Error> {
        let connection = io::block_on(self.log_in(credentials, Blocking(&mut io), Timer::Thread))?;
        Ok(StreamOwned::new(*connection, io))
    }

    /// Logs in over a tokio transport, and returns once the server has proved itself.
    ///
    /// # Errors
    ///
    /// As for [`connect_blocking`](Self::connect_blocking). A missed deadline is an [`Error::Io`] of
    /// the kind `TimedOut`.
    #[cfg(feature = "tokio")]
    pub async fn connect<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        credentials: &Credentials,
        mut io: IO,
    ) -> Result<tokio_rustls::client::TlsStream<IO>, Error> {
        let timer = Timer::for_deadline(self.deadline);
        let handshake = async {
            let connection = self.log_in(credentials, io::Tokio(&mut io), timer).await?;
            let unsent = Box::new(super::group::Unsent(self.login(credentials).version()));
            let wrap = || {
                let connector = tokio_rustls::TlsConnector::from(self.config.clone());
                connector.connect_with(no_name(), io, |fresh| *fresh = *connection)
            };
            let wrapped = Task::Start(unsent).during(wrap).0;
            wrapped.await.map_err(Error::from_io)
        };
        clock::within(self.deadline, handshake).await
    }

    /// A plain configuration that logs in with `credentials`, for an HTTP client or any other code
    /// that makes its own connections.
    ///
    /// The server name that such code passes is not checked: every host is taken for this
    /// connector's server, and sees the user's name. A wrong password shows as a
    /// [`rustls::Error::Other`] around [`Error::AuthenticationFailed`] in version 2, and as
    /// [`rustls::Error::DecryptError`] in version 1. The budget of `credentials` applies, and the
    /// connector's deadline does not.
    ///
    /// rustls wants groups `'static`, so each call leaks about 24 bytes: make one configuration for
    /// each user, not for each connection. The key is released when the configuration is dropped.
    #[must_use]
    pub fn client_config(&self, credentials: &Credentials) -> ClientConfig {
        let login = self.login(credentials);
        let version = login.version();
        let mut config =
            config::client(self.config.crypto_provider(), version, Some(Plain::leak(login)))
                .expect("the connector was built from this provider");
        config.alpn_protocols.clone_from(&self.config.alpn_protocols);
        config
    }

    async fn log_in(
        &self,
        credentials: &Credentials,
        transport: impl Transport,
        timer: Timer,
    ) -> Result<Box<ClientConnection>, Error> {
        let (mut link, login) = (Link::new(transport), self.login(credentials));
        let mut connection = self.start(&login)?;
        if login.version() == Version::V2 {
            link.complete(&mut connection, io::feed).await?;
            return Ok(connection);
        }
        // Version 1 holds a charge from the server's share until its proof.
        link.send(&io::drain(&mut connection)).await?;
        link.readable().await?;
        let _reader = credentials.budget().reader(credentials.username(), timer).await;
        link.complete(&mut connection, |connection, bytes| {
            Task::Refund(credentials.clone()).during(|| io::feed(connection, bytes)).0
        })
        .await?;
        Ok(connection)
    }

    fn start(&self, login: &Login) -> Result<Box<ClientConnection>, Error> {
        login.credentials.budget().check()?;
        let connect = || ClientConnection::new(self.config.clone(), no_name());
        Task::Start(login.start()?).during(connect).0.map(Box::new).map_err(Error::Tls)
    }

    fn login(&self, credentials: &Credentials) -> Login {
        let server_id = self.server_id.clone();
        Login { credentials: credentials.clone(), server_id, curve: self.curve }
    }
}
