//! What the types promise beyond the protocols.

use ake::signature::{MlDsa65, SignatureScheme, SigningKey};
use ake::{Error, NewHope, NewHope1024Cca, PeikertNewHope, SessionKey, UnconfirmedKey};
use ake::{fsxy, peikert};
use frodo::{EFrodoKem1344Aes, FrodoKem1344Aes};
use testkit::seeded_rng;
use zeroize::ZeroizeOnDrop;

#[test]
fn secrets_print_only_their_type() {
    fn shown<T: ZeroizeOnDrop + Send + Sync + std::fmt::Debug + 'static>(secret: &T) -> String {
        format!("{secret:?}")
    }
    let rng = &mut seeded_rng(0);
    let key = fsxy::SecretKey::generate_with_rng(rng).unwrap();
    let (initiator, hello) =
        ake::FsxyNewHope::start_with_rng(&key, key.public_key(), &crate::PARTIES, rng).unwrap();
    let (peer, hello) = (key.public_key(), hello.as_bytes());
    let (at_bob, reply) =
        ake::FsxyNewHope::respond_with_rng(&key, peer, &crate::PARTIES, hello, rng).unwrap();
    assert_eq!(shown(&key), "SecretKey { .. }");
    assert_eq!(shown(&initiator), "Initiator { .. }");
    assert_eq!(shown::<UnconfirmedKey>(&at_bob), "UnconfirmedKey { .. }");
    let tag = initiator.finish(&key, reply.as_bytes()).unwrap().tag();
    assert_eq!(shown::<SessionKey>(&at_bob.confirm(tag.as_bytes()).unwrap()), "SessionKey { .. }");
    assert_eq!(shown(&<SigningKey>::generate_with_rng(rng).unwrap()), "SigningKey { .. }");
    assert_eq!(shown(&PeikertNewHope::start_with_rng(b"", rng).unwrap().0), "Initiator { .. }");
}

#[test]
fn errors_name_their_cause() {
    let error: Error = <fsxy::PublicKey>::from_bytes(&[0; 5]).unwrap_err();
    assert_eq!(error.to_string(), "invalid long-term key: expected 1824 bytes, got 5");
}

#[test]
fn the_default_messages_have_their_documented_sizes() {
    assert_eq!(<fsxy::Hello>::SIZE, 4032);
    assert_eq!(<fsxy::Reply>::SIZE, 4256);
    assert_eq!(<peikert::Hello>::SIZE, 1856);
    assert_eq!(<peikert::Reply>::MAX_SIZE, 5390 + 255);
    assert_eq!(<peikert::Proof>::MAX_SIZE, 3342 + 255);
    assert_eq!([MlDsa65::PUBLIC_KEY_SIZE, MlDsa65::SIGNATURE_SIZE], [1952, 3309]);
}

#[test]
fn the_hybrid_has_its_documented_sizes() {
    type Set = frodo::hybrid::FrodoKem976AesX25519;
    assert_eq!([fsxy::Hello::<Set, Set>::SIZE, fsxy::Reply::<Set, Set>::SIZE], [31488, 31648]);
    let key = fsxy::SecretKey::<Set>::generate_with_rng(&mut seeded_rng(0)).unwrap();
    assert_eq!([key.to_bytes().len(), key.public_key().as_bytes().len()], [81, 15664]);
}

#[test]
fn a_set_of_public_keys_finds_one_that_was_read_again() {
    let key = |seed| <fsxy::SecretKey>::generate_with_rng(&mut seeded_rng(seed)).unwrap();
    let trusted = std::collections::HashSet::from([key(0).public_key().clone()]);
    let read = |seed| <fsxy::PublicKey>::try_from(key(seed).public_key().as_bytes()).unwrap();
    assert_eq!([0, 1].map(|seed| trusted.contains(&read(seed))), [true, false]);
}

#[test]
fn a_long_term_key_has_the_fingerprint_of_its_set_and_its_bytes() {
    let rng = &mut seeded_rng(0);
    let key = <fsxy::SecretKey>::generate_with_rng(rng).unwrap();
    let bare = frodo::DecapsulationKey::<NewHope1024Cca>::from_bytes(&key.to_bytes()).unwrap();
    assert_eq!(key.public_key().fingerprint(), bare.encapsulation_key().fingerprint());
    let key = <SigningKey>::generate_with_rng(rng).unwrap().verifying_key();
    assert_eq!(
        key.fingerprint(),
        lattice_core::internal::scheme::fingerprint_of("ML-DSA-65", key.as_bytes())
    );
}

/// Both parties, with all their keys on the stack.
fn peikert_on_the_stack(seed: u64) -> Vec<u8> {
    let rng = &mut seeded_rng(seed);
    let alice_key = SigningKey::generate_with_rng(rng).unwrap();
    let bob_key = SigningKey::generate_with_rng(rng).unwrap();
    let alice = peikert::Credentials::new(b"alice", &alice_key).unwrap();
    let bob = peikert::Credentials::new(b"bob", &bob_key).unwrap();
    let (initiator, hello) = PeikertNewHope::start_with_rng(b"", rng).unwrap();
    let (responder, reply) =
        PeikertNewHope::respond_with_rng(&bob, b"", hello.as_bytes(), rng).unwrap();
    let (_, proof) =
        initiator.finish(&alice, b"bob", &bob_key.verifying_key(), reply.as_bytes()).unwrap();
    let session = responder.finish(proof.as_bytes(), |_| Some(alice_key.verifying_key())).unwrap();
    session.into_key().as_bytes().to_vec()
}

/// An overflow aborts the process.
#[test]
fn a_whole_run_fits_a_stack_of_one_mebibyte() {
    let runs: [fn(u64) -> Vec<u8>; 3] = [
        crate::fsxy::run::<NewHope1024Cca, NewHope>,
        peikert_on_the_stack,
        crate::fsxy::run::<FrodoKem1344Aes, EFrodoKem1344Aes>,
    ];
    for run in runs {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        assert!(!thread.spawn(move || run(0)).unwrap().join().unwrap().is_empty());
    }
}
