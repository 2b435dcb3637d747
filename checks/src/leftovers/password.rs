//! The in-place calls of the password protocols.

use lattice_core::Boxed;
use pake::augmented::{self, Verifier};
use pake::{Costs, Held, Parties, PasswordKey, Record, Stretching};

use super::Trail;

const PARTIES: Parties<'static> = Parties::new(b"client", b"server");

fn key(trail: &mut Trail) -> Held<'static, PasswordKey> {
    trail.call("generate_in", |rng| PasswordKey::generate_in_with_rng(Boxed, rng).unwrap())
}

fn record(trail: &mut Trail, key: &PasswordKey) -> Held<'static, Record> {
    trail.call("Record::new_in", |_| {
        Record::new_in(Boxed, key, &PARTIES, &Stretching::new()).unwrap()
    })
}

pub(crate) fn stored(trail: &mut Trail) {
    let key = key(trail);
    trail.call("from_bytes_in", |_| drop(PasswordKey::from_bytes_in(Boxed, key.as_bytes())));
    let (record, bytes) = (record(trail, &key), &mut [0; Record::SIZE]);
    trail.call("Record::to_bytes_into", |_| record.to_bytes_into(bytes));
    trail.call("Record::from_bytes_in", |_| drop(Record::from_bytes_in(Boxed, bytes).unwrap()));

    let password = String::from_iter(key.as_bytes().map(char::from));
    let password = password.escape_default().to_string();
    let stretching = Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap());
    trail.call("derive_in", |_| {
        drop(PasswordKey::derive_in(Boxed, &password, &PARTIES, &stretching).unwrap())
    });
    trail.call("derive_from_bytes_in", |_| {
        drop(
            PasswordKey::derive_from_bytes_in(Boxed, key.as_bytes(), &PARTIES, &stretching)
                .unwrap(),
        );
    });
    trail.call("Record::derive_in", |_| {
        drop(Record::derive_in(Boxed, &password, &PARTIES, &stretching).unwrap())
    });
}

/// A login in which each side proves its key. The messages are returned by value.
macro_rules! confirmed_login {
    ($trail:ident, $($module:ident)::+, $key:expr, $stored:expr) => {{
        use $($module)::+::{Client, Server};

        let (client, hello) =
            $trail.call("start_in", |rng| Client::start_in_with_rng(Boxed, $key, &PARTIES, rng).unwrap());
        let (server, reply) = $trail.call("respond_in", |rng| {
            Server::respond_in_with_rng(Boxed, $stored, &PARTIES, hello.as_bytes(), rng).unwrap()
        });
        let (session, tag) = $trail
            .call("the client's finish_in", |_| Client::finish_in(client, reply.as_bytes()).unwrap());
        $trail.call("the server's finish_in", |_| Server::finish_in(server, tag.as_bytes()).unwrap());
        for bytes in [hello.as_bytes(), reply.as_bytes(), tag.as_bytes(), session.as_bytes()] {
            $trail.returned(bytes);
        }
    }};
}

pub(crate) fn augmented(trail: &mut Trail) {
    let key = key(trail);
    let (record, bytes) = (record(trail, &key), &mut [0; Verifier::SIZE]);
    let verifier = trail
        .call("Verifier::new_in", |rng| Verifier::new_in_with_rng(Boxed, &record, rng).unwrap());
    trail.call("decoy_in", |rng| drop(Verifier::decoy_in_with_rng(Boxed, rng).unwrap()));
    trail.call("Verifier::to_bytes_into", |_| verifier.to_bytes_into(bytes));
    trail.call("Verifier::from_bytes_in", |_| drop(Verifier::from_bytes_in(Boxed, bytes).unwrap()));
    confirmed_login!(trail, augmented, &key, &verifier);
}

/// The two suites have the same interface, in separate modules.
macro_rules! suite {
    ($suite:ident = $($module:ident)::+) => {
        pub(crate) mod $suite {
            use $($module)::+::{pak, ppk};

            use super::*;

            pub(crate) fn pak(trail: &mut Trail) {
                let key = key(trail);
                confirmed_login!(trail, pak, &key, &key);
            }

            pub(crate) fn ppk(trail: &mut Trail) {
                let key = key(trail);
                let (client, hello) = trail.call("start_in", |rng| {
                    ppk::Client::start_in_with_rng(Boxed, &key, &PARTIES, rng).unwrap()
                });
                let (answered, reply) = trail.call("respond", |rng| {
                    ppk::respond_with_rng(&key, &PARTIES, hello.as_bytes(), rng).unwrap()
                });
                let finished = trail
                    .call("finish_in", |_| ppk::Client::finish_in(client, reply.as_bytes()).unwrap());
                let tags = [answered.tag(), finished.tag()];
                for bytes in [hello.as_bytes(), reply.as_bytes(), answered.as_bytes()] {
                    trail.returned(bytes);
                }
                tags.iter().for_each(|tag| trail.returned(tag.as_bytes()));
            }
        }
    };
}

suite!(standard = pake);
suite!(paper = pake::paper);
