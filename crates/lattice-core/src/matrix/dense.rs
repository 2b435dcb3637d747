//! Matrices in memory, and their arithmetic.

use core::ops::{AddAssign, SubAssign};

use bytemuck::{Zeroable, bytes_of};

use super::Wide;
use super::product::Product;
use crate::backend::vectorised;
use crate::secret::{Mask, Wiped};

/// A matrix whose entries are always in `[0, 2^BITS)`, for `BITS` from 1 to 16.
///
/// It starts as zero, is filled in place and is wiped on drop. It may be secret: all that it does,
/// `+=`, `-=` and `==` included, runs in constant time.
///
/// ```
/// use lattice_core::matrix::Matrix;
///
/// let (mut row, mut column) = (Matrix::<1, 2, 4>::zero(), Matrix::<2, 1, 4>::zero());
/// row.set_entries(|_, j| [3, -1][j]);
/// column.set_entries(|i, _| [7, 2][i]);
/// let mut product = Matrix::zero();
/// product.set_product(&row, &column);
/// assert_eq!(product.entries(), &[[19 % 16]]);
/// ```
#[derive(Clone, Zeroable)]
pub struct Matrix<const ROWS: usize, const COLUMNS: usize, const BITS: usize>(
    Wiped<[[u16; COLUMNS]; ROWS]>,
);

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> Matrix<ROWS, COLUMNS, BITS> {
    const LOW_BITS: u16 = {
        assert!(1 <= BITS && BITS <= 16, "a matrix's modulus must be from 2^1 to 2^16");
        assert!(ROWS > 0 && COLUMNS > 0, "a matrix needs at least one row and one column");
        u16::MAX >> (16 - BITS)
    };

    /// Zero, to be filled in place.
    #[inline(always)]
    pub fn zero() -> Self {
        let _ = Self::LOW_BITS;
        Self::zeroed()
    }

    /// The rows.
    pub fn entries(&self) -> &[[u16; COLUMNS]; ROWS] {
        // A matrix from `Zeroable::zeroed` has not had its parameters checked.
        let _ = Self::LOW_BITS;
        &self.0
    }

    /// Sets the entry in each row and column, row by row, to the residue of any integer.
    pub fn set_entries(&mut self, mut entry: impl FnMut(usize, usize) -> i32) {
        for (i, row) in self.0.iter_mut().enumerate() {
            for (j, place) in row.iter_mut().enumerate() {
                *place = entry(i, j) as u16 & Self::LOW_BITS;
            }
        }
    }

    /// Draws each entry from `noise`, row by row.
    #[cfg(feature = "sample")]
    pub fn set_noise(
        &mut self,
        noise: &crate::sample::Noise,
        rng: &mut (impl rand_core::CryptoRng + ?Sized),
    ) {
        let mut samples = Wiped::<[[i8; COLUMNS]; ROWS]>::zeroed();
        noise.sample(rng, samples.as_flattened_mut());
        self.set_entries(|i, j| samples[i][j].into());
    }

    /// `self = left · right`.
    pub fn set_product<const INNER: usize>(
        &mut self,
        left: &Matrix<ROWS, INNER, BITS>,
        right: &Matrix<INNER, COLUMNS, BITS>,
    ) {
        Product { left: &left.0, right: &right.0, mask: Self::LOW_BITS }.write(&mut self.0);
    }

    /// Fills each eight columns with what `multiply` makes of the same columns of `right`, which it
    /// gets as rows. Columns past the last hold anything, and their results are dropped.
    pub(super) fn set_by_columns<const INNER: usize>(
        &mut self,
        right: &Matrix<INNER, COLUMNS, BITS>,
        mut multiply: impl FnMut(&Wide<INNER>, &mut [[u16; 8]; ROWS]),
    ) {
        let mut columns = Wiped::<Wide<INNER>>::zeroed();
        let mut product = Wiped::<[[u16; 8]; ROWS]>::zeroed();
        for first in (0..COLUMNS.div_ceil(8)).map(|block| 8 * block) {
            let width = 8.min(COLUMNS - first);
            for (j, column) in columns[..width].iter_mut().enumerate() {
                column.iter_mut().zip(&*right.0).for_each(|(entry, row)| *entry = row[first + j]);
            }
            multiply(&columns, &mut product);
            for (row, product) in self.0.iter_mut().zip(&*product) {
                row[first..first + width].copy_from_slice(&product[..width]);
            }
        }
        self.update(|_| ());
    }

    /// Lets `change` write any words, and reduces them.
    #[inline(always)]
    pub(super) fn update(&mut self, change: impl FnOnce(&mut [[u16; COLUMNS]; ROWS])) {
        change(&mut self.0);
        let entries = self.0.as_flattened_mut();
        vectorised(
            #[inline(always)]
            move || entries.iter_mut().for_each(|entry| *entry &= Self::LOW_BITS),
        );
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> AddAssign<&Self>
    for Matrix<ROWS, COLUMNS, BITS>
{
    fn add_assign(&mut self, other: &Self) {
        self.update(|sum| super::blocks::add(sum.as_flattened_mut(), other.0.as_flattened()));
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> SubAssign<&Self>
    for Matrix<ROWS, COLUMNS, BITS>
{
    fn sub_assign(&mut self, other: &Self) {
        self.update(|entries| {
            let pairs = entries.as_flattened_mut().iter_mut().zip(other.0.as_flattened());
            pairs.for_each(|(entry, term)| *entry = entry.wrapping_sub(*term));
        });
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> PartialEq
    for Matrix<ROWS, COLUMNS, BITS>
{
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the answer as a `bool`.
        Mask::equal(bytes_of(&*self.0), bytes_of(&*other.0)).reveal()
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> Eq
    for Matrix<ROWS, COLUMNS, BITS>
{
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> core::fmt::Debug
    for Matrix<ROWS, COLUMNS, BITS>
{
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Matrix").finish_non_exhaustive()
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const BITS: usize> zeroize::ZeroizeOnDrop
    for Matrix<ROWS, COLUMNS, BITS>
{
}
