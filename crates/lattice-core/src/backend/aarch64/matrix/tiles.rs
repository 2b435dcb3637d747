//! A, a tile at a time. A tile is some *groups* of four rows by some strips of eight columns.

use bytemuck::{bytes_of, must_cast_slice_mut};

use super::{Block, aes};
use crate::backend::aarch64::cpu::{Aes, Neon};
use crate::backend::aarch64::vector::Vector;
use crate::backend::keccak::SHAKE128_RATE;
use crate::backend::matrix::PublicMatrix;
use crate::backend::portable::matrix::shake_row_words;

/// The tallest tile. Its sums are stored once, and its tables stay in the L1 cache.
pub(super) const MOST_GROUPS: usize = 32;
/// The height of a tile in memory, which divides every dimension.
const ROWS: usize = 16;
/// Its greatest width. Two blocks of SHAKE128 are the least that fill whole strips.
const STRIPS: usize = 2 * SHAKE128_RATE / size_of::<Block>();

type Rows = [[Block; STRIPS]; ROWS];

/// Where a tile lies in A.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) first_group: usize,
    pub(super) groups: usize,
    pub(super) first_strip: usize,
    pub(super) strips: usize,
}

pub(super) trait Tile {
    /// The four blocks where a group and a strip meet, counted from the tile's corner.
    fn blocks(&self, group: usize, strip: usize) -> [Vector; 4];
}

/// A product that is summed tile by tile.
pub(super) trait Product {
    /// The bits that are inverted in each block that it gets. That is free with AES.
    const FLIP: Vector;

    fn add(&mut self, span: Span, tile: &impl Tile);
}

/// A matrix that these kernels can generate.
pub(super) struct Source<'a> {
    n: usize,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Aes(Aes, &'a [u8; 16]),
    Shake(Neon, &'a [u8; 16]),
    Stored(&'a [Block]),
}

impl<'a> Source<'a> {
    /// Gives nothing for the AES matrix on a CPU without AES instructions.
    pub(super) fn new(cpu: Neon, a: PublicMatrix<'a>, n: usize) -> Option<Self> {
        let kind = match a {
            PublicMatrix::Aes(key) => Kind::Aes(cpu.aes()?, key),
            PublicMatrix::Shake(seed) => Kind::Shake(cpu, seed),
            PublicMatrix::Stored(whole) => Kind::Stored(whole.as_chunks().0),
        };
        Some(Self { n, kind })
    }

    pub(super) fn multiply<P: Product>(self, product: &mut P) {
        let n = self.n;
        let mut add = |span: Span, rows: &Rows| {
            // A size that the compiler knows lets it drop the checks of bounds.
            let span = Span { groups: ROWS / 4, strips: span.strips.min(STRIPS), ..span };
            product.add(span, &InMemory { rows, flip: P::FLIP });
        };
        match self.kind {
            Kind::Aes(cpu, key) => aes::multiply(cpu, key, n, product),
            Kind::Shake(cpu, seed) => for_each_shake_tile(cpu, seed, n, &mut add),
            Kind::Stored(whole) => for_each_stored_tile(whole, n, &mut add),
        }
    }
}

/// The tiles in memory, from left to right, then from top to bottom.
fn spans(n: usize) -> impl Iterator<Item = Span> {
    (0..n / 4).step_by(ROWS / 4).flat_map(move |first_group| {
        (0..n / 8).step_by(STRIPS).map(move |first_strip| {
            let strips = STRIPS.min(n / 8 - first_strip);
            Span { first_group, groups: ROWS / 4, first_strip, strips }
        })
    })
}

#[inline(never)]
fn for_each_shake_tile(cpu: Neon, seed: &[u8; 16], n: usize, visit: &mut dyn FnMut(Span, &Rows)) {
    let (mut rows, mut states) = (Rows::default(), [[0; 25]; ROWS]);
    for span in spans(n) {
        if span.first_strip == 0 {
            for (row, state) in (4 * span.first_group as u16..).zip(&mut states) {
                *state = [0; 25];
                shake_row_words(seed, row).iter().for_each(|&(index, word)| state[index] = word);
            }
        }
        for start in (0..span.strips * size_of::<Block>()).step_by(SHAKE128_RATE) {
            cpu.permute_all(&mut states);
            for (row, state) in rows.iter_mut().zip(&states) {
                must_cast_slice_mut(row)[start..][..SHAKE128_RATE]
                    .copy_from_slice(&bytes_of(state)[..SHAKE128_RATE]);
            }
        }
        visit(span, &rows);
    }
}

#[inline(never)]
fn for_each_stored_tile(whole: &[Block], n: usize, visit: &mut dyn FnMut(Span, &Rows)) {
    let mut rows = Rows::default();
    for span in spans(n) {
        for (index, row) in (4 * span.first_group..).zip(&mut rows) {
            let blocks = &whole[index * (n / 8) + span.first_strip..][..span.strips];
            row[..span.strips].copy_from_slice(blocks);
        }
        visit(span, &rows);
    }
}

struct InMemory<'a> {
    rows: &'a Rows,
    flip: Vector,
}

impl Tile for InMemory<'_> {
    #[inline(always)]
    fn blocks(&self, group: usize, strip: usize) -> [Vector; 4] {
        unrolled!(ROW < 4 => Vector::of(self.rows[4 * group + ROW][strip]) ^ self.flip)
    }
}
