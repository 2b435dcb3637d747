//! Both parties of each password protocol beside SPAKE2. Neither side stretches the password.

use std::hint::black_box;

use benches::Table;
use pake::augmented::Verifier;
use pake::{Parties, PasswordKey, Record, Stretching};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use testkit::seeded_rng;

const PARTIES: Parties<'_> = Parties::new(b"alice", b"server");

fn key() -> PasswordKey {
    PasswordKey::from_bytes(&[7; 32])
}

fn verifier() -> Verifier {
    let record = Record::new(key(), &PARTIES, &Stretching::new()).unwrap();
    Verifier::new_with_rng(&record, &mut seeded_rng(1)).unwrap()
}

macro_rules! pak {
    ($($module:ident)::+, $stored:expr) => {{
        use $($module)::+::{Client, Server};
        let (key, stored, mut rng) = (key(), $stored, seeded_rng(0));
        move || {
            let (client, hello) = Client::start_with_rng(&key, &PARTIES, &mut rng).unwrap();
            let hello = black_box(hello.as_bytes());
            let (server, reply) = Server::respond_with_rng(&stored, &PARTIES, hello, &mut rng).unwrap();
            let (client_key, tag) = client.finish(black_box(reply.as_bytes())).unwrap();
            assert_eq!(server.finish(black_box(tag.as_bytes())).unwrap(), client_key);
        }
    }};
}

macro_rules! ppk {
    ($($module:ident)::+) => {{
        use $($module)::+::{Client, respond_with_rng};
        let (key, mut rng) = (key(), seeded_rng(0));
        move || {
            let (client, hello) = Client::start_with_rng(&key, &PARTIES, &mut rng).unwrap();
            let hello = black_box(hello.as_bytes());
            let (server_key, reply) = respond_with_rng(&key, &PARTIES, hello, &mut rng).unwrap();
            assert_eq!(client.finish(black_box(reply.as_bytes())).unwrap(), server_key);
        }
    }};
}

fn peer() -> (&'static str, impl FnMut()) {
    let password = Password::new([7; 32]);
    let (client, server) = (Identity::new(b"alice"), Identity::new(b"server"));
    ("spake2 Ed25519", move || {
        let (a, from_a) = Spake2::<Ed25519Group>::start_a(&password, &client, &server);
        let (b, from_b) = Spake2::<Ed25519Group>::start_b(&password, &client, &server);
        assert_eq!(a.finish(black_box(&from_b)).unwrap(), b.finish(black_box(&from_a)).unwrap());
    })
}

pub(crate) fn rows(table: &mut Table) {
    table.row(("RLWE-PAK", pak!(pake::pak, key())), peer());
    table.row(("RLWE-PPK", ppk!(pake::ppk)), peer());
    table.row(("Augmented login", pak!(pake::augmented, verifier())), peer());
    table.row(("RLWE-PAK, paper's suite", pak!(pake::paper::pak, key())), peer());
    table.row(("RLWE-PPK, paper's suite", ppk!(pake::paper::ppk)), peer());
}
