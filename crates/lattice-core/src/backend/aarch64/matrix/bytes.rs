//! Products by SDOT, for a secret that fits bytes. It does twice the work of an MLA in no more time.
//!
//! An entry of A is `low + 256 high`, and each byte is multiplied on its own. SDOT reads signs. That
//! does not matter in the high byte, modulo 2^16. The low one arrives with its top bit inverted, so
//! it reads as `low - 128`, and 128 times the sum of the secret's row makes up for that.

use super::tiles::{MOST_GROUPS, Product, Source, Span, Tile};
use super::{Block, add_to, add_to_strip, strip_of};
use crate::backend::aarch64::cpu::Dot;
use crate::backend::aarch64::vector::Vector;
use crate::backend::matrix::Wide;
use crate::hardening::wiped::Wiped;

const TOP_OF_LOW_BYTES: Vector = Vector::of([0x80u16; 8]);

/// Four neighbouring bytes of each of the secret's eight rows.
type Quad = [Vector; 2];

/// The secret as SDOT needs it.
pub(super) struct Weights<'a> {
    quads: &'a [Quad],
    /// 128 times the sum of each row.
    bias: &'a Block,
}

#[inline(never)]
pub(super) fn with_weights<const N: usize>(noise: &Wide<N>, run: impl FnOnce(Weights)) {
    let mut bytes = Wiped::<[[u8; 8]; N]>::zeroed();
    let mut bias = Wiped::<Block>::zeroed();
    let quads = bytemuck::cast_slice_mut(&mut *bytes);
    rearrange(noise.as_flattened(), quads, &mut bias);
    run(Weights { quads: quads.as_flattened(), bias: &bias });
}

fn rearrange(noise: &[u16], quads: &mut [[Quad; 2]], bias: &mut Block) {
    let mut sums = [Vector::ZERO; 8];
    for (strip, [first, second]) in quads.iter_mut().enumerate() {
        let rows = strip_of(noise, strip);
        sums = unrolled!(K < 8 => sums[K] + rows[K]);
        unrolled!(HALF < 2 => {
            let [a, b, c, d] = unrolled!(K < 4 => rows[4 * HALF + K]);
            first[HALF] = a.zip_low_64(b).even_lanes_8(c.zip_low_64(d));
            second[HALF] = a.zip_high_64(b).even_lanes_8(c.zip_high_64(d));
        });
    }
    *bias = sums.map(|sum| sum.sum_of_lanes() << 7);
}

pub(super) fn times_transposed(cpu: Dot, a: Source, weights: Weights, product: &mut [Block]) {
    product.fill(*weights.bias);
    let (weights, sums) = (weights.quads.as_chunks().0, product.as_chunks_mut().0);
    a.multiply(&mut OnTheRight { cpu, weights, sums });
}

pub(super) fn add_left_multiple(cpu: Dot, a: Source, weights: Weights, product: &mut [u16]) {
    for (row, bias) in product.chunks_exact_mut(product.len() / 8).zip(weights.bias) {
        row.iter_mut().for_each(|entry| *entry = entry.wrapping_add(*bias));
    }
    let high_bytes = &mut [[Vector::ZERO; 2]; MOST_GROUPS];
    a.multiply(&mut OnTheLeft { cpu, weights: weights.quads, sums: product, high_bytes });
}

/// The low 16 bits of eight 32-bit sums.
#[inline(always)]
fn narrow([first, second]: [Vector; 2]) -> Vector {
    first.even_lanes(second)
}

struct OnTheRight<'a> {
    cpu: Dot,
    weights: &'a [[Quad; 2]],
    sums: &'a mut [[Block; 4]],
}

impl Product for OnTheRight<'_> {
    const FLIP: Vector = TOP_OF_LOW_BYTES;

    #[inline(always)]
    fn add(&mut self, span: Span, tile: &impl Tile) {
        let weights = &self.weights[span.first_strip..][..span.strips];
        for (group, rows) in self.sums[span.first_group..][..span.groups].iter_mut().enumerate() {
            // For each row, of its low bytes and of its high bytes.
            let mut sums = [[[Vector::ZERO; 2]; 2]; 4];
            for (strip, weights) in weights.iter().enumerate() {
                let blocks = tile.blocks(group, strip);
                // Each has eight bytes of one row, then eight of the next.
                let bytes = unrolled!(PAIR < 2 => {
                    let (first, second) = (blocks[2 * PAIR], blocks[2 * PAIR + 1]);
                    [first.even_lanes_8(second), first.odd_lanes_8(second)]
                });
                unrolled!(QUAD < 2 => unrolled!(HALF < 2 => unrolled!(ROW < 4 => unrolled!(BYTE < 2 => {
                    let (sum, entries) = (&mut sums[ROW][BYTE][HALF], bytes[ROW / 2][BYTE]);
                    *sum = self.cpu.add_products::<{ ROW % 2 * 2 + QUAD }>(*sum, weights[QUAD][HALF], entries);
                }))));
            }
            for (row, [low, high]) in rows.iter_mut().zip(sums) {
                add_to(row, narrow(low) + narrow(high).shift_left::<8>());
            }
        }
    }
}

struct OnTheLeft<'a> {
    cpu: Dot,
    weights: &'a [Quad],
    sums: &'a mut [u16],
    /// The registers hold the sums of only one byte of a strip, so the other waits here.
    high_bytes: &'a mut [[Vector; 2]; MOST_GROUPS],
}

impl Product for OnTheLeft<'_> {
    const FLIP: Vector = TOP_OF_LOW_BYTES;

    #[inline(always)]
    fn add(&mut self, span: Span, tile: &impl Tile) {
        let weights = &self.weights[span.first_group..][..span.groups];
        let high_bytes = &mut self.high_bytes[..span.groups];
        for strip in 0..span.strips {
            let mut sums = [[Vector::ZERO; 2]; 8];
            for (group, (weights, high)) in weights.iter().zip(&mut *high_bytes).enumerate() {
                let [a, b, c, d] = tile.blocks(group, strip);
                *high = [a.weave_odd_8(b), c.weave_odd_8(d)];
                add_columns(self.cpu, &mut sums, [a.weave_even_8(b), c.weave_even_8(d)], weights);
            }
            let low = sums.map(narrow);
            let mut sums = [[Vector::ZERO; 2]; 8];
            for (weights, high) in weights.iter().zip(&*high_bytes) {
                add_columns(self.cpu, &mut sums, *high, weights);
            }
            let terms = unrolled!(K < 8 => low[K] + narrow(sums[K]).shift_left::<8>());
            add_to_strip(self.sums, span.first_strip + strip, terms);
        }
    }
}

/// `upper` and `lower` each have a byte from two rows in each of eight columns.
#[inline(always)]
fn add_columns(cpu: Dot, sums: &mut [[Vector; 2]; 8], [upper, lower]: [Vector; 2], weights: &Quad) {
    let columns = [upper.zip_low(lower), upper.zip_high(lower)];
    unrolled!(K < 8 => unrolled!(HALF < 2 => {
        sums[K][HALF] = cpu.add_products::<{ K % 4 }>(sums[K][HALF], columns[HALF], weights[K / 4]);
    }));
}
