//! Honest runs against the check values and the model, and runs that must fail.

use lattice_core::internal::hooks::{each_backend, same_on_each_backend};
use pake::augmented::{Client, Hello, Reply, Server, Verifier};
use pake::rand_core::Rng;
use pake::{Error, Flaw, Parties, PasswordKey};
use sha3::{Digest, Sha3_256};
use testkit::{FailingRng, Replay, seeded_rng, to_hex};

use super::{
    KEY, RC, RS, SEALED, SERVER_TAG, model, record, respond, start, verifier, wrong_length,
};
use crate::PARTIES;
use crate::model::Run;

const FAILED: Option<Error> = Some(Error::AuthenticationFailed);

fn run(key: &[u8; 32], verifier: &Verifier, rc: &[u8], rs: &[u8]) -> Run {
    let (client, hello) = start(key, &PARTIES, rc);
    let (server, mut body) = respond(verifier, &hello, rs);
    let (key, tag) = client.finish(&body).unwrap();
    assert_eq!(server.finish(tag.as_bytes()).unwrap(), key);
    let (server_tag, client_tag) = (body.split_off(SERVER_TAG), tag.as_bytes().to_vec());
    Run { hello, body, server_tag, client_tag, key: key.as_bytes().to_vec() }
}

fn flipped(bytes: &[u8], at: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] ^= 1 << (at % 8);
    bytes
}

/// The values come from the protocol's specification, not from this code.
#[test]
fn it_gives_its_check_values() {
    let values = same_on_each_backend(|| {
        let run = run(&KEY, &verifier(), &RC, RS);
        let digest = |bytes: &[u8]| to_hex(Sha3_256::digest(bytes));
        let (stored, reply) = (verifier().to_bytes(), [run.body, run.server_tag].concat());
        let [tag, key] = [run.client_tag, run.key].map(to_hex);
        [digest(&*stored), digest(&run.hello), digest(&reply), tag, key]
    });
    let expected = [
        "ac363d8c333ce1633a2b4fe18abc0646e199b7ef597d9eb7b773be0ab49ff131",
        "247dd74f2295504d645970dbc997263662460bbcbfb4551297bfa2b43ca0d1d2",
        "6eec8f6e1c23870ee97d71b8b03f2eccff77c7be8c7a46bd383f29ce59893748",
        "3df8cfe98b848dacbe4c81f7cddf065f345c442e98a30ea0d6528d7c14199560",
        "ff653eec4083790148c5ea0c8df4e4819b85227514f3e4789cf53dba77d098a7",
    ];
    assert_eq!(values, expected);
    assert_eq!([Verifier::SIZE, Hello::SIZE, Reply::SIZE], [1933, 1888, 4256]);
}

#[test]
fn honest_runs_match_the_model() {
    for seed in 0..8 {
        let mut random = [[0; 32]; 5];
        seeded_rng(seed).fill_bytes(random.as_flattened_mut());
        let [key, blind, rc, rs @ ..] = &random;
        let enrolled = model::enrol(key, blind);
        let expected = model::run(&enrolled, rc, rs.as_flattened());
        each_backend(|| {
            let verifier = Verifier::new_with_rng(&record(key), &mut Replay(blind)).unwrap();
            assert_eq!(verifier.to_bytes()[45..], enrolled);
            assert_eq!(run(key, &verifier, rc, rs.as_flattened()), expected);
        });
    }
}

/// `Replay` serves a request whole or fails it, so what it has left shows each request's size.
#[test]
fn each_call_makes_its_documented_requests_and_fails_with_its_generator() {
    let (key, hello) = (PasswordKey::from_bytes(&KEY), start(&KEY, &PARTIES, &RC).1);
    type Call<'a> = &'a dyn Fn(&mut Replay<'_>) -> Option<Error>;
    let calls: [(Call<'_>, &[usize]); 4] = [
        (&|rng| Verifier::new_with_rng(&record(&KEY), rng).err(), &[32]),
        (&|rng| Verifier::decoy_with_rng(rng).err(), &[96]),
        (&|rng| Client::start_with_rng(&key, &PARTIES, rng).err(), &[32]),
        (&|rng| Server::respond_with_rng(&verifier(), &PARTIES, &hello, rng).err(), &[32, 64]),
    ];
    for (call, ends) in calls {
        for offered in 0..=100 {
            let mut rng = Replay(&[7; 100][..offered]);
            let error = call(&mut rng);
            let taken = ends.iter().rfind(|end| **end <= offered);
            assert_eq!(offered - rng.0.len(), taken.copied().unwrap_or(0));
            assert_eq!(error, (taken != ends.last()).then_some(Error::Random));
        }
    }
    assert_eq!(Verifier::decoy_with_rng(&mut FailingRng).err(), Some(Error::Random));
}

#[test]
fn a_flipped_bit_in_any_field_fails() {
    let (verifier, honest) = (verifier(), run(&KEY, &verifier(), &RC, RS));
    let reply = [&honest.body[..], &honest.server_tag].concat();
    let client = || start(&KEY, &PARTIES, &RC).0;
    let malformed = Some(Error::Malformed(Flaw::CoefficientOutOfRange));

    // No field is shorter than 32 bytes.
    for at in (0..Hello::SIZE).step_by(31) {
        let hello = flipped(&honest.hello, at);
        match Server::respond_with_rng(&verifier, &PARTIES, &hello, &mut Replay(RS)) {
            Ok((server, reply)) => {
                assert_eq!(client().finish(reply.as_bytes()).err(), FAILED);
                assert_eq!(server.finish(&honest.client_tag).err(), FAILED);
            }
            Err(error) => assert!(Some(error) == malformed && (32..1824).contains(&at)),
        }
    }
    for at in (0..Reply::SIZE).step_by(31) {
        let error = client().finish(&flipped(&reply, at)).err();
        assert!(error == FAILED || (error == malformed && at < 1792), "{at}: {error:?}");
    }
    for at in 0..32 {
        let server = respond(&verifier, &honest.hello, RS).0;
        assert_eq!(server.finish(&flipped(&honest.client_tag, at)).err(), FAILED);
    }
}

#[test]
fn a_wrong_length_is_malformed() {
    let (verifier, hello) = (verifier(), start(&KEY, &PARTIES, &RC).1);
    for actual in [0, 1, 31, 33, 1887, 1889, 1952, 1984, SERVER_TAG, 4255, 4257] {
        let bytes = vec![0; actual];
        let errors = [
            Server::respond_with_rng(&verifier, &PARTIES, &bytes, &mut Replay(RS)).err(),
            start(&KEY, &PARTIES, &RC).0.finish(&bytes).err(),
            respond(&verifier, &hello, RS).0.finish(&bytes).err(),
        ];
        let flaws = [1888, 4256, 32].map(|expected| wrong_length(expected, actual));
        assert_eq!(errors, flaws.map(|flaw| Some(Error::Malformed(flaw))));
    }
}

#[test]
fn a_challenge_whose_coefficients_are_out_of_range_only_fails_the_tag() {
    let (client, hello) = start(&KEY, &PARTIES, &RC);
    let k1 = model::PPK.answer(&verifier().to_bytes()[45..77], model::NAMES, &hello, &RS[..32]).key;
    let mut reply = respond(&verifier(), &hello, RS).1;
    reply[SEALED..SERVER_TAG].copy_from_slice(&model::xor_pad(&k1, &[0xFF; 2240]));
    assert_eq!(client.finish(&reply).err(), FAILED);
}

#[test]
fn replays_and_echoes_fail() {
    let (verifier, old) = (verifier(), run(&KEY, &verifier(), &RC, RS));
    let old_reply = [&old.body[..], &old.server_tag].concat();
    assert_eq!(start(&KEY, &PARTIES, &[9; 32]).0.finish(&old_reply).err(), FAILED);
    for rs in [[[9; 32], [5; 32]], [[4; 32], [9; 32]]] {
        let server = respond(&verifier, &old.hello, rs.as_flattened()).0;
        assert_eq!(server.finish(&old.client_tag).err(), FAILED);
    }
    assert_eq!(respond(&verifier, &old.hello, RS).0.finish(&old.server_tag).err(), FAILED);
    let echoed = [old.body, old.client_tag].concat();
    assert_eq!(start(&KEY, &PARTIES, &RC).0.finish(&echoed).err(), FAILED);
}

#[test]
fn another_password_other_parties_and_a_decoy_fail() {
    let decoy = Verifier::decoy_with_rng(&mut seeded_rng(0)).unwrap();
    for (key, parties, verifier) in [
        ([9; 32], PARTIES, verifier()),
        (KEY, PARTIES.with_context(b"other"), verifier()),
        (KEY, Parties::new(b"server", b"alice").with_context(b"test"), verifier()),
        (KEY, Parties::new(b"alices", b"erver").with_context(b"test"), verifier()),
        (KEY, PARTIES, decoy.clone()),
        ([0; 32], PARTIES, decoy),
    ] {
        let (client, hello) = start(&key, &parties, &RC);
        assert_eq!(client.finish(&respond(&verifier, &hello, RS).1).err(), FAILED);
    }
}

#[test]
fn secrets_show_only_their_type() {
    let (client, hello) = start(&KEY, &PARTIES, &RC);
    let all = (verifier(), client, respond(&verifier(), &hello, RS).0);
    assert_eq!(format!("{all:?}"), "(Verifier { .. }, Client { .. }, Server { .. })");
}

#[cfg(feature = "getrandom")]
#[test]
fn the_short_forms_draw_fresh_randomness() -> Result<(), Error> {
    let key = PasswordKey::from_bytes(&KEY);
    let hello = Client::start(&key, &PARTIES)?.1;
    assert_ne!(hello, Client::start(&key, &PARTIES)?.1);
    let reply = || Server::respond(&verifier(), &PARTIES, hello.as_bytes()).map(|(_, reply)| reply);
    assert_ne!(reply()?, reply()?);
    assert_ne!(Verifier::decoy()?.to_bytes(), Verifier::decoy()?.to_bytes());
    assert_ne!(Verifier::new(&record(&KEY))?.to_bytes(), Verifier::new(&record(&KEY))?.to_bytes());
    Ok(())
}
