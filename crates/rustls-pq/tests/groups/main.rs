//! The groups and providers, through rustls connections in memory.
#![cfg(any(feature = "aws-lc-rs", feature = "ring"))]

mod assumptions;
mod bad_shares;
mod catalogue;
mod first_flight;
mod handshakes;
mod layout;
mod lists;
mod pairings;
mod preference;
mod providers;
mod support;
