//! Key shares of every group, each flight of a password login in both versions, and the limit on guesses.
//!
//! rustls draws from the system's generator, so a finding may need a few runs to repeat.
#![no_main]

use std::io::{self, Read, Write};
use std::sync::Mutex;
use std::time::Duration;

use frodo_fuzz::{Case, Channel, Outcome};
use rustls::ClientConnection;
use rustls::crypto::SupportedKxGroup;
use rustls_pq::kx_group;
use rustls_pq::pake::{Account, PakeConnector, Parties, Record, Stretching, Verifier};
use rustls_pq::pake::{Admission, Attempt, Charge, Limiter, MemoryLimiter, Username};
use rustls_pq::pake::{Credentials, MemoryStore, PakeAcceptor, PasswordKey};

const SERVER_ID: &str = "example.org";

/// A client's configuration leaks its group by design. Holding on to it leaves other leaks visible.
static LEAKED: Mutex<Vec<&dyn SupportedKxGroup>> = Mutex::new(Vec::new());

fn key_shares(channel: &mut Channel<'_>) -> Outcome {
    // On ring, the fallback provider's first group is this crate's X25519MLKEM768.
    let groups = [kx_group::ALL, &rustls_pq::provider_with_fallback().kx_groups[..1]].concat();
    let group = groups[usize::from(channel.seed()) % groups.len()];
    let client = group.start().unwrap();
    let server = group.start_and_complete(&channel.carry(0, 2, client.pub_key())).ok()?;
    let secret = client.complete(&channel.carry(1, 2, &server.pub_key)).ok()?;
    assert!(secret.secret_bytes() == server.secret.secret_bytes() || !channel.is_intact());
    Some(secret.secret_bytes().to_vec())
}

/// The server's socket, with a client at the far end. Each flight is a message of the channel.
struct Wire<'a, 'b> {
    channel: &'a mut Channel<'b>,
    client: ClientConnection,
    to_client: Vec<u8>,
    to_server: io::Cursor<Vec<u8>>,
    flights: u8,
}

impl Wire<'_, '_> {
    fn carry(&mut self, flight: &[u8]) -> Vec<u8> {
        self.flights = self.flights.saturating_add(1);
        self.channel.carry(self.flights - 1, 3, flight)
    }

    fn run_client(&mut self) -> io::Result<()> {
        let sent = std::mem::take(&mut self.to_client);
        if !sent.is_empty() {
            let flight = self.carry(&sent);
            let mut flight = &flight[..];
            while !flight.is_empty() && self.client.read_tls(&mut flight)? > 0 {
                self.client.process_new_packets().map_err(io::Error::other)?;
            }
        }
        let mut flight = Vec::new();
        while self.client.write_tls(&mut flight)? > 0 {}
        if !flight.is_empty() {
            self.to_server = io::Cursor::new(self.carry(&flight));
        }
        Ok(())
    }
}

impl Read for Wire<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.to_server.position() == self.to_server.get_ref().len() as u64 {
            self.run_client()?;
        }
        self.to_server.read(buffer)
    }
}

impl Write for Wire<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to_client.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The user that the server admits when Alice's client holds the key of `byte`. Hers is 1.
fn log_in<const V2: bool>(channel: &mut Channel<'_>, byte: u8) -> Outcome {
    let key = |byte| PasswordKey::from_bytes(&[byte; 32]);
    let store = MemoryStore::new();
    let parties = Parties::new(b"alice", SERVER_ID.as_bytes());
    let record = Record::new(key(1), &parties, &Stretching::new()).unwrap();
    let account =
        Account::new().with_record(&record).with_verifier(&Verifier::new(&record).unwrap());
    store.insert_account("alice", account).unwrap();
    let connector = if V2 { PakeConnector::v2(SERVER_ID) } else { PakeConnector::new(SERVER_ID) };
    let config = connector.client_config(&Credentials::new("alice", key(byte)).unwrap());
    LEAKED.lock().unwrap().extend(&config.crypto_provider().kx_groups);
    let client = ClientConnection::new(config.into(), SERVER_ID.try_into().unwrap()).unwrap();
    let wire =
        Wire { channel, client, to_client: Vec::new(), to_server: Default::default(), flights: 0 };
    let (_, user) =
        PakeAcceptor::v2(SERVER_ID, store).with_v1().accept_blocking(wire, None).ok()?;
    Some(user.as_bytes().to_vec())
}

fn right_password<const V2: bool>(channel: &mut Channel<'_>) -> Outcome {
    log_in::<V2>(channel, 1).inspect(|user| assert_eq!(user, b"alice"))
}

fn wrong_password<const V2: bool>(channel: &mut Channel<'_>) -> Outcome {
    assert_eq!(log_in::<V2>(channel, 2), None);
    Some(Vec::new())
}

/// Each byte charges a name or refunds a charge. Shared counters may refuse early, but never late.
fn guesses(channel: &mut Channel<'_>) -> Outcome {
    const NAMES: u8 = 8;
    let (limit, capacity) = (usize::from(channel.seed() % 4), channel.seed() / 4 % NAMES + 1);
    let limiter = MemoryLimiter::new().with_limit(limit as u32, Duration::MAX);
    let limiter = limiter.with_capacity(capacity.into());
    let mut held: Vec<(Username, Charge)> = Vec::new();
    for &step in channel.script() {
        if step >= 0xC0 && !held.is_empty() {
            let (user, charge) = held.remove(usize::from(step) % held.len());
            limiter.refund(&Attempt::new(&user, None, true), charge);
        } else {
            let user = Username::new([step % NAMES]).unwrap();
            let is_due = held.iter().filter(|(name, _)| *name == user).count() < limit;
            let charge = limiter.charge(&Attempt::new(&user, None, true));
            assert!(charge.is_some() == is_due || is_due && capacity < NAMES);
            held.extend(charge.map(|charge| (user, charge)));
        }
        assert_eq!(limiter.total_charges(), held.len());
    }
    Some(Vec::new())
}

/// Each byte begins a login from one of four addresses, or ends one. However they interleave, no
/// name gets more guesses than its allowances hold, and nobody waits unless a login is open.
fn logins_in_progress(channel: &mut Channel<'_>) -> Outcome {
    let [limit, addresses, capacity] = [0, 2, 4].map(|shift| channel.seed() >> shift & 3);
    let limiter = MemoryLimiter::new().with_refill(limit.into(), Duration::MAX);
    let limiter = limiter.with_known_addresses(addresses).with_capacity(capacity.into());
    let names = [0, 1, 2, 3].map(|name| Username::new([name]).unwrap());
    let (mut open, mut guesses) = (Vec::new(), [0; 4]);
    for &step in channel.script() {
        if step >= 0x80 && !open.is_empty() {
            let (name, attempt, verdict) = open.remove(usize::from(step) % open.len());
            match verdict {
                Admission::Granted(charge) if step >= 0xC0 => {
                    guesses[name] -= 1;
                    limiter.refund(&attempt, charge);
                }
                Admission::Granted(charge) | Admission::Refused(Some(charge)) => {
                    limiter.forfeit(&attempt, charge);
                }
                _ => {}
            }
            continue;
        }
        let (name, peer) = (usize::from(step % 4), ([192, 0, 2, step / 4 % 4], 1).into());
        let attempt = Attempt::new(&names[name], Some(peer), name < 2);
        let verdict = limiter.admit(&attempt);
        guesses[name] += usize::from(matches!(verdict, Admission::Granted(_)));
        assert!(guesses[name] <= usize::from(limit * (1 + addresses)));
        assert_eq!(limiter.total_charges(), guesses.iter().sum());
        match verdict {
            Admission::Wait => assert!(open.iter().any(|(other, ..)| *other == name)),
            _ => open.push((name, attempt, verdict)),
        }
    }
    Some(Vec::new())
}

const CASES: &[Case] = &[
    right_password::<false>,
    wrong_password::<false>,
    key_shares,
    guesses,
    right_password::<true>,
    wrong_password::<true>,
    logins_in_progress,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    frodo_fuzz::run(CASES, input);
});
