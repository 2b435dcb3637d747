//! Small random integers, for the secrets and errors of a lattice scheme.
//!
//! A [`Noise`] names a distribution, and draws from it with any generator, such as a
//! [`NoiseStream`]. No sampler rejects, branches on its random bytes or indexes by them.
//!
//! ```
//! use lattice_core::sample::{Noise, NoiseStream};
//!
//! let noise = Noise::gaussian(3_200)?; // σ = 3.2
//! let mut samples = [0; 256];
//! noise.sample(&mut NoiseStream::new(&[7; 32]), &mut samples);
//! assert!(samples.iter().all(|sample| sample.unsigned_abs() <= noise.bound()));
//! # Ok::<(), lattice_core::sample::NoiseError>(())
//! ```
//!
//! Uniform values come from where they are used: `Poly::set_uniform` and `SeededMatrix`.

pub(crate) mod fixed;
pub(crate) mod gaussian;
#[cfg(any(feature = "matrix", feature = "ring16"))]
pub(crate) mod key_streams;
pub(crate) mod noise;
mod noise_stream;
mod width_8;

pub use noise::{Noise, NoiseError};
pub use noise_stream::NoiseStream;
pub use width_8::GAUSSIAN_WIDTH_8;

#[cfg(test)]
mod tests;
