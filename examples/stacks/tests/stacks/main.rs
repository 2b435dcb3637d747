//! The programs as a user runs them, QUIC on a lossy link, and Botan as a peer.

mod botan;
mod connections;
mod https;
mod quic;
mod quic_loss;
mod support;
