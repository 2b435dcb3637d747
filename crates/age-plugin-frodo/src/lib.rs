#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

// The product is the program. These are public only for it, its tests and the fuzzer.
#[doc(hidden)]
pub mod key;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod sets;
#[doc(hidden)]
pub mod stanza;
#[doc(hidden)]
pub mod text;
