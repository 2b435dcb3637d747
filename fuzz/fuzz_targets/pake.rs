//! PAK and PPK in both suites, the augmented login, and the stored forms. No changed message may
//! lead to two keys.
#![no_main]

use frodo_fuzz::{Case, Channel, Outcome, explained};
use pake::augmented::{Client, Server, Verifier};
use pake::{Costs, Parties, PasswordKey, Record, Stretching};

const PARTIES: Parties<'_> = Parties::new(b"alice", b"server");

fn key() -> PasswordKey {
    PasswordKey::from_bytes(&[7; 32])
}

/// The suites have the same interface, but no trait.
macro_rules! suite {
    ($name:ident, $($path:ident)::+) => {
        mod $name {
            use super::{Channel, Outcome, PARTIES, explained, key};
            use $($path)::+::{pak, ppk};

            pub(super) fn pak(channel: &mut Channel<'_>) -> Outcome {
                let rng = &mut channel.rng();
                let (client, hello) = pak::Client::start_with_rng(&key(), &PARTIES, rng).unwrap();
                let hello = channel.carry(0, 3, hello.as_bytes());
                let (server, reply) =
                    explained(pak::Server::respond_with_rng(&key(), &PARTIES, &hello, rng))?;
                let reply = channel.carry(1, 3, reply.as_bytes());
                let (at_client, tag) = explained(client.finish(&reply))?;
                assert!(channel.is_intact());
                let at_server = explained(server.finish(&channel.carry(2, 3, tag.as_bytes())))?;
                assert!(channel.is_intact() && at_client == at_server);
                Some(at_server.as_bytes().to_vec())
            }

            pub(super) fn ppk(channel: &mut Channel<'_>) -> Outcome {
                let rng = &mut channel.rng();
                let (client, hello) = ppk::Client::start_with_rng(&key(), &PARTIES, rng).unwrap();
                let hello = channel.carry(0, 3, hello.as_bytes());
                let (at_server, reply) =
                    explained(ppk::respond_with_rng(&key(), &PARTIES, &hello, rng))?;
                let at_client = explained(client.finish(&channel.carry(1, 3, reply.as_bytes())))?;
                assert_eq!(at_client == at_server, channel.is_intact());
                let keys = [*at_client.as_bytes(), *at_server.as_bytes()].concat();
                let tag = channel.carry(2, 3, at_client.tag().as_bytes());
                assert_eq!(at_server.confirm(&tag).is_ok(), channel.is_intact());
                Some(keys)
            }
        }
    };
}

suite!(standard, pake);
suite!(paper, pake::paper);

/// Every protocol, and the stored formats.
const CASES: &[Case] =
    &[standard::pak, standard::ppk, paper::pak, paper::ppk, record, augmented, verifier, password];

fn enrol(channel: &Channel<'_>) -> Verifier {
    let record = Record::new(key(), &PARTIES, &Stretching::default()).unwrap();
    Verifier::new_with_rng(&record, &mut channel.rng()).unwrap()
}

fn augmented(channel: &mut Channel<'_>) -> Outcome {
    let rng = &mut channel.rng();
    let (client, hello) = Client::start_with_rng(&key(), &PARTIES, rng).unwrap();
    let hello = channel.carry(0, 3, hello.as_bytes());
    let (server, reply) =
        explained(Server::respond_with_rng(&enrol(channel), &PARTIES, &hello, rng))?;
    let (at_client, tag) = explained(client.finish(&channel.carry(1, 3, reply.as_bytes())))?;
    assert!(channel.is_intact());
    let at_server = explained(server.finish(&channel.carry(2, 3, tag.as_bytes())))?;
    assert!(channel.is_intact() && at_client == at_server);
    Some(at_server.as_bytes().to_vec())
}

/// Whatever loads can answer, and only the costs and the salt may change without harm.
fn verifier(channel: &mut Channel<'_>) -> Outcome {
    let (stored, rng) = (enrol(channel).to_bytes(), &mut channel.rng());
    let bytes = channel.carry(0, 1, &*stored);
    let verifier = explained(Verifier::from_bytes(&bytes))?;
    assert_eq!(verifier.to_bytes()[..], bytes);
    let (client, hello) = Client::start_with_rng(&key(), &PARTIES, rng).unwrap();
    let (_, reply) = Server::respond_with_rng(&verifier, &PARTIES, hello.as_bytes(), rng).unwrap();
    assert_eq!(client.finish(reply.as_bytes()).is_ok(), bytes[45..] == stored[45..]);
    Some(reply.as_bytes().to_vec())
}

fn record(channel: &mut Channel<'_>) -> Outcome {
    let record = Record::new(key(), &PARTIES, &Stretching::default()).unwrap();
    let bytes = channel.carry(0, 1, &*record.to_bytes());
    assert_eq!(explained(Record::from_bytes(&bytes))?.to_bytes()[..], bytes);
    Some(bytes)
}

/// Any text but the empty one is a password, and its spellings give one key.
fn password(channel: &mut Channel<'_>) -> Outcome {
    let cheapest = Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap());
    let derive = |text: &str| explained(PasswordKey::derive_with(text, &PARTIES, &cheapest));
    let text = String::from_utf8_lossy(channel.script());
    let key = derive(&text);
    assert_eq!(key.is_none(), text.is_empty());
    let respelt = text.replace(' ', "\u{A0}").replace('\u{E9}', "e\u{301}");
    assert!(respelt == text || derive(&respelt) == key);
    Some(key.map_or_else(Vec::new, |key| key.as_bytes().to_vec()))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| frodo_fuzz::run_and_compare(CASES, input));
