//! Products with a few rows or columns of A at a time, which need no room for A. Outside the stable
//! interface.

pub use crate::backend::matrix::{Aes, Generator, Shake};
use crate::backend::matrix::{Tile, Wide, add_tile_product, check_dimension};

/// `product = A[first_row.., ..] * transpose(secret)`, for a multiple of four rows.
#[inline(never)]
pub fn rows_times_transposed<const N: usize>(
    a: &impl Generator,
    first_row: usize,
    secret: &Wide<N>,
    product: &mut [[u16; 8]],
) {
    const { check_dimension(N) };
    product.as_flattened_mut().fill(0);
    let (bands, rest) = product.as_chunks_mut();
    assert!(rest.is_empty());
    for (index, sums) in bands.iter_mut().enumerate() {
        a.for_each_tile(
            first_row + 4 * index,
            0..N,
            #[inline(always)]
            |column, tile| add_tile_product(tile, secret, column / 4, sums),
        );
    }
}

/// `transpose(sums) += secret * A[first_row.., first_column..]`. The columns come in multiples of
/// eight, and start at 0 unless the generator seeks.
#[inline(never)]
pub fn add_left_multiple<const ROWS: usize>(
    a: &impl Generator,
    [first_row, first_column]: [usize; 2],
    secret: &Wide<ROWS>,
    sums: &mut [[u16; 8]],
) {
    const { assert!(ROWS.is_multiple_of(4)) };
    assert!(first_column.is_multiple_of(8) && sums.len().is_multiple_of(8));
    let columns = first_column..first_column + sums.len();
    let sums = sums.as_chunks_mut().0;
    for band in 0..ROWS / 4 {
        a.for_each_tile(
            first_row + 4 * band,
            columns.clone(),
            #[inline(always)]
            |column, tile| {
                add_tile_product(&transposed(tile), secret, band, &mut sums[column / 4]);
            },
        );
    }
}

#[inline(always)]
fn transposed([a, b, c, d]: &Tile) -> Tile {
    let lows = |first: u32, second: u32| first & 0xFFFF | second << 16;
    let highs = |first: u32, second: u32| first >> 16 | second & 0xFFFF_0000;
    [
        [lows(a[0], b[0]), lows(c[0], d[0])],
        [highs(a[0], b[0]), highs(c[0], d[0])],
        [lows(a[1], b[1]), lows(c[1], d[1])],
        [highs(a[1], b[1]), highs(c[1], d[1])],
    ]
}
