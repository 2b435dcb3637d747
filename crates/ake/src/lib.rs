//! Post-quantum authenticated key exchange.
#![no_std]
#![forbid(unsafe_code)]
