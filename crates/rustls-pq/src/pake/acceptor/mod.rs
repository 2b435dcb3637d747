//! The server's side of a login.

mod hello;
mod login;

use std::fmt;
use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use login::Login;
use rustls::crypto::CryptoProvider;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncWrite};

use super::exchange::{self, Curve};
use super::io::{self, Blocking, Link};
use super::queue::{Queue, Timer};
#[cfg(feature = "tokio")]
use super::{AsyncLimiter, AsyncUserStore};
use super::{Error, Limiter, MemoryLimiter, MemoryStore, Report, UserStore, Username, Version};
use super::{clock, config};

/// Accepts logins from the users of a store. Clones share the store, the limiter and the queue.
///
/// Each answer to a client is charged as a guess first, and refunded if the login succeeds. An
/// unknown or throttled user is answered under a random key, and sees what a wrong password would
/// show. Make one acceptor for the whole server, since a new one starts with no charges.
pub struct PakeAcceptor<S = MemoryStore, L = Arc<dyn Limiter>> {
    settings: Settings,
    store: Arc<S>,
    limiter: Arc<L>,
}

type Fold = dyn Fn(&[u8]) -> Vec<u8> + Send + Sync;
type Log = dyn Fn(&Report) + Send + Sync;

#[derive(Clone)]
struct Settings {
    config: Arc<ServerConfig>,
    server_id: Arc<[u8]>,
    /// `None` without version 2.
    curve: Option<Curve>,
    salt: Arc<[u8]>,
    fold: Option<Arc<Fold>>,
    log: Option<Arc<Log>>,
    queue: Arc<Queue>,
    #[cfg_attr(not(feature = "tokio"), allow(dead_code, reason = "only `accept` has one"))]
    deadline: Option<Duration>,
}

impl Settings {
    fn fold(&self, name: &[u8]) -> Result<Username, Error> {
        self.fold.as_ref().map_or_else(|| Username::new(name), |fold| Username::new(fold(name)))
    }
}

impl<S> PakeAcceptor<S> {
    /// An acceptor of version 2 with the default [`MemoryLimiter`]. Clients must give the same
    /// `server_id`. Its `accept` has a deadline of 10 seconds, and so needs tokio's timer.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn v2(server_id: impl AsRef<[u8]>, store: S) -> Self {
        Self::v2_with_provider(&crate::provider::base(), server_id, store)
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
        store: S,
    ) -> Result<Self, Error> {
        let mut acceptor = Self::serving(config::server(base, &[Version::V2])?, server_id, store);
        acceptor.settings.curve = Some(exchange::x25519(base)?);
        acceptor.settings.deadline = Some(clock::DEADLINE);
        Ok(acceptor)
    }

    /// An acceptor of version 1 alone, with the default [`MemoryLimiter`] and no deadline.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn new(server_id: impl AsRef<[u8]>, store: S) -> Self {
        Self::with_provider(&crate::provider::base(), server_id, store)
            .expect("both built-in providers have the cipher suite")
    }

    /// An acceptor of version 1 that takes its cipher suite from `base`, and none of its groups.
    ///
    /// # Errors
    ///
    /// If `base` lacks `TLS13_AES_256_GCM_SHA384`.
    pub fn with_provider(
        base: &CryptoProvider,
        server_id: impl AsRef<[u8]>,
        store: S,
    ) -> Result<Self, Error> {
        Ok(Self::serving(config::server(base, &[Version::V1])?, server_id, store))
    }

    /// Replaces the limiter. Pass an `Arc` to share one between acceptors, or to keep a handle.
    #[must_use]
    pub fn with_limiter(self, limiter: impl Limiter + 'static) -> Self {
        Self { limiter: Arc::new(Arc::new(limiter)), ..self }
    }

    /// Replaces the limiter with one that is awaited. The result has no blocking calls. If it had no
    /// deadline, it now has one of 10 seconds.
    #[cfg(feature = "tokio")]
    #[must_use]
    pub fn with_async_limiter<L: AsyncLimiter>(mut self, limiter: L) -> PakeAcceptor<S, L> {
        self.settings.deadline.get_or_insert(clock::DEADLINE);
        PakeAcceptor { settings: self.settings, store: self.store, limiter: limiter.into() }
    }

    fn serving(config: ServerConfig, server_id: impl AsRef<[u8]>, store: S) -> Self {
        let settings = Settings {
            config: config.into(),
            server_id: server_id.as_ref().into(),
            curve: None,
            salt: Arc::default(),
            fold: None,
            log: None,
            queue: Arc::default(),
            deadline: None,
        };
        Self { settings, store: store.into(), limiter: Arc::new(Arc::new(MemoryLimiter::new())) }
    }
}

impl<S, L> PakeAcceptor<S, L> {
    /// Serves version 1 beside version 2, for as long as some clients need it. Each version uses its
    /// own entry of an [`Account`](super::Account), and one count covers both.
    #[must_use]
    pub fn with_v1(mut self) -> Self {
        let Settings { config, curve, .. } = &mut self.settings;
        if curve.is_some() {
            let mut both = config::server(config.crypto_provider(), &[Version::V2, Version::V1])
                .expect("the acceptor was built from this provider");
            both.alpn_protocols.clone_from(&config.alpn_protocols);
            *config = both.into();
        }
        self
    }

    /// Accepts these application protocols, the preferred one first.
    #[must_use]
    pub fn with_alpn_protocols(mut self, protocols: Vec<Vec<u8>>) -> Self {
        Arc::make_mut(&mut self.settings.config).alpn_protocols = protocols;
        self
    }

    /// Folds every claimed name, known or not, before it is looked up and counted, for example with
    /// `<[u8]>::to_ascii_lowercase`. A login then gives the folded name.
    ///
    /// `fold` gets a stranger's bytes, which need not be UTF-8. Folding twice must change nothing
    /// more. The name goes into a password's salt, so fold it at enrolment and in the client too.
    #[must_use]
    pub fn with_name_folding(
        mut self,
        fold: impl Fn(&[u8]) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        self.settings.fold = Some(Arc::new(fold));
        self
    }

    /// Gives the deployment's salt, if [`Stretching::with_salt`](super::Stretching::with_salt) sets
    /// one. The acceptor needs it to check that an entry belongs to the claimed name. It does not
    /// need the costs, which may differ between users.
    #[must_use]
    pub fn with_salt(mut self, salt: impl AsRef<[u8]>) -> Self {
        self.settings.salt = salt.as_ref().into();
        self
    }

    /// Lets `places` logins wait for others in progress, each for `patience`, in place of 1,024 for
    /// 5 seconds. One name from one address may take a quarter of the places. The rest are refused
    /// with [`Error::Busy`].
    #[must_use]
    pub fn with_queue(mut self, places: usize, patience: Duration) -> Self {
        self.settings.queue = Queue::new(places, patience).into();
        self
    }

    /// Calls `log` once for each hello that names a user, however the login ends, and even if its
    /// future is dropped. Under tokio it must not block.
    #[must_use]
    pub fn on_attempt(mut self, log: impl Fn(&Report) + Send + Sync + 'static) -> Self {
        self.settings.log = Some(Arc::new(log));
        self
    }

    /// Gives [`accept`](Self::accept) this long, the store and any wait included. With `None` it has
    /// no deadline and no need of a timer.
    #[cfg(feature = "tokio")]
    #[must_use]
    pub fn with_deadline(mut self, deadline: impl Into<Option<Duration>>) -> Self {
        self.settings.deadline = deadline.into();
        self
    }

    /// The store.
    pub fn store(&self) -> &S {
        &self.store
    }
}

impl<S, L: Limiter> PakeAcceptor<S, L> {
    /// Folds the name, and drops all charges against it. Call it after a password reset.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes, or the limiter cannot unlock.
    pub fn unlock(&self, user: impl AsRef<[u8]>) -> Result<(), Error> {
        self.limiter.unlock(&self.settings.fold(user.as_ref())?).map_err(Error::Limiter)
    }
}

#[cfg(feature = "tokio")]
impl<S, L: AsyncLimiter> PakeAcceptor<S, L> {
    /// [`unlock`](Self::unlock) for a limiter that is awaited.
    ///
    /// # Errors
    ///
    /// As for `unlock`.
    pub async fn unlock_async(&self, user: impl AsRef<[u8]>) -> Result<(), Error> {
        let user = self.settings.fold(user.as_ref())?;
        L::unlock_async(&self.limiter, &user).await.map_err(Error::Limiter)
    }
}

impl<S: UserStore, L: Limiter> PakeAcceptor<S, L> {
    /// Runs a handshake over a blocking transport, and says who logged in.
    ///
    /// `peer` goes to the limiter and the log; it is the client's address, or `None`.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] if the client was answered and then failed or left, and
    /// others if the peer, the transport, the store or the limiter fails before that. An acceptor
    /// of version 1 alone gives the socket's own timeout as an [`Error::Io`] at any point.
    pub fn accept_blocking<IO: Read + Write>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(StreamOwned<ServerConnection, IO>, Username), Error> {
        let (mut link, peer) = (Link::new(Blocking(&mut io)), peer.into());
        let mut login =
            io::block_on(Login::begin(&self.settings, &*self.limiter, &mut link, peer))?;
        let found = self.store.lookup_account(login.user());
        match io::block_on(login.run(found, &mut link, Timer::Thread)) {
            Err(Error::Io(error))
                if self.settings.curve.is_none()
                    && matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
            {
                Err(Error::Io(error))
            }
            result => login.conclude(result.map(|connection| StreamOwned::new(*connection, io))),
        }
    }
}

#[cfg(feature = "tokio")]
impl<S: AsyncUserStore, L: AsyncLimiter> PakeAcceptor<S, L> {
    /// Runs a handshake over a tokio transport, and says who logged in.
    ///
    /// `peer` goes to the limiter and the log; it is the client's address, or `None`. Dropping the
    /// future, or missing the deadline, leaves an answered guess charged.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] for every failure once the client has been answered. Before
    /// that, others if the peer, the transport, the store or the limiter fails, and an [`Error::Io`]
    /// of the kind `TimedOut` for a missed deadline.
    pub async fn accept<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(tokio_rustls::server::TlsStream<IO>, Username), Error> {
        let (settings, limiter, peer) = (&self.settings, &*self.limiter, peer.into());
        let (began, timer) = (clock::now(), Timer::for_deadline(settings.deadline));
        let left =
            || settings.deadline.map(|deadline| deadline.saturating_sub(clock::since(began)));

        let mut link = Link::new(io::Tokio(&mut io));
        let mut login =
            clock::within(left(), Login::begin(settings, limiter, &mut link, peer)).await?;
        let handshake = async {
            let found = self.store.lookup_account_async(login.user()).await;
            login.run(found, &mut link, timer).await
        };
        let result = match clock::within(left(), handshake).await {
            Ok(connection) => {
                let acceptor = tokio_rustls::TlsAcceptor::from(settings.config.clone());
                let wrapped = acceptor.accept_with(io, |fresh| *fresh = *connection);
                clock::within(left(), async { wrapped.await.map_err(Error::from_io) }).await
            }
            Err(error) => Err(error),
        };
        login.conclude(result)
    }
}

impl<S, L> Clone for PakeAcceptor<S, L> {
    fn clone(&self) -> Self {
        let (store, limiter) = (self.store.clone(), self.limiter.clone());
        Self { settings: self.settings.clone(), store, limiter }
    }
}

impl<S, L> fmt::Debug for PakeAcceptor<S, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PakeAcceptor").finish_non_exhaustive()
    }
}
