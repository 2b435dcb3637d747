//! The in-place calls give what the by-value calls give, which the models and digests pin.

use ake::peikert::{self, Credentials};
use ake::signature::{MlDsa65, SignatureScheme, SigningKey, VerifyingKey};
use ake::{Error, Flaw, Fsxy, FsxyNewHope, Kem, NewHope, NewHope1024Cca, Peikert, PeikertNewHope};
use ake::{Reusable, Slot, fsxy};
use frodo::{EFrodoKem640Aes, FrodoKem640Aes};
use lattice_core::{Ciphertext, EncapsulationKey, EphemeralSecret};
use testkit::{FailingRng, seeded_rng};

use crate::PARTIES;

/// A caller's buffer need not be zeroed.
fn dirty(size: usize) -> Vec<u8> {
    vec![0xFF; size]
}

#[track_caller]
fn is_refused<T>(result: Result<T, Error>, size: usize, given: usize) {
    let Err(Error::Buffer(Flaw::Length { expected, actual, .. })) = result else {
        panic!("{given} bytes pass for {size}");
    };
    assert_eq!((expected, actual), (size, given));
}

fn kem<K: Kem>() {
    let (rng, twin) = (&mut seeded_rng(0), &mut seeded_rng(0));
    let (_, public) = EphemeralSecret::<K>::generate_with_rng(twin).unwrap();
    let (ciphertext, shared) = public.encapsulate_with_rng(twin).unwrap();

    let (slot, request) = (&mut Slot::new(), &mut dirty(K::ENCAPSULATION_KEY_SIZE));
    let secret = EphemeralSecret::<K>::generate_in_with_rng(slot, request, rng).unwrap();
    let (key, reply) =
        (EncapsulationKey::ref_from_bytes(request).unwrap(), &mut dirty(K::CIPHERTEXT_SIZE));
    assert_eq!(*key, public);
    assert_eq!(key.encapsulate_into_with_rng(reply, rng).unwrap(), shared);
    assert_eq!(reply, ciphertext.as_bytes());
    assert_eq!(secret.decapsulate(Ciphertext::ref_from_bytes(reply).unwrap()), shared);
}

#[test]
fn each_kind_of_kem() {
    kem::<frodo::kex::Recommended>();
    kem::<NewHope>();
    kem::<newhope::NewHope1024Cpa>();
    kem::<NewHope1024Cca>();
    kem::<rlwe::NewHopeFo>();
    kem::<rlwe::Cyclotomic821>();
    kem::<rlwe::Bcns>();
    kem::<rlwe::Dxl512>();
    kem::<rlwe::Lpr512>();
}

/// Runs a two-message protocol both ways, from one seed.
macro_rules! two_messages {
    ($module:ident, $protocol:ty, $key:ty $(, $own:ident)?) => {{
        let (rng, twin) = (&mut seeded_rng(0), &mut seeded_rng(0));
        let [first, second] = [(); 2].map(|()| <$key>::generate_with_rng(twin).unwrap());
        let (_, hello) = <$protocol>::start_with_rng(&first, second.public_key(), &PARTIES, twin).unwrap();
        let (key, reply) = <$protocol>::respond_with_rng(&second, first.public_key(), &PARTIES, hello.as_bytes(), twin).unwrap();

        let (mut slots, mut public, mut state) = ([Slot::new(), Slot::new()], Slot::new(), Slot::new());
        let [alice, bob] = slots.each_mut().map(|slot| <$key>::generate_in_with_rng(slot, rng).unwrap());
        let peer = $module::PublicKey::from_bytes_in(&mut public, bob.public_key().as_bytes()).unwrap();
        let (sent, answer) = (&mut dirty(hello.as_bytes().len()), &mut dirty(reply.as_bytes().len()));
        let short = <$protocol>::start_in_with_rng(&mut state, &alice, &peer, &PARTIES, &mut sent[1..], rng);
        is_refused(short, sent.len(), sent.len() - 1);
        let initiator = <$protocol>::start_in_with_rng(&mut state, &alice, &peer, &PARTIES, sent, rng).unwrap();
        assert_eq!(sent, hello.as_bytes());

        let mut respond = |answer: &mut [u8]| {
            <$protocol>::respond_into_with_rng(&bob, alice.public_key(), &PARTIES, sent, answer, rng)
        };
        is_refused(respond(&mut dirty(answer.len() + 1)), answer.len(), answer.len() + 1);
        assert_eq!(respond(answer).unwrap(), key);
        assert_eq!(answer, reply.as_bytes());
        $(let $own = &*alice;)?
        assert_eq!($module::Initiator::finish_in(initiator, $($own,)? answer), Ok(key));

        drop(bob);
        drop(alice);
        let restored = <$key>::from_seed_in(&mut slots[0], second.seed()).unwrap();
        assert_eq!(restored.public_key(), &*peer);
    }};
}

#[test]
fn fsxy() {
    fn check<S: Reusable, E: Kem>() {
        two_messages!(fsxy, Fsxy<S, E>, fsxy::SecretKey<S>, own);
    }
    check::<NewHope1024Cca, NewHope>();
    check::<FrodoKem640Aes, EFrodoKem640Aes>();
}

#[cfg(feature = "research")]
#[test]
fn zzdsd() {
    use ake::zzdsd::{self, OnePass, OnePass81, SecretKey, TwoPass, TwoPass210};

    two_messages!(zzdsd, TwoPass<TwoPass210>, SecretKey<TwoPass210>);

    let own = SecretKey::<OnePass81>::from_seed(&[1; 32]).unwrap();
    let (key, message) =
        OnePass::send_with_rng(&own, own.public_key(), &PARTIES, &mut seeded_rng(0)).unwrap();
    let send = |buffer: &mut [u8]| {
        OnePass::send_into_with_rng(&own, own.public_key(), &PARTIES, buffer, &mut seeded_rng(0))
    };
    let buffer = &mut dirty(message.as_bytes().len());
    is_refused(send(&mut []), buffer.len(), 0);
    assert_eq!(send(buffer), Ok(key));
    assert_eq!(buffer, message.as_bytes());
}

fn check_peikert<K: Kem, S: SignatureScheme>() {
    let (rng, twin) = (&mut seeded_rng(0), &mut seeded_rng(0));
    let key = SigningKey::<S>::generate_with_rng(twin).unwrap();
    let (own, public) = (Credentials::new(b"alice", &key).unwrap(), key.verifying_key());
    let (initiator, hello) = Peikert::<K, S>::start_with_rng(b"test", twin).unwrap();
    let (_, reply) =
        Peikert::<K, S>::respond_with_rng(&own, b"test", hello.as_bytes(), twin).unwrap();
    let (session, proof) = initiator.finish(&own, reply.as_bytes(), |_| Some(&public)).unwrap();

    let (mut key, mut trusted) = (Slot::new(), Slot::new());
    let key = SigningKey::<S>::generate_in_with_rng(&mut key, rng).unwrap();
    let own = Credentials::new(b"alice", &key).unwrap();
    let (first, second, sent) =
        (&mut Slot::new(), &mut Slot::new(), &mut dirty(hello.as_bytes().len()));
    let initiator = Peikert::<K, S>::start_in_with_rng(first, b"test", sent, rng).unwrap();
    assert_eq!(sent, hello.as_bytes());

    let (size, buffer) = (reply.as_bytes().len(), &mut dirty(peikert::Reply::<K, S>::MAX_SIZE));
    let short = Peikert::<K, S>::respond_in_with_rng(
        &mut *second,
        &own,
        b"test",
        sent,
        &mut buffer[..size - 1],
        rng,
    );
    is_refused(short, size, size - 1);
    let (responder, answer) =
        Peikert::<K, S>::respond_in_with_rng(second, &own, b"test", sent, buffer, rng).unwrap();
    assert_eq!(answer, reply.as_bytes());

    let buffer = &mut dirty(proof.as_bytes().len());
    let peer = key.verifying_key_in(&mut trusted);
    let trust = |_: &[u8]| Some(peer);
    let (at_alice, last) =
        peikert::Initiator::finish_in(initiator, &own, answer, buffer, trust).unwrap();
    assert_eq!((at_alice.key(), last), (session.key(), proof.as_bytes()));
    let peer = VerifyingKey::from_bytes_in(&mut trusted, public.as_bytes());
    let trust = |_: &[u8]| peer.ok();
    let at_bob = peikert::Responder::finish_in(responder, last, trust).unwrap();
    assert_eq!((at_bob.key(), at_bob.peer()), (session.key(), &b"alice"[..]));
}

#[test]
fn peikert() {
    check_peikert::<NewHope, MlDsa65>();
    #[cfg(feature = "research")]
    check_peikert::<EFrodoKem640Aes, ake::signature::Bliss128>();
}

#[test]
fn a_place_serves_again_after_a_failure() {
    let (mut key, mut state, hello) = (Slot::new(), Slot::new(), &mut [0; <fsxy::Hello>::SIZE]);
    assert_eq!(
        fsxy::SecretKey::generate_in_with_rng(&mut key, &mut FailingRng).err(),
        Some(Error::Random)
    );
    let key = fsxy::SecretKey::from_seed_in(&mut key, &[1; 64]).unwrap();
    let failed = FsxyNewHope::start_in_with_rng(
        &mut state,
        &key,
        key.public_key(),
        &PARTIES,
        hello,
        &mut FailingRng,
    );
    assert_eq!(failed.err(), Some(Error::Random));
    FsxyNewHope::start_in_with_rng(
        &mut state,
        &key,
        key.public_key(),
        &PARTIES,
        hello,
        &mut seeded_rng(0),
    )
    .unwrap();
    let by_value =
        FsxyNewHope::start_with_rng(&key, key.public_key(), &PARTIES, &mut seeded_rng(0));
    assert_eq!(hello, by_value.unwrap().1.as_bytes());
}

#[test]
fn a_wrong_buffer_is_named() {
    let error =
        PeikertNewHope::start_in_with_rng(&mut Slot::new(), b"", &mut [0; 5], &mut seeded_rng(0))
            .unwrap_err();
    assert_eq!(error.to_string(), "wrong buffer for a message: expected 1856 bytes, got 5");
}
