//! Honest, mistaken and tampered runs of each protocol, on each suite and backend.

use lattice_core::internal::hooks::{each_backend, same_on_each_backend};
use pake::Error::{AuthenticationFailed, Malformed};
use pake::rand_core::Rng;
use pake::{Error, Flaw, Parties, PasswordKey};
use proptest::collection::vec;
use proptest::prelude::{any, proptest};

use crate::model::N;
use crate::subjects::{Subject, for_each_subject_and_backend, suites};
use crate::{PARTIES, key};

const NAMES: [&[u8]; 3] = [b"test", b"alice", b"server"];
const RC: &[u8] = &[1; 32];
const RS: &[u8] = &[2; 32];

type View<'a> = (&'a PasswordKey, Parties<'a>);

/// What the client makes of a run between these views.
fn outcome(subject: &Subject, client: View<'_>, server: View<'_>) -> Result<(), Error> {
    let (client, hello) = (subject.start)(client.0, &client.1, RC).unwrap();
    let (_, body, tag) = (subject.respond)(server.0, &server.1, &hello, RS)?;
    client(&body, &tag).map(drop)
}

/// What the client makes of an honest run in which `alter` sees the hello, the body and the tag,
/// numbered from 0, in transit.
fn altered(subject: &Subject, message: usize, alter: impl Fn(&mut Vec<u8>)) -> Result<(), Error> {
    let deliver = |index, mut bytes| {
        if index == message {
            alter(&mut bytes);
        }
        bytes
    };
    let (client, hello) = (subject.start)(&key(), &PARTIES, RC).unwrap();
    let (_, body, tag) = (subject.respond)(&key(), &PARTIES, &deliver(0, hello), RS)?;
    client(&deliver(1, body), &deliver(2, tag)).map(drop)
}

fn is_wrong_length<T>(result: Result<T, Error>, right: usize, given: usize) -> bool {
    matches!(result, Err(Malformed(Flaw::Length { expected, actual, .. }))
        if (expected, actual) == (right, given))
}

proptest! {
    #![proptest_config(testkit::seeded(12))]

    /// The names' lengths move the later parts across the sponge's blocks.
    #[test]
    fn runs_agree_with_the_model(
        [key, rc, rs] in any::<[[u8; 32]; 3]>(),
        names in [vec(any::<u8>(), 0..300), vec(any::<u8>(), 0..40), vec(any::<u8>(), 0..40)],
    ) {
        let names = names.each_ref().map(Vec::as_slice);
        let parties = Parties::new(names[1], names[2]).with_context(names[0]);
        for subject in suites().as_flattened() {
            let hello = subject.model.hello(&key, names, &rc);
            let run = || subject.run(&PasswordKey::from_bytes(&key), &parties, &rc, &rs);
            assert_eq!(same_on_each_backend(run), subject.model.answer(&key, names, &hello, &rs));
        }
    }
}

#[test]
fn honest_runs_always_agree_and_never_repeat_a_key() {
    for subject in suites().as_flattened() {
        let (mut rng, mut random) = (testkit::seeded_rng(0), [0; 64]);
        let keys = (0..500).map(|_| {
            rng.fill_bytes(&mut random);
            subject.run(&key(), &PARTIES, &random[..32], &random[32..]).key
        });
        assert_eq!(keys.collect::<std::collections::HashSet<_>>().len(), 500);
    }
}

#[test]
fn a_wrong_key_fails_on_both_sides() {
    for_each_subject_and_backend(|subject| {
        let mut wrong = *key().as_bytes();
        wrong[31] ^= 1;
        let wrong = PasswordKey::from_bytes(&wrong);
        assert_eq!(outcome(subject, (&key(), PARTIES), (&key(), PARTIES)), Ok(()));
        assert_eq!(
            outcome(subject, (&wrong, PARTIES), (&key(), PARTIES)),
            Err(AuthenticationFailed)
        );

        let honest = subject.run(&key(), &PARTIES, RC, RS);
        let (server, ..) = (subject.respond)(&wrong, &PARTIES, &honest.hello, RS).unwrap();
        assert_eq!(server(&honest.client_tag), Err(AuthenticationFailed));
    });
}

#[test]
fn parties_who_disagree_on_a_name_or_the_context_fail() {
    let pairs = [
        (Parties::new(b"alice", b"server"), Parties::new(b"server", b"alice")),
        (Parties::new(b"ab", b"c"), Parties::new(b"a", b"bc")),
        (Parties::new(b"b", b"c").with_context(b"a"), Parties::new(b"ab", b"c")),
        (PARTIES, PARTIES.with_context(b"")),
    ];
    for_each_subject_and_backend(|subject| {
        for (client, server) in pairs {
            let outcome = outcome(subject, (&key(), client), (&key(), server));
            assert_eq!(outcome, Err(AuthenticationFailed), "{client:?}");
        }
    });
}

/// Were the signal not hashed, about half of these would succeed.
#[test]
fn a_flipped_bit_of_the_signal_fails() {
    for_each_subject_and_backend(|subject| {
        for bit in (0..N).step_by(33) {
            let flip = |body: &mut Vec<u8>| {
                body.last_chunk_mut::<{ N / 8 }>().unwrap()[bit / 8] ^= 1 << (bit % 8);
            };
            assert_eq!(altered(subject, 1, flip), Err(AuthenticationFailed), "bit {bit}");
        }
    });
}

#[test]
fn a_flipped_bit_anywhere_else_fails() {
    for subject in suites().as_flattened() {
        let run = subject.run(&key(), &PARTIES, RC, RS);
        for (message, bytes) in [run.hello, run.body, run.server_tag].iter().enumerate() {
            for at in (0..bytes.len()).step_by(31) {
                let outcome = altered(subject, message, |bytes| bytes[at] ^= 1);
                let refusals = [AuthenticationFailed, Malformed(Flaw::CoefficientOutOfRange)];
                assert!(refusals.map(Err).contains(&outcome), "message {message}, byte {at}");
            }
        }
    }
}

#[test]
fn the_server_refuses_its_own_tag_an_altered_one_and_a_replayed_one() {
    for_each_subject_and_backend(|subject| {
        let run = subject.run(&key(), &PARTIES, RC, RS);
        let server = |rs| (subject.respond)(&key(), &PARTIES, &run.hello, rs).unwrap().0;
        assert_eq!(server(RS)(&run.server_tag), Err(AuthenticationFailed));
        assert_eq!(server(&[3; 32])(&run.client_tag), Err(AuthenticationFailed));
        for at in 0..32 {
            let mut tag = run.client_tag.clone();
            tag[at] ^= 0x80;
            assert_eq!(server(RS)(&tag), Err(AuthenticationFailed));
        }
    });
}

#[test]
fn a_coefficient_equal_to_q_is_malformed_and_one_below_is_not() {
    for_each_subject_and_backend(|subject| {
        let model = subject.model;
        for (message, start) in [(0, 32), (1, 0)] {
            for index in [0, 517, N - 1] {
                let with = |value| {
                    altered(subject, message, |m| {
                        model.set_coefficient(&mut m[start..], index, value)
                    })
                };
                assert_eq!(with(model.q), Err(Malformed(Flaw::CoefficientOutOfRange)));
                assert_eq!(with(model.q - 1), Err(AuthenticationFailed));
            }
        }
    });
}

#[test]
fn a_hello_is_checked_as_a_server_would_check_it_but_without_a_password() {
    let (_, hello) = pake::ppk::Client::start(&key(), &PARTIES).unwrap();
    let hello = hello.as_bytes();
    assert_eq!(pake::ppk::check_hello(hello), Ok(()));
    assert!(is_wrong_length(pake::ppk::check_hello(&hello[1..]), hello.len(), hello.len() - 1));
    let out_of_range = pake::ppk::check_hello(&vec![0xFF; hello.len()]);
    assert_eq!(out_of_range, Err(Malformed(Flaw::CoefficientOutOfRange)));
}

#[test]
fn every_wrong_length_is_malformed() {
    for_each_subject_and_backend(|subject| {
        let (key, zeros) = (key(), [0; 4200]);
        let run = subject.run(&key, &PARTIES, RC, RS);
        let wrong_lengths = |right: usize| (0..right + 70).filter(move |length| *length != right);

        for length in wrong_lengths(run.hello.len()) {
            let result = (subject.respond)(&key, &PARTIES, &zeros[..length], RS);
            assert!(is_wrong_length(result, run.hello.len(), length));
        }
        // PAK's tag is part of its reply; PPK's travels apart.
        let (inside, apart) = if subject.model.is_ppk { (0, 32) } else { (32, 0) };
        // Each length uses up a client. The paper's are slow to make, so they get a sample.
        let step = if subject.model.q == 12289 { 1 } else { 31 };
        for length in wrong_lengths(run.body.len() + inside).step_by(step) {
            let (client, _) = (subject.start)(&key, &PARTIES, RC).unwrap();
            let result = client(&zeros[..length], &zeros[..apart]);
            assert!(is_wrong_length(result, run.body.len() + inside, length));
        }
        for length in wrong_lengths(32) {
            let (server, ..) = (subject.respond)(&key, &PARTIES, &run.hello, RS).unwrap();
            assert!(is_wrong_length(server(&zeros[..length]), 32, length));
        }
    });
}

#[test]
fn one_protocols_messages_are_useless_in_the_other() {
    each_backend(|| {
        for [pak, ppk] in suites() {
            for (ours, theirs) in [(&pak, &ppk), (&ppk, &pak)] {
                let (client, hello) = (ours.start)(&key(), &PARTIES, RC).unwrap();
                // A hello has one length in both, so either server answers it.
                let (server, body, tag) = (theirs.respond)(&key(), &PARTIES, &hello, RS).unwrap();
                assert!(client(&body, &tag).is_err());
                let client_tag = ours.run(&key(), &PARTIES, RC, RS).client_tag;
                assert_eq!(server(&client_tag), Err(AuthenticationFailed));
            }
        }
    });
}

/// Refusing zero would tell the sender that the password was right.
#[test]
fn an_unmasked_value_of_zero_gets_an_ordinary_reply() {
    for_each_subject_and_backend(|subject| {
        let hello = subject.model.hello_of_constant(key().as_bytes(), NAMES, 0);
        let expected = subject.model.answer(key().as_bytes(), NAMES, &hello, RS);
        let (_, body, tag) = (subject.respond)(&key(), &PARTIES, &hello, RS).unwrap();
        assert_eq!((&body, &tag), (&expected.body, &expected.server_tag));
        // This is why a guess is charged before the reply, even in PPK.
        assert!(body.ends_with(&[0; N / 8]));
    });
}

/// In an honest run the error g seldom changes a bit. With α = q/4, half of k lies on the signal's
/// edge, where g decides.
#[test]
fn the_server_adds_its_key_error() {
    for_each_subject_and_backend(|subject| {
        let hello = subject.model.hello_of_constant(key().as_bytes(), NAMES, subject.model.q / 4);
        let (_, body, _) = (subject.respond)(&key(), &PARTIES, &hello, RS).unwrap();
        assert_eq!(body, subject.model.answer(key().as_bytes(), NAMES, &hello, RS).body);
    });
}

#[test]
fn the_client_adds_its_key_error() {
    for_each_subject_and_backend(|subject| {
        let expected = subject.model.reply_of_zero(key().as_bytes(), NAMES, RC);
        let (client, _) = (subject.start)(&key(), &PARTIES, RC).unwrap();
        let (key, _) = client(&expected.body, &expected.server_tag).unwrap();
        assert_eq!(key.as_bytes()[..], expected.key);
    });
}

#[test]
fn a_reply_of_zero_gets_no_tag_from_the_client() {
    for_each_subject_and_backend(|subject| {
        assert_eq!(altered(subject, 1, |body| body.fill(0)), Err(AuthenticationFailed));
    });
}

#[test]
fn a_generator_that_repeats_does_not_repeat_the_servers_secret() {
    for [pak, _] in suites() {
        let reply = |rc: &[u8]| pak.run(&key(), &PARTIES, rc, RS);
        let (first, mut second_hello) = (reply(RC), reply(RC).hello);
        // The seed, and so `a`, stays: an equal p would mean an equal secret.
        pak.model.set_coefficient(&mut second_hello[32..], 0, 0);
        let (_, second_body, _) = (pak.respond)(&key(), &PARTIES, &second_hello, RS).unwrap();
        assert_ne!(first.body[..64], second_body[..64]);
    }
}

#[test]
fn a_generator_that_fails_is_an_error() {
    for subject in suites().as_flattened() {
        let hello = subject.run(&key(), &PARTIES, RC, RS).hello;
        assert_eq!((subject.start)(&key(), &PARTIES, &RC[1..]).err(), Some(Error::Random));
        assert_eq!((subject.respond)(&key(), &PARTIES, &hello, &[]).err(), Some(Error::Random));
    }
    assert_eq!(PasswordKey::generate_with_rng(&mut testkit::FailingRng), Err(Error::Random));
}
