//! What the network programs share: their options, and the QUIC configuration.

mod options;
pub mod quic;

use std::io::{Write, stderr};
use std::net::SocketAddr;
use std::time::Duration;

pub use frodo_examples::{Result, exit};
pub use options::{ClientOptions, Groups, Login, SERVER_ID, ServerOptions};
use tokio::net::{TcpListener, TcpStream};

/// The next connection. An error, such as a lack of file descriptors, passes and must not end a server.
pub async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) => log(format_args!("cannot accept: {error}")),
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

/// Prints a complaint. Unlike `eprintln!`, it does not panic when the disk is full.
pub fn log(line: std::fmt::Arguments<'_>) {
    _ = writeln!(stderr(), "{line}");
}
