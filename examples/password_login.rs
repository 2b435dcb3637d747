//! Logs in over TLS 1.3 with a password and no certificate, on a loopback socket.
//!
//! `cargo run --release --example password_login`
//!
//! For a service with a database, see `examples/stacks/src/bin/accounts`.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

use frodo_examples::Result;
use rustls_pq::pake::{
    Account, Credentials, Error, MemoryStore, PakeAcceptor, PakeConnector, Verifier,
};

const SERVER_ID: &str = "example.org";

fn main() -> Result {
    run(&mut io::stdout())
}

fn run(output: &mut impl Write) -> Result {
    // Enrolment. These bytes belong in a database. Their thief must crack the password to log in.
    let stored = Verifier::derive("alice", "correct horse", SERVER_ID)?.to_bytes();

    let users = MemoryStore::new();
    users.insert_account("alice", Account::new().with_stored(&*stored)?)?;
    let (log, reports) = mpsc::channel();
    let acceptor =
        PakeAcceptor::v2(SERVER_ID, users).on_attempt(move |report| _ = log.send(report.outcome()));
    let listener = TcpListener::bind("127.0.0.1:0")?;

    let logins = [("alice", "correct horse"), ("alice", "wrong horse"), ("mallory", "let me in")];
    for (user, password) in logins {
        let credentials = Credentials::from_password(user, password, SERVER_ID)?;
        let socket = TcpStream::connect(listener.local_addr()?)?;
        let client = thread::spawn(move || log_in(&credentials, socket));
        let server_saw = serve(&acceptor, &listener)?;
        let client_saw = client.join().expect("the client does not panic")?;

        writeln!(output, "{user} tries {password:?}")?;
        writeln!(output, "  client: {client_saw}")?;
        writeln!(output, "  server: {server_saw}; in its log: {:?}", reports.recv()?)?;
    }
    Ok(())
}

fn serve(acceptor: &PakeAcceptor, listener: &TcpListener) -> Result<String> {
    let (socket, peer) = listener.accept()?;
    let (mut stream, user) = match acceptor.accept_blocking(socket, peer) {
        Err(error @ Error::AuthenticationFailed) => return Ok(error.to_string()),
        accepted => accepted?,
    };
    write!(stream, "welcome, {user}")?;
    stream.conn.send_close_notify();
    stream.flush()?;
    Ok(format!("{user} logged in"))
}

fn log_in(credentials: &Credentials, socket: TcpStream) -> Result<String> {
    let mut stream = match PakeConnector::v2(SERVER_ID).connect_blocking(credentials, socket) {
        Err(error @ Error::AuthenticationFailed) => return Ok(error.to_string()),
        connected => connected?,
    };
    let mut greeting = String::new();
    stream.read_to_string(&mut greeting)?;
    Ok(format!("read {greeting:?}"))
}

#[test]
fn only_the_right_password_logs_in() -> Result {
    let mut output = Vec::new();
    run(&mut output)?;
    let expected = r#"alice tries "correct horse"
  client: read "welcome, alice"
  server: alice logged in; in its log: LoggedIn
alice tries "wrong horse"
  client: password authentication failed
  server: password authentication failed; in its log: WrongPassword
mallory tries "let me in"
  client: password authentication failed
  server: password authentication failed; in its log: UnknownUser
"#;
    assert_eq!(String::from_utf8(output)?, expected);
    Ok(())
}
