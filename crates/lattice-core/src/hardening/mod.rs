//! What keeps the compiler and the CPU from giving a secret away, by its timing or by a copy.
//!
//! This is the lowest layer, since kernels hold secrets too. It imports nothing from the crate.

pub(crate) mod barrier;
mod registers;
pub(crate) mod stack;
mod steady_timing;
pub(crate) mod valgrind;
pub(crate) mod wiped;
