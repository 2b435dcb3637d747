//! The search of a 127-bit cumulative table.

use crate::hardening::barrier::opaque;

pub(crate) const MOST_ROWS: usize = 63;
const SIGN: u128 = 1 << 127;

/// Eight 128-bit values as four 32-bit limbs, lowest first. Each limb's top bit is flipped, since
/// vector comparisons are signed.
pub(crate) type Limbs = [[u32; 8]; 4];

/// The rows, and the same rows in eight groups for a search in vector registers.
#[derive(Clone)]
#[cfg_attr(not(x86_simd), expect(dead_code, reason = "the scan needs no groups"))]
pub struct CumulativeTable {
    rows: [u128; MOST_ROWS],
    length: usize,
    /// Rows in a group. The last group has at least one row of padding, which no word reaches.
    pub(crate) group_size: usize,
    /// Entry j holds row j of each group.
    pub(crate) columns: [Limbs; (MOST_ROWS + 1) / 8],
}

impl CumulativeTable {
    /// There are up to [`MOST_ROWS`] rows. They are below 2^127 and do not decrease.
    #[inline]
    pub(crate) const fn new(rows: &[u128]) -> Self {
        let (length, group_size) = (rows.len(), rows.len() / 8 + 1);
        let mut table = Self { rows: [0; _], length, group_size, columns: [[[0; 8]; 4]; _] };
        table.rows.split_at_mut(length).0.copy_from_slice(rows);
        let (mut index, mut column, mut group) = (0, 0, 0);
        while group < 8 {
            assert!(
                index >= length
                    || rows[index] < SIGN && (index == 0 || rows[index - 1] <= rows[index])
            );
            let (row, mut limb) = (if index < length { rows[index] } else { SIGN }, 0);
            while limb < 4 {
                table.columns[column][limb][group] = (row >> (32 * limb)) as u32 ^ 1 << 31;
                limb += 1;
            }
            (index, column) = (index + 1, column + 1);
            if column == group_size {
                (column, group) = (0, group + 1);
            }
        }
        table
    }

    /// Row i is 2^127 times the chance of a magnitude up to i.
    pub const fn rows(&self) -> &[u128] {
        self.rows.split_at(self.length).0
    }
}

/// Compares each word with every row.
pub(crate) fn sample(table: &CumulativeTable, words: &[[u8; 16]], noise: &mut [i8]) {
    let rows = table.rows();
    for (word, sample) in words.iter().zip(noise) {
        let word = u128::from_le_bytes(*word);
        // With the top bit set, the difference keeps it exactly if the row is not larger.
        let passed = |row: &u128| ((word | SIGN).wrapping_sub(*row) >> 127) as u64;
        let magnitude = rows.iter().map(passed).fold(0, u64::wrapping_add);
        let sign = opaque(((word >> 127) as u64).wrapping_neg());
        *sample = (magnitude ^ sign).wrapping_sub(sign) as i8;
    }
}
