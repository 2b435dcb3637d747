//! Post-quantum password-authenticated key exchange.
#![no_std]
#![forbid(unsafe_code)]
