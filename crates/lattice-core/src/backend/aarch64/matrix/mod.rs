//! Plain LWE. A product with A joins a source of tiles, from `tiles`, and a way to multiply them,
//! from `words` or `bytes`. The compiler merges the two into one loop, so a block that AES has just
//! made is multiplied in its register while the next is encrypted.

mod aes;
mod bytes;
mod tiles;
mod words;

use bytemuck::{cast_slice_mut, must_cast};
use tiles::Source;

use super::cpu::Neon;
use super::fields::{self, First};
use super::vector::Vector;
use crate::backend::matrix::{Kernels, PublicMatrix, Square, Tall, Wide};
use crate::backend::portable::matrix::{packing, public, with_scratch};

impl Kernels for Neon {
    fn times_transposed<const N: usize>(
        self,
        a: PublicMatrix,
        secret: &Wide<N>,
        product: &mut Tall<N>,
    ) {
        let Some(a) = Source::new(self, a, N) else {
            return public::times_transposed(a, secret, product);
        };
        with_scratch::<N>(|scratch| {
            words::times_transposed(a, secret.as_flattened(), product, cast_slice_mut(scratch));
        });
    }

    fn add_left_multiple<const N: usize>(
        self,
        a: PublicMatrix,
        secret: &Wide<N>,
        product: &mut Wide<N>,
    ) {
        let Some(a) = Source::new(self, a, N) else {
            return public::add_left_multiple(a, secret, product);
        };
        let (secret, product) = (secret.as_flattened(), product.as_flattened_mut());
        with_scratch::<N>(|scratch| {
            words::add_left_multiple(a, secret, product, cast_slice_mut(scratch));
        });
    }

    fn times_noise_transposed<const N: usize>(
        self,
        a: PublicMatrix,
        noise: &Wide<N>,
        product: &mut Tall<N>,
    ) {
        let (Some(cpu), Some(a)) = (self.dot(), Source::new(self, a, N)) else {
            return self.times_transposed(a, noise, product);
        };
        bytes::with_weights(noise, |weights| bytes::times_transposed(cpu, a, weights, product));
    }

    fn add_noise_multiple<const N: usize>(
        self,
        a: PublicMatrix,
        noise: &Wide<N>,
        product: &mut Wide<N>,
    ) {
        let (Some(cpu), Some(a)) = (self.dot(), Source::new(self, a, N)) else {
            return self.add_left_multiple(a, noise, product);
        };
        let product = product.as_flattened_mut();
        bytes::with_weights(noise, |weights| bytes::add_left_multiple(cpu, a, weights, product));
    }

    fn wide_times_tall(self, wide: [&[u16]; 8], tall: &[[u16; 8]], product: &mut Square) {
        *product = must_cast(words::wide_times_tall(wide, tall));
    }

    fn pack<const W: usize>(self, entries: &[u16], bytes: &mut [u8]) {
        if !fields::serves(W) {
            return packing::pack::<W>(entries, bytes);
        }
        fields::pack::<W>(First::HighestBit, entries.as_chunks().0, bytes);
    }

    fn unpack<const W: usize>(self, bytes: &[u8], entries: &mut [u16]) {
        if !fields::serves(W) {
            return packing::unpack::<W>(bytes, entries);
        }
        fields::unpack::<W>(First::HighestBit, bytes, entries.as_chunks_mut().0);
    }
}

/// Eight neighbouring entries of a row. A *strip* is a column of blocks.
type Block = [u16; 8];

/// One strip of a wide matrix, which is flat: 8 rows of equal length.
#[inline(always)]
fn strip_of(wide: &[u16], strip: usize) -> [Vector; 8] {
    let blocks: &[Block] = wide.as_chunks().0;
    unrolled!(K < 8 => Vector::of(blocks[K * (blocks.len() / 8) + strip]))
}

#[inline(always)]
fn add_to_strip(wide: &mut [u16], strip: usize, terms: [Vector; 8]) {
    let blocks: &mut [Block] = wide.as_chunks_mut().0;
    let strips = blocks.len() / 8;
    unrolled!(K < 8 => add_to(&mut blocks[K * strips + strip], terms[K]));
}

#[inline(always)]
fn add_to(block: &mut Block, term: Vector) {
    *block = must_cast(Vector::of(*block) + term);
}
