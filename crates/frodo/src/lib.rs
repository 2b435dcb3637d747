//! FrodoKEM, eFrodoKEM and the 2016 Frodo key exchange.
#![no_std]
#![forbid(unsafe_code)]
