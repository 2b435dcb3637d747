//! The operations of the password protocols, from a key that is already stretched.

use pake::augmented::{Client, Reply, Server, Verifier};
use pake::{Error, Parties, PasswordKey, Record, Stretching};

use super::damage::{damaged, room};
use crate::expected::Expected;
use crate::generator::Generator;
use crate::subject::Subject;

const PARTIES: Parties<'static> = Parties::new(b"client", b"server");
/// The bytes of the stretching costs, with their padding.
const COSTS: usize = 16;

fn password(rng: &mut Generator) -> PasswordKey {
    PasswordKey::generate_with_rng(rng).unwrap()
}

fn record(rng: &mut Generator) -> Record {
    Record::new(password(rng), &PARTIES, &Stretching::new()).unwrap()
}

fn stored_record(rng: &mut Generator) {
    let record = record(rng);
    assert_eq!(Record::from_bytes(&*record.to_bytes()).unwrap(), record);
}

fn wipe_stored(rng: &mut Generator) {
    Expected::opaque("PasswordKey").of_owner(password(rng));
    let record = record(rng);
    Expected::opaque("StoredBytes").of_owner(record.to_bytes());
    Expected::opaque("Record").public(record.salt()).other(COSTS).of_owner(record);
}

pub(super) fn augmented(stack_kib: usize) -> Subject {
    Subject::new("Augmented login", stack_kib, augmented_exchange, wipe_augmented)
        .and(wrong_augmented)
}

fn enrol(rng: &mut Generator) -> (Record, Verifier) {
    let record = record(rng);
    let verifier = Verifier::new_with_rng(&record, rng).unwrap();
    (record, verifier)
}

fn augmented_until_reply(
    key: &PasswordKey,
    verifier: &Verifier,
    rng: &mut Generator,
) -> (Client, Server, Reply) {
    let (client, hello) = Client::start_with_rng(key, &PARTIES, rng).unwrap();
    let (server, reply) =
        Server::respond_with_rng(verifier, &PARTIES, hello.as_bytes(), rng).unwrap();
    (client, server, reply)
}

fn augmented_exchange(rng: &mut Generator) -> u8 {
    let (record, verifier) = enrol(rng);
    let (client, server, reply) = augmented_until_reply(record.key(), &verifier, rng);
    let (key, tag) = client.finish(reply.as_bytes()).unwrap();
    assert_eq!(server.finish(tag.as_bytes()).unwrap(), key);
    key.as_bytes()[0]
}

/// A wrong password, a decoy, and a damaged challenge from a verifier that was stored.
fn wrong_augmented(rng: &mut Generator) {
    let ((record, verifier), decoy) = (enrol(rng), Verifier::decoy_with_rng(rng).unwrap());
    let stored = Verifier::from_bytes(&*verifier.to_bytes()).unwrap();
    for (key, verifier) in [(&password(rng), &verifier), (record.key(), &decoy)] {
        let (client, server, reply) = augmented_until_reply(key, verifier, rng);
        assert_eq!(client.finish(reply.as_bytes()).err(), Some(Error::AuthenticationFailed));
        assert_eq!(server.finish(&[0; 32]).err(), Some(Error::AuthenticationFailed));
    }
    let (client, _, reply) = augmented_until_reply(record.key(), &stored, rng);
    let verdict = client.finish(damaged(reply.as_bytes(), pake::ppk::Reply::SIZE, &mut room()));
    assert_eq!(verdict.err(), Some(Error::AuthenticationFailed));
}

fn wipe_augmented(rng: &mut Generator) {
    let (record, verifier) = enrol(rng);
    let (client, server, _) = augmented_until_reply(record.key(), &verifier, rng);
    Expected::opaque("Client").of_owner(client);
    Expected::opaque("Server").of_owner(server);
    Expected::opaque("Verifier").public(record.salt()).other(COSTS).of_owner(verifier);
}

/// The two suites have the same interface, in separate modules.
macro_rules! suite {
    ($suite:ident = $($module:ident)::+) => {
        pub(super) mod $suite {
            use $($module)::+::{pak, ppk};

            use super::*;

            pub(crate) fn pak(name: &str, stack_kib: usize) -> Subject {
                Subject::new(name, stack_kib, pak_exchange, wipe_pak).and(wrong_pak).and(stored_record)
            }

            pub(crate) fn ppk(name: &str, stack_kib: usize) -> Subject {
                Subject::new(name, stack_kib, ppk_exchange, wipe_ppk).and(wrong_ppk)
            }

            fn pak_until_reply(
                [client, server]: [&PasswordKey; 2],
                rng: &mut Generator,
            ) -> (pak::Client, pak::Server, pak::Reply) {
                let (client, hello) = pak::Client::start_with_rng(client, &PARTIES, rng).unwrap();
                let (server, reply) =
                    pak::Server::respond_with_rng(server, &PARTIES, hello.as_bytes(), rng).unwrap();
                (client, server, reply)
            }

            fn pak_exchange(rng: &mut Generator) -> u8 {
                let (client, server, reply) = pak_until_reply([&password(rng); 2], rng);
                let (key, tag) = client.finish(reply.as_bytes()).unwrap();
                assert_eq!(server.finish(tag.as_bytes()).unwrap(), key);
                key.as_bytes()[0]
            }

            fn wrong_pak(rng: &mut Generator) {
                let (client, server, reply) = pak_until_reply([&password(rng), &password(rng)], rng);
                assert_eq!(client.finish(reply.as_bytes()).err(), Some(Error::AuthenticationFailed));
                assert_eq!(server.finish(&[0; 32]).err(), Some(Error::AuthenticationFailed));
            }

            fn wipe_pak(rng: &mut Generator) {
                wipe_stored(rng);
                let key = password(rng);
                let (client, server, _) = pak_until_reply([&key; 2], rng);
                Expected::opaque("Client").of_owner(client);
                Expected::opaque("Server").of_owner(server);
            }

            fn ppk_keys(
                [client, server]: [&PasswordKey; 2],
                rng: &mut Generator,
            ) -> [pake::UnconfirmedKey; 2] {
                let (client, hello) = ppk::Client::start_with_rng(client, &PARTIES, rng).unwrap();
                let (server, reply) =
                    ppk::respond_with_rng(server, &PARTIES, hello.as_bytes(), rng).unwrap();
                [client.finish(reply.as_bytes()).unwrap(), server]
            }

            fn ppk_exchange(rng: &mut Generator) -> u8 {
                let [client, server] = ppk_keys([&password(rng); 2], rng);
                assert_eq!(client, server);
                client.confirm(server.tag().as_bytes()).unwrap().as_bytes()[0]
            }

            fn wrong_ppk(rng: &mut Generator) {
                let [client, server] = ppk_keys([&password(rng), &password(rng)], rng);
                let verdict = client.confirm(server.tag().as_bytes());
                assert_eq!(verdict.err(), Some(Error::AuthenticationFailed));
            }

            fn wipe_ppk(rng: &mut Generator) {
                let key = password(rng);
                let (client, _) = ppk::Client::start_with_rng(&key, &PARTIES, rng).unwrap();
                Expected::opaque("Client").of_owner(client);
                let [client, server] = ppk_keys([&key; 2], rng);
                let session = client.confirm(server.tag().as_bytes()).unwrap();
                Expected::opaque("SessionKey").of_owner(session);
                Expected::opaque("UnconfirmedKey").of_owner(server);
            }
        }
    };
}

suite!(standard = pake);
suite!(paper = pake::paper);
