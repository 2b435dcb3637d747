//! The entries of A from AES-128 by table look-ups, for CPUs without AES instructions.
//!
//! **The look-ups leak the key and every block through the cache.** So this is no cipher for other
//! code to use: its key is a [`PublicSeed`], and all that it encrypts is a place in A.
//!
//! A block is `le16(row) || le16(column) || 0...`. The first round takes those four bytes to four
//! different columns of the state, so the second round's S-boxes never see two of them together.
//! After two rounds the state is therefore an xor of one term for each byte, and only eight rounds
//! are left to do for each block.

use core::array::from_fn;

use super::{MAX_DIMENSION, PublicSeed};

/// The four columns of a state, each little-endian. As entries of A, each word holds two.
pub(super) type Block = [u32; 4];

type BlockBytes = [[u8; 4]; 4];

/// What a row contributes to the state after two rounds.
#[derive(Clone, Copy)]
pub(super) struct RowTerm(Block);

/// What a column contributes to the state after two rounds.
#[derive(Clone, Copy)]
pub(super) struct ColumnTerm(Block);

pub(super) struct TableAes {
    round_keys: [Block; 11],
    /// What the low byte of a column's number adds to column 0's state. It is a multiple of 8.
    low_terms: [Block; 256 / 8],
    /// The same for the high byte.
    high_terms: [Block; MAX_DIMENSION.div_ceil(256)],
}

impl TableAes {
    #[inline(always)]
    pub(super) fn new(seed: &PublicSeed) -> Self {
        let mut aes =
            Self { round_keys: [[0; 4]; 11], low_terms: [[0; 4]; _], high_terms: [[0; 4]; _] };
        aes.expand_key(seed);
        aes.tabulate_columns();
        aes
    }

    fn expand_key(&mut self, PublicSeed(key): &PublicSeed) {
        let words = self.round_keys.as_flattened_mut();
        for (word, bytes) in words.iter_mut().zip(key.as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
        let mut round_constant = 1;
        for index in 4..words.len() {
            let mut term = words[index - 1];
            if index % 4 == 0 {
                let bytes = term.rotate_right(8).to_le_bytes().map(|byte| S_BOX[usize::from(byte)]);
                term = u32::from_le_bytes(bytes) ^ u32::from(round_constant);
                round_constant = double(round_constant);
            }
            words[index] = words[index - 4] ^ term;
        }
    }

    fn tabulate_columns(&mut self) {
        let origin = two_rounds(&self.round_keys, 0);
        for (terms, step) in [(&mut self.low_terms[..], 8), (&mut self.high_terms[..], 256)] {
            for (index, term) in (0..).zip(terms) {
                *term = xor(two_rounds(&self.round_keys, (index * step) << 16), origin);
            }
        }
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> RowTerm {
        RowTerm(two_rounds(&self.round_keys, row as u32))
    }

    /// `column` is a multiple of 8 below [`MAX_DIMENSION`].
    #[inline(always)]
    pub(super) fn column(&self, column: usize) -> ColumnTerm {
        ColumnTerm(xor(self.low_terms[column % 256 / 8], self.high_terms[column / 256]))
    }

    /// Writes the first entries of a row.
    pub(super) fn fill_row(&self, row: usize, blocks: &mut [BlockBytes]) {
        if cfg!(target_arch = "wasm32") {
            self.fill_by_rounds(row, blocks);
        } else {
            self.fill_by_blocks(row, blocks);
        }
    }

    fn fill_by_blocks(&self, row: usize, blocks: &mut [BlockBytes]) {
        let row = self.row(row);
        for (index, block) in blocks.iter_mut().enumerate() {
            *block = self.entries(&row, &self.column(8 * index)).map(u32::to_le_bytes);
        }
    }

    /// Runs each round over all the blocks in memory, where a load picks out a byte. That doubles the
    /// loads, but in Node.js with simd128 it takes a quarter off an exchange.
    fn fill_by_rounds(&self, row: usize, blocks: &mut [BlockBytes]) {
        let RowTerm(row) = self.row(row);
        for (index, block) in blocks.iter_mut().enumerate() {
            *block = xor(row, self.column(8 * index).0).map(u32::to_le_bytes);
        }
        for key in &self.round_keys[3..10] {
            round_in_memory(blocks, key, mixed);
        }
        round_in_memory(blocks, &self.round_keys[10], unmixed);
    }

    /// The eight entries that start at this row and column.
    #[inline(always)]
    pub(super) fn entries(&self, RowTerm(row): &RowTerm, ColumnTerm(column): &ColumnTerm) -> Block {
        let mut state = xor(*row, *column);
        unrolled!(ROUND in 3 4 5 6 7 8 9 => state = round(state, &self.round_keys[ROUND], mixed));
        round(state, &self.round_keys[10], unmixed)
    }
}

/// The state after two rounds on the block whose first word is `place`.
#[inline(never)]
fn two_rounds(round_keys: &[Block; 11], place: u32) -> Block {
    let state = xor([place, 0, 0, 0], round_keys[0]);
    round_keys[1..=2].iter().fold(state, |state, key| round(state, key, mixed))
}

/// `look_up` does SubBytes and any MixColumns for a byte in a row of the state.
#[inline(always)]
fn round(state: Block, key: &Block, look_up: impl Fn(u8, usize) -> u32) -> Block {
    shift_rows(
        key,
        #[inline(always)]
        |column, row| look_up((state[column] >> (8 * row)) as u8, row),
    )
}

#[inline(always)]
fn round_in_memory(blocks: &mut [BlockBytes], key: &Block, look_up: impl Fn(u8, usize) -> u32) {
    for block in blocks {
        *block =
            shift_rows(key, |column, row| look_up(block[column][row], row)).map(u32::to_le_bytes);
    }
}

/// ShiftRows and AddRoundKey around `term`, which does the rest for the byte at a column and row.
#[inline(always)]
fn shift_rows(key: &Block, term: impl Fn(usize, usize) -> u32) -> Block {
    unrolled!(COLUMN < 4 => {
        let [a, b, c, d] = unrolled!(ROW < 4 => term((COLUMN + ROW) % 4, ROW));
        key[COLUMN] ^ a ^ b ^ c ^ d
    })
}

/// SubBytes and MixColumns.
#[inline(always)]
fn mixed(byte: u8, row: usize) -> u32 {
    MIXED[row % TABLES][usize::from(byte)].rotate_left(8 * (row - row % TABLES) as u32)
}

/// SubBytes alone, for the last round.
#[inline(always)]
fn unmixed(byte: u8, row: usize) -> u32 {
    u32::from(S_BOX[usize::from(byte)]) << (8 * row)
}

#[inline(always)]
fn xor(a: Block, b: Block) -> Block {
    from_fn(|index| a[index] ^ b[index])
}

/// The tables for the four rows are rotations of the first, and 32-bit ARM rotates for free.
const TABLES: usize = if cfg!(target_arch = "arm") { 1 } else { 4 };

/// The column that MixColumns makes of one substituted byte in each row.
static MIXED: [[u32; 256]; TABLES] = {
    let (mut tables, mut index) = ([[0; 256]; TABLES], 0);
    while index < 256 * TABLES {
        let (row, value) = (index / 256, S_BOX[index % 256]);
        let column = u32::from_le_bytes([double(value), value, value, double(value) ^ value]);
        tables[row][index % 256] = column.rotate_left(8 * row as u32);
        index += 1;
    }
    tables
};

/// FIPS 197, section 5.1.1: an affine map of the inverse in AES's field.
static S_BOX: [u8; 256] = {
    // 3 generates the field's 255 units, so the inverse of 3^i is 3^(255 - i).
    let (mut powers, mut i) = ([1u8; 256], 0);
    while i < 255 {
        powers[i + 1] = double(powers[i]) ^ powers[i];
        i += 1;
    }
    let mut table = [0x63; 256];
    while i > 0 {
        let x = powers[255 - i];
        table[powers[i] as usize] ^=
            x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4);
        i -= 1;
    }
    table
};

/// Twice `value` in AES's field.
const fn double(value: u8) -> u8 {
    (value << 1) ^ ((value >> 7) * 0x1B)
}

#[cfg(test)]
mod tests {
    use aes::cipher::{BlockCipherEncrypt, KeyInit};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(testkit::seeded(64))]

        #[test]
        fn every_column_of_a_row_equals_the_aes_crates(seed: [u8; 16], row in 0..MAX_DIMENSION) {
            let (tables, cipher) = (TableAes::new(&PublicSeed(seed)), aes::Aes128::new(&seed.into()));
            let [mut by_blocks, mut by_rounds] = [[[[!0; 4]; 4]; MAX_DIMENSION / 8]; 2];
            tables.fill_by_blocks(row, &mut by_blocks);
            tables.fill_by_rounds(row, &mut by_rounds);
            prop_assert_eq!(by_blocks, by_rounds);
            for (found, column) in by_blocks.iter().zip((0..).step_by(8)) {
                let mut expected = ((row | column << 16) as u128).to_le_bytes().into();
                cipher.encrypt_block(&mut expected);
                prop_assert_eq!(found.as_flattened(), &expected[..]);
            }
        }
    }
}
