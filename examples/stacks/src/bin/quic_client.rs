//! A QUIC client on quinn.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::process::ExitCode;

use clap::Parser;
use frodo_stacks::{ClientOptions, Result, exit, quic};
use quinn::Endpoint;

/// Sends a message over post-quantum QUIC and prints the reply.
#[derive(Parser)]
struct Options {
    #[command(flatten)]
    client: ClientOptions,
    /// What to send
    #[arg(default_value = "Take off the ring!")]
    message: String,
}

#[tokio::main]
async fn main() -> ExitCode {
    exit(call(Options::parse()).await)
}

async fn call(Options { client, message }: Options) -> Result {
    // quinn does not tell the negotiated group. It is post-quantum, since no other is offered.
    let config = quic::client_config(client.config()?)?;
    let endpoint = Endpoint::client((local_address_for(client.address.ip()), 0).into())?;
    let connection = endpoint.connect_with(config, client.address, &client.name)?.await?;

    let (mut send, mut receive) = connection.open_bi().await?;
    send.write_all(message.as_bytes()).await?;
    send.finish()?;
    println!("{}", String::from_utf8_lossy(&receive.read_to_end(message.len()).await?));

    connection.close(0u8.into(), b"done");
    endpoint.wait_idle().await;
    Ok(())
}

fn local_address_for(server: IpAddr) -> IpAddr {
    match server {
        _ if server.is_loopback() => server,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
