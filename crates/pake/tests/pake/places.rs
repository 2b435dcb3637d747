//! Each call in a place gives what its form by value gives.

use pake::{Error, PasswordKey, Record, Slot, Stretching, pak, ppk};
use testkit::{FailingRng, seeded_rng};

use crate::{PARTIES, key};

/// Runs a protocol of three messages in both forms, on equal generators.
macro_rules! assert_same_run {
    ($client:ty, $server:ty, $stored:expr) => {{
        let (rng, twin) = (&mut seeded_rng(0), &mut seeded_rng(0));
        let (near, far) = (&mut Slot::new(), &mut Slot::new());
        let (client, hello) = <$client>::start_with_rng(&key(), &PARTIES, rng)?;
        let (held_client, same) = <$client>::start_in_with_rng(near, &key(), &PARTIES, twin)?;
        assert_eq!(hello, same);
        let hello = hello.as_bytes();
        let (server, reply) = <$server>::respond_with_rng($stored, &PARTIES, hello, rng)?;
        let (held, same) = <$server>::respond_in_with_rng(far, $stored, &PARTIES, hello, twin)?;
        assert_eq!(reply, same);
        let finished = client.finish(reply.as_bytes())?;
        assert_eq!(<$client>::finish_in(held_client, reply.as_bytes())?, finished);
        let tag = finished.1.as_bytes();
        assert_eq!(<$server>::finish_in(held, tag)?, server.finish(tag)?);
    }};
}

fn record() -> Record {
    Record::new(key(), &PARTIES, &Stretching::new()).unwrap()
}

#[test]
fn pak_and_ppk() -> Result<(), Error> {
    assert_same_run!(pak::Client, pak::Server, &key());

    let (rng, slot) = (&mut seeded_rng(0), &mut Slot::new());
    let failed = ppk::Client::start_in_with_rng(&mut *slot, &key(), &PARTIES, &mut FailingRng);
    assert_eq!(failed.err(), Some(Error::Random));
    let (client, hello) = ppk::Client::start_in_with_rng(slot, &key(), &PARTIES, rng)?;
    let (theirs, reply) = ppk::respond_with_rng(&key(), &PARTIES, hello.as_bytes(), rng)?;
    assert_eq!(ppk::Client::finish_in(client, reply.as_bytes())?, theirs);
    Ok(())
}

#[test]
fn keys_and_records() -> Result<(), Error> {
    assert_eq!(*PasswordKey::from_bytes_in(&mut Slot::new(), key().as_bytes()), key());
    let drawn = PasswordKey::generate_with_rng(&mut seeded_rng(0))?;
    assert_eq!(*PasswordKey::generate_in_with_rng(&mut Slot::new(), &mut seeded_rng(0))?, drawn);
    assert_eq!(*Record::new_in(&mut Slot::new(), &key(), &PARTIES, &Stretching::new())?, record());
    assert_eq!(*Record::from_bytes_in(&mut Slot::new(), &*record().to_bytes())?, record());
    assert_ne!(Record::new(drawn, &PARTIES, &Stretching::new())?, record());
    assert_ne!(Record::new(key(), &PARTIES, &Stretching::new().with_salt(b"ours"))?, record());
    Ok(())
}

#[cfg(feature = "argon2")]
#[test]
fn stretching() -> Result<(), Error> {
    use pake::{Boxed, Costs};

    let cheap = &Stretching::new().with_costs(Costs::new(1024, 1, 1)?);
    let record = Record::derive("a b", &PARTIES, cheap)?;
    assert_eq!(*Record::derive_in(Boxed, "a\u{A0}b", &PARTIES, cheap)?, record);
    assert_eq!(*PasswordKey::derive_in(Boxed, "a\u{A0}b", &PARTIES, cheap)?, *record.key());
    assert_eq!(*PasswordKey::derive_from_bytes_in(Boxed, b"a b", &PARTIES, cheap)?, *record.key());
    Ok(())
}

#[cfg(feature = "augmented")]
#[test]
fn the_augmented_login() -> Result<(), Error> {
    use pake::augmented::{Client, Server, Verifier};

    let (slot, rng) = (&mut Slot::new(), || seeded_rng(1));
    let verifier = Verifier::new_with_rng(&record(), &mut rng())?;
    let stored = verifier.to_bytes();
    assert_eq!(Verifier::new_in_with_rng(&mut *slot, &record(), &mut rng())?.to_bytes(), stored);
    assert_eq!(Verifier::from_bytes_in(&mut *slot, &*stored)?.to_bytes(), stored);
    let decoy = Verifier::decoy_with_rng(&mut rng())?;
    assert_eq!(Verifier::decoy_in_with_rng(slot, &mut rng())?.to_bytes(), decoy.to_bytes());
    assert_same_run!(Client, Server, &verifier);
    Ok(())
}
