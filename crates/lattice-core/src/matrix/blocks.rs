//! Matrices of eight rows or columns, as the kernels take them. Frodo's sets call these directly, since
//! they hold S transposed and reduce only when they pack. Outside the stable interface.
//!
//! Arithmetic wraps at 16 bits, which is exact for every smaller power of two too.

use super::{PublicMatrix, Square, Tall, Wide};
use crate::backend::{matrix as kernels, noise_table, vectorised};

impl PublicMatrix<'_> {
    /// `product = A * transpose(secret)`.
    pub fn times_transposed<const N: usize>(self, secret: &Wide<N>, product: &mut Tall<N>) {
        const { kernels::check_dimension(N) };
        kernels::times_transposed(self, secret, product);
    }

    /// `product = secret * A`.
    pub fn left_multiply<const N: usize>(self, secret: &Wide<N>, product: &mut Wide<N>) {
        const { kernels::check_dimension(N) };
        product.as_flattened_mut().fill(0);
        kernels::add_left_multiple(self, secret, product);
    }

    /// [`Self::times_transposed`] for entries from -128 to 127, which some CPUs multiply faster.
    pub fn times_noise_transposed<const N: usize>(self, noise: &Wide<N>, product: &mut Tall<N>) {
        const { kernels::check_dimension(N) };
        kernels::times_noise_transposed(self, noise, product);
    }

    /// [`Self::left_multiply`] for entries from -128 to 127.
    pub fn left_multiply_noise<const N: usize>(self, noise: &Wide<N>, product: &mut Wide<N>) {
        const { kernels::check_dimension(N) };
        product.as_flattened_mut().fill(0);
        kernels::add_noise_multiple(self, noise, product);
    }

    /// Writes the whole of A, for [`Self::Stored`].
    pub fn store<const N: usize>(self, whole: &mut [[u16; N]; N]) {
        const { kernels::check_dimension(N) };
        kernels::store(self, whole);
    }
}

/// Turns random little-endian words into noise, in place. Bit 0 of a word is the sign, and the
/// magnitude is the number of entries of `table` below the other 15 bits.
///
/// The number of words is a multiple of 16.
pub fn sample(table: &[u16], words: &mut [u16]) {
    let (groups, rest) = words.as_chunks_mut();
    assert!(rest.is_empty() && table.len() <= noise_table::MOST_ENTRIES);
    noise_table::sample(table, groups);
}

/// `product = left * transpose(right)`.
pub fn wide_times_transposed<const N: usize>(
    left: &Wide<N>,
    right: &Wide<N>,
    product: &mut Square,
) {
    kernels::rows_times_transposed(left.as_flattened(), right.as_flattened(), product);
}

/// `product = left * right`.
pub fn wide_times_tall<const N: usize>(left: &Wide<N>, right: &Tall<N>, product: &mut Square) {
    kernels::wide_times_tall(left.each_ref().map(|row| &row[..]), right, product);
}

/// `sum += term`, entry by entry.
pub fn add(sum: &mut [u16], term: &[u16]) {
    assert_eq!(sum.len(), term.len());
    vectorised(
        #[inline(always)]
        || sum.iter_mut().zip(term).for_each(|(sum, term)| *sum = sum.wrapping_add(*term)),
    );
}
