//! A post-quantum TLS 1.3 connection on loopback: `cargo run --release --example handshake [GROUP]`.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use frodo_examples::{Counted, Identity, Result, client_config, group_name};
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, ClientConnection, ServerConfig, ServerConnection, Stream};

const MESSAGE: &str = "Take off the ring!";

fn main() -> ExitCode {
    match run(std::env::args().nth(1).as_deref()) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(group: Option<&str>) -> Result<String> {
    let provider = provider(group)?;
    let identity = Identity::generate()?;
    let server = identity.server_config(provider.clone())?;
    let client = client_config(provider, &identity.chain)?;

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let client_socket = TcpStream::connect(listener.local_addr()?)?;
    let (server_socket, _) = listener.accept()?;
    let server = thread::spawn(|| echo(server, server_socket));
    let report = call(client, client_socket)?;
    server.join().expect("the server does not panic")?;
    Ok(report)
}

/// This is all that differs from any other rustls program.
fn provider(group: Option<&str>) -> Result<CryptoProvider> {
    Ok(match group {
        Some(name) => rustls_pq::provider_with_groups(name)?,
        None => rustls_pq::provider(),
    })
}

fn echo(config: ServerConfig, mut socket: TcpStream) -> Result {
    socket.set_nodelay(true)?;
    let mut connection = ServerConnection::new(Arc::new(config))?;
    let mut tls = Stream::new(&mut connection, &mut socket);
    let mut message = [0; MESSAGE.len()];
    tls.read_exact(&mut message)?;
    tls.write_all(&message)?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}

fn call(config: ClientConfig, socket: TcpStream) -> Result<String> {
    socket.set_nodelay(true)?;
    let mut socket = Counted::new(socket);

    let start = Instant::now();
    let mut connection = ClientConnection::new(Arc::new(config), "localhost".try_into()?)?;
    while connection.is_handshaking() || connection.wants_write() {
        connection.complete_io(&mut socket)?;
    }
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let Counted { sent, received, .. } = socket;

    let mut tls = Stream::new(&mut connection, &mut socket);
    let mut reply = String::new();
    tls.write_all(MESSAGE.as_bytes())?;
    tls.read_to_string(&mut reply)?;

    let group = connection.negotiated_key_exchange_group().ok_or("no group was negotiated")?;
    let suite = connection.negotiated_cipher_suite().ok_or("no cipher suite was negotiated")?;
    Ok([
        format!("Group:            {}, that is {group:?}", group_name(&connection)),
        format!("Post-quantum:     {}", rustls_pq::is_post_quantum(group.name())),
        format!("Cipher suite:     {:?}", suite.suite()),
        format!("Backend:          {}", frodo::backend::name()),
        format!("Client to server: {sent} bytes"),
        format!("Server to client: {received} bytes"),
        format!("Handshake time:   {milliseconds:.2} ms"),
        format!("Echoed:           {reply}"),
    ]
    .join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_word<'a>(report: &'a str, label: &str) -> &'a str {
        let value = report.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        value.split_whitespace().next().unwrap()
    }

    #[test]
    fn reports_a_hybrid_handshake() {
        let report = run(None).unwrap();
        assert_eq!(first_word(&report, "Group:"), "SECP384R1_EFRODO976_AES,");
        assert_eq!(first_word(&report, "Post-quantum:"), "true");
        assert!(report.contains(frodo::backend::name()) && report.ends_with(MESSAGE), "{report}");
        for (label, share) in [("Client to server:", 15_729), ("Server to client:", 15_841)] {
            let bytes: usize = first_word(&report, label).parse().unwrap();
            assert!((share..share + 1500).contains(&bytes), "{report}");
        }
    }

    #[test]
    fn takes_a_group_by_name() {
        let report = run(Some("frodo1344-aes")).unwrap();
        assert_eq!(first_word(&report, "Group:"), "FRODO1344_AES,");
        let error = run(Some("rot13")).unwrap_err().to_string();
        assert!(error.starts_with("no group is called \"rot13\"; the groups are SECP"), "{error}");
    }
}
