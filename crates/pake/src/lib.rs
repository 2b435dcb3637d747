//! Post-quantum password-authenticated key exchange: RLWE-PAK, RLWE-PPK and an augmented login.
//!
//! Two parties who share a password agree on a strong key. The design gives an eavesdropper no way
//! to test a password, and an impostor one guess for each run. This is a run of PAK, in which both
//! sides hold the [`PasswordKey`] that Argon2id derives from the password:
//!
//! ```
//! # #[cfg(all(feature = "argon2", feature = "getrandom"))] {
//! use pake::{Parties, PasswordKey, pak};
//!
//! let parties = Parties::new(b"alice", b"example.org").with_context(b"login");
//! let key = PasswordKey::derive("correct horse", &parties)?;
//!
//! let (client, hello) = pak::Client::start(&key, &parties)?;
//! let (server, reply) = pak::Server::respond(&key, &parties, hello.as_bytes())?;
//! let (client_key, proof) = client.finish(reply.as_bytes())?;
//! let server_key = server.finish(proof.as_bytes())?;
//! assert_eq!(client_key, server_key);
//! # }
//! # Ok::<(), pake::Error>(())
//! ```
//!
//! # Choosing a protocol
//!
//! - Where a server stores its users, use `augmented`. The server keeps a *verifier*, which a thief
//!   must crack before logging in with it.
//! - Between equals, use [`pak`]. Each side proves that it has the key with a short [`Tag`].
//! - If you cannot afford PAK's third message, [`ppk`] has two, and leaves the key unconfirmed.
//! - For TLS with a password in place of a certificate, see `rustls_pq::pake`.
//!
//! | Bytes | Hello | Reply | Tag |
//! |---|--:|--:|--:|
//! | Augmented | 1,888 | 4,256 | 32 |
//! | PAK | 1,888 | 1,952 | 32 |
//! | PPK | 1,888 | 1,984 | optional, 32 each way |
//!
//! No message carries the user's name, so send that first. Deriving a key is slow by design, so a
//! PAK or PPK server stores a [`Record`] when the user enrols, and replies under [`Record::key`].
//!
//! # Before you deploy
//!
//! - The code has not been audited. The construction departs from the published protocols and has
//!   no security proof of its own.
//! - A [`PasswordKey`], and so a stored [`Record`], is as good as the password: whoever steals it
//!   can play either side.
//! - Guesses are yours to limit. A server counts one *before* it sends each reply, and takes it
//!   back only when the client's tag verifies. A client limits its retries too.
//! - Answer an unknown user as usual, so that nobody learns who is enrolled. Use a random key from
//!   [`PasswordKey::generate`], or in the augmented login `Verifier::decoy`.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `alloc` | yes | Secrets on the heap, where moving one leaves no copy |
//! | `argon2` | yes | Keys from passwords, with `alloc`. The protocols run without a heap too. |
//! | `augmented` | yes | The login whose stored verifier must be cracked before it logs in |
//! | `avx2` | yes | The x86-64 kernels, chosen at run time |
//! | `neon` | yes | The aarch64 kernels, chosen at run time |
//! | `getrandom` | yes | The operating system's generator. Without it, give a generator of `rand` 0.10 or `rand_core` 0.10 to the calls that end in `_with_rng` |
//! | `research` | no | `paper`, the paper's parameters, which are too weak to deploy |
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(feature = "getrandom"),
    allow(rustdoc::broken_intra_doc_links, reason = "they lead to the calls that it gives")
)]

#[cfg(feature = "argon2")]
extern crate alloc;

#[cfg(feature = "augmented")]
pub mod augmented;
mod error;
pub mod generic;
mod keys;
mod message;
pub mod pak;
#[cfg(feature = "research")]
pub mod paper;
#[doc(hidden)]
pub mod parameters;
mod password;
pub mod ppk;
mod protocol;
mod suite;

pub use error::Error;
pub use keys::UnconfirmedKey;
pub use lattice_core::{Flaw, Parties, SessionKey, Tag, rand_core};
pub use message::Message;
pub use password::{Costs, PasswordKey, Record, StoredBytes, Stretching};

lattice_core::internal::reexport_backend!();

#[cfg(all(doctest, feature = "argon2", feature = "augmented", feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;
