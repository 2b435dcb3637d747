//! What the authenticated exchanges need beyond the KEMs' arithmetic: Gaussians too wide for a
//! table, rings whose modulus exceeds 32 bits, and a faster hash for long messages.
//!
//! Everything runs in constant time unless it says that its input is public.

mod digest;
mod exponential;
mod fixed;
mod gaussian;
mod integers;
mod ring;
mod signal;
mod table;

pub use digest::absorb_long;
pub use exponential::Exponential;
pub use gaussian::{NarrowGaussian, WideGaussian};
pub use integers::{inner_product, is_negative, magnitude, negate_if, sort};
pub use ring::{Ring, RingTables};
pub use table::{Sigma, Table};

#[cfg(test)]
mod tests;
