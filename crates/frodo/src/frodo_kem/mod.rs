//! FrodoKEM and eFrodoKEM, as in draft-longa-cfrg-frodokem. The modules use its letters, and cite
//! its sections by title.

mod decryption;
mod encapsulation;
mod encryption;
pub(crate) mod identifiers;
mod keys;
mod message;
mod noise;
mod output;
mod parameters;
mod piecewise;
mod public_key;
mod recipient;
pub(crate) mod sets;
