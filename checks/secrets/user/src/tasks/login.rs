//! A password login over TLS, on a pair of local sockets.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;

use pake::augmented;
use probe::{find, on_large_stack};
use rustls_pq::pake::{
    Costs, Credentials, MemoryStore, PakeAcceptor, PakeConnector, Parties, Record, Stretching,
    Verifier,
};

use super::dead_stack;
use crate::secrets::{Secrets, with_memory};

const PASSWORD: &str = "correct horse battery staple, and then some more";
const USER: &str = "alice";
const SERVER: &str = "example.org";
const PARTIES: Parties<'static> = Parties::new(USER.as_bytes(), SERVER.as_bytes());

pub struct Login {
    stretching: Stretching<'static>,
    record: Record,
    verifier: Verifier,
    acceptor: PakeAcceptor<MemoryStore>,
}

impl Login {
    pub fn new() -> Self {
        // Argon2's frames are the same at any cost.
        let stretching = Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap());
        let record = Record::derive(PASSWORD, &PARTIES, &stretching).unwrap();
        let verifier = Verifier::new(&record).unwrap();
        let users = MemoryStore::new();
        users.insert_account(USER, verifier.clone()).unwrap();
        let acceptor = PakeAcceptor::v2(SERVER, users);
        Self { stretching, record, verifier, acceptor }
    }

    /// Logs in, from the password on. Returns all that the client sent and received, and the dead
    /// stacks of the two sides.
    pub fn run(&self) -> (Vec<u8>, [Vec<u8>; 2]) {
        let (socket, other_end) = UnixStream::pair().unwrap();
        let mut socket = Recorded { socket, bytes: Vec::new() };
        let serve = || self.acceptor.accept_blocking_over(&other_end, None).map(drop).unwrap();
        let stacks = std::thread::scope(|scope| {
            let server = scope.spawn(|| on_large_stack(|| dead_stack(serve).1));
            [dead_stack(|| self.log_in(&mut socket)).1, server.join().unwrap()]
        });
        (socket.bytes, stacks)
    }

    fn log_in(&self, socket: &mut Recorded) {
        let credentials = Credentials::from_password_with(USER, PASSWORD, SERVER, &self.stretching);
        PakeConnector::v2(SERVER).connect_blocking_over(&credentials.unwrap(), socket).unwrap();
    }

    /// Adds what is stored, and the client's state in the login that `sent` those bytes. The generator
    /// must be where it was when that began.
    pub fn add_secrets(&self, secrets: &mut Secrets, sent: &[u8]) {
        let key = self.record.key();
        secrets.add("the password", PASSWORD.as_bytes());
        secrets.add("the password key", key.as_bytes());
        secrets.add_memory("the verifier", &*self.verifier.to_bytes(), self.verifier.salt());
        let parties = PARTIES.with_context(b"rustls-pq/tls13/v2");
        let ((_, hello), state) = with_memory(|| augmented::Client::start(key, &parties).unwrap());
        secrets.add_memory("the client's noise", &state, hello.as_bytes());
        assert!(find(sent, hello.as_bytes()).is_some(), "the login had other secrets");
    }
}

struct Recorded {
    socket: UnixStream,
    bytes: Vec<u8>,
}

impl Read for Recorded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.socket.read(buffer).inspect(|count| self.bytes.extend(&buffer[..*count]))
    }
}

impl Write for Recorded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes).inspect(|count| self.bytes.extend(&bytes[..*count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
