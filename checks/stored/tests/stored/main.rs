//! The files that a release wrote still open and still work. Never write one of them again.

mod age;
mod authenticated;
mod kems;
mod labelled_form;
mod passwords;
mod pem_files;
mod python;

use pake::Parties;
use serde::Serialize;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USER: &[u8] = b"alice";
const SERVER: &[u8] = b"example.org";
const CONTEXT: &[u8] = b"compatibility";
const PARTIES: Parties<'static> = Parties::new(USER, SERVER).with_context(CONTEXT);
/// Its accent is decomposed and its space is unbreakable, so that normalisation changes both.
const PASSWORD: &str = "cafe\u{301}\u{a0}Horse";
/// What the sealed and the encrypted files hold.
const MESSAGE: &[u8] = b"attack at dawn";

fn read(name: &str, form: &str) -> Vec<u8> {
    let path = format!("{}/samples/{name}.{form}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[track_caller]
fn assert_stored(name: &str, form: &str, bytes: impl AsRef<[u8]>) {
    assert!(bytes.as_ref() == read(name, form), "{name}.{form} differs");
}

/// JSON stands for serde's text formats.
fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap()
}

/// CBOR stands for its binary formats.
fn cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}
