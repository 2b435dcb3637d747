//! The groups and providers, through rustls connections in memory.
#![cfg(any(feature = "aws-lc-rs", feature = "ring"))]

mod bad_shares;
mod catalogue;
mod handshakes;
mod layout;
mod providers;
mod support;
