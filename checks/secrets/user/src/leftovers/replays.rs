//! The calls of each task, made again on a rewound generator to learn its secrets.

use ake::peikert::Credentials;
use ake::signature::SigningKey;
use ake::{Fsxy, Parties, PeikertNewHope, Reusable, fsxy};
use frodo::{CcaSecure, DecapsulationKey, EFrodoKem976Aes, EphemeralSecret, Kem};
use pake::augmented::{Client, Server, Verifier};
use pake::{Record, Stretching};

use crate::secrets::{Secrets, with_memory};
use crate::system::drawn;

/// Also returns the public key.
pub fn ephemeral_exchange<K: Kem>() -> (Secrets, Vec<u8>) {
    let ((_, public), memory) = with_memory(|| EphemeralSecret::<K>::generate().unwrap());
    let (ciphertext, shared) = public.encapsulate().unwrap();
    let outputs = [public.as_bytes(), ciphertext.as_bytes(), shared.as_bytes()];
    let mut secrets = Secrets::default();
    secrets.add_memory("the private key", &memory, public.as_bytes());
    secrets.add_seeds(drawn(), &outputs[..2].concat());
    secrets.add_key("the shared secret", shared.as_bytes());
    if K::NAME == EFrodoKem976Aes::NAME {
        secrets.add("noise", &crate::noise::of_exchange(drawn(), &memory, outputs).concat());
    }
    (secrets, public.as_bytes().to_vec())
}

fn generate<K: CcaSecure>() -> (Secrets, DecapsulationKey<K>) {
    let (key, memory) = with_memory(|| DecapsulationKey::<K>::generate().unwrap());
    let mut secrets = Secrets::default();
    secrets.add_memory("the private key", &memory, key.encapsulation_key().as_bytes());
    secrets.add_seeds(drawn(), &[]);
    (secrets, key)
}

pub fn kept_key<K: CcaSecure>() -> Secrets {
    generate::<K>().0
}

pub fn kept_exchange<K: CcaSecure>() -> Secrets {
    let (mut secrets, key) = generate::<K>();
    let (ciphertext, shared) = key.encapsulation_key().encapsulate().unwrap();
    secrets.add_seeds(drawn(), ciphertext.as_bytes());
    secrets.add_key("the shared secret", shared.as_bytes());
    secrets
}

pub fn saved_key() -> Secrets {
    let secrets = kept_key::<frodo::hybrid::FrodoKem976AesX25519>();
    // The file's salt and IV, which are public.
    getrandom::fill(&mut [0; 32]).unwrap();
    secrets
}

pub fn login() -> Secrets {
    let parties = Parties::new(b"alice", b"example.org").with_context(b"login");
    let record = Record::derive("correct horse", &parties, &Stretching::new()).unwrap();
    let verifier = Verifier::new(&record).unwrap();
    let ((client, hello), state) = with_memory(|| Client::start(record.key(), &parties).unwrap());
    let (_, reply) = Server::respond(&verifier, &parties, hello.as_bytes()).unwrap();

    let mut secrets = Secrets::default();
    secrets.add_memory("the client's noise", &state, hello.as_bytes());
    secrets.add_memory("the verifier", &*verifier.to_bytes(), verifier.salt());
    secrets.add_seeds(drawn(), &[]);
    secrets.add_key("the password key", record.key().as_bytes());
    secrets.add_key("the session key", client.finish(reply.as_bytes()).unwrap().0.as_bytes());
    secrets
}

pub fn fsxy<S: Reusable, E: Kem>() -> Secrets {
    let mut secrets = Secrets::default();
    let [alice, bob] = [(); 2].map(|()| {
        let (key, memory) = with_memory(|| fsxy::SecretKey::<S>::generate().unwrap());
        secrets.add_memory("a long-term key", &memory, &with_memory(|| key.public_key().clone()).1);
        key
    });
    let parties = Parties::new(b"alice", b"bob").with_context(b"chat");
    let (_, hello) = Fsxy::<S, E>::start(&alice, bob.public_key(), &parties).unwrap();
    let (key, reply) =
        Fsxy::<S, E>::respond(&bob, alice.public_key(), &parties, hello.as_bytes()).unwrap();
    secrets.add_seeds(drawn(), reply.as_bytes());
    secrets.add_key("the session key", key.as_bytes());
    secrets
}

pub fn peikert() -> Secrets {
    let mut secrets = Secrets::default();
    let [alice_key, bob_key] = [(); 2].map(|()| {
        let (key, memory) = with_memory(|| <SigningKey>::generate().unwrap());
        secrets.add_memory("a signing key", &memory, &with_memory(|| key.verifying_key()).1);
        key
    });
    let alice = Credentials::new(b"alice", &alice_key).unwrap();
    let bob = Credentials::new(b"bob", &bob_key).unwrap();
    let (initiator, hello) = PeikertNewHope::start(b"chat").unwrap();
    let (_, reply) = PeikertNewHope::respond(&bob, b"chat", hello.as_bytes()).unwrap();
    let (session, _) =
        initiator.finish(&alice, b"bob", &bob_key.verifying_key(), reply.as_bytes()).unwrap();
    secrets.add_seeds(drawn(), hello.as_bytes());
    secrets.add_key("the session key", session.key().as_bytes());
    secrets
}
