//! Writes and reads a private key as PEM, in age's Bech32 and through serde, for `checks/run constant-time` to run under
//! Valgrind. Given `planted-leaks`, it leaks a byte of each result and prints how many errors that makes.
//!
//! It is a program of its own so that `encodings.supp` applies to nothing else.

#[path = "../../../crates/age-plugin-frodo/src/digits.rs"]
mod digits;
mod planted;
mod text;

use std::fmt::Write;

use frodo::pkcs8::{EncodePrivateKey, LineEnding};
use lattice_core::CcaSecure;
use lattice_core::internal::hooks::{classify, is_tracked};
use lattice_core::internal::secret::declassify;
use serde::de::value::Error;
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use text::Text;

type Set = frodo::FrodoKem976Aes;
type Key = frodo::DecapsulationKey<Set>;

fn main() {
    assert!(is_tracked(), "this check needs Valgrind");
    // A byte of each result that depends on the secret.
    let results = &mut Vec::new();
    let mut seed: Vec<u8> = (0..Set::SEED_SIZE as u8).collect();
    classify(&mut *seed);
    let key = Key::from_seed(&seed).unwrap();
    pem(&key, results);
    bech32(&seed, results);
    // Serde writes the seed of a key that has one, and else the expanded form.
    serde(&key, Set::SEED_SIZE, results);
    let seedless = Key::from_expanded_bytes(&key.to_expanded_bytes()).unwrap();
    serde(&seedless, Set::EXPANDED_KEY_SIZE, results);
    if std::env::args().any(|word| word == "planted-leaks") {
        for &secret in &*results {
            planted::branch(secret);
            planted::index(secret);
        }
        println!("{}", 2 * results.len());
    }
}

fn bech32(seed: &[u8], results: &mut Vec<u8>) {
    let (mut text, mut read) = (Vec::new(), Vec::new());
    digits::encode("age", seed, &mut text);
    assert!(digits::decode("age", &text[4..], &mut read));
    text.make_ascii_uppercase();
    assert!(digits::decode("AGE", &text[4..], &mut read));
    results.extend([text[10], read[10]]);
}

fn pem(key: &Key, results: &mut Vec<u8>) {
    let mut written = key.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes().to_vec();
    results.push(written[80]);
    declassify(&mut *written);
    let written = String::from_utf8(written).unwrap();
    let header = key.to_pkcs8_der().unwrap().as_bytes().len() - Set::EXPANDED_KEY_SIZE;

    let pasted = format!("Our key:\r\n  {}", written.replace('\n', " \r\n  "));
    let utf_16 = written.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for mut file in [written.into_bytes(), pasted.into_bytes(), utf_16] {
        classify_digits(&mut file, header);
        compare(&Key::from_pkcs8_pem(&file).unwrap(), key, results);
    }
}

/// Marks the Base64 digits that follow `header` bytes of DER. It leaves out the last four, where the
/// decoder looks for padding. They hold the end of the public key's hash.
fn classify_digits(file: &mut [u8], header: usize) {
    let is_digit = |byte: &&mut u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    // Five dashes open and close the first line, and five open the last.
    let body = file.split_mut(|byte| *byte == b'-').nth(10).expect("a block");
    let mut digits: Vec<_> = body.iter_mut().filter(is_digit).collect();
    digits.truncate(digits.len() - 4);
    digits.into_iter().skip((8 * header).div_ceil(6)).for_each(classify);
}

fn serde(key: &Key, body_size: usize, results: &mut Vec<u8>) {
    let mut stored = key.to_bytes().to_vec();
    // The label and the set's name are public, and the body and its check are not.
    let header = stored.len() - body_size - 16;
    let mut hex = String::new();
    write!(hex, "{}", Text(key)).unwrap();
    results.push(hex.as_bytes()[2 * header]);
    declassify(hex.as_mut_str());
    classify(&mut hex[2 * header..]);
    let text: Result<_, Error> = Key::deserialize(hex.as_str().into_deserializer());
    compare(&text.unwrap(), key, results);

    classify(&mut stored[header..]);
    compare(&Key::deserialize(Binary(&stored)).unwrap(), key, results);
}

fn compare(read: &Key, key: &Key, results: &mut Vec<u8>) {
    assert_eq!(read.encapsulation_key(), key.encapsulation_key());
    results.push(read.to_expanded_bytes()[0]);
}

/// A binary format that holds one string of bytes.
struct Binary<'a>(&'a [u8]);

impl<'de> Deserializer<'de> for Binary<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bytes(self.0)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
