//! The public `N` by `N` matrix A, generated piece by piece while it is multiplied.

use aes::Aes128Enc;
use aes::cipher::{Array, BlockCipherEncrypt, KeyInit};

use super::table_aes::TableAes;
use super::{PublicMatrix, PublicSeed, Tall, Wide, products, shake_row_words, with_scratch};
use crate::backend::keccak;
use crate::backend::small_device::is_small_device;

pub(crate) fn times_transposed<const N: usize>(
    a: PublicMatrix,
    secret: &Wide<N>,
    product: &mut Tall<N>,
) {
    let secret = secret.as_flattened();
    with_scratch::<N>(|scratch| {
        for_each_band(a, scratch, &mut |first, band| {
            products::rows_times_transposed(band, secret, &mut product[first..first + 8]);
        });
    });
}

pub(crate) fn add_left_multiple<const N: usize>(
    a: PublicMatrix,
    secret: &Wide<N>,
    product: &mut Wide<N>,
) {
    let (secret, product) = (secret.as_flattened(), product.as_flattened_mut());
    with_scratch::<N>(|scratch| {
        for_each_band(a, scratch, &mut |first, band| {
            products::add_times_band(secret, first, band, product);
        });
    });
}

pub(crate) fn store<const N: usize>(a: PublicMatrix, whole: &mut [[u16; N]; N]) {
    with_scratch::<N>(|scratch| {
        for_each_band(a, scratch, &mut |first, band| {
            whole[first..first + 8].as_flattened_mut().copy_from_slice(band);
        });
    });
}

/// Visits A in bands of eight rows, each with the index of its first. A band fits the L1 cache.
fn for_each_band(a: PublicMatrix, band: &mut [u16], visit: &mut dyn FnMut(usize, &[u16])) {
    let n = band.len() / 8;
    let firsts = (0..n / 8).map(|index| 8 * index);
    match a {
        PublicMatrix::Stored(whole) => {
            firsts.for_each(|first| visit(first, &whole[first * n..][..8 * n]))
        }
        PublicMatrix::Aes(key) if is_small_device() || !aes::hardware_accelerated() => {
            let tables = TableAes::new(&PublicSeed(*key));
            for first in firsts {
                table_band(&tables, first, band);
                visit(first, band);
            }
        }
        PublicMatrix::Aes(key) => {
            let cipher = Aes128Enc::new(key.into());
            for first in firsts {
                aes_band(&cipher, first, band);
                visit(first, band);
            }
        }
        PublicMatrix::Shake(seed) => {
            for first in firsts {
                shake_band(seed, first, band);
                visit(first, band);
            }
        }
    }
}

fn aes_band(cipher: &Aes128Enc, first: usize, band: &mut [u16]) {
    let n = band.len() / 8;
    let blocks: &mut [[u8; 16]] = bytemuck::cast_slice_mut(band);
    for row in 0..8 {
        let mut counter = (first + row) as u32;
        for block in &mut blocks[row * n / 8..][..n / 8] {
            *block = u128::from(counter).to_le_bytes();
            counter = counter.wrapping_add(8 << 16);
        }
    }
    cipher.encrypt_blocks(Array::cast_slice_from_core_mut(blocks));
    from_little_endian(band);
}

fn table_band(tables: &TableAes, first: usize, band: &mut [u16]) {
    let n = band.len() / 8;
    for index in 0..8 {
        tables.fill_row(first + index, bytemuck::cast_slice_mut(&mut band[index * n..][..n]));
    }
    from_little_endian(band);
}

fn shake_band(seed: &[u8; 16], first: usize, band: &mut [u16]) {
    let row_size = 2 * band.len() / 8;
    let mut rows = bytemuck::cast_slice_mut(band);
    for first in [first as u16, first as u16 + 4] {
        let mut states = [[0; 4]; 25];
        for (index, word) in shake_row_words(seed, first) {
            states[index] = [word; 4];
        }
        states[0].iter_mut().zip(0..).for_each(|(word, row)| *word |= row);
        let four = [(); 4].map(|()| rows.split_off_mut(..row_size).unwrap_or_default());
        keccak::squeeze4(&mut states, keccak::SHAKE128_RATE, four);
    }
    from_little_endian(band);
}

fn from_little_endian(entries: &mut [u16]) {
    entries.iter_mut().for_each(|entry| *entry = u16::from_le(*entry));
}
