//! Logins under tokio, over pipes in memory. Their addresses are only keys in a table.

use std::net::SocketAddr;

use rustls_pq::pake::{
    AsyncLimiter, AsyncUserStore, Credentials, Error, MemoryStore, PakeAcceptor, PakeConnector,
    Username,
};
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};
use tokio::task::JoinHandle;

use crate::{client, client_config};

pub(crate) fn address(host: u8) -> Option<SocketAddr> {
    Some(([192, 0, 2, host], 1).into())
}

/// What the client and the server each get. The narrow pipe splits every flight.
pub(crate) async fn log_in(
    acceptor: &PakeAcceptor<impl AsyncUserStore, impl AsyncLimiter>,
    connector: &PakeConnector,
    credentials: &Credentials,
    peer: Option<SocketAddr>,
) -> (Result<(), Error>, Result<Username, Error>) {
    let (near, far) = duplex(64);
    let both = tokio::join!(connector.connect(credentials, near), acceptor.accept(far, peer));
    (both.0.map(drop), both.1.map(|(_, user)| user))
}

/// A client that sends its hello and then stays silent, and the task that serves it.
pub(crate) struct Stalled {
    pub(crate) pipe: DuplexStream,
    pub(crate) server: JoinHandle<Result<(), Error>>,
}

pub(crate) async fn stall(
    acceptor: &PakeAcceptor<MemoryStore, impl AsyncLimiter + 'static>,
    user: &str,
    peer: Option<SocketAddr>,
) -> Stalled {
    let (acceptor, (mut pipe, far)) = (acceptor.clone(), duplex(1 << 16));
    pipe.write_all(&client(&client_config(user, "any")).said).await.unwrap();
    let server = tokio::spawn(async move { acceptor.accept(far, peer).await.map(drop) });
    // The server yields once before it answers.
    for _ in 0..3 {
        tokio::task::yield_now().await;
    }
    Stalled { pipe, server }
}
