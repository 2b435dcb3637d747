//! Exchanges with every key and message returned by value.

use ake::peikert::Credentials;
use ake::signature::SigningKey;
use ake::{Error, Fsxy, Kem, Parties, PeikertNewHope, Reusable, fsxy};
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey};

pub fn kem<K: CcaSecure>() {
    let run = || {
        let key = DecapsulationKey::<K>::generate()?;
        let public = EncapsulationKey::<K>::from_bytes(key.encapsulation_key().as_bytes())?;
        let (ciphertext, sent) = public.encapsulate()?;
        Ok::<_, frodo::Error>(
            key.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?) == sent,
        )
    };
    assert_eq!(run(), Ok(true));
}

pub fn fsxy<S: Reusable, E: Kem>() {
    let run = || {
        let (alice, bob) = (fsxy::SecretKey::generate()?, fsxy::SecretKey::generate()?);
        let parties = Parties::new(b"alice", b"bob");
        let (initiator, hello) = Fsxy::<S, E>::start(&alice, bob.public_key(), &parties)?;
        let (key, reply) =
            Fsxy::<S, E>::respond(&bob, alice.public_key(), &parties, hello.as_bytes())?;
        Ok::<_, Error>(initiator.finish(&alice, reply.as_bytes())? == key)
    };
    assert_eq!(run(), Ok(true));
}

pub fn peikert() {
    let run = || {
        let (alice_key, bob_key) = (SigningKey::generate()?, SigningKey::generate()?);
        let (alice_public, bob_public) = (alice_key.verifying_key(), bob_key.verifying_key());
        let (alice, bob) = (Credentials::new(b"a", &alice_key)?, Credentials::new(b"b", &bob_key)?);
        let (initiator, hello) = PeikertNewHope::start(b"")?;
        let (responder, reply) = PeikertNewHope::respond(&bob, b"", hello.as_bytes())?;
        let (session, proof) = initiator.finish(&alice, reply.as_bytes(), |_| Some(&bob_public))?;
        let other = responder.finish(proof.as_bytes(), |_| Some(&alice_public))?;
        Ok::<_, Error>(other.key() == session.key())
    };
    assert_eq!(run(), Ok(true));
}
