//! Key files and authenticated exchanges, with every key made in its place.

use ake::peikert::{Credentials, Hello, Initiator, Proof, Reply, Responder};
use ake::signature::{SigningKey, VerifyingKey};
use ake::{Boxed, Fsxy, Held, Kem, Parties, PeikertNewHope, Place, Reusable, Slot, fsxy};
use frodo::pkcs8::{EncodePrivateKey, LineEnding};
use frodo::{DecapsulationKey, KeyFileSet};

pub fn key_file<K: KeyFileSet>() -> String {
    let key = DecapsulationKey::<K>::generate_in(Boxed).unwrap();
    key.to_pkcs8_pem(LineEnding::LF).unwrap().to_string()
}

pub fn load<K: KeyFileSet>(pem: &str) -> Held<'static, DecapsulationKey<K>> {
    DecapsulationKey::from_pkcs8_pem_in(Boxed, pem).unwrap()
}

pub fn fsxy<S: Reusable, E: Kem>() {
    let [alice, bob] = [(); 2].map(|()| fsxy::SecretKey::generate_in(Boxed).unwrap());
    let parties = Parties::new(b"alice", b"bob");
    let hello = &mut vec![0; fsxy::Hello::<S, E>::SIZE];
    let reply = &mut vec![0; fsxy::Reply::<S, E>::SIZE];
    let initiator = Fsxy::<S, E>::start_in(Boxed, &alice, bob.public_key(), &parties, hello);
    let key = Fsxy::<S, E>::respond_into(&bob, alice.public_key(), &parties, hello, reply).unwrap();
    assert_eq!(fsxy::Initiator::finish_in(initiator.unwrap(), &alice, reply), Ok(key));
}

/// Returns the hello.
pub fn peikert() -> Vec<u8> {
    peikert_in([Boxed; 2], [Boxed; 2])
}

pub fn peikert_in_slots() {
    peikert_in([&mut Slot::new(), &mut Slot::new()], [&mut Slot::new(), &mut Slot::new()]);
}

fn peikert_in<'a>(
    signing: [impl Place<'a, SigningKey>; 2],
    [first, second]: [impl Place<'a, VerifyingKey>; 2],
) -> Vec<u8> {
    let keys = signing.map(|place| SigningKey::generate_in(place).unwrap());
    let (alice_public, bob_public) =
        (keys[0].verifying_key_in(first), keys[1].verifying_key_in(second));
    let [alice, bob] = keys.each_ref().map(|key| Credentials::new(b"name", key).unwrap());
    let mut hello = vec![0; <Hello>::SIZE];
    let (reply, proof) = (&mut vec![0; <Reply>::MAX_SIZE], &mut vec![0; <Proof>::MAX_SIZE]);

    let initiator = PeikertNewHope::start_in(Boxed, b"", &mut hello).unwrap();
    let (responder, reply) = PeikertNewHope::respond_in(Boxed, &bob, b"", &hello, reply).unwrap();
    let (session, proof) =
        Initiator::finish_in(initiator, &alice, reply, proof, |_| Some(bob_public)).unwrap();
    assert_eq!(
        Responder::finish_in(responder, proof, |_| Some(alice_public)).unwrap().key(),
        session.key()
    );
    hello
}
