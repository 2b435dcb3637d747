//! The public matrix product beside three plain loops.

use std::hint::black_box;

use benches::Table;
use lattice_core::matrix::Matrix;

pub(crate) fn rows(table: &mut Table) {
    row::<1, 1024, 1024>(table);
    row::<8, 640, 640>(table);
    row::<256, 256, 256>(table);
    row::<640, 640, 8>(table);
    row::<1024, 1024, 1>(table);
    row::<8, 976, 8>(table);
    row::<8, 8, 8>(table);
}

fn filled<const ROWS: usize, const COLUMNS: usize>() -> Box<Matrix<ROWS, COLUMNS, 16>> {
    let mut matrix: Box<Matrix<ROWS, COLUMNS, 16>> = bytemuck::zeroed_box();
    matrix.set_entries(|i, j| (i * 7919 + j * 31) as i32);
    matrix
}

fn row<const ROWS: usize, const INNER: usize, const COLUMNS: usize>(table: &mut Table) {
    let work = format!("Matrix product, {ROWS}×{INNER} by {INNER}×{COLUMNS}");
    if !table.wants(&work) {
        return;
    }
    let (left, right) = (filled::<ROWS, INNER>(), filled::<INNER, COLUMNS>());
    let (mut ours, mut theirs) = (filled::<ROWS, COLUMNS>(), vec![[0; COLUMNS]; ROWS]);
    table.row(
        (&work, || black_box(&mut ours).set_product(black_box(&left), black_box(&right))),
        ("three loops", || {
            loops(black_box(&mut theirs), left.entries(), black_box(right.entries()))
        }),
    );
}

/// In the order that the compiler vectorises.
#[inline(never)]
fn loops<const INNER: usize, const COLUMNS: usize>(
    product: &mut [[u16; COLUMNS]],
    left: &[[u16; INNER]],
    right: &[[u16; COLUMNS]; INNER],
) {
    for (sums, weights) in product.iter_mut().zip(left) {
        sums.fill(0);
        for (weight, row) in weights.iter().zip(right) {
            for (sum, entry) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(weight.wrapping_mul(*entry));
            }
        }
    }
}
