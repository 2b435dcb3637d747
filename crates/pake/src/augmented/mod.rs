//! The augmented login: the server stores a [`Verifier`], which must be cracked before it can
//! log in.
//!
//! It is PPK under a hash of the password, followed by a challenge to a NewHope-1024-CCA key that
//! only the password gives. The messages are those of [`pak`](crate::pak): a [`Hello`], a [`Reply`]
//! and a [`Tag`].
//!
//! ```
//! # #[cfg(all(feature = "argon2", feature = "getrandom"))] {
//! use pake::augmented::{Client, Server, Verifier};
//! use pake::{Parties, PasswordKey};
//!
//! // Enrolment. The server keeps the verifier and nothing else.
//! let parties = Parties::new(b"alice", b"example.org");
//! let verifier = Verifier::derive("alice", "correct horse", "example.org")?;
//!
//! let key = PasswordKey::derive("correct horse", &parties)?;
//! let (client, hello) = Client::start(&key, &parties)?;
//! let (server, reply) = Server::respond(&verifier, &parties, hello.as_bytes())?;
//! let (client_key, proof) = client.finish(reply.as_bytes())?;
//! assert_eq!(server.finish(proof.as_bytes())?, client_key);
//! # }
//! # Ok::<(), pake::Error>(())
//! ```
//!
//! - The thief of a verifier can pose as the server, and search for the password offline. Salts are
//!   predictable, so that search can be prepared before the theft.
//! - A [`PasswordKey`](crate::PasswordKey) or a [`Record`](crate::Record), backups included, logs in
//!   until the password changes.
//! - Nothing here is proved or audited. If Ring-LWE falls, recorded logins allow an offline search.
//! - A predictable generator exposes the password, or lets the thief in.
//! - Guesses are yours to limit, as in PAK. Answer an unknown or throttled user under
//!   [`Verifier::decoy`].

mod challenge;
mod client;
mod server;
mod verifier;

pub use client::Client;
pub use server::Server;
#[doc(hidden)]
pub use server::key_for_tls;
pub use verifier::Verifier;

use crate::protocol::Protocol;
use crate::suite::{Standard, Suite};
use crate::{Message, Tag};

/// Begins every hash of this protocol's own.
const SUITE: &str = "rlwe-augmented/v1";
const PPK: Protocol<Standard> = Protocol::PPK;
/// The challenge goes no deeper than PPK.
const STACK: lattice_core::internal::secret::Scrubber = Standard::STACK;

/// The client's first message: a [`Message`] of `Hello::SIZE` bytes.
pub type Hello = Message<{ PPK.hello_size() }>;

/// The server's message, which ends in its tag: a [`Message`] of `Reply::SIZE` bytes.
pub type Reply = Message<{ PPK.body_size() + challenge::SIZE + Tag::SIZE }>;
