//! The server's side of a login.

mod hello;
mod login;

use std::borrow::Borrow;
use std::fmt;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use login::Login;
use rustls::crypto::CryptoProvider;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
#[cfg(feature = "tokio")]
use tokio::io::{AsyncRead, AsyncWrite};

#[cfg(feature = "tokio")]
use super::AsyncUserStore;
use super::clock::Deadline;
use super::exchange::{self, Curve};
use super::io::{self, Link};
use super::queue::Queue;
use super::transport::{Blocking, Socket, Transport};
use super::{AsyncLimiter, Error, MemoryLimiter, MemoryStore, Report, UserStore, Username, config};

/// Accepts logins from the users of a store. Clones share the store, the limiter and the queue.
///
/// Each answer to a client is charged as a guess first, and refunded if the login succeeds. An
/// unknown or throttled user is answered under a random key, and sees what a wrong password would
/// show. Make one acceptor for the whole server, since a new one starts with no charges.
pub struct PakeAcceptor<S = MemoryStore, L = MemoryLimiter> {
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
    curve: Curve,
    salt: Arc<[u8]>,
    fold: Option<Arc<Fold>>,
    log: Option<Arc<Log>>,
    queue: Arc<Queue>,
    deadline: Option<Duration>,
}

impl Settings {
    fn fold(&self, name: &[u8]) -> Result<Username, Error> {
        self.fold.as_ref().map_or_else(|| Username::new(name), |fold| Username::new(fold(name)))
    }
}

impl<S> PakeAcceptor<S> {
    /// An acceptor with the default [`MemoryLimiter`]. Clients must give the same
    /// `server_id`. Its `accept` has a deadline of 10 seconds, and so needs tokio's timer.
    #[cfg(any(feature = "aws-lc-rs", feature = "ring"))]
    pub fn v2(server_id: impl AsRef<[u8]>, store: S) -> Self {
        Self::v2_with_provider(&crate::library::base(), server_id, store)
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
        store: S,
    ) -> Result<Self, Error> {
        let settings = Settings {
            config: config::server(base)?.into(),
            server_id: server_id.as_ref().into(),
            curve: exchange::x25519(base)?,
            salt: Arc::default(),
            fold: None,
            log: None,
            queue: Arc::default(),
            deadline: Some(crate::DEADLINE),
        };
        Ok(Self { settings, store: store.into(), limiter: Arc::default() })
    }

    /// Takes a limiter that you have configured. Pass an `Arc` to share one between acceptors, or to
    /// keep a handle.
    #[must_use]
    pub fn with_limiter(self, limiter: impl Into<Arc<MemoryLimiter>>) -> Self {
        Self { limiter: limiter.into(), ..self }
    }

    /// Takes a limiter of your own, such as one that several servers share.
    #[must_use]
    pub fn with_async_limiter<L: AsyncLimiter>(self, limiter: L) -> PakeAcceptor<S, L> {
        PakeAcceptor { settings: self.settings, store: self.store, limiter: limiter.into() }
    }
}

impl<S, L> PakeAcceptor<S, L> {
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

    /// Lets `places` logins of one name from one address wait for others in progress, each for
    /// `patience`, in place of 256 for 5 seconds. The rest are refused with [`Error::Busy`] if logins
    /// from their own address hold the allowance, and otherwise go ahead.
    #[must_use]
    pub fn with_queue(mut self, places: usize, patience: Duration) -> Self {
        self.settings.queue = Queue::new(places, patience).into();
        self
    }

    /// Calls `log` once for each hello that names a user, however the login ends, and even if its
    /// future is dropped. Under tokio it must not block. If it panics, the login goes on.
    #[must_use]
    pub fn on_attempt(mut self, log: impl Fn(&Report) + Send + Sync + 'static) -> Self {
        self.settings.log = Some(Arc::new(log));
        self
    }

    /// Gives `accept` and [`accept_blocking`](Self::accept_blocking) this long, the store and
    /// any wait included. The last fifth is kept for the client's proof, and the lookup after that has
    /// as long again. With `None` they have no deadline, and need no timer.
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

impl<S, L: AsyncLimiter> PakeAcceptor<S, L> {
    /// Folds the name, and drops the guesses that were spent on it. Call it after a password reset.
    ///
    /// # Errors
    ///
    /// If the name is longer than 255 bytes, or the limiter fails.
    pub fn unlock(&self, user: impl AsRef<[u8]>) -> Result<(), Error> {
        io::block_on(self.unlock_async(user))
    }

    /// [`unlock`](Self::unlock) without blocking.
    ///
    /// # Errors
    ///
    /// As for `unlock`.
    pub async fn unlock_async(&self, user: impl AsRef<[u8]>) -> Result<(), Error> {
        let user = self.settings.fold(user.as_ref())?;
        self.limiter.unlock_async(&user).await.map_err(Error::Limiter)
    }
}

impl<S: UserStore, L: AsyncLimiter> PakeAcceptor<S, L> {
    /// Runs a handshake over a `TcpStream`, owned or lent, and says who logged in. `peer` goes to the
    /// limiter and the log; it is the client's address, or `None`.
    ///
    /// It sets `TCP_NODELAY`. The deadline binds the client, but cannot interrupt the store. The
    /// socket's own timeouts apply too, where they are shorter.
    ///
    /// # Errors
    ///
    /// [`Error::AuthenticationFailed`] if the client was answered and then failed or left, and others
    /// if the peer, the socket, the store or the limiter fails.
    pub fn accept_blocking<Tcp: Borrow<TcpStream> + Read + Write>(
        &self,
        socket: Tcp,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(StreamOwned<ServerConnection, Tcp>, Username), Error> {
        let deadline = Deadline::blocking(self.settings.deadline);
        let transport = Socket::new(socket.borrow(), deadline).map_err(Error::Io)?;
        let (connection, user) = self.block(transport, peer.into(), deadline)?;
        Ok((StreamOwned::new(*connection, socket), user))
    }

    /// Runs a handshake over a blocking transport that is not TCP.
    ///
    /// `Read` and `Write` offer no deadline, and no way to see that a client has left. So only the
    /// transport's own timeouts apply, and a client that gave up before the answer costs a guess.
    ///
    /// # Errors
    ///
    /// As for [`accept_blocking`](Self::accept_blocking).
    pub fn accept_blocking_over<IO: Read + Write>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(StreamOwned<ServerConnection, IO>, Username), Error> {
        let (connection, user) =
            self.block(Blocking(&mut io), peer.into(), Deadline::blocking(None))?;
        Ok((StreamOwned::new(*connection, io), user))
    }

    fn block(
        &self,
        transport: impl Transport,
        peer: Option<SocketAddr>,
        deadline: Deadline,
    ) -> Result<(Box<ServerConnection>, Username), Error> {
        let link = &mut Link::new(transport);
        let login =
            io::block_on(Login::begin(&self.settings, &*self.limiter, link, peer, deadline))?;
        io::block_on(login.run(|user| std::future::ready(self.store.lookup_account(&user)), link))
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
    /// [`Error::AuthenticationFailed`] if the client was answered and then failed or left, and others
    /// if the peer, the transport, the store or the limiter fails. One that misses the deadline gives
    /// an error of the kind `TimedOut`.
    pub async fn accept<IO: AsyncRead + AsyncWrite + Unpin>(
        &self,
        mut io: IO,
        peer: impl Into<Option<SocketAddr>>,
    ) -> Result<(tokio_rustls::server::TlsStream<IO>, Username), Error> {
        let (settings, store, peer) = (&self.settings, &*self.store, peer.into());
        let (link, deadline) = (
            &mut Link::new(super::transport::Tokio(&mut io)),
            Deadline::awaited(settings.deadline),
        );
        let login = Login::begin(settings, &*self.limiter, link, peer, deadline).await?;
        let lookup = |user| async move { store.lookup_account_async(&user).await };
        let (connection, user) = login.run(lookup, link).await?;

        // The handshake is over, so this only wraps the connection.
        let acceptor = tokio_rustls::TlsAcceptor::from(settings.config.clone());
        let wrapped = deadline
            .restarted()
            .within(acceptor.accept_with(io, |fresh| *fresh = *connection))
            .await;
        Ok((wrapped.ok_or_else(Error::timed_out)?.map_err(Error::from_io)?, user))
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
