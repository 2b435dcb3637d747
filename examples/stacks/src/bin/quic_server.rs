//! A QUIC echo server on quinn.

use std::process::ExitCode;

use clap::Parser;
use frodo_stacks::{Result, ServerOptions, exit, quic};
use quinn::{Endpoint, Incoming};

/// Echoes one message on each post-quantum QUIC connection.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    server: ServerOptions,
}

#[tokio::main]
async fn main() -> ExitCode {
    exit(listen(Options::parse().server).await)
}

async fn listen(options: ServerOptions) -> Result {
    let endpoint = Endpoint::server(quic::server_config(options.config()?)?, options.address)?;
    println!("Listening on {}", endpoint.local_addr()?);
    while let Some(incoming) = endpoint.accept().await {
        tokio::spawn(async {
            let peer = incoming.remote_address();
            if let Err(error) = echo(incoming).await {
                eprintln!("{peer}: {error}");
            }
        });
    }
    Ok(())
}

async fn echo(incoming: Incoming) -> Result {
    let connection = incoming.await?;
    let (mut send, mut receive) = connection.accept_bi().await?;
    send.write_all(&receive.read_to_end(1 << 20).await?).await?;
    send.finish()?;
    // Dropping the connection now could discard the reply.
    connection.closed().await;
    Ok(())
}
