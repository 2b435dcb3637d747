//! The operations of the authenticated key exchanges.

use ake::peikert::{Credentials, Session};
use ake::signature::{SignatureScheme, SigningKey};
use ake::zzdsd::{self, OnePass, OnePassSet, TwoPass, TwoPassSet};
use ake::{Error, Fsxy, Kem, NewHope, Parties, Peikert, Reusable, UnconfirmedKey, fsxy};
use lattice_core::DecapsulationKey;

use super::damage::{damaged, room};
use crate::expected::Expected;
use crate::generator::Generator;
use crate::scenarios::authenticated as calls;
use crate::subject::Subject;

const PARTIES: Parties<'static> = Parties::new(b"initiator", b"responder");

/// Whether a message is damaged on its way.
#[derive(Clone, Copy)]
enum Link {
    Sound,
    Damaging,
}

impl Link {
    fn carry<T>(self, message: &[u8], receive: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Sound => receive(message),
            Self::Damaging => Self::damage(message, receive),
        }
    }

    /// Keeps its buffer out of the frame of a sound exchange.
    #[inline(never)]
    fn damage<T>(message: &[u8], receive: impl FnOnce(&[u8]) -> T) -> T {
        receive(damaged(message, 0, &mut room()))
    }
}

fn confirm([one, other]: [UnconfirmedKey; 2]) -> u8 {
    assert_eq!(one, other);
    one.confirm(other.tag().as_bytes()).unwrap().as_bytes()[0]
}

fn refuse([one, other]: [UnconfirmedKey; 2]) {
    assert_eq!(one.confirm(other.tag().as_bytes()).err(), Some(Error::AuthenticationFailed));
}

fn wipe_keys([one, other]: [UnconfirmedKey; 2]) {
    let session = one.confirm(other.tag().as_bytes()).unwrap();
    Expected::opaque("SessionKey").of_owner(session);
    Expected::opaque("UnconfirmedKey").of_owner(other);
}

pub(super) fn fsxy<S: Reusable, E: Kem>(stack_kib: usize) -> Subject {
    let exchange = |rng: &mut _| confirm(run_fsxy::<S, E>(Link::Sound, rng));
    Subject::new(&format!("FSXY, {}", S::NAME), stack_kib, exchange, wipe_fsxy::<S, E>)
        .and(|rng| refuse(run_fsxy::<S, E>(Link::Damaging, rng)))
        .and(fsxy_without_a_seed::<S, E>)
        .and_searching(calls::fsxy::<S, E>)
}

fn seedless_key<S: Reusable>(rng: &mut Generator) -> fsxy::SecretKey<S> {
    let expanded = DecapsulationKey::<S>::generate_with_rng(rng).unwrap().to_expanded_bytes();
    DecapsulationKey::from_expanded_bytes(&expanded).unwrap().into()
}

fn fsxy_without_a_seed<S: Reusable, E: Kem>(rng: &mut Generator) {
    let (first, second) = (seedless_key(rng), seedless_key(rng));
    confirm(run_fsxy_between::<S, E>(&first, &second, Link::Sound, rng));
}

fn run_fsxy<S: Reusable, E: Kem>(link: Link, rng: &mut Generator) -> [UnconfirmedKey; 2] {
    let first = fsxy::SecretKey::<S>::generate_with_rng(rng).unwrap();
    let second = fsxy::SecretKey::<S>::generate_with_rng(rng).unwrap();
    run_fsxy_between::<S, E>(&first, &second, link, rng)
}

fn run_fsxy_between<S: Reusable, E: Kem>(
    first: &fsxy::SecretKey<S>,
    second: &fsxy::SecretKey<S>,
    link: Link,
    rng: &mut Generator,
) -> [UnconfirmedKey; 2] {
    let (initiator, hello) =
        Fsxy::<S, E>::start_with_rng(first, second.public_key(), &PARTIES, rng).unwrap();
    let (key, reply) = link.carry(hello.as_bytes(), |hello| {
        Fsxy::<S, E>::respond_with_rng(second, first.public_key(), &PARTIES, hello, rng).unwrap()
    });
    [link.carry(reply.as_bytes(), |reply| initiator.finish(first, reply).unwrap()), key]
}

fn wipe_fsxy<S: Reusable, E: Kem>(rng: &mut Generator) {
    wipe_keys(run_fsxy::<S, E>(Link::Sound, rng));
    let key = fsxy::SecretKey::<S>::generate_with_rng(rng).unwrap();
    let (initiator, _) =
        Fsxy::<S, E>::start_with_rng(&key, key.public_key(), &PARTIES, rng).unwrap();
    Expected::opaque("Initiator").of_owner(initiator);
    Expected::opaque("StoredKey").of_owner(key.to_bytes());
    for key in [key, seedless_key(rng)] {
        // The public key's digest.
        Expected::opaque("SecretKey").public(key.public_key().as_bytes()).other(32).of_owner(key);
    }
}

pub(super) fn peikert<S: SignatureScheme>(stack_kib: usize) -> Subject {
    let exchange = |rng: &mut _| run_peikert::<S>(Link::Sound, rng).unwrap().key().as_bytes()[0];
    Subject::new(&format!("Peikert, {}", S::NAME), stack_kib, exchange, wipe_peikert::<S>)
        .and_searching(calls::peikert::<S>)
        .and(|rng| {
            assert_eq!(
                run_peikert::<S>(Link::Damaging, rng).err(),
                Some(Error::AuthenticationFailed)
            );
        })
}

fn run_peikert<S: SignatureScheme>(link: Link, rng: &mut Generator) -> Result<Session, Error> {
    let first = SigningKey::<S>::generate_with_rng(rng)?;
    let second = SigningKey::<S>::generate_with_rng(rng)?;
    let trusted = [first.verifying_key(), second.verifying_key()];
    let (first, second) = (Credentials::new(b"1", &first)?, Credentials::new(b"2", &second)?);
    let (initiator, hello) = Peikert::<NewHope, S>::start_with_rng(b"", rng)?;
    let (responder, reply) =
        Peikert::<NewHope, S>::respond_with_rng(&second, b"", hello.as_bytes(), rng)?;
    let (session, proof) =
        link.carry(reply.as_bytes(), |reply| initiator.finish(&first, b"2", &trusted[1], reply))?;
    assert_eq!(responder.finish(proof.as_bytes(), |_| Some(&trusted[0]))?.key(), session.key());
    Ok(session)
}

fn wipe_peikert<S: SignatureScheme>(rng: &mut Generator) {
    let session = run_peikert::<S>(Link::Sound, rng).unwrap();
    // The peer's identity, its length and padding.
    Expected::opaque("Session").other(9).of_owner(session);

    let (initiator, hello) = Peikert::<NewHope, S>::start_with_rng(b"", rng).unwrap();
    Expected::opaque("Initiator").of_owner(initiator);

    let key = SigningKey::<S>::generate_with_rng(rng).unwrap();
    let own = Credentials::new(b"1", &key).unwrap();
    assert_eq!(format!("{own:?}"), "Credentials { identity: [49], key: SigningKey { .. } }");
    let (responder, _) =
        Peikert::<NewHope, S>::respond_with_rng(&own, b"", hello.as_bytes(), rng).unwrap();
    // The hash of the transcript.
    Expected::opaque("Responder").other(64).of_owner(responder);

    Expected::opaque("SigningKey").public(key.verifying_key().as_bytes()).of_owner(key);
}

pub(super) fn two_pass<Z: TwoPassSet>(stack_kib: usize) -> Subject {
    let exchange = |rng: &mut _| confirm(run_two_pass::<Z>(Link::Sound, rng));
    Subject::new(Z::NAME, stack_kib, exchange, wipe_two_pass::<Z>)
        .and(|rng| refuse(run_two_pass::<Z>(Link::Damaging, rng)))
        .and_searching(calls::two_pass::<Z>)
}

fn zzdsd_key<Z: zzdsd::Set>(rng: &mut Generator) -> zzdsd::SecretKey<Z> {
    zzdsd::SecretKey::generate_with_rng(rng).unwrap()
}

fn run_two_pass<Z: TwoPassSet>(link: Link, rng: &mut Generator) -> [UnconfirmedKey; 2] {
    let (first, second) = (zzdsd_key::<Z>(rng), zzdsd_key(rng));
    let (initiator, hello) =
        TwoPass::start_with_rng(&first, second.public_key(), &PARTIES, rng).unwrap();
    let (key, reply) = link.carry(hello.as_bytes(), |hello| {
        TwoPass::respond_with_rng(&second, first.public_key(), &PARTIES, hello, rng).unwrap()
    });
    [link.carry(reply.as_bytes(), |reply| initiator.finish(reply).unwrap()), key]
}

fn wipe_two_pass<Z: TwoPassSet>(rng: &mut Generator) {
    let key = zzdsd_key::<Z>(rng);
    let (initiator, hello) =
        TwoPass::start_with_rng(&key, key.public_key(), &PARTIES, rng).unwrap();
    let expected = Expected::opaque("Initiator").public(key.public_key().as_bytes());
    // The hello's length.
    expected.public(hello.as_bytes()).other(2).of_owner(initiator);
    wipe_zzdsd_key::<Z>(rng);
}

fn wipe_zzdsd_key<Z: zzdsd::Set>(rng: &mut Generator) {
    let key = zzdsd_key::<Z>(rng);
    Expected::opaque("SecretKey").public(key.public_key().as_bytes()).of_owner(key);
}

pub(super) fn one_pass<Z: OnePassSet>(stack_kib: usize) -> Subject {
    let exchange = |rng: &mut _| confirm(run_one_pass::<Z>(Link::Sound, rng));
    Subject::new(Z::NAME, stack_kib, exchange, wipe_zzdsd_key::<Z>)
        .and(|rng| refuse(run_one_pass::<Z>(Link::Damaging, rng)))
        .and_searching(calls::one_pass::<Z>)
}

fn run_one_pass<Z: OnePassSet>(link: Link, rng: &mut Generator) -> [UnconfirmedKey; 2] {
    let (first, second) = (zzdsd_key::<Z>(rng), zzdsd_key(rng));
    let (sent, message) =
        OnePass::send_with_rng(&first, second.public_key(), &PARTIES, rng).unwrap();
    let received = link.carry(message.as_bytes(), |message| {
        OnePass::receive_with_rng(&second, first.public_key(), &PARTIES, message, rng).unwrap()
    });
    [sent, received]
}
