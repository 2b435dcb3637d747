//! FrodoKEM and eFrodoKEM, as in draft-longa-cfrg-frodokem.

mod encryption;
#[cfg(feature = "pkcs8")]
mod identifiers;
mod keys;
mod message;
mod noise;
mod parameters;
pub(crate) mod sets;
