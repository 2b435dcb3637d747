//! NewHope key exchange and KEMs.
#![no_std]
#![forbid(unsafe_code)]
