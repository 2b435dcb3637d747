//! Matrices for plain LWE, modulo a power of two up to 2^16.
//!
//! A [`Matrix`] is held in memory and may be secret. A [`SeededMatrix`] is the large public matrix A,
//! which is generated while it is multiplied and never held whole. The sizes and the modulus are in
//! the types, so a product that does not fit fails the build.
//!
//! ```
//! use lattice_core::matrix::{Matrix, PublicSeed, SeededMatrix};
//! use lattice_core::sample::{Noise, NoiseStream};
//!
//! // B = A·S + E modulo 2^15, with five columns.
//! let a = SeededMatrix::<640>::aes(PublicSeed([1; 16]));
//! let [mut s, mut e, mut b] = [(); 3].map(|()| Matrix::<640, 5, 15>::zero());
//! let (noise, rng) = (Noise::gaussian(2_800)?, &mut NoiseStream::new(&[2; 32]));
//! s.set_noise(&noise, rng);
//! e.set_noise(&noise, rng);
//! a.multiply(&s, &mut b);
//! b += &e;
//! # Ok::<(), lattice_core::sample::NoiseError>(())
//! ```

pub(crate) mod blocks;
mod dense;
mod encoding;
pub(crate) mod packing;
mod product;
pub(crate) mod reconcile;
mod seeded;
pub(crate) mod tiled;

pub use dense::Matrix;
pub use seeded::SeededMatrix;

pub use crate::backend::matrix::PublicSeed;
pub(crate) use crate::backend::matrix::{PublicMatrix, Square, Tall, Wide};

#[cfg(test)]
mod tests;
