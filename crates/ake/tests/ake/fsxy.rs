//! FSXY promises that any interference ends in an error or in different keys.

use ake::fsxy::{Hello, Initiator, PublicKey, Reply, SecretKey};
use ake::{Error, Flaw, Fsxy, FsxyNewHope, Kem, NewHope, NewHope1024Cca};
use ake::{Parties, Reusable, UnconfirmedKey};
use frodo::hybrid::FrodoKem976AesX25519;
use frodo::{EFrodoKem640Aes, FrodoKem640Aes, FrodoKem976Shake};
use lattice_core::{Ciphertext, DecapsulationKey, EncapsulationKey};
use rlwe::{Cyclotomic821, NewHopeFo};
use testkit::{FailingRng, Replay, seeded_rng};

use crate::model::{long, x};
use crate::{OTHER_PARTIES, PARTIES, alterations, refuses_other_lengths};

/// Alice and Bob. A seed fixes each step, so that a step can be repeated on other input.
struct Pair<S: Reusable, E: Kem>([SecretKey<S>; 2], std::marker::PhantomData<E>);

type Standard = Pair<NewHope1024Cca, NewHope>;

fn key<S: Reusable>(seed: u64) -> SecretKey<S> {
    SecretKey::generate_with_rng(&mut seeded_rng(1000 + seed)).unwrap()
}

impl<S: Reusable, E: Kem> Pair<S, E> {
    fn new() -> Self {
        Self([key(0), key(1)], std::marker::PhantomData)
    }

    /// The same keys, as if they were read from PKCS#8.
    fn without_seeds() -> Self {
        let keys = Self::new().0.map(|key| {
            let expanded = key.decapsulation_key().to_expanded_bytes();
            SecretKey::from(DecapsulationKey::from_expanded_bytes(&expanded).unwrap())
        });
        assert!(keys.iter().all(|key| key.raw_seed().is_none()));
        Self(keys, std::marker::PhantomData)
    }

    fn start(&self, seed: u64) -> (Initiator<S, E>, Hello<S, E>) {
        let [alice, bob] = &self.0;
        Fsxy::start_with_rng(alice, bob.public_key(), &PARTIES, &mut seeded_rng(seed)).unwrap()
    }

    fn respond(&self, seed: u64, hello: &[u8]) -> Result<(UnconfirmedKey, Reply<S, E>), Error> {
        let [alice, bob] = &self.0;
        Fsxy::respond_with_rng(bob, alice.public_key(), &PARTIES, hello, &mut seeded_rng(!seed))
    }
}

/// Runs an honest exchange with confirmation, and returns all that it sent and gave.
pub(crate) fn run<S: Reusable, E: Kem>(seed: u64) -> Vec<u8> {
    let pair = Pair::<S, E>::new();
    let (initiator, hello) = pair.start(seed);
    let (at_bob, reply) = pair.respond(seed, hello.as_bytes()).unwrap();
    let at_alice = initiator.finish(&pair.0[0], reply.as_bytes()).unwrap();
    assert_eq!(at_alice, at_bob);
    let (alice_tag, bob_tag) = (at_alice.tag(), at_bob.tag());
    let key = at_alice.confirm(bob_tag.as_bytes()).unwrap();
    assert_eq!(key, at_bob.confirm(alice_tag.as_bytes()).unwrap());
    [hello.as_bytes(), reply.as_bytes(), alice_tag.as_bytes(), bob_tag.as_bytes(), key.as_bytes()]
        .concat()
}

#[track_caller]
pub(crate) fn assert_unrelated(one: UnconfirmedKey, other: UnconfirmedKey) {
    assert_ne!(one, other);
    let (tag, other_tag) = (one.tag(), other.tag());
    assert_eq!(one.confirm(other_tag.as_bytes()), Err(Error::AuthenticationFailed));
    assert_eq!(other.confirm(tag.as_bytes()), Err(Error::AuthenticationFailed));
}

/// Plays the responder from the documented format, with the bare KEMs.
fn matches_the_model<S: Reusable, E: Kem>(pair: Pair<S, E>) {
    let [alice, bob] = &pair.0;
    let x = |label, parts: &[&[u8]], length| x("fsxy/v1", label, parts, length);
    let (initiator, hello) = pair.start(1);
    let (ct1, epk) = hello.as_bytes().split_at(S::CIPHERTEXT_SIZE);
    let bare = SecretKey::<S>::decapsulation_key;
    let k1 = bare(bob).decapsulate(&Ciphertext::from_bytes(ct1).unwrap());
    let [h_alice, h_bob] = [alice, bob].map(|key| x("pk", &[key.public_key().as_bytes()], 32));

    let random: Vec<u8> = (0..=255).collect();
    let substitute = x("sk", &[&bare(bob).to_expanded_bytes()], 32);
    let secret = bare(bob).raw_seed().unwrap_or(&substitute);
    let coins = x("m2", &[&random[..32], secret, &h_alice], 256);
    let (ct2, k2) =
        bare(alice).encapsulation_key().encapsulate_with_rng(&mut Replay(&coins)).unwrap();
    let epk = EncapsulationKey::<E>::from_bytes(epk).unwrap();
    let (ct3, k3) = epk.encapsulate_with_rng(&mut Replay(&random[32..])).unwrap();
    let reply = [ct2.as_bytes(), ct3.as_bytes()].concat();

    let ([hello_a, hello_b], [reply_a, reply_b]) = (long(hello.as_bytes()), long(&reply));
    let setting: [&[u8]; 7] =
        [S::NAME.as_bytes(), E::NAME.as_bytes(), b"test", b"alice", b"bob", &h_alice, &h_bob];
    let run = [&hello_a, &hello_b, k1.as_bytes(), &reply_a, &reply_b, k2.as_bytes(), k3.as_bytes()];
    let expected = x("key", &[setting, run].concat(), 96);

    let at_alice = initiator.finish(&pair.0[0], &reply).unwrap();
    let (peer, rng) = (alice.public_key(), &mut Replay(&random));
    let (at_bob, real) =
        Fsxy::<S, E>::respond_with_rng(bob, peer, &PARTIES, hello.as_bytes(), rng).unwrap();
    assert_eq!(real.as_bytes(), reply);
    let found = [at_alice.as_bytes(), at_alice.tag().as_bytes(), at_bob.tag().as_bytes()].concat();
    assert_eq!(found, expected, "{} with {}", S::NAME, E::NAME);
    assert_eq!(at_alice, at_bob);
}

#[test]
fn each_instantiation_agrees_with_itself_and_the_model() {
    matches_the_model(Pair::<NewHope1024Cca, NewHope>::new());
    matches_the_model(Pair::<NewHopeFo, NewHope>::new());
    matches_the_model(Pair::<NewHope1024Cca, Cyclotomic821>::new());
    matches_the_model(Pair::<FrodoKem640Aes, EFrodoKem640Aes>::new());
    matches_the_model(Pair::<FrodoKem976Shake, NewHope>::new());
    matches_the_model(Pair::<FrodoKem976AesX25519, FrodoKem976AesX25519>::new());
}

#[test]
fn keys_without_seeds_agree_with_themselves_and_the_model() {
    matches_the_model(Standard::without_seeds());
    matches_the_model(Pair::<NewHopeFo, NewHope>::without_seeds());
    matches_the_model(Pair::<FrodoKem640Aes, EFrodoKem640Aes>::without_seeds());
}

#[test]
fn a_peer_need_not_know_whether_a_key_has_its_seed() {
    let [seeded, seedless] = &[Standard::new(), Standard::without_seeds()];
    for (caller, answerer) in [(seeded, seedless), (seedless, seeded)] {
        let (initiator, hello) = caller.start(0);
        let (at_bob, reply) = answerer.respond(0, hello.as_bytes()).unwrap();
        assert_eq!(initiator.finish(&caller.0[0], reply.as_bytes()).unwrap(), at_bob);
    }
}

#[test]
fn a_hybrids_point_of_small_order_is_refused_in_either_part_of_a_hello() {
    type Set = FrodoKem976AesX25519;
    let pair = Pair::<Set, Set>::new();
    for end in [Set::CIPHERTEXT_SIZE, Hello::<Set, Set>::SIZE] {
        let mut hello = pair.start(1).1.as_bytes().to_vec();
        hello[end - 32..end].fill(0);
        assert!(pair.respond(1, &hello).unwrap_err().to_string().contains("small order"));
    }
}

fn notices_changes<S: Reusable, E: Kem>() {
    let pair = Pair::<S, E>::new();
    let hello = pair.start(0).1;
    let respond = |hello: &[u8]| pair.respond(0, hello);
    let mut accepted = 0;
    for altered in alterations(hello.as_bytes(), &[S::CIPHERTEXT_SIZE, E::ENCAPSULATION_KEY_SIZE]) {
        if let Ok((at_bob, reply)) = respond(&altered) {
            assert_unrelated(pair.start(0).0.finish(&pair.0[0], reply.as_bytes()).unwrap(), at_bob);
            accepted += 1;
        }
    }
    let reply = respond(hello.as_bytes()).unwrap().1;
    for altered in alterations(reply.as_bytes(), &[S::CIPHERTEXT_SIZE, E::CIPHERTEXT_SIZE]) {
        if let Ok(at_alice) = pair.start(0).0.finish(&pair.0[0], &altered) {
            assert_unrelated(at_alice, respond(hello.as_bytes()).unwrap().0);
            accepted += 1;
        }
    }
    assert!(accepted >= 16, "most changes should get past the decoders");
}

#[test]
fn a_change_to_any_field_separates_the_keys() {
    notices_changes::<NewHope1024Cca, NewHope>();
    notices_changes::<NewHopeFo, NewHope>();
    notices_changes::<FrodoKem640Aes, EFrodoKem640Aes>();
}

#[test]
fn a_changed_or_echoed_tag_is_refused() {
    let pair = Standard::new();
    let (initiator, hello) = pair.start(0);
    let respond = || pair.respond(0, hello.as_bytes()).unwrap();
    let tag = initiator.finish(&pair.0[0], respond().1.as_bytes()).unwrap().tag();
    let echo = respond().0.tag().as_bytes().to_vec();
    for wrong in alterations(tag.as_bytes(), &[32]).iter().chain([&echo]) {
        assert_eq!(respond().0.confirm(wrong), Err(Error::AuthenticationFailed));
    }
    refuses_other_lengths(tag.as_bytes(), |tag| respond().0.confirm(tag).err());
}

#[test]
fn a_wrong_long_term_key_or_name_separates_the_keys() {
    let [alice, bob, mallory] = &[0, 1, 2].map(key);
    let run = |[caller, callee, answerer, expected]: [&SecretKey; 4], parties: &Parties<'_>| {
        let rng = &mut seeded_rng(0);
        let (initiator, hello) =
            FsxyNewHope::start_with_rng(caller, callee.public_key(), &PARTIES, rng).unwrap();
        let (peer, hello) = (expected.public_key(), hello.as_bytes());
        let (key, reply) =
            FsxyNewHope::respond_with_rng(answerer, peer, parties, hello, rng).unwrap();
        (initiator.finish(caller, reply.as_bytes()).unwrap(), key)
    };
    let honest = [alice, bob, bob, alice];
    let (one, other) = run(honest, &PARTIES);
    assert_eq!(one, other);
    for place in 0..4 {
        let mut keys = honest;
        keys[place] = mallory;
        let (one, other) = run(keys, &PARTIES);
        assert_unrelated(one, other);
    }
    for parties in &OTHER_PARTIES {
        let (one, other) = run(honest, parties);
        assert_unrelated(one, other);
    }
}

#[test]
fn a_reflected_hello_gives_no_shared_key() {
    let pair = Standard::new();
    let [alice, bob] = &pair.0;
    let (initiator, hello) = pair.start(0);
    assert!(matches!(initiator.finish(&pair.0[0], hello.as_bytes()), Err(Error::Malformed(_))));
    // Alice takes her own hello for Bob's, and her answer for his.
    for parties in [&PARTIES, &OTHER_PARTIES[0]] {
        let (peer, rng) = (bob.public_key(), &mut seeded_rng(1));
        let (key, reply) =
            FsxyNewHope::respond_with_rng(alice, peer, parties, hello.as_bytes(), rng).unwrap();
        assert_unrelated(pair.start(0).0.finish(&pair.0[0], reply.as_bytes()).unwrap(), key);
    }
}

#[test]
fn a_message_from_another_run_separates_the_keys() {
    let pair = Standard::new();
    let (initiator, hello) = pair.start(0);
    let (at_bob, reply) = pair.respond(0, hello.as_bytes()).unwrap();
    assert_unrelated(pair.start(1).0.finish(&pair.0[0], reply.as_bytes()).unwrap(), at_bob);
    let replayed = pair.respond(1, hello.as_bytes()).unwrap().0;
    assert_unrelated(initiator.finish(&pair.0[0], reply.as_bytes()).unwrap(), replayed);
}

#[test]
fn the_generator_alone_does_not_fix_the_initiators_secret() {
    let peer = key(2);
    for pair in [Standard::new(), Standard::without_seeds()] {
        let [one, other] = pair.0.map(|own| {
            let rng = &mut seeded_rng(0);
            FsxyNewHope::start_with_rng(&own, peer.public_key(), &PARTIES, rng).unwrap().1
        });
        let split = NewHope1024Cca::CIPHERTEXT_SIZE;
        assert_ne!(one.as_bytes()[..split], other.as_bytes()[..split]);
        assert_eq!(one.as_bytes()[split..], other.as_bytes()[split..]);
    }
}

#[test]
fn bad_input_and_failed_generators_get_named_errors() {
    let pair = Standard::new();
    let [alice, bob] = &pair.0;
    let hello = pair.start(0).1;
    let reply = pair.respond(0, hello.as_bytes()).unwrap().1;
    refuses_other_lengths(hello.as_bytes(), |hello| pair.respond(0, hello).err());
    refuses_other_lengths(reply.as_bytes(), |reply| {
        pair.start(0).0.finish(&pair.0[0], reply).err()
    });
    let flaw = Flaw::CoefficientOutOfRange;
    assert_eq!(pair.respond(0, &[0xFF; 4032]).err(), Some(Error::Malformed(flaw)));
    assert_eq!(<PublicKey>::from_bytes(&[0xFF; 1824]), Err(Error::InvalidKey(flaw)));
    assert!(matches!(
        <SecretKey>::from_seed(&[0; 32]),
        Err(Error::InvalidKey(Flaw::Length { .. }))
    ));

    assert_eq!(<SecretKey>::generate_with_rng(&mut FailingRng).err(), Some(Error::Random));
    for bytes in [&[][..], &[0; 32]] {
        let start =
            FsxyNewHope::start_with_rng(alice, bob.public_key(), &PARTIES, &mut Replay(bytes));
        assert_eq!(start.err(), Some(Error::Random));
        let (peer, hello) = (alice.public_key(), hello.as_bytes());
        let respond = FsxyNewHope::respond_with_rng(bob, peer, &PARTIES, hello, &mut Replay(bytes));
        assert_eq!(respond.err(), Some(Error::Random));
    }
}

#[test]
fn stored_keys_serve_as_the_originals_do() {
    let pair = Standard::new();
    let alice = SecretKey::from_seed(pair.0[0].raw_seed().unwrap()).unwrap();
    let bob = PublicKey::from_bytes(pair.0[1].public_key().as_bytes()).unwrap();
    let (initiator, hello) =
        FsxyNewHope::start_with_rng(&alice, &bob, &PARTIES, &mut seeded_rng(0)).unwrap();
    let (at_bob, reply) = pair.respond(0, hello.as_bytes()).unwrap();
    assert_eq!(initiator.finish(&alice, reply.as_bytes()).unwrap(), at_bob);
}

#[test]
fn the_stored_bytes_are_the_kems_and_give_the_same_run() {
    for pair in [Standard::new(), Standard::without_seeds()] {
        let [alice, bob] = &pair.0;
        let stored = alice.to_bytes();
        let bare = DecapsulationKey::from_bytes(&stored).unwrap();
        assert_eq!(bare.encapsulation_key(), alice.public_key().encapsulation_key());
        for own in [SecretKey::from_bytes(&stored).unwrap(), bare.into(), alice.clone()] {
            let rng = &mut seeded_rng(0);
            let started = FsxyNewHope::start_with_rng(&own, bob.public_key(), &PARTIES, rng);
            assert_eq!(started.unwrap().1.as_bytes(), pair.start(0).1.as_bytes());
        }
    }
}
