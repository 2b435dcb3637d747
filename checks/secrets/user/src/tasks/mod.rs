//! What a user does, with both parties on one thread unless they block.

mod login;
mod tls;

use ake::{Error, Fsxy, Kem, Parties, Reusable, fsxy};
use frodo::pkcs8::{EncodePrivateKey, LineEnding};
use frodo::{CcaSecure, Ciphertext, DecapsulationKey, EncapsulationKey, KeyFileSet};
pub use login::Login;
pub use tls::{Group, Tls};

/// The programs that `build.rs` lists.
pub mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}

/// Runs `task`, and returns its result and the stack that it used.
pub fn dead_stack<T>(task: impl FnOnce() -> T) -> (T, Vec<u8>) {
    probe::dead_stack::<{ 3 << 20 }, _>(task)
}

pub fn key_file<K: KeyFileSet>() -> String {
    DecapsulationKey::<K>::generate().unwrap().to_pkcs8_pem(LineEnding::LF).unwrap().to_string()
}

/// The README's exchange, on another set.
pub fn exchange<K: CcaSecure>() {
    let run = || {
        let key = DecapsulationKey::<K>::generate()?;
        let public = key.encapsulation_key().as_bytes();
        let (ciphertext, sent) = EncapsulationKey::<K>::from_bytes(public)?.encapsulate()?;
        let received = key.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes())?);
        Ok::<_, frodo::Error>(received == sent)
    };
    assert_eq!(run(), Ok(true));
}

pub fn fsxy<S: Reusable, E: Kem>() {
    let run = || {
        let (alice, bob) = (fsxy::SecretKey::generate()?, fsxy::SecretKey::generate()?);
        let parties = Parties::new(b"alice", b"bob").with_context(b"chat");
        let (initiator, hello) = Fsxy::<S, E>::start(&alice, bob.public_key(), &parties)?;
        let (key, reply) =
            Fsxy::<S, E>::respond(&bob, alice.public_key(), &parties, hello.as_bytes())?;
        Ok::<_, Error>(initiator.finish(&alice, reply.as_bytes())? == key)
    };
    assert_eq!(run(), Ok(true));
}
