//! Products by MLA, for any secret. Its transpose is the *weights*: one vector for each row of A in
//! `S * A`, and for each column in `A * S`.

use super::tiles::{Product, Source, Span, Tile};
use super::{Block, add_to, add_to_strip, strip_of};
use crate::backend::aarch64::vector::Vector;

pub(super) fn times_transposed(
    a: Source,
    secret: &[u16],
    product: &mut [Block],
    scratch: &mut [[Vector; 8]],
) {
    transpose(secret, scratch);
    product.fill([0; 8]);
    a.multiply(&mut OnTheRight { weights: scratch, sums: product.as_chunks_mut().0 });
}

pub(super) fn add_left_multiple(
    a: Source,
    secret: &[u16],
    product: &mut [u16],
    scratch: &mut [[Vector; 8]],
) {
    transpose(secret, scratch);
    a.multiply(&mut OnTheLeft { weights: scratch.as_flattened().as_chunks().0, sums: product });
}

struct OnTheRight<'a> {
    weights: &'a [[Vector; 8]],
    sums: &'a mut [[Block; 4]],
}

impl Product for OnTheRight<'_> {
    const FLIP: Vector = Vector::ZERO;

    #[inline(always)]
    fn add(&mut self, span: Span, tile: &impl Tile) {
        let weights = &self.weights[span.first_strip..][..span.strips];
        for (group, rows) in self.sums[span.first_group..][..span.groups].iter_mut().enumerate() {
            let mut sums = [Vector::ZERO; 4];
            for (strip, weights) in weights.iter().enumerate() {
                let blocks = tile.blocks(group, strip);
                unrolled!(J < 8 => unrolled!(ROW < 4 => {
                    sums[ROW] = sums[ROW].add_multiple::<{ J as i32 }>(weights[J], blocks[ROW]);
                }));
            }
            unrolled!(ROW < 4 => add_to(&mut rows[ROW], sums[ROW]));
        }
    }
}

struct OnTheLeft<'a> {
    weights: &'a [[Vector; 4]],
    sums: &'a mut [u16],
}

impl Product for OnTheLeft<'_> {
    const FLIP: Vector = Vector::ZERO;

    #[inline(always)]
    fn add(&mut self, span: Span, tile: &impl Tile) {
        let weights = &self.weights[span.first_group..][..span.groups];
        for strip in 0..span.strips {
            let mut sums = [Vector::ZERO; 8];
            for (group, weights) in weights.iter().enumerate() {
                let blocks = tile.blocks(group, strip);
                unrolled!(ROW < 4 => unrolled!(K < 8 => {
                    sums[K] = sums[K].add_multiple::<{ K as i32 }>(blocks[ROW], weights[ROW]);
                }));
            }
            add_to_strip(self.sums, span.first_strip + strip, sums);
        }
    }
}

pub(super) fn wide_times_tall(wide: [&[u16]; 8], tall: &[Block]) -> [Vector; 8] {
    let mut sums = [Vector::ZERO; 8];
    let (eights, rest) = tall.as_chunks::<8>();
    let factors = wide.map(|row| &row.as_chunks::<8>().0[..eights.len()]);
    for (index, rows) in eights.iter().enumerate() {
        let factors = unrolled!(K < 8 => Vector::of(factors[K][index]));
        unrolled!(I < 8 => unrolled!(K < 8 => {
            sums[K] = sums[K].add_multiple::<{ I as i32 }>(Vector::of(rows[I]), factors[K]);
        }));
    }
    for (index, row) in (8 * eights.len()..).zip(rest) {
        sums = unrolled!(K < 8 => sums[K] + Vector::of(*row) * Vector::of([wide[K][index]; 8]));
    }
    sums
}

fn transpose(secret: &[u16], weights: &mut [[Vector; 8]]) {
    // Three perfect shuffles of eight rows transpose them.
    let shuffle = |rows: [Vector; 8]| {
        let pairs =
            unrolled!(I < 4 => [rows[I].zip_low(rows[I + 4]), rows[I].zip_high(rows[I + 4])]);
        bytemuck::must_cast(pairs)
    };
    for (strip, weights) in weights.iter_mut().enumerate() {
        *weights = shuffle(shuffle(shuffle(strip_of(secret, strip))));
    }
}
