//! The holder of a stored verifier cannot log in.

use pake::augmented::Server;
use pake::{Error, PasswordKey, ppk};
use testkit::Replay;

use super::{KEY, RC, RS, SEALED, SERVER_TAG, model, respond, start, verifier};
use crate::PARTIES;

/// What a client that knows v gets from the server by running PPK and ignoring the server's tag.
struct Opened {
    server: Server,
    k1: Vec<u8>,
    sealed: Vec<u8>,
    challenge: Vec<u8>,
}

fn v() -> PasswordKey {
    PasswordKey::from_bytes(verifier().to_bytes()[45..77].try_into().unwrap())
}

fn open() -> Opened {
    let (client, hello) = ppk::Client::start_with_rng(&v(), &PARTIES, &mut Replay(&RC)).unwrap();
    let (server, reply) = respond(&verifier(), hello.as_bytes(), RS);
    let k1 = client.finish(&reply[..SEALED]).unwrap().as_bytes().to_vec();
    let sealed = reply[SEALED..SERVER_TAG].to_vec();
    Opened { server, challenge: model::xor_pad(&k1, &sealed), k1, sealed }
}

impl Opened {
    fn logs_in_with(self, k2: &[u8]) -> bool {
        let [_, client_tag, _] = model::keys(&self.k1, &self.sealed, k2);
        self.server.finish(&client_tag).is_ok()
    }
}

#[test]
fn no_part_of_a_verifier_serves_as_the_password_key() {
    for part in verifier().to_bytes()[13..141].as_chunks().0 {
        let (client, hello) = start(part, &PARTIES, &RC);
        let reply = respond(&verifier(), &hello, RS).1;
        assert_eq!(client.finish(&reply).err(), Some(Error::AuthenticationFailed));
    }
}

#[test]
fn opening_the_challenge_does_not_answer_it() {
    let (stored, challenge) = (verifier().to_bytes(), open().challenge);
    assert_eq!(challenge[2208..], stored[77..109]);
    // With the password, these same steps log in.
    assert!(open().logs_in_with(&model::decapsulate(&KEY, &challenge)));
    for k2 in [model::decapsulate(v().as_bytes(), &challenge), open().k1, vec![0; 32], Vec::new()] {
        assert!(!open().logs_in_with(&k2));
    }
}

#[test]
fn the_real_client_does_not_answer_a_forwarded_challenge() {
    let challenge = open().challenge;
    let forward = |k2: &[u8]| {
        let (client, hello) = start(&KEY, &PARTIES, &[8; 32]);
        let (k1, body) = ppk::respond_with_rng(&v(), &PARTIES, &hello, &mut Replay(RS)).unwrap();
        let sealed = model::xor_pad(k1.as_bytes(), &challenge);
        let [server_tag, ..] = model::keys(k1.as_bytes(), &sealed, k2);
        client.finish(&[body.as_bytes(), &sealed, &server_tag].concat())
    };
    for k2 in [model::decapsulate(v().as_bytes(), &challenge), vec![0; 32], Vec::new()] {
        assert_eq!(forward(&k2).err(), Some(Error::AuthenticationFailed));
    }
    // It answers a sender who has k2 already, and even that tag serves in no other run.
    let (_, tag) = forward(&model::decapsulate(&KEY, &challenge)).unwrap();
    assert_eq!(open().server.finish(tag.as_bytes()).err(), Some(Error::AuthenticationFailed));
}
