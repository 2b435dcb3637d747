//! The calls of the password protocols.

use pake::augmented::{self, Verifier};
use pake::{Costs, Parties, PasswordKey, Record, Stretching};

use crate::trail::Trail;

const PARTIES: Parties<'static> = Parties::new(b"client", b"server");

fn key(trail: &mut Trail) -> PasswordKey {
    trail.call("generate", |rng| PasswordKey::generate_with_rng(rng).unwrap())
}

fn record(trail: &mut Trail, key: &PasswordKey) -> Record {
    trail.call("Record::new", |_| Record::new(key.clone(), &PARTIES, &Stretching::new()).unwrap())
}

pub(crate) fn stored(trail: &mut Trail) {
    let key = key(trail);
    trail.call("from_bytes", |_| PasswordKey::from_bytes(key.as_bytes()));
    let record = record(trail, &key);
    trail.call("Record::clone", |_| record.clone());
    let bytes = trail.call("Record::to_bytes", |_| record.to_bytes());
    trail.call("Record::from_bytes", |_| Record::from_bytes(&*bytes).unwrap());

    let password = String::from_iter(key.as_bytes().map(char::from));
    let password = password.escape_default().to_string();
    let stretching = Stretching::new().with_costs(Costs::new(1024, 1, 1).unwrap());
    trail.call("derive_with", |_| {
        PasswordKey::derive_with(&password, &PARTIES, &stretching).unwrap()
    });
    trail.call("derive_from_bytes", |_| {
        PasswordKey::derive_from_bytes(key.as_bytes(), &PARTIES, &stretching).unwrap()
    });
    trail.call("Record::derive", |_| Record::derive(&password, &PARTIES, &stretching).unwrap());
}

/// A login in which each side proves its key.
macro_rules! confirmed_login {
    ($trail:ident, $($module:ident)::+, $key:expr, $stored:expr) => {{
        use $($module)::+::{Client, Server};

        let (client, hello) =
            $trail.call("start", |rng| Client::start_with_rng($key, &PARTIES, rng).unwrap());
        let (server, reply) = $trail.call("respond", |rng| {
            Server::respond_with_rng($stored, &PARTIES, hello.as_bytes(), rng).unwrap()
        });
        let (_, tag) =
            $trail.call("the client's finish", |_| client.finish(reply.as_bytes()).unwrap());
        $trail.call("the server's finish", |_| server.finish(tag.as_bytes()).unwrap());
        for bytes in [hello.as_bytes(), reply.as_bytes(), tag.as_bytes()] {
            $trail.public(bytes);
        }
    }};
}

pub(crate) fn augmented(trail: &mut Trail) {
    let key = key(trail);
    let record = record(trail, &key);
    let verifier = trail.call("Verifier::new", |rng| Verifier::new_with_rng(&record, rng).unwrap());
    trail.call("decoy", |rng| Verifier::decoy_with_rng(rng).unwrap());
    trail.call("Verifier::clone", |_| verifier.clone());
    let bytes = trail.call("Verifier::to_bytes", |_| verifier.to_bytes());
    trail.call("Verifier::from_bytes", |_| Verifier::from_bytes(&*bytes).unwrap());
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
                let (client, hello) = trail
                    .call("start", |rng| ppk::Client::start_with_rng(&key, &PARTIES, rng).unwrap());
                let (answered, reply) = trail.call("respond", |rng| {
                    ppk::respond_with_rng(&key, &PARTIES, hello.as_bytes(), rng).unwrap()
                });
                let finished = trail.call("finish", |_| client.finish(reply.as_bytes()).unwrap());
                let tag = trail.call("tag", |_| answered.tag());
                trail.call("confirm", |_| finished.confirm(tag.as_bytes()).unwrap());
                for bytes in [hello.as_bytes(), reply.as_bytes(), tag.as_bytes()] {
                    trail.public(bytes);
                }
            }
        }
    };
}

suite!(standard = pake);
suite!(paper = pake::paper);
