//! The public matrix A.

use super::{Matrix, PublicMatrix, PublicSeed, Wide};
use crate::backend::matrix::check_dimension;
use crate::secret::Wiped;

/// A uniform public matrix of `N` rows and columns, as FrodoKEM generates it from a seed. `N` is a
/// multiple of 16 from 64 to 1344.
///
/// A product generates it once for every eight columns or rows of the other operand, which may be
/// secret. So nine cost as much as sixteen.
///
/// Another `N` fails `cargo build`, here with "the dimension of A must be a multiple of 16":
///
/// ```compile_fail,E0080
/// use lattice_core::matrix::{PublicSeed, SeededMatrix};
///
/// SeededMatrix::<100>::aes(PublicSeed([0; 16]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeededMatrix<const N: usize> {
    seed: PublicSeed,
    uses_aes: bool,
}

impl<const N: usize> SeededMatrix<N> {
    /// Entries j to j + 7 of row i are AES-128, under the seed, of i and j as 16 bits each and then
    /// zeros. All numbers are little-endian. Choose this unless you must avoid AES.
    pub const fn aes(seed: PublicSeed) -> Self {
        const { check_dimension(N) };
        Self { seed, uses_aes: true }
    }

    /// Row i is SHAKE128 of i as 16 bits and then the seed. All numbers are little-endian.
    pub const fn shake(seed: PublicSeed) -> Self {
        Self { uses_aes: false, ..Self::aes(seed) }
    }

    /// `product = A · right`.
    pub fn multiply<const COLUMNS: usize, const BITS: usize>(
        &self,
        right: &Matrix<N, COLUMNS, BITS>,
        product: &mut Matrix<N, COLUMNS, BITS>,
    ) {
        product.set_by_columns(right, |columns, product| {
            self.source().times_transposed(columns, product)
        });
    }

    /// `product = left · A`.
    pub fn left_multiply<const ROWS: usize, const BITS: usize>(
        &self,
        left: &Matrix<ROWS, N, BITS>,
        product: &mut Matrix<ROWS, N, BITS>,
    ) {
        let ((blocks, rest), source) = (left.entries().as_chunks::<8>(), self.source());
        product.update(|rows| {
            let (products, last_rows) = rows.as_chunks_mut::<8>();
            blocks
                .iter()
                .zip(products)
                .for_each(|(block, product)| source.left_multiply(block, product));
            if const { !ROWS.is_multiple_of(8) } {
                let mut padded = Wiped::<[Wide<N>; 2]>::zeroed();
                let [block, product] = &mut *padded;
                block[..rest.len()].copy_from_slice(rest);
                source.left_multiply(block, product);
                last_rows.copy_from_slice(&product[..rest.len()]);
            }
        });
    }

    fn source(&self) -> PublicMatrix<'_> {
        let PublicSeed(seed) = &self.seed;
        if self.uses_aes { PublicMatrix::Aes(seed) } else { PublicMatrix::Shake(seed) }
    }
}
