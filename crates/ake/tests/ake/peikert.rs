//! Peikert's protocol promises that any interference ends in an error.

use std::marker::PhantomData;

use ake::internal::SignatureOperations;
use ake::peikert::{Credentials, Hello, Initiator, Proof, Reply, Responder, Session};
use ake::signature::{MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::{Error, Flaw, Kem, NewHope, Peikert, PeikertNewHope};
use frodo::EFrodoKem640Aes;
use lattice_core::EncapsulationKey;
use rlwe::Cyclotomic821;
use testkit::{FailingRng, Replay, seeded_rng};

use crate::model::x;
use crate::{alterations, refuses_other_lengths};

const NAMES: [&[u8]; 2] = [b"alice", b"bob"];
const FAILED: Option<Error> = Some(Error::AuthenticationFailed);

/// Alice and Bob. A seed fixes each step, so that a step can be repeated on other input.
struct Pair<K: Kem, S: SignatureScheme> {
    keys: Vec<SigningKey<S>>,
    trusted: Vec<VerifyingKey<S>>,
    kem: PhantomData<K>,
}

type Standard = Pair<NewHope, MlDsa65>;

fn key<S: SignatureScheme>(seed: u8) -> SigningKey<S> {
    SigningKey::from_seed(&[seed; 32]).unwrap()
}

impl<K: Kem, S: SignatureScheme> Pair<K, S> {
    fn new() -> Self {
        let keys: Vec<_> = (0..2).map(key).collect();
        Self {
            trusted: keys.iter().map(SigningKey::verifying_key).collect(),
            keys,
            kem: PhantomData,
        }
    }

    fn own(&self, who: usize) -> Credentials<'_, S> {
        Credentials::new(NAMES[who], &self.keys[who]).unwrap()
    }

    fn trust(&self, name: &[u8]) -> Option<&VerifyingKey<S>> {
        NAMES.iter().position(|known| *known == name).map(|who| &self.trusted[who])
    }

    fn start(&self, seed: u64) -> (Initiator<K, S>, Hello<K>) {
        Peikert::start_with_rng(b"test", &mut seeded_rng(seed)).unwrap()
    }

    fn respond(&self, seed: u64, hello: &[u8]) -> Result<(Responder<S>, Reply<K, S>), Error> {
        Peikert::respond_with_rng(&self.own(1), b"test", hello, &mut seeded_rng(!seed))
    }

    fn finish(&self, seed: u64, reply: &[u8]) -> Result<(Session, Proof<S>), Error> {
        self.start(seed).0.finish(&self.own(0), NAMES[1], &self.trusted[1], reply)
    }

    fn accept(&self, seed: u64, proof: &[u8]) -> Result<Session, Error> {
        let responder = self.respond(seed, self.start(seed).1.as_bytes()).unwrap().0;
        responder.finish(proof, |name| self.trust(name))
    }

    fn messages(&self, seed: u64) -> [Vec<u8>; 3] {
        let hello = self.start(seed).1;
        let reply = self.respond(seed, hello.as_bytes()).unwrap().1;
        let proof = self.finish(seed, reply.as_bytes()).unwrap().1;
        [hello.as_bytes(), reply.as_bytes(), proof.as_bytes()].map(<[u8]>::to_vec)
    }
}

/// Runs an honest exchange, and returns all that it sent and gave.
pub(crate) fn run<K: Kem, S: SignatureScheme>(seed: u64) -> Vec<u8> {
    let pair = Pair::<K, S>::new();
    let (initiator, hello) = pair.start(seed);
    let (responder, reply) = pair.respond(seed, hello.as_bytes()).unwrap();
    let (at_alice, proof) =
        initiator.finish(&pair.own(0), NAMES[1], &pair.trusted[1], reply.as_bytes()).unwrap();
    let at_bob = responder.finish(proof.as_bytes(), |name| pair.trust(name)).unwrap();
    assert_eq!([at_bob.peer(), at_alice.peer()], NAMES);
    assert_eq!(at_alice.key(), at_bob.key());
    [hello.as_bytes(), reply.as_bytes(), proof.as_bytes(), at_bob.key().as_bytes()].concat()
}

/// Plays the responder from the documented format, with the bare KEM and signature.
pub(crate) fn matches_the_model<K: Kem, S: SignatureScheme>() {
    const SUITE: &str = "peikert-ake/v1";
    let pair = Pair::<K, S>::new();
    let hello = pair.start(0).1;
    let (sid, epk) = hello.as_bytes().split_at(32);
    let public = EncapsulationKey::<K>::from_bytes(epk).unwrap();
    let (ct, secret) = public.encapsulate_with_rng(&mut seeded_rng(9)).unwrap();
    let parts = [K::NAME.as_bytes(), S::NAME.as_bytes(), b"test", sid, epk, ct.as_bytes()];
    let th = x(SUITE, "th", &parts, 64);
    let keys = x(SUITE, "keys", &[secret.as_bytes(), &th], 64);
    let tag = |role: &[u8], who: usize| {
        x(SUITE, "mac", &[&keys[32..], role, &th, NAMES[who], pair.trusted[who].as_bytes()], 32)
    };

    let signed = [b"responder", &th[..]].concat();
    let signature =
        S::Scheme::sign(&S::Scheme::signer(&[1; 32]), SUITE.as_bytes(), &signed, &[0; 32]);
    let reply =
        [ct.as_bytes(), b"\x03bob", signature.unwrap().as_ref(), &tag(b"responder", 1)].concat();
    let (session, proof) = pair.finish(0, &reply).unwrap();
    assert_eq!(session.key().as_bytes(), &keys[..32]);

    let signature = proof.as_bytes().strip_prefix(b"\x05alice").unwrap();
    let signature = signature.strip_suffix(&tag(b"initiator", 0)[..]).unwrap();
    let public = S::Scheme::public_key(&S::Scheme::signer(&[0; 32]));
    let signed = [b"initiator", &th[..]].concat();
    assert!(S::Scheme::verify(&S::Scheme::verifier(&public), SUITE.as_bytes(), &signed, signature));
    run::<K, S>(0);
}

#[test]
fn each_instantiation_agrees_with_itself_and_the_model() {
    matches_the_model::<NewHope, MlDsa65>();
    matches_the_model::<Cyclotomic821, MlDsa65>();
    matches_the_model::<EFrodoKem640Aes, MlDsa65>();
    matches_the_model::<frodo::hybrid::FrodoKem976AesX25519, MlDsa65>();
}

pub(crate) fn notices_changes<K: Kem, S: SignatureScheme>() {
    let pair = Pair::<K, S>::new();
    let [hello, reply, proof] = pair.messages(0);
    assert!(pair.accept(0, &proof).is_ok());
    for altered in alterations(&hello, &[32, K::ENCAPSULATION_KEY_SIZE]) {
        match pair.respond(0, &altered) {
            Ok((_, reply)) => assert_eq!(pair.finish(0, reply.as_bytes()).err(), FAILED),
            Err(error) => assert!(matches!(error, Error::Malformed(_))),
        }
    }
    let signature = S::SIGNATURE_SIZE;
    for altered in alterations(&reply, &[K::CIPHERTEXT_SIZE, 1, 3, signature, 32]) {
        assert!(pair.finish(0, &altered).is_err());
    }
    for altered in alterations(&proof, &[1, 5, signature, 32]) {
        assert!(pair.accept(0, &altered).is_err());
    }
}

#[test]
fn a_change_to_any_field_is_an_error() {
    notices_changes::<NewHope, MlDsa65>();
}

#[test]
fn a_wrong_key_swapped_identities_and_strangers_are_refused() {
    let mut pair = Standard::new();
    let [_, reply, proof] = pair.messages(0);
    let nobody = |_: &[u8]| None::<VerifyingKey>;
    let responder = pair.respond(0, pair.start(0).1.as_bytes()).unwrap().0;
    assert_eq!(responder.finish(&proof, nobody).err(), Some(Error::UntrustedPeer));

    pair.trusted.swap(0, 1);
    assert_eq!(pair.finish(0, &reply).err(), FAILED);
    assert_eq!(pair.accept(0, &proof).err(), FAILED);
}

#[test]
fn another_party_cannot_answer_for_the_one_that_was_called() {
    let (pair, carols_key) = (Standard::new(), key(2));
    let hello = pair.start(0).1;
    for (name, key, refusal) in [
        (&b"carol"[..], &carols_key, Error::UntrustedPeer),
        (b"carol", &pair.keys[1], Error::UntrustedPeer),
        (b"bob", &carols_key, Error::AuthenticationFailed),
    ] {
        let (own, rng) = (Credentials::new(name, key).unwrap(), &mut seeded_rng(1));
        let reply = PeikertNewHope::respond_with_rng(&own, b"test", hello.as_bytes(), rng);
        assert_eq!(pair.finish(0, reply.unwrap().1.as_bytes()).err(), Some(refusal));
    }
}

#[test]
fn a_proof_cannot_be_moved_to_another_name_or_key() {
    let mut pair = Standard::new();
    let proof = pair.messages(0)[2].clone();
    // Bob's name, registered with Alice's key: the signature passes, and the tag must not.
    pair.trusted[1] = pair.trusted[0].clone();
    assert_eq!(pair.accept(0, &[b"\x03bob", &proof[6..]].concat()).err(), FAILED);
}

#[test]
fn another_context_is_refused() {
    let pair = Standard::new();
    let (hello, rng) = (pair.start(0).1, &mut seeded_rng(1));
    let reply =
        PeikertNewHope::respond_with_rng(&pair.own(1), b"", hello.as_bytes(), rng).unwrap().1;
    assert_eq!(pair.finish(0, reply.as_bytes()).err(), FAILED);
}

#[test]
fn reflected_messages_and_those_of_another_run_are_refused() {
    let pair = Standard::new();
    let [hello, reply, proof] = pair.messages(0);
    let (ciphertext, bobs_proof) = reply.split_at(NewHope::CIPHERTEXT_SIZE);
    assert!(matches!(pair.finish(0, &hello), Err(Error::Malformed(_))));
    assert_eq!(pair.accept(0, bobs_proof).err(), FAILED);
    assert_eq!(pair.finish(0, &[ciphertext, &proof].concat()).err(), Some(Error::UntrustedPeer));

    assert_eq!(pair.finish(1, &reply).err(), FAILED);
    assert_eq!(pair.accept(1, &proof).err(), FAILED);
    let replayed_to = pair.respond(1, &hello).unwrap().0;
    assert_eq!(replayed_to.finish(&proof, |name| pair.trust(name)).err(), FAILED);
}

#[test]
fn identities_have_from_0_to_255_bytes() {
    let pair = Standard::new();
    let too_long = Credentials::new(&[0; 256], &pair.keys[1]);
    assert!(matches!(too_long, Err(Error::TooLong { limit: 255, .. })));
    for name in [&[][..], &[7; 255]] {
        let bob = Credentials::new(name, &pair.keys[1]).unwrap();
        let ((initiator, hello), rng) = (pair.start(0), &mut seeded_rng(1));
        let reply =
            PeikertNewHope::respond_with_rng(&bob, b"test", hello.as_bytes(), rng).unwrap().1;
        assert_eq!(reply.as_bytes().len() + 255 - name.len(), Reply::<NewHope, MlDsa65>::MAX_SIZE);
        let finished = initiator.finish(&pair.own(0), name, &pair.trusted[1], reply.as_bytes());
        assert_eq!(finished.unwrap().0.peer(), name);
    }
}

#[test]
fn bad_input_and_failed_generators_get_named_errors() {
    let pair = Standard::new();
    let [hello, reply, proof] = pair.messages(0);
    refuses_other_lengths(&hello, |hello| pair.respond(0, hello).err());
    refuses_other_lengths(&reply, |reply| pair.finish(0, reply).err());
    refuses_other_lengths(&proof, |proof| pair.accept(0, proof).err());
    let flaw = Flaw::CoefficientOutOfRange;
    assert_eq!(pair.respond(0, &[0xFF; 1856]).err(), Some(Error::Malformed(flaw)));
    assert!(matches!(<SigningKey>::from_seed(&[0; 31]), Err(Error::InvalidKey(_))));
    assert!(matches!(<VerifyingKey>::from_bytes(&[0; 1951]), Err(Error::InvalidKey(_))));

    assert_eq!(<SigningKey>::generate_with_rng(&mut FailingRng).err(), Some(Error::Random));
    for length in [0, 32, 64] {
        let start = PeikertNewHope::start_with_rng(b"", &mut Replay(&[0; 64][..length]));
        assert_eq!(start.err(), Some(Error::Random));
    }
    for length in [0, 32] {
        let rng = &mut Replay(&[0; 32][..length]);
        let respond = PeikertNewHope::respond_with_rng(&pair.own(1), b"", &hello, rng);
        assert_eq!(respond.err(), Some(Error::Random));
    }
}

#[test]
fn a_stored_seed_gives_the_same_key() {
    let key = <SigningKey>::generate_with_rng(&mut seeded_rng(0)).unwrap();
    assert_eq!(SigningKey::from_seed(key.raw_seed()).unwrap().verifying_key(), key.verifying_key());
    assert_ne!(key.verifying_key(), self::key(0).verifying_key());
}
