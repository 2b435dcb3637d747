//! The server's side of a login.

mod gate;

use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;

use gate::{Gate, Pending, Refusal};
use rustls::crypto::CryptoProvider;
use rustls::{ServerConnection, StreamOwned};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

#[cfg(feature = "tokio")]
use super::AsyncUserStore;
use super::{Error, Limiter, MemoryLimiter, MemoryStore, UserStore, Username, config, io};

/// Holds a usual ClientHello in one read.
const READ_SIZE: usize = 4096;

/// Accepts logins from the users of a store. Clones share the store and the limiter.
///
/// Each answer to a client is charged as a guess first, and refunded if the login succeeds. An
/// unknown or throttled user is answered under a random key, and sees what a wrong password would
/// show. Make one acceptor for the whole server, since a new one starts with no charges.
pub struct PakeAcceptor<S = MemoryStore> {
    gate: Gate,
    store: Arc<S>,
}

impl<S> PakeAcceptor<S> {
    /// An acceptor with the default [`MemoryLimiter`]. Clients must give the same `server_id`.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn new(server_id: impl AsRef<[u8]>, store: S) -> Self {
        Self::with_provider(&crate::provider::base(), server_id, store)
            .expect("both built-in providers have the cipher suite")
    }

    /// An acceptor that takes its cipher suite from `base`, and none of its groups.
    ///
    /// # Errors
    ///
    /// If `base` lacks `TLS13_AES_256_GCM_SHA384`.
    pub fn with_provider(
        base: &CryptoProvider,
        server_id: impl AsRef<[u8]>,
        store: S,
    ) -> Result<Self, Error> {
        let gate = Gate {
            config: config::server(base)?.into(),
            server_id: server_id.as_ref().into(),
            limiter: Arc::new(MemoryLimiter::new()),
        };
        Ok(Self { gate, store: store.into() })
    }

    /// Replaces the limiter. Pass an `Arc` to share one between acceptors, or to keep a handle.
    #[must_use]
    pub fn with_limiter(mut self, limiter: impl Limiter + 'static) -> Self {
        self.gate.limiter = Arc::new(limiter);
        self
    }

    /// Accepts these application protocols, the preferred one first.
    #[must_use]
    pub fn with_alpn_protocols(mut self, protocols: Vec<Vec<u8>>) -> Self {
        Arc::make_mut(&mut self.gate.config).alpn_protocols = protocols;
        self
    }

    /// The store.
    pub fn store(&self) -> &S {
        &self.store
    }
}

impl<S: UserStore> PakeAcceptor<S> {
    /// Runs a handshake over a blocking transport, and says who logged in.
    ///
    /// `peer` goes to the limiter; it is the client's address, or `None`.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] if the client was answered and then failed or left, and
    /// others if the peer, the transport or the store fails.
    pub fn accept_blocking<IO: Read + Write>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(StreamOwned<ServerConnection, IO>, Username), Error> {
        let (mut connection, pending) = match self.answer_blocking(&mut io, peer.into()) {
            Ok(answered) => answered,
            Err(Refusal { error, alert }) => {
                // The first error is the one to report.
                let _ = io.write_all(&alert).and_then(|()| io.flush());
                return Err(error);
            }
        };
        let handshake = io::complete(&mut connection, &mut io);
        self.gate.settle(pending, handshake.map(|()| StreamOwned::new(connection, io)))
    }

    fn answer_blocking(
        &self,
        io: &mut dyn Read,
        peer: Option<SocketAddr>,
    ) -> Result<(ServerConnection, Pending), Refusal> {
        let (mut probe, mut buffer) = (self.gate.probe()?, [0; READ_SIZE]);
        let user = loop {
            let length = match io.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.map_err(Error::Io)?,
            };
            if let Some(user) = probe.push(&buffer[..length])? {
                break user;
            }
        };
        let stored = self.store.lookup(&user).map_err(Error::Store)?;
        self.gate.answer(probe, user, stored, peer)
    }
}

#[cfg(feature = "tokio")]
impl<S: AsyncUserStore> PakeAcceptor<S> {
    /// Runs a handshake over a tokio transport, and says who logged in.
    ///
    /// `peer` goes to the limiter; it is the client's address, or `None`. Dropping the future, as a
    /// timeout does, leaves an answered guess charged.
    ///
    /// # Errors
    ///
    /// As for [`accept_blocking`](Self::accept_blocking).
    pub async fn accept<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(tokio_rustls::server::TlsStream<IO>, Username), Error> {
        let (connection, pending) = match self.answer(&mut io, peer.into()).await {
            Ok(answered) => answered,
            Err(Refusal { error, alert }) => {
                // The first error is the one to report.
                if io.write_all(&alert).await.is_ok() {
                    let _ = io.flush().await;
                }
                return Err(error);
            }
        };
        let handshake = tokio_rustls::TlsAcceptor::from(self.gate.config.clone())
            .accept_with(io, |fresh| *fresh = connection);
        self.gate.settle(pending, handshake.await.map_err(Error::from_io))
    }

    async fn answer(
        &self,
        io: &mut (impl AsyncRead + Unpin),
        peer: Option<SocketAddr>,
    ) -> Result<(ServerConnection, Pending), Refusal> {
        // On the heap, or the future would stay this large for the life of its task.
        let (mut probe, mut buffer) = (self.gate.probe()?, vec![0; READ_SIZE]);
        let user = loop {
            let length = io.read(&mut buffer).await.map_err(Error::Io)?;
            if let Some(user) = probe.push(&buffer[..length])? {
                break user;
            }
        };
        let stored = self.store.lookup_async(&user).await.map_err(Error::Store)?;
        self.gate.answer(probe, user, stored, peer)
    }
}

impl<S> Clone for PakeAcceptor<S> {
    fn clone(&self) -> Self {
        Self { gate: self.gate.clone(), store: self.store.clone() }
    }
}

impl<S> fmt::Debug for PakeAcceptor<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PakeAcceptor").finish_non_exhaustive()
    }
}
