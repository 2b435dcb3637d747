//! Blocks of the AES matrix, at eight rounds each.
//!
//! The row i and the column j of a block are its first four bytes. The first ShiftRows sends each
//! to a column of its own, so no S-box of the first two rounds sees both i and j. The state after
//! those rounds is therefore a term of i xor a term of j, and AESE begins with just such an xor.

use bytemuck::must_cast;

use super::tiles::{MOST_GROUPS, Product, Span, Tile};
use crate::backend::aarch64::cpu::Aes;
use crate::backend::aarch64::vector::Vector;
use crate::backend::matrix::MAX_DIMENSION;

/// The key is a public seed, so nothing here is wiped.
#[inline(never)]
pub(super) fn multiply<P: Product>(cpu: Aes, key: &[u8; 16], n: usize, product: &mut P) {
    let [whitening, first, second, keys @ .., last] = expand(cpu, key);
    let two_rounds = |i: usize, j: usize| {
        let block = Vector::of([i as u16, j as u16, 0, 0, 0, 0, 0, 0]);
        cpu.round(cpu.round(block, whitening), first)
    };
    let column_terms = &mut [Vector::ZERO; MAX_DIMENSION / 8][..n / 8];
    let common = two_rounds(0, 0) ^ second;
    for (strip, term) in column_terms.iter_mut().enumerate() {
        *term = two_rounds(0, 8 * strip) ^ common;
    }
    let mut row_terms = [[Vector::ZERO; 4]; MOST_GROUPS];
    for first_group in (0..n / 4).step_by(MOST_GROUPS) {
        let row_terms = &mut row_terms[..MOST_GROUPS.min(n / 4 - first_group)];
        for (row, term) in (4 * first_group..).zip(row_terms.as_flattened_mut()) {
            *term = two_rounds(row, 0);
        }
        let span = Span { first_group, groups: row_terms.len(), first_strip: 0, strips: n / 8 };
        product.add(span, &Band { cpu, row_terms, column_terms, keys, last: last ^ P::FLIP });
    }
}

struct Band<'a> {
    cpu: Aes,
    row_terms: &'a [[Vector; 4]],
    column_terms: &'a [Vector],
    /// The keys that end rounds 3 to 9.
    keys: [Vector; 7],
    last: Vector,
}

impl Tile for Band<'_> {
    #[inline(always)]
    fn blocks(&self, group: usize, strip: usize) -> [Vector; 4] {
        let (cpu, rows, column) = (self.cpu, &self.row_terms[group], self.column_terms[strip]);
        let mut states = unrolled!(ROW < 4 => cpu.round(rows[ROW], column));
        unrolled!(KEY in 0 1 2 3 4 5 => {
            states = unrolled!(ROW < 4 => cpu.round(states[ROW], self.keys[KEY]));
        });
        unrolled!(ROW < 4 => cpu.last_round(states[ROW], self.keys[6]) ^ self.last)
    }
}

/// FIPS 197, algorithm 2.
fn expand(cpu: Aes, key: &[u8; 16]) -> [Vector; 11] {
    let mut keys = [Vector::of(*key); 11];
    let (mut words, mut constant): ([u32; 4], u8) = (must_cast(*key), 1);
    for key in &mut keys[1..] {
        // With four equal columns ShiftRows does nothing, which leaves SubWord.
        let [substituted, ..]: [u32; 4] =
            must_cast(cpu.last_round(Vector::of([words[3]; 4]), Vector::ZERO));
        let mut previous = substituted.rotate_right(8) ^ u32::from(constant);
        for word in &mut words {
            *word ^= previous;
            previous = *word;
        }
        *key = Vector::of(words);
        constant = (constant << 1) ^ ((constant >> 7) * 0x1B);
    }
    keys
}
