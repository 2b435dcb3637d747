//! The augmented login.

mod model;
mod runs;
mod thief;
mod verifiers;

use pake::augmented::{Client, Server, Verifier};
use pake::{Flaw, Parties, PasswordKey, Record, Stretching};
use testkit::Replay;

use crate::PARTIES;

/// The inputs of the check values. The server makes two requests.
const KEY: [u8; 32] = [1; 32];
const BLIND: [u8; 32] = [2; 32];
const RC: [u8; 32] = [3; 32];
const RS: &[u8] = [[4; 32], [5; 32]].as_flattened();

/// Where the reply's parts begin.
const SEALED: usize = 1984;
const SERVER_TAG: usize = SEALED + 2240;

fn record(key: &[u8; 32]) -> Record {
    Record::new(PasswordKey::from_bytes(key), &PARTIES, &Stretching::new()).unwrap()
}

fn verifier() -> Verifier {
    Verifier::new_with_rng(&record(&KEY), &mut Replay(&BLIND)).unwrap()
}

fn start(key: &[u8; 32], parties: &Parties<'_>, rc: &[u8]) -> (Client, Vec<u8>) {
    let key = PasswordKey::from_bytes(key);
    let (client, hello) = Client::start_with_rng(&key, parties, &mut Replay(rc)).unwrap();
    (client, hello.as_bytes().to_vec())
}

fn respond(verifier: &Verifier, hello: &[u8], rs: &[u8]) -> (Server, Vec<u8>) {
    let responded = Server::respond_with_rng(verifier, &PARTIES, hello, &mut Replay(rs));
    let (server, reply) = responded.unwrap();
    (server, reply.as_bytes().to_vec())
}

fn wrong_length(expected: usize, actual: usize) -> Flaw {
    lattice_core::internal::protocol::check_length(&vec![0; actual], expected).unwrap_err()
}
