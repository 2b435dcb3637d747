#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod armour;
mod digits;
mod error;
mod header;
mod identity;
// The hidden modules are public only for the program, its tests and the fuzzer.
#[doc(hidden)]
pub mod key_file;
mod passphrase;
#[doc(hidden)]
pub mod payload;
#[doc(hidden)]
pub mod protocol;
mod recipient;
mod stanza;
mod stream;
mod text;

pub use error::Error;
pub use identity::Identity;
pub use recipient::Recipient;
pub use stream::{decrypt, encrypt};
pub use {age, frodo};
