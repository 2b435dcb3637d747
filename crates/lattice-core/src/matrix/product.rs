//! The product of two matrices in memory, for any shapes.

use core::array::from_fn;
use core::hint::black_box;
use core::slice::{from_mut, from_ref};

use crate::backend::vectorised;
use crate::secret::Wiped;

/// The operands, and the bits of each entry that are kept.
pub(super) struct Product<'a, const ROWS: usize, const INNER: usize, const COLUMNS: usize> {
    pub(super) left: &'a [[u16; INNER]; ROWS],
    pub(super) right: &'a [[u16; COLUMNS]; INNER],
    pub(super) mask: u16,
}

impl<const ROWS: usize, const INNER: usize, const COLUMNS: usize>
    Product<'_, ROWS, INNER, COLUMNS>
{
    /// Whether rows are too short to fill a vector, and gathering each column pays.
    const IS_NARROW: bool = match COLUMNS {
        ..8 => INNER >= 32 && ROWS >= COLUMNS,
        8..16 => INNER >= 128 && ROWS >= 4 * COLUMNS,
        _ => false,
    };
    /// Whether asking for the backend would cost more than it saves.
    const IS_TINY: bool = ROWS * INNER <= 256 / COLUMNS;
    /// Whether no tile fits, or the compiler can keep all of `right` in registers.
    const SUITS_PLAIN_ROWS: bool = match COLUMNS {
        ..8 => !Self::IS_NARROW,
        8 => INNER < 8,
        9..16 => INNER < 16,
        _ => false,
    };

    #[inline(always)]
    pub(super) fn write(&self, product: &mut [[u16; COLUMNS]; ROWS]) {
        if Self::IS_TINY || Self::SUITS_PLAIN_ROWS {
            return by_plain_rows(product, self.left, self.right, self.mask);
        }
        let by_tiles = match (ROWS, COLUMNS) {
            (1, 1) => return self.by_vectorised_rows(product),
            _ if Self::IS_NARROW => {
                return vectorised(
                    #[inline(always)]
                    move || self.by_columns(product),
                );
            }
            (..4, 32..) => return self.by_vectorised_rows(product),
            (_, 32..) if INNER < 4 => return self.by_vectorised_rows(product),
            (4.., 16..) => tiles_4_by_16,
            (4.., _) => tiles_4_by_8,
            (..) => tiles_1_by_8,
        };
        let [left, right] = [self.left.as_flattened(), self.right.as_flattened()];
        by_tiles(product.as_flattened_mut(), left, right, [ROWS, INNER, COLUMNS], self.mask);
    }

    #[inline(always)]
    fn by_vectorised_rows(&self, product: &mut [[u16; COLUMNS]; ROWS]) {
        vectorised(
            #[inline(always)]
            move || {
                for (sums, weights) in product.iter_mut().zip(self.left) {
                    by_rows(from_mut(sums), from_ref(weights), self.right, self.mask);
                    // The compiler would otherwise vectorise this loop, and not its lanes.
                    black_box(());
                }
            },
        );
    }

    /// Each entry of the product is a row of `left` times a column of `right`.
    #[inline(always)]
    fn by_columns(&self, product: &mut [[u16; COLUMNS]; ROWS]) {
        let mut gathered = Wiped::<[u16; INNER]>::zeroed();
        for column in 0..COLUMNS {
            let entries = if COLUMNS == 1 {
                self.right.as_flattened()
            } else {
                gathered.iter_mut().zip(self.right).for_each(|(entry, row)| *entry = row[column]);
                &*gathered
            };
            for (sums, row) in product.iter_mut().zip(self.left) {
                let terms = row.iter().zip(entries).map(|(a, b)| a.wrapping_mul(*b));
                sums[column] = terms.fold(0, u16::wrapping_add) & self.mask;
            }
        }
    }
}

/// Each row of the product is a sum of multiples of `right`'s rows, which it reads in order.
#[inline(always)]
fn by_rows<const INNER: usize, const COLUMNS: usize>(
    product: &mut [[u16; COLUMNS]],
    left: &[[u16; INNER]],
    right: &[[u16; COLUMNS]; INNER],
    mask: u16,
) {
    for (sums, weights) in product.iter_mut().zip(left) {
        sums.fill(0);
        for (&weight, row) in weights.iter().zip(right) {
            add_multiple(sums, weight, row);
        }
        sums.iter_mut().for_each(|sum| *sum &= mask);
    }
}

/// As a function of its own, the compiler knows that the product overlaps neither operand.
#[inline(never)]
fn by_plain_rows<const INNER: usize, const COLUMNS: usize>(
    product: &mut [[u16; COLUMNS]],
    left: &[[u16; INNER]],
    right: &[[u16; COLUMNS]; INNER],
    mask: u16,
) {
    by_rows(product, left, right, mask);
}

#[inline(always)]
fn starts(length: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(step)).map(move |index| (index * step).min(length - step))
}

/// Defines a function that finds the product a tile at a time, whose sums stay in registers. The last
/// tile of a row or a column overlaps the one before it.
///
/// These are not generic over the shapes, because the compiler then vectorises them only for some.
macro_rules! tiles {
    ($name:ident, $height:literal x $width:literal, $($row:literal)+) => {
        #[inline(never)]
        fn $name(product: &mut [u16], left: &[u16], right: &[u16], shape: [usize; 3], mask: u16) {
            let [rows, inner, columns] = shape;
            vectorised(
                #[inline(always)]
                move || for column in starts(columns, $width) {
                    for first in starts(rows, $height) {
                        let left: [_; $height] = from_fn(|row| &left[(first + row) * inner..][..inner]);
                        let mut sums = [[0; $width]; $height];
                        for term in 0..inner {
                            let entries = right[term * columns + column..].first_chunk().expect("the tile fits");
                            $(add_multiple(&mut sums[$row], left[$row][term], entries);)+
                            // The compiler would otherwise vectorise this loop, and not its lanes.
                            black_box(());
                        }
                        $(product[(first + $row) * columns + column..][..$width]
                            .copy_from_slice(&sums[$row].map(|sum| sum & mask));)+
                    }
                },
            );
        }
    };
}

tiles!(tiles_4_by_16, 4 x 16, 0 1 2 3);
tiles!(tiles_4_by_8, 4 x 8, 0 1 2 3);
tiles!(tiles_1_by_8, 1 x 8, 0);

#[inline(always)]
fn add_multiple<const N: usize>(sums: &mut [u16; N], weight: u16, entries: &[u16; N]) {
    for (sum, entry) in sums.iter_mut().zip(entries) {
        *sum = sum.wrapping_add(weight.wrapping_mul(*entry));
    }
}
