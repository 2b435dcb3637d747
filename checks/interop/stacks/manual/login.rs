use std::io::{Write, stderr};
use std::time::Duration;

use rustls_pq::pake::{Credentials, Error, MemoryStore, PakeAcceptor, PakeConnector, Verifier};
use tokio::net::{TcpListener, TcpStream};

/// Any name for the server, as long as both sides use the same one.
const SERVER_ID: &str = "example.org";

fn enrol(users: &MemoryStore, name: &str, password: &str) -> Result<(), Error> {
    users.insert_account(name, Verifier::derive(name, password, SERVER_ID)?)
}

async fn serve(listener: TcpListener, users: MemoryStore) {
    let acceptor = PakeAcceptor::v2(SERVER_ID, users);
    let acceptor = acceptor.on_attempt(|report| _ = writeln!(stderr(), "{report}"));
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Such as a lack of file descriptors, which passes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let acceptor = acceptor.clone();
        tokio::spawn(async move {
            if let Ok((stream, user)) = acceptor.accept(socket, peer).await {
                // `user` has logged in, and `stream` is a tokio-rustls stream.
            }
        });
    }
}

/// This and `enrol` stretch the password, so keep them off an asynchronous task's thread.
fn credentials(name: &str, password: &str) -> Result<Credentials, Error> {
    Credentials::from_password(name, password, SERVER_ID)
}

async fn log_in(credentials: &Credentials, socket: TcpStream) -> Result<(), Error> {
    socket.set_nodelay(true).map_err(Error::Io)?;
    let stream = PakeConnector::v2(SERVER_ID).connect(credentials, socket).await?;
    // The server has proved itself, and `stream` is a tokio-rustls stream.
    Ok(())
}
