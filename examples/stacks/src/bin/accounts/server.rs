//! Greets whoever logs in, and stores the new verifier if they send one.

use std::io::{Write, stdout};
use std::net::SocketAddr;
use std::time::Duration;

use frodo_stacks::{Result, SERVER_ID, log, next_connection};
use rustls_pq::pake::{Error, PakeAcceptor, Parties, Stretching, Verifier};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use crate::database::Database;

type Acceptor = PakeAcceptor<Database, Database>;

pub(crate) fn acceptor(database: Database) -> Acceptor {
    PakeAcceptor::v2(SERVER_ID, database.clone())
        .with_async_limiter(database)
        .with_name_folding(crate::fold)
        .on_attempt(|report| _ = writeln!(stdout(), "{report}"))
}

pub(crate) async fn listen(address: SocketAddr, database: Database) -> Result {
    let (listener, acceptor) = (TcpListener::bind(address).await?, acceptor(database));
    println!("Listening on {}", listener.local_addr()?);
    loop {
        let ((socket, peer), acceptor) = (next_connection(&listener).await, acceptor.clone());
        tokio::spawn(async move {
            if let Err(error) = serve(&acceptor, socket, peer).await {
                log(format_args!("{peer}: {error}"));
            }
        });
    }
}

async fn serve(acceptor: &Acceptor, socket: TcpStream, peer: SocketAddr) -> Result {
    socket.set_nodelay(true)?;
    let before_login = acceptor.store().latest().await?;
    let (mut stream, user) = match acceptor.accept(socket, peer).await {
        // The log has the name and the cause.
        Err(Error::AuthenticationFailed) => return Ok(()),
        accepted => accepted?,
    };
    let (mut request, mut reply) = (Vec::new(), format!("Welcome, {user}\n"));
    let mut bounded = (&mut stream).take(Verifier::SIZE as u64 + 1);
    timeout(Duration::from_secs(10), bounded.read_to_end(&mut request)).await??;
    if !request.is_empty() {
        let verifier = Verifier::from_bytes(&request)?;
        let costs = verifier.costs();
        if !verifier.is_for(
            &Parties::new(user.as_bytes(), SERVER_ID.as_bytes()),
            &Stretching::new().with_costs(costs),
        ) {
            return Err(format!("{user} sent a verifier for another name").into());
        }
        // Or a thief who stayed connected could undo a reset.
        if !acceptor.store().replace(&user, &verifier, before_login).await? {
            return Err(format!("the password of {user} has changed since the login").into());
        }
        reply += &format!("Stored a verifier of {} KiB\n", costs.memory_kib());
    }
    stream.write_all(reply.as_bytes()).await?;
    Ok(stream.shutdown().await?)
}
