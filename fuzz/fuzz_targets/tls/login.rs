//! Whole logins, and the server's share and the stored account alone.

use std::io::{self, Read, Write};
use std::sync::{LazyLock, Mutex};

use frodo_fuzz::{Channel, Outcome, explained};
use rustls::crypto::SupportedKxGroup;
use rustls::{ClientConfig, ClientConnection};
use rustls_pq::pake::{Account, PakeConnector, Parties, Record, Stretching, Verifier};
use rustls_pq::pake::{Credentials, MemoryLimiter, MemoryStore, PakeAcceptor, PasswordKey};

const SERVER_ID: &str = "example.org";
const PROTOCOL: &[u8] = b"h2";

/// A client's configuration leaks its group by design. Holding on to it leaves other leaks visible.
static LEAKED: Mutex<Vec<&dyn SupportedKxGroup>> = Mutex::new(Vec::new());

static RECORD: LazyLock<Record> = LazyLock::new(|| {
    let parties = Parties::new(b"alice", SERVER_ID.as_bytes());
    Record::new(PasswordKey::from_bytes(&[1; 32]), &parties, &Stretching::new()).unwrap()
});
static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| Verifier::new(&RECORD).unwrap());

/// A server that knows Alice. Whatever name it logs must be safe to print.
fn acceptor() -> PakeAcceptor<MemoryStore> {
    let store = MemoryStore::new();
    store.insert_account("alice", VERIFIER.clone()).unwrap();
    let acceptor =
        PakeAcceptor::v2(SERVER_ID, store).with_limiter(MemoryLimiter::new().with_capacity(1));
    acceptor.with_alpn_protocols(vec![PROTOCOL.into()]).on_attempt(|report| {
        assert!(!report.claimed_name().to_string().contains(char::is_control));
    })
}

/// Alice's client, with the key of `byte`. Hers is 1.
fn client(byte: u8) -> (PakeConnector, Credentials) {
    let connector = PakeConnector::v2(SERVER_ID);
    (connector, Credentials::new("alice", PasswordKey::from_bytes(&[byte; 32])).unwrap())
}

fn client_config(byte: u8) -> ClientConfig {
    let (connector, credentials) = client(byte);
    let config = connector.client_config(&credentials);
    LEAKED.lock().unwrap().extend(&config.crypto_provider().kx_groups);
    config
}

/// A socket whose far end is a function, from all that was written to all that can be read next.
struct Socket<F> {
    peer: F,
    written: Vec<u8>,
    unread: io::Cursor<Vec<u8>>,
}

fn socket<F: FnMut(Vec<u8>) -> io::Result<Vec<u8>>>(peer: F) -> Socket<F> {
    Socket { peer, written: Vec::new(), unread: Default::default() }
}

impl<F: FnMut(Vec<u8>) -> io::Result<Vec<u8>>> Read for Socket<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = io::Cursor::new((self.peer)(std::mem::take(&mut self.written))?);
        }
        self.unread.read(buffer)
    }
}

impl<F> Write for Socket<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What the server sends to a client that leaves after `hello`, and so is never admitted.
pub fn answer_to(hello: &[u8]) -> Vec<u8> {
    let (mut hello, mut answer) = (hello.to_vec(), Vec::new());
    let mut caller = socket(|written| {
        answer.extend(written);
        Ok(std::mem::take(&mut hello))
    });
    assert!(explained(acceptor().accept_blocking_over(&mut caller, None)).is_none());
    let rest = caller.written;
    [answer, rest].concat()
}

/// Makes each flight a message of the channel.
fn flights(channel: &mut Channel<'_>) -> impl FnMut(Vec<u8>) -> Vec<u8> {
    let mut numbers = 0..=u8::MAX;
    move |flight| match flight.is_empty() {
        true => flight,
        false => channel.carry(numbers.next().unwrap(), 3, &flight),
    }
}

/// The user that the server admits.
fn log_in(config: ClientConfig, mut carry: impl FnMut(Vec<u8>) -> Vec<u8>) -> Outcome {
    let mut client = ClientConnection::new(config.into(), SERVER_ID.try_into().unwrap()).unwrap();
    let wire = socket(|written| {
        let mut received = &carry(written)[..];
        while !received.is_empty() && client.read_tls(&mut received)? > 0 {
            client.process_new_packets().map_err(io::Error::other)?;
        }
        let mut flight = Vec::new();
        while client.write_tls(&mut flight)? > 0 {}
        Ok(carry(flight))
    });
    let (_, user) = explained(acceptor().accept_blocking_over(wire, None))?;
    Some(user.as_bytes().to_vec())
}

pub fn right_password(channel: &mut Channel<'_>) -> Outcome {
    log_in(client_config(1), flights(channel)).inspect(|user| assert_eq!(user, b"alice"))
}

pub fn wrong_password(channel: &mut Channel<'_>) -> Outcome {
    assert_eq!(log_in(client_config(2), flights(channel)), None);
    Some(Vec::new())
}

/// A client that asks for a protocol (ALPN) is admitted exactly if the server has it.
pub fn protocols(channel: &mut Channel<'_>) -> Outcome {
    let wanted: Vec<_> = channel.script().split(|&byte| byte == 0).map(<[u8]>::to_vec).collect();
    let mut config = client_config(1);
    config.alpn_protocols =
        wanted.into_iter().filter(|name| (1..256).contains(&name.len())).collect();
    let is_served =
        config.alpn_protocols.is_empty() || config.alpn_protocols.contains(&PROTOCOL.into());
    let is_admitted = log_in(config, |flight| flight).is_some();
    assert_eq!(is_admitted, is_served);
    Some(Vec::new())
}

/// The connector's own reading of the server's flight. Odd seeds have the right password.
pub fn connector(channel: &mut Channel<'_>) -> Outcome {
    let byte = channel.seed() % 2;
    let (connector, credentials) = client(byte);
    let wire = socket(|hello| match hello.is_empty() {
        true => Ok(hello),
        false => Ok(channel.carry(0, 1, &answer_to(&hello))),
    });
    let is_connected = explained(connector.connect_blocking_over(&credentials, wire)).is_some();
    assert!(!is_connected || byte == 1);
    (is_connected == (byte == 1)).then(Vec::new)
}

/// A share of any length from a server with no password.
pub fn any_reply(channel: &mut Channel<'_>) -> Outcome {
    let size = 32 + pake::augmented::Reply::SIZE;
    // Each byte of 9 makes a point of the curve, and coefficients that are in range.
    let share = channel.carry(0, 1, &vec![9; size]);
    let config = client_config(1);
    let secret = explained(config.crypto_provider().kx_groups[0].start().unwrap().complete(&share));
    assert!(secret.is_none());
    Some(Vec::new())
}

/// An account takes exactly the bytes that are a verifier.
pub fn stored_account(channel: &mut Channel<'_>) -> Outcome {
    for (index, stored) in [(0, &RECORD.to_bytes()[..]), (1, &VERIFIER.to_bytes()[..])] {
        let bytes = channel.carry(index, 2, stored);
        let is_valid = Verifier::from_bytes(&bytes).is_ok();
        assert_eq!(explained(Account::new().with_stored(&bytes)).is_some(), is_valid);
    }
    Some(Vec::new())
}
