//! Polynomial rings for Ring-LWE and Module-LWE, with any modulus q below 2^32.
//!
//! A ring is a type, [`Negacyclic`] or [`PrimeCyclotomic`], so elements of different rings cannot
//! be mixed, and parameters that make no ring fail `cargo build` with the cause. `cargo check` does
//! not get that far.
//!
//! | Type | Holds |
//! |---|---|
//! | [`Poly`] | Any element, as coefficients that are always in `[0, q)` |
//! | [`Small`] | A secret or an error, as signed bytes |
//! | [`Transformed`] | Either of them after the number-theoretic transform (NTT), ready for products |
//!
//! Each starts as zero and is filled in place, because returning a secret by value would leave a copy
//! behind. Each is wiped on drop and may be secret: only [`Poly::set_uniform`] takes a time that
//! depends on its input. [`reconcile`] turns nearly equal elements into equal keys.
//!
//! ```
//! use lattice_core::ring32::{Negacyclic, Poly};
//!
//! // In Z_17[x]/(x^4 + 1), (1 + 2x + 3x² + 4x³) · x = −4 + x + 2x² + 3x³.
//! let [mut a, mut x] = [(); 2].map(|()| Poly::<Negacyclic<4, 17>>::zero());
//! a.set_coefficients(|power| [1, 2, 3, 4][power]);
//! x.set_coefficients(|power| [0, 1, 0, 0][power]);
//! a *= &x;
//! assert_eq!(a.coefficients(), [13, 1, 2, 3]);
//! ```

mod poly;
#[allow(missing_docs, reason = "internal")]
pub(crate) mod raw;
pub mod reconcile;
mod ring;
mod small;
mod transformed;

pub use poly::Poly;
pub use ring::{Negacyclic, PrimeCyclotomic, Ring};
pub use small::Small;
pub use transformed::{Operand, Transformed};

#[cfg(test)]
mod tests;
