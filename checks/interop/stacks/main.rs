//! The programs as a user runs them, axum, QUIC on a lossy link, and other implementations.

mod accounts;
mod botan;
mod grpc;
mod https;
mod listener;
mod manual;
mod mutual;
#[cfg(unix)]
mod peers;
mod pool;
mod quic;
mod quic_loss;
#[cfg(target_os = "linux")]
mod starved;
mod support;
