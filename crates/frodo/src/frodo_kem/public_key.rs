//! A public key as it travels: `seedA || Pack(B)`.

use lattice_core::internal::matrix::{Wide, unpack};

use super::parameters::{MAX_SECRET, Parameters, SEED_A};

pub(super) fn seed_a(public: &[u8]) -> &[u8; SEED_A] {
    public.first_chunk().expect("keys have a fixed size")
}

/// Unpacks `ROWS` rows of B, from row `first`.
pub(super) fn read_b_transposed<const ROWS: usize>(
    set: &Parameters,
    packed_b: &[u8],
    first: usize,
    transposed: &mut Wide<ROWS>,
) {
    for index in 0..ROWS {
        let row = row_of_b(set, packed_b, first + index);
        transposed.iter_mut().zip(row).for_each(|(column, entry)| column[index] = entry);
    }
}

pub(super) fn row_of_b(set: &Parameters, packed_b: &[u8], index: usize) -> [u16; 8] {
    let (log_q, mut row) = (set.level.log_q, [0; 8]);
    unpack(log_q, &packed_b[index * log_q..][..log_q], &mut row);
    row
}

/// pkh.
pub(super) fn hash_key(set: &Parameters, public: &[u8]) -> [u8; MAX_SECRET] {
    let mut key_hash = [0; MAX_SECRET];
    set.level.hash.hash(&[public], &mut key_hash[..set.secret_size()]);
    key_hash
}
