//! The client's side of a login.

use std::borrow::Borrow;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncWrite};

use super::clock::Deadline;
use super::exchange::{self, Curve, Login};
use super::group::{Plain, Task};
use super::io::{self, Link};
use super::transport::{Blocking, Socket, Transport};
use super::{Credentials, Error, config};

/// Logs in to one server. Cheap to clone.
#[derive(Clone, Debug)]
pub struct PakeConnector {
    config: Arc<ClientConfig>,
    server_id: Arc<[u8]>,
    curve: Curve,
    deadline: Option<Duration>,
}

/// rustls wants a name. It sends none for an address, and the server's identity is in the key.
fn no_name() -> ServerName<'static> {
    Ipv4Addr::UNSPECIFIED.into()
}

impl PakeConnector {
    /// A connector for the server that calls itself `server_id`, which is never sent.
    /// Its `connect` has a deadline of 10 seconds, and so needs tokio's timer.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn v2(server_id: impl AsRef<[u8]>) -> Self {
        Self::v2_with_provider(&crate::library::base(), server_id)
            .expect("it lists the cipher suite and X25519")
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
            config: config::client(base, None)?.into(),
            server_id: server_id.as_ref().into(),
            curve: exchange::x25519(base)?,
            deadline: Some(crate::DEADLINE),
        })
    }

    /// Offers these application protocols, the preferred one first.
    #[must_use]
    pub fn with_alpn_protocols(mut self, protocols: Vec<Vec<u8>>) -> Self {
        Arc::make_mut(&mut self.config).alpn_protocols = protocols;
        self
    }

    /// Gives `connect` and [`connect_blocking`](Self::connect_blocking) this long. With `None` they have
    /// no deadline, and need no timer.
    #[must_use]
    pub fn with_deadline(self, deadline: impl Into<Option<Duration>>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// Logs in over a `TcpStream`, owned or lent, and returns once the server has proved itself. It sets
    /// `TCP_NODELAY`. The socket's own timeouts apply too, where they are shorter than the deadline.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] if the server holds another key or has throttled the user,
    /// [`Error::BudgetExhausted`] if that has happened too often, [`Error::Busy`] if the server is
    /// overloaded, and others if the peer or the socket fails. A missed deadline is an [`Error::Io`] of
    /// the kind `TimedOut`.
    pub fn connect_blocking<Tcp: Borrow<TcpStream> + Read + Write>(
        &self,
        credentials: &Credentials,
        socket: Tcp,
    ) -> Result<StreamOwned<ClientConnection, Tcp>, Error> {
        let transport = Socket::new(socket.borrow(), Deadline::blocking(self.deadline));
        let outcome = io::block_on(self.log_in(credentials, transport.map_err(Error::Io)?));
        // A lent socket would stay open, and a late server would answer it and charge a guess.
        let connection = outcome.inspect_err(|_| _ = socket.borrow().shutdown(Shutdown::Write))?;
        Ok(StreamOwned::new(*connection, socket))
    }

    /// Logs in over a blocking transport that is not TCP. `Read` and `Write` offer no deadline, so only
    /// the transport's own timeouts apply.
    ///
    /// # Errors
    ///
    /// As for [`connect_blocking`](Self::connect_blocking).
    pub fn connect_blocking_over<IO: Read + Write>(
        &self,
        credentials: &Credentials,
        mut io: IO,
    ) -> Result<StreamOwned<ClientConnection, IO>, Error> {
        let connection = io::block_on(self.log_in(credentials, Blocking(&mut io)))?;
        Ok(StreamOwned::new(*connection, io))
    }

    /// Logs in over a tokio transport, and returns once the server has proved itself.
    ///
    /// # Errors
    ///
    /// As for [`connect_blocking`](Self::connect_blocking).
    #[cfg(feature = "tokio")]
    pub async fn connect<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        credentials: &Credentials,
        mut io: IO,
    ) -> Result<tokio_rustls::client::TlsStream<IO>, Error> {
        let handshake = async {
            let connection = self.log_in(credentials, super::transport::Tokio(&mut io)).await?;
            let unsent = Box::new(super::group::Unsent);
            let wrap = || {
                let connector = tokio_rustls::TlsConnector::from(self.config.clone());
                connector.connect_with(no_name(), io, |fresh| *fresh = *connection)
            };
            let wrapped = Task::Start(unsent).during(wrap).0;
            wrapped.await.map_err(Error::from_io)
        };
        Deadline::awaited(self.deadline).within(handshake).await.ok_or_else(Error::timed_out)?
    }

    /// A plain configuration that logs in with `credentials`, for an HTTP client or any other code
    /// that makes its own connections.
    ///
    /// The server name that such code passes is not checked: every host is taken for this
    /// connector's server, and sees the user's name. A wrong password shows as a
    /// [`rustls::Error::Other`] around [`Error::AuthenticationFailed`]. The budget of `credentials`
    /// applies, and the connector's deadline does not.
    ///
    /// rustls wants groups `'static`, so each call leaks about 24 bytes: make one configuration for
    /// each user, not for each connection. The key is released when the configuration is dropped.
    #[must_use]
    pub fn client_config(&self, credentials: &Credentials) -> ClientConfig {
        let group = Plain::leak(self.login(credentials));
        let mut config = config::client(self.config.crypto_provider(), Some(group))
            .expect("the connector was built from this provider");
        config.alpn_protocols.clone_from(&self.config.alpn_protocols);
        config
    }

    async fn log_in(
        &self,
        credentials: &Credentials,
        transport: impl Transport,
    ) -> Result<Box<ClientConnection>, Error> {
        let (mut link, login) = (Link::new(transport), self.login(credentials));
        let mut connection = self.start(&login)?;
        link.complete(&mut connection).await?;
        Ok(connection)
    }

    fn start(&self, login: &Login) -> Result<Box<ClientConnection>, Error> {
        let connect = || ClientConnection::new(self.config.clone(), no_name());
        Task::Start(login.start()?).during(connect).0.map(Box::new).map_err(Error::Tls)
    }

    fn login(&self, credentials: &Credentials) -> Login {
        let server_id = self.server_id.clone();
        Login { credentials: credentials.clone(), server_id, curve: self.curve }
    }
}
