//! FrodoKEM and eFrodoKEM, as in draft-longa-cfrg-frodokem.

mod encryption;
mod keys;
mod message;
mod noise;
mod parameters;
pub(crate) mod sets;
