//! TLS 1.3 with a password in place of a certificate.
//!
//! A password protocol's two messages travel as the key shares of a private group, and the Finished
//! messages confirm its key. Both sides are authenticated, and the server learns who logged in.
//!
//! ```
//! # #[cfg(any(feature = "aws-lc-rs", feature = "ring"))] {
//! use std::net::{TcpListener, TcpStream};
//!
//! use rustls_pq::pake::{Credentials, MemoryStore, PakeAcceptor, PakeConnector, Verifier};
//!
//! let users = MemoryStore::new();
//! users.insert_account("alice", Verifier::derive("alice", "correct horse", "example.org")?)?;
//! let acceptor = PakeAcceptor::v2("example.org", users).on_attempt(|report| println!("{report}"));
//!
//! let listener = TcpListener::bind("127.0.0.1:0")?;
//! let socket = TcpStream::connect(listener.local_addr()?)?;
//! socket.set_nodelay(true)?;
//! let client = std::thread::spawn(move || {
//!     let credentials = Credentials::from_password("alice", "correct horse", "example.org")?;
//!     PakeConnector::v2("example.org").connect_blocking(&credentials, socket)
//! });
//!
//! let (socket, peer) = listener.accept()?;
//! let (_stream, user) = acceptor.accept_blocking(socket, peer)?;
//! assert_eq!(user.as_str(), Some("alice"));
//! # client.join().unwrap()?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `tokio` feature adds `accept`, `connect` and `AsyncUserStore`. For an HTTP
//! client, see [`PakeConnector::client_config`].
//!
//! # Before you deploy
//!
//! - Nothing here is proved or audited. Only this crate speaks the protocol, and not over QUIC.
//! - The thief of a [`Verifier`] can pose as the server, but must crack the
//!   password to log in. A [`PasswordKey`] or a [`Record`] logs in as it stands.
//! - The user's name is visible on the wire.
//! - Whoever knows a name can keep that user from logging in at a new address: see
//!   [`MemoryLimiter`], which also states the bound on guesses.

mod acceptor;
mod account;
mod budget;
mod clock;
mod config;
mod connector;
mod credentials;
mod error;
mod exchange;
mod group;
mod io;
mod limiter;
mod queue;
mod report;
mod store;
mod transport;
mod username;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use ::pake::augmented::Verifier;
pub use ::pake::{
    Costs, Error as PakeError, Flaw, Parties, PasswordKey, Record, StoredBytes, Stretching,
};
pub use acceptor::PakeAcceptor;
pub use account::Account;
pub use connector::PakeConnector;
pub use credentials::Credentials;
pub use error::Error;
pub use limiter::{Admission, AsyncLimiter, Attempt, Charge, MemoryLimiter};
pub use report::{Outcome, Report};
#[cfg(feature = "tokio")]
pub use store::AsyncUserStore;
pub use store::{MemoryStore, UserStore};
pub use username::Username;

/// A panic under one of our locks leaves at worst a guess charged, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
