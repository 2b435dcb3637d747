//! Post-quantum key exchange for rustls.
#![forbid(unsafe_code)]

#[cfg(feature = "pake")]
pub mod pake;
