//! TLS for `axum::serve`.

mod pending;
mod stage;

use std::any::Any;
use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use axum::serve::Listener;
use pending::Pending;
use rustls::{ServerConfig, ServerConnection};
use stage::Ticket;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout};
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::server::TlsStream;

use crate::network::network_of;

/// Half of the descriptors that Linux gives a process by default.
const MAX_PENDING: NonZeroUsize = NonZeroUsize::new(512).unwrap();

type Ended<L> = (Ticket, io::Result<TlsStream<<L as Listener>::Io>>, <L as Listener>::Addr);
type OnSuccess<Addr> = Box<dyn FnMut(&Addr, &ServerConnection) + Send>;
type OnError<Addr> = Box<dyn FnMut(Addr, io::Error) + Send>;

/// A listener for [`axum::serve()`] that runs TLS.
///
/// Each handshake is a task of its own with a deadline, so a slow client does not delay the others.
/// Their number is [bounded](Self::with_max_pending), and dropping the listener ends them. Timing
/// out a connection that is idle after its handshake is left to the HTTP server.
///
/// ```no_run
/// # async fn serve(preference: rustls_pq::GroupPreference) -> std::io::Result<()> {
/// let app = axum::Router::new().route("/", axum::routing::get(async || "Hello"));
/// let socket = tokio::net::TcpListener::bind("127.0.0.1:4433").await?;
/// axum::serve(rustls_pq::TlsListener::new(socket, preference), app).await
/// # }
/// ```
///
/// axum gives handlers a `ConnectInfo<SocketAddr>` once the listener is wrapped by
/// `ListenerExt::tap_io`. To give them the peer's certificates or the group, implement axum's
/// `Connected` for a type of your own: its `IncomingStream::io()` is the [`TlsStream`].
pub struct TlsListener<L: Listener = tokio::net::TcpListener> {
    listener: L,
    config: Arc<ServerConfig>,
    handshake_timeout: Duration,
    on_success: OnSuccess<L::Addr>,
    on_error: OnError<L::Addr>,
    handshakes: JoinSet<Ended<L>>,
    /// A handshake gives up when its sender is dropped.
    pending: Pending<oneshot::Sender<()>>,
    /// Each handshake says here when it has read the hello.
    hellos: (mpsc::UnboundedSender<Ticket>, mpsc::UnboundedReceiver<Ticket>),
}

impl<L: Listener> TlsListener<L> {
    /// Serves the connections of `listener`, such as a [`TcpListener`](tokio::net::TcpListener),
    /// with a [`GroupPreference`](crate::GroupPreference) or any [`ServerConfig`]. It turns on
    /// `TCP_NODELAY`.
    ///
    /// The listener's `accept` must be cancel-safe, as tokio's are: it is dropped and called again
    /// whenever a handshake ends. One that reads a preamble would lose that connection.
    pub fn new(listener: L, config: impl Into<Arc<ServerConfig>>) -> Self {
        Self {
            listener,
            config: config.into(),
            handshake_timeout: crate::DEADLINE,
            on_success: Box::new(|_, _| ()),
            on_error: Box::new(|_, _| ()),
            handshakes: JoinSet::new(),
            pending: Pending::new(MAX_PENDING),
            hellos: mpsc::unbounded_channel(),
        }
    }

    /// Gives each client this long to finish its handshake, in place of 10 seconds.
    #[must_use]
    pub fn with_handshake_timeout(self, handshake_timeout: Duration) -> Self {
        Self { handshake_timeout, ..self }
    }

    /// Runs at most this many handshakes at once, in place of 512. Zero counts as one.
    ///
    /// Each holds a socket and up to 64 KiB of a hello. At the limit, a new connection waits until a
    /// handshake ends or has stalled: for 2 seconds with no hello, or for 5 in all. If stalls of one
    /// kind far outnumber the handshakes that move on, it waits no longer. It then replaces the oldest
    /// of that kind from the IPv4 address or IPv6 /64 that has the most.
    #[must_use]
    pub fn with_max_pending(mut self, handshakes: usize) -> Self {
        self.pending.set_limit(handshakes.try_into().unwrap_or(NonZeroUsize::MIN));
        self
    }

    /// Calls `report` for each handshake that succeeds. It runs in the accept loop, so it must not
    /// block.
    #[must_use]
    pub fn on_success(
        self,
        report: impl FnMut(&L::Addr, &ServerConnection) + Send + 'static,
    ) -> Self {
        Self { on_success: Box::new(report), ..self }
    }

    /// Calls `report` for each handshake that fails, times out or is replaced. Without it, those are
    /// dropped silently. It runs in the accept loop, so it must not block.
    #[must_use]
    pub fn on_error(self, report: impl FnMut(L::Addr, io::Error) + Send + 'static) -> Self {
        Self { on_error: Box::new(report), ..self }
    }

    fn start(&mut self, io: L::Io, peer: L::Addr) {
        if let Some(socket) = <dyn Any>::downcast_ref::<TcpStream>(&io) {
            // Else the first response waits until the client acknowledges the session tickets. If
            // the socket is broken, the handshake will say so.
            _ = socket.set_nodelay(true);
        }
        let network =
            <dyn Any>::downcast_ref::<SocketAddr>(&peer).map(|peer| network_of(peer.ip()));
        let (place, replaced) = oneshot::channel();
        let ticket = self.pending.admit(network, place);
        let (config, hellos) = (self.config.clone(), self.hellos.0.clone());
        let handshake = timeout(self.handshake_timeout, async move {
            let hello = LazyConfigAcceptor::new(Default::default(), io).await?;
            // This fails only if the listener is gone.
            _ = hellos.send(ticket);
            hello.into_stream(config).await
        });
        self.handshakes.spawn(async move {
            let stream = tokio::select! {
                biased;
                ended = handshake => ended.unwrap_or_else(|elapsed| Err(elapsed.into())),
                _ = replaced => Err(io::Error::new(
                    io::ErrorKind::ConnectionAborted,
                    "too many handshakes were pending, and this one gave way to a newer",
                )),
            };
            (ticket, stream, peer)
        });
    }
}

impl<L: Listener> Listener for TlsListener<L> {
    type Io = TlsStream<L::Io>;
    type Addr = L::Addr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        loop {
            // A handshake that was replaced holds its socket until its task has run.
            let has_room = self.handshakes.len() <= self.pending.limit();
            let closed_until = self.pending.closed_until();
            let newcomer = async {
                if let Some(time) = closed_until {
                    sleep_until(time).await;
                }
                self.listener.accept().await
            };
            tokio::select! {
                // A place that is about to be free must not be taken from anyone.
                biased;
                Some(ticket) = self.hellos.1.recv() => self.pending.note_hello(ticket),
                Some(ended) = self.handshakes.join_next() => {
                    // If the program's verifier or resolver panicked, the panic hook has said so, and
                    // the place is taken back as a stalled one would be.
                    let Ok((ticket, stream, peer)) = ended else { continue };
                    self.pending.release(ticket, stream.is_ok());
                    match stream {
                        Ok(stream) => {
                            (self.on_success)(&peer, stream.get_ref().1);
                            return (stream, peer);
                        }
                        Err(error) => (self.on_error)(peer, error),
                    }
                }
                (io, peer) = newcomer, if has_room => self.start(io, peer),
            }
        }
    }

    fn local_addr(&self) -> io::Result<Self::Addr> {
        self.listener.local_addr()
    }
}

impl<L: Listener> fmt::Debug for TlsListener<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TlsListener").finish_non_exhaustive()
    }
}
