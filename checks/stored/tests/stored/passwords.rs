//! What a server or a client keeps of a password.

use pake::augmented::{self, Verifier};
use pake::{Costs, PasswordKey, Record, Stretching, pak};
use testkit::seeded_rng;

use crate::{PARTIES, PASSWORD, Result, assert_stored, read};

/// A deployment's own salt, and low costs that differ from each other.
fn stretching() -> Stretching<'static> {
    Stretching::new().with_salt(b"deployment").with_costs(Costs::new(1024, 2, 3).unwrap())
}

fn log_in(typed: &PasswordKey, stored: &PasswordKey) -> Result {
    let mut rng = seeded_rng(0);
    let (client, hello) = pak::Client::start_with_rng(typed, &PARTIES, &mut rng)?;
    let (server, reply) =
        pak::Server::respond_with_rng(stored, &PARTIES, hello.as_bytes(), &mut rng)?;
    let (key, tag) = client.finish(reply.as_bytes())?;
    assert_eq!(server.finish(tag.as_bytes())?, key);
    Ok(())
}

/// This one pins the default costs too.
#[test]
fn a_password_key() -> Result {
    let stored = PasswordKey::from_bytes(read("password", "key")[..].try_into()?);
    assert_stored("password", "key", stored.as_bytes());
    log_in(&PasswordKey::derive(PASSWORD, &PARTIES)?, &stored)
}

#[test]
fn a_password_record() -> Result {
    let stored = Record::from_bytes(&read("password", "record"))?;
    assert!(stored.is_for(&PARTIES, &stretching()));
    assert_stored("password", "record", stored.to_bytes());
    log_in(&PasswordKey::derive_with(PASSWORD, &PARTIES, &stretching())?, stored.key())
}

#[test]
fn a_verifier() -> Result {
    let stored = Verifier::from_bytes(&read("password", "verifier"))?;
    assert!(stored.is_for(&PARTIES, &stretching()));
    assert_stored("password", "verifier", stored.to_bytes());

    let (typed, rng) =
        (PasswordKey::derive_with(PASSWORD, &PARTIES, &stretching())?, &mut seeded_rng(0));
    let (client, hello) = augmented::Client::start_with_rng(&typed, &PARTIES, rng)?;
    let (server, reply) =
        augmented::Server::respond_with_rng(&stored, &PARTIES, hello.as_bytes(), rng)?;
    let (key, tag) = client.finish(reply.as_bytes())?;
    assert_eq!(server.finish(tag.as_bytes())?, key);
    Ok(())
}
