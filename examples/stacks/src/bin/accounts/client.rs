//! Logs in, and replaces the verifier when the password or the costs change.
//!
//! A client needs the costs before its first message, and must never take them from the server. So
//! costs are raised from OLD to NEW in three steps, in none of which anybody is locked out:
//!
//! 1. Give every client `--costs OLD --also-try NEW`. Nothing changes yet.
//! 2. Give them `--costs NEW --also-try OLD`. Each account moves at its next login, for one guess.
//! 3. Drop `--also-try` once the database has no verifier with the old costs.
//!
//! A client that is still at step 1 spends a guess at each login to an account that has moved. One
//! that logs in often should remember which costs worked.

use std::net::SocketAddr;

use frodo_stacks::{Result, SERVER_ID};
use rustls_pq::pake::{Costs, Credentials, Error, PakeConnector, Verifier};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::client::TlsStream;

use crate::{PASSWORD, Visit};

pub(crate) async fn visit(visit: &Visit, mut new: Option<Verifier>) -> Result {
    let Visit { user, also_try, address } = visit;
    let mut stream = match (log_in(*address, &user.credentials(user.costs)?).await, *also_try) {
        (Err(Error::AuthenticationFailed), Some(other)) => {
            if work(other) < work(user.costs) && new.is_none() {
                // A password that can no longer be enrolled keeps its costs, and still logs in.
                let raised = user.verifier(PASSWORD);
                new = raised.inspect_err(|error| eprintln!("cannot raise the costs: {error}")).ok();
            }
            log_in(*address, &user.credentials(other)?).await?
        }
        (result, _) => result?,
    };
    // The server gets a verifier, and never the password or its key.
    if let Some(verifier) = new {
        stream.write_all(&*verifier.to_bytes()).await?;
    }
    stream.shutdown().await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    print!("{reply}");
    Ok(())
}

async fn log_in(
    address: SocketAddr,
    credentials: &Credentials,
) -> std::result::Result<TlsStream<TcpStream>, Error> {
    let socket = TcpStream::connect(address).await.map_err(Error::Io)?;
    socket.set_nodelay(true).map_err(Error::Io)?;
    PakeConnector::v2(SERVER_ID).connect(credentials, socket).await
}

fn work(costs: Costs) -> u64 {
    u64::from(costs.memory_kib()) * u64::from(costs.passes())
}
