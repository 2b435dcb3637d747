//! An HTTPS server on hyper and tokio-rustls.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use frodo_examples::group_name;
use frodo_stacks::{Login, Result, SERVER_ID, ServerOptions, exit};
use hyper::Response;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use rustls_pq::is_post_quantum;
use rustls_pq::pake::{MemoryStore, PakeAcceptor, Verifier};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// Serves a page that says how the connection is protected.
#[derive(Parser)]
#[command(mut_arg("fallback", |fallback| fallback.conflicts_with("user")))]
struct Options {
    #[command(flatten)]
    server: ServerOptions,
    #[command(flatten)]
    login: Login,
}

/// Two ways to turn a socket into a TLS stream. A service needs one.
enum Tls {
    Certificate(TlsAcceptor),
    Password(PakeAcceptor<MemoryStore>),
}

impl Tls {
    fn new(Options { server, login }: &Options) -> Result<Self> {
        if let Some((user, password)) = login.user_and_password()? {
            let store = MemoryStore::new();
            store.insert_account(user, Verifier::derive(user, &password, SERVER_ID)?)?;
            return Ok(Self::Password(PakeAcceptor::v2(SERVER_ID, store)));
        }
        Ok(Self::Certificate(Arc::new(server.config()?).into()))
    }

    /// The stream, and a line that describes it.
    async fn accept(
        &self,
        socket: TcpStream,
        peer: SocketAddr,
    ) -> Result<(TlsStream<TcpStream>, String)> {
        let stream = match self {
            Self::Certificate(acceptor) => acceptor.accept(socket).await?,
            Self::Password(acceptor) => {
                let (stream, user) = acceptor.accept(socket, peer).await?;
                return Ok((stream, format!("Logged in as {user}\n")));
            }
        };
        let connection = stream.get_ref().1;
        let group = connection.negotiated_key_exchange_group();
        let safe = group.is_some_and(|group| is_post_quantum(group.name()));
        let page = format!("Group: {}, post-quantum: {safe}\n", group_name(connection));
        Ok((stream, page))
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    exit(listen(Options::parse()).await)
}

async fn listen(options: Options) -> Result {
    let tls = Arc::new(Tls::new(&options)?);
    let listener = TcpListener::bind(options.server.address).await?;
    println!("Listening on {}", listener.local_addr()?);
    loop {
        let (socket, peer) = frodo_stacks::next_connection(&listener).await;
        let tls = Arc::clone(&tls);
        tokio::spawn(async move {
            if let Err(error) = serve(&tls, socket, peer).await {
                eprintln!("{peer}: {error}");
            }
        });
    }
}

async fn serve(tls: &Tls, socket: TcpStream, peer: SocketAddr) -> Result {
    socket.set_nodelay(true)?;
    let (stream, page) =
        tokio::time::timeout(HANDSHAKE_TIMEOUT, tls.accept(socket, peer)).await??;
    let service = service_fn(|_| async { Ok::<_, Infallible>(Response::new(page.clone())) });
    let mut http = http1::Builder::new();
    Ok(http.timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service).await?)
}
