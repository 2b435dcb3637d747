//! What the authenticated exchanges need beyond the KEMs' arithmetic.

mod digest;

pub use digest::absorb_long;
