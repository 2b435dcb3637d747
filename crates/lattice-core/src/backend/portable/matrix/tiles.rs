//! A in tiles of four rows by four columns, for devices that have no room for a row of it.

use core::ops::Range;

use bytemuck::Zeroable;

use super::table_aes::{ColumnTerm, RowTerm, TableAes};
use super::{PublicMatrix, PublicSeed, Wide, shake_row_words};
use crate::backend::portable::keccak::{Interleaved, SHAKE128_RATE};

/// Four vectors of four entries. Each word holds two entries, the earlier in its low half.
pub(crate) type Tile = [[u32; 2]; 4];

/// One of the two generators of A. It is a type so that a program links only those that it names.
pub trait Generator {
    /// Whether it can start a row in the middle for no extra work.
    const SEEKS: bool;

    /// The same matrix, for the kernels that multiply by all of it at once.
    fn whole(seed: &[u8; 16]) -> PublicMatrix<'_>;

    /// Prepares to generate the matrix of `seed`.
    fn new(seed: &PublicSeed) -> Self;

    /// Visits the tiles of the four rows from `first_row`, each with its place in `columns`. The
    /// range is in multiples of 8, and starts at 0 unless the generator seeks.
    fn for_each_tile(
        &self,
        first_row: usize,
        columns: Range<usize>,
        visit: impl FnMut(usize, &Tile),
    );
}

/// Generates [`PublicMatrix::Aes`].
pub struct Aes(TableAes);

impl Aes {
    /// A frame of its own keeps the compiler from copying the round keys to the caller's stack.
    #[inline(never)]
    fn fill_halves(
        &self,
        row: &RowTerm,
        column: &ColumnTerm,
        left: &mut [u32; 2],
        right: &mut [u32; 2],
    ) {
        let [a, b, c, d] = self.0.entries(row, column);
        (*left, *right) = ([a, b], [c, d]);
    }
}

impl Generator for Aes {
    const SEEKS: bool = true;

    fn whole(seed: &[u8; 16]) -> PublicMatrix<'_> {
        PublicMatrix::Aes(seed)
    }

    #[inline(always)]
    fn new(seed: &PublicSeed) -> Self {
        Self(TableAes::new(seed))
    }

    #[inline(always)]
    fn for_each_tile(
        &self,
        first_row: usize,
        columns: Range<usize>,
        mut visit: impl FnMut(usize, &Tile),
    ) {
        let rows = unrolled!(ROW < 4 => self.0.row(first_row + ROW));
        let [mut left, mut right] = [Tile::default(); 2];
        for block in 0..columns.len() / 8 {
            let column = self.0.column(columns.start + 8 * block);
            unrolled!(ROW < 4 => self.fill_halves(&rows[ROW], &column, &mut left[ROW], &mut right[ROW]));
            visit(8 * block, &left);
            visit(8 * block + 4, &right);
        }
    }
}

/// Generates [`PublicMatrix::Shake`].
pub struct Shake(PublicSeed);

impl Generator for Shake {
    const SEEKS: bool = false;

    fn whole(seed: &[u8; 16]) -> PublicMatrix<'_> {
        PublicMatrix::Shake(seed)
    }

    fn new(seed: &PublicSeed) -> Self {
        Self(*seed)
    }

    #[inline(always)]
    fn for_each_tile(
        &self,
        first_row: usize,
        columns: Range<usize>,
        mut visit: impl FnMut(usize, &Tile),
    ) {
        assert!(columns.start == 0, "SHAKE cannot seek");
        let (mut states, mut spare) = (<[Interleaved; 4]>::zeroed(), <Interleaved>::zeroed());
        for (state, row) in states.iter_mut().zip(first_row as u16..) {
            for (index, lane) in shake_row_words(&self.0.0, row) {
                state.set_lane(index, lane);
            }
        }
        // A lane is four entries, so the same lane of each state makes a tile.
        let mut column = 0;
        while column < columns.end {
            states.iter_mut().for_each(|state| state.permute(&mut spare));
            for index in 0..(SHAKE128_RATE / 8).min((columns.end - column).div_ceil(4)) {
                let tile = unrolled!(ROW < 4 => {
                    let lane = states[ROW].lane(index);
                    [lane as u32, (lane >> 32) as u32]
                });
                visit(column, &tile);
                column += 4;
            }
        }
    }
}

pub(crate) fn add_tile_product<const N: usize>(
    tile: &Tile,
    secret: &Wide<N>,
    group: usize,
    sums: &mut [[u16; 8]; 4],
) {
    for (k, row) in secret.iter().enumerate() {
        let factors = &row.as_chunks::<4>().0[group];
        for (sums, [early, late]) in sums.iter_mut().zip(tile) {
            let entries = [*early, early >> 16, *late, late >> 16];
            let [a, b, c, d] = unrolled!(I < 4 => (entries[I] as u16).wrapping_mul(factors[I]));
            sums[k] = sums[k].wrapping_add(a).wrapping_add(b).wrapping_add(c).wrapping_add(d);
        }
    }
}
