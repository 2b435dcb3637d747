//! The augmented login as `docs/pake-protocol.md` gives it, on the model of PPK and the documented
//! NewHope, which has known-answer tests of its own.

use newhope::{Ciphertext, DecapsulationKey, EncapsulationKey, NewHope1024Cca};
use testkit::Replay;

use crate::model::{Model, Run, labelled};

pub(super) const PPK: Model = Model { q: 12289, is_ppk: true };
pub(super) const NAMES: [&[u8]; 3] = [b"test", b"alice", b"server"];

fn x(label: &str, parts: &[&[u8]], length: usize) -> Vec<u8> {
    labelled("rlwe-augmented/v1", label, parts, length)
}

fn user_key(key: &[u8], blind: &[u8]) -> DecapsulationKey<NewHope1024Cca> {
    DecapsulationKey::from_seed(&x("user key", &[key, blind], 64)).unwrap()
}

/// Seals a challenge, or opens one.
pub(super) fn xor_pad(k1: &[u8], bytes: &[u8]) -> Vec<u8> {
    bytes.iter().zip(x("pad", &[k1], 2240)).map(|(byte, pad)| byte ^ pad).collect()
}

/// The server's tag, the client's tag and the key.
pub(super) fn keys(k1: &[u8], sealed: &[u8], k2: &[u8]) -> [Vec<u8>; 3] {
    let keys = x("keys", &[k1, sealed, k2], 96);
    [0, 32, 64].map(|at| keys[at..at + 32].to_vec())
}

/// k2, from c ‖ blind.
pub(super) fn decapsulate(key: &[u8], challenge: &[u8]) -> Vec<u8> {
    let (c, blind) = challenge.split_at(2208);
    user_key(key, blind).decapsulate(&Ciphertext::from_bytes(c).unwrap()).as_bytes().to_vec()
}

/// v ‖ blind ‖ pk.
pub(super) fn enrol(key: &[u8], blind: &[u8]) -> Vec<u8> {
    [&x("verifier", &[key], 32), blind, user_key(key, blind).encapsulation_key().as_bytes()]
        .concat()
}

/// A whole run, in which `body` is the reply without its tag. `rs` has both of the server's requests.
pub(super) fn run(enrolled: &[u8], rc: &[u8], rs: &[u8]) -> Run {
    let (v, blind, pk) = (&enrolled[..32], &enrolled[32..64], &enrolled[64..]);
    let inner = PPK.answer(v, NAMES, &PPK.hello(v, NAMES, rc), &rs[..32]);
    let pk = EncapsulationKey::<NewHope1024Cca>::from_bytes(pk).unwrap();
    let (c, k2) = pk.encapsulate_with_rng(&mut Replay(&rs[32..])).unwrap();
    let sealed = xor_pad(&inner.key, &[c.as_bytes(), blind].concat());
    let [server_tag, client_tag, key] = keys(&inner.key, &sealed, k2.as_bytes());
    Run { hello: inner.hello, body: [inner.body, sealed].concat(), server_tag, client_tag, key }
}
