//! Products with matrices that are in memory, as plain loops that the compiler vectorises.

use core::array::from_fn;

use crate::backend::vectorised;

#[inline(always)]
fn rows_of(wide: &[u16], n: usize) -> [&[u16]; 8] {
    from_fn(|row| &wide[row * n..][..n])
}

/// `product = rows * transpose(wide)`, for as many rows as `product` has.
pub(crate) fn rows_times_transposed(rows: &[u16], wide: &[u16], product: &mut [[u16; 8]]) {
    #[inline(always)]
    fn kernel(rows: &[u16], wide: &[u16], product: &mut [[u16; 8]]) {
        let n = wide.len() / 8;
        let wide = rows_of(wide, n);
        for (index, product) in product.iter_mut().enumerate() {
            let row = &rows[index * n..][..n];
            let mut sums = [0u16; 8];
            for column in 0..n {
                for k in 0..8 {
                    sums[k] = sums[k].wrapping_add(row[column].wrapping_mul(wide[k][column]));
                }
            }
            *product = sums;
        }
    }
    vectorised(
        #[inline(always)]
        || kernel(rows, wide, product),
    );
}

/// `product += wide[.., first..first + 8] * band`, where `band` is eight rows.
pub(crate) fn add_times_band(wide: &[u16], first: usize, band: &[u16], product: &mut [u16]) {
    #[inline(always)]
    fn kernel(wide: &[u16], first: usize, band: &[u16], product: &mut [u16]) {
        let n = wide.len() / 8;
        let band = rows_of(band, n);
        for k in 0..8 {
            let factors = &wide[k * n + first..][..8];
            let factors: [u16; 8] = from_fn(|row| factors[row]);
            let sums = &mut product[k * n..][..n];
            for column in 0..n {
                let mut sum = sums[column];
                for row in 0..8 {
                    sum = sum.wrapping_add(factors[row].wrapping_mul(band[row][column]));
                }
                sums[column] = sum;
            }
        }
    }
    vectorised(
        #[inline(always)]
        || kernel(wide, first, band, product),
    );
}

/// `product = wide * tall`.
pub(crate) fn wide_times_tall(wide: &[u16], tall: &[[u16; 8]], product: &mut [[u16; 8]; 8]) {
    /// Rows of `tall` that are transposed at a time, so that the kernel above serves.
    const STEP: usize = 16;
    let n = tall.len();
    *product = [[0; 8]; 8];
    vectorised(
        #[inline(always)]
        || {
            let mut sums = crate::wipe::Wiped::<[[[u16; STEP]; 8]; 8]>::zeroed();
            for (step, rows) in tall.as_chunks::<STEP>().0.iter().enumerate() {
                let columns: [[u16; STEP]; 8] = from_fn(|j| from_fn(|i| rows[i][j]));
                for k in 0..8 {
                    let factors = &wide[k * n + step * STEP..][..STEP];
                    for j in 0..8 {
                        sums[k][j] = from_fn(|i| {
                            sums[k][j][i].wrapping_add(factors[i].wrapping_mul(columns[j][i]))
                        });
                    }
                }
            }
            for (entry, lanes) in product.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *entry = lanes.iter().fold(0, |sum, lane| sum.wrapping_add(*lane));
            }
        },
    );
}
