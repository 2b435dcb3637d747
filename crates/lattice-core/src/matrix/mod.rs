//! Matrices for plain LWE with a modulus of 2^16 or a smaller power of two.
//!
//! Arithmetic wraps at 16 bits, which is exact for every such modulus; packing drops the excess
//! bits. Every dimension `N` is a multiple of 16, up to [`MAX_DIMENSION`].

mod public;
pub mod reconcile;

pub use public::PublicMatrix;

pub use crate::backend::matrix::noise::sample;
pub use crate::backend::matrix::packing::{pack, unpack};
use crate::backend::matrix::products;
use crate::backend::vectorised;

/// The largest `N`.
pub const MAX_DIMENSION: usize = 1344;

/// 8 rows of `N`.
pub type Wide<const N: usize> = [[u16; N]; 8];
/// `N` rows of 8.
pub type Tall<const N: usize> = [[u16; 8]; N];
/// 8 rows of 8.
pub type Square = Wide<8>;

/// `product = left * transpose(right)`.
pub fn wide_times_transposed<const N: usize>(
    left: &Wide<N>,
    right: &Wide<N>,
    product: &mut Square,
) {
    products::rows_times_transposed(left.as_flattened(), right.as_flattened(), product);
}

/// `product = left * right`.
pub fn wide_times_tall<const N: usize>(left: &Wide<N>, right: &Tall<N>, product: &mut Square) {
    products::wide_times_tall(left.as_flattened(), right, product);
}

/// `sum += term`, entry by entry.
pub fn add(sum: &mut [u16], term: &[u16]) {
    assert_eq!(sum.len(), term.len());
    vectorised(
        #[inline(always)]
        || sum.iter_mut().zip(term).for_each(|(sum, term)| *sum = sum.wrapping_add(*term)),
    );
}

#[cfg(test)]
mod tests;
