//! Plain LWE.

use lattice_core::internal::hooks::same_on_each_backend;
use lattice_core::internal::matrix::tiled::{self, Aes, Generator, Shake};
use lattice_core::internal::matrix::{self, PublicMatrix, Square, Tall, Wide};
use lattice_core::matrix::PublicSeed;

use crate::input::{Input, written};

/// Mostly small dimensions, which have every remainder that the unrolled loops see and are quick.
pub fn products(input: &mut Input<'_>) {
    let small = [at::<64>, at::<80>, at::<96>, at::<112>, at::<144>, at::<176>, at::<304>];
    let shipped = [at::<352>, at::<592>, at::<640>, at::<752>, at::<864>, at::<976>, at::<1344>];
    let is_shipped = input.byte() == u8::MAX;
    input.pick(if is_shipped { &shipped[..] } else { &small })(input);
}

fn wide<const N: usize>(entries: &mut [u16]) -> &mut Wide<N> {
    entries.as_chunks_mut().0.try_into().unwrap()
}

fn tall<const N: usize>(entries: &mut [u16]) -> &mut Tall<N> {
    entries.as_chunks_mut().0.try_into().unwrap()
}

fn at<const N: usize>(input: &mut Input<'_>) {
    let (operation, source, seed) = (input.size(6), input.size(2), input.array());
    let stored = if source == 2 { input.words(N * N) } else { Vec::new() };
    let a = [PublicMatrix::Aes(&seed), PublicMatrix::Shake(&seed), PublicMatrix::Stored(&stored)];
    let (a, mut secret, mut other) = (a[source], input.words(8 * N), input.words(8 * N));
    let mut noise: Vec<u16> = secret.iter().map(|&entry| entry as i8 as u16).collect();
    let (secret, noise) = (&*wide::<N>(&mut secret), &*wide::<N>(&mut noise));
    let square = |kernel: &mut dyn FnMut(&mut Square)| written(64, |product| kernel(wide(product)));
    same_on_each_backend(|| match operation {
        0 => written(8 * N, |product| a.times_transposed(secret, tall(product))),
        1 => written(8 * N, |product| a.left_multiply(secret, wide(product))),
        2 => written(N * N, |whole| a.store::<N>(whole.as_chunks_mut().0.try_into().unwrap())),
        3 => square(&mut |product| matrix::wide_times_tall(secret, tall(&mut other), product)),
        4 => written(8 * N, |product| a.times_noise_transposed(noise, tall(product))),
        5 => written(8 * N, |product| a.left_multiply_noise(noise, wide(product))),
        _ => {
            square(&mut |product| matrix::wide_times_transposed(secret, wide(&mut other), product))
        }
    });
}

/// A microcontroller's products, with its table-driven AES and its 32-bit Keccak, against the host's.
pub fn tiles(input: &mut Input<'_>) {
    input.pick(&[tiles_from::<Aes>, tiles_from::<Shake>])(input);
}

fn tiles_from<G: Generator>(input: &mut Input<'_>) {
    // A row of this length ends within the second block of SHAKE128.
    const N: usize = 96;
    let (seed, mut secret) = (input.array(), input.words(8 * N));
    let (a, whole, secret) = (G::new(&PublicSeed(seed)), G::whole(&seed), &*wide::<N>(&mut secret));
    assert_eq!(
        written(8 * N, |product| tiled::rows_times_transposed(&a, 0, secret, tall::<N>(product))),
        written(8 * N, |product| whole.times_transposed(secret, tall(product)))
    );
    let mut columns = vec![[0; 8]; N];
    tiled::add_left_multiple(&a, [0, 0], secret, &mut columns);
    let rows = written(8 * N, |product| whole.left_multiply(secret, wide(product)));
    assert!((0..8 * N).all(|place| rows[place] == columns[place % N][place / N]));
}

/// Any table, with words at and beside its entries.
pub fn noise(input: &mut Input<'_>) {
    let (rows, count) = (1 + input.size(11), 16 * input.size(20));
    let mut table: Vec<u16> = input.values(rows, 0x7FFF);
    table.sort_unstable();
    let mut words = input.words(count);
    for word in words.iter_mut().filter(|word| **word & 0x80 != 0) {
        let entry = table[usize::from(*word >> 8) % rows];
        *word = (2 * entry).wrapping_add(*word % 8).wrapping_sub(2);
    }
    let term = input.words(count);
    same_on_each_backend(|| {
        let (mut noise, mut sum) = (words.clone(), words.clone());
        matrix::sample(&table, &mut noise);
        matrix::add(&mut sum, &term);
        (noise, sum)
    });
}

pub fn packing(input: &mut Input<'_>) {
    let (width, groups) = (input.pick(&[1, 2, 4, 11, 12, 15, 16]), input.size(40));
    let (entries, bytes) = (input.words(8 * groups), input.bytes(width * groups));
    same_on_each_backend(|| {
        (
            written(bytes.len(), |packed| matrix::pack(width, &entries, packed)),
            written(entries.len(), |unpacked| matrix::unpack(width, &bytes, unpacked)),
        )
    });
}
