//! What the programs and the test of stored files must agree on.

use pake::{Costs, Parties, Stretching};
use serde::Serialize;

/// Any error, for programs that only report it.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The user who logs in, and the initiator of an authenticated exchange.
pub const USER: &[u8] = b"alice";
/// The other party.
pub const SERVER: &[u8] = b"example.org";
/// The context of every run.
pub const CONTEXT: &[u8] = b"compatibility";
/// The parties of every run.
pub const PARTIES: Parties<'static> = Parties::new(USER, SERVER).with_context(CONTEXT);

/// Its accent is decomposed and its space is unbreakable, so that normalisation changes both.
pub const PASSWORD: &str = "cafe\u{301}\u{a0}Horse";

/// A deployment's own salt, and low costs that differ from each other.
pub fn stretching() -> Stretching<'static> {
    let costs = Costs::new(1024, 2, 3).expect("these costs are in range");
    Stretching::new().with_salt(b"deployment").with_costs(costs)
}

/// The value in JSON, which stands for serde's text formats.
pub fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("keys and ciphertexts serialise")
}

/// The value in CBOR, which stands for serde's binary formats.
pub fn cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("keys and ciphertexts serialise");
    bytes
}
