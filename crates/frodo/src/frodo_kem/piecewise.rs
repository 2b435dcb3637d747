//! The products for a microcontroller, which has no room for a row of A beside two unpacked matrices.
//!
//! Packed matrices are read sixteen rows or columns at a time, and S' is kept in five bits an entry.
//! B' is worked out in strips of columns, each packed and handed on before the next begins.

use core::marker::PhantomData;
use core::ops::Range;

use lattice_core::internal::hash::Shake;
use lattice_core::internal::matrix::tiled::{self, Generator};
use lattice_core::internal::matrix::{self, Square, Tall, Wide, unpack};
use lattice_core::matrix::PublicSeed;
use lattice_core::secret::Wiped;

use super::encryption::Recipient;
use super::message;
use super::noise::Noise;
use super::output::Output;
use super::parameters::{MAX_SECRET, Parameters, SEED_A};
use super::public_key::{read_b_transposed, seed_a};

/// Rows or columns in a block. Every n is a multiple.
const BLOCK: usize = 16;

/// Columns in a strip of B', where A's generator can start at any column. Each strip takes 16 bytes
/// a column, and another run through the stream that holds E'.
const STRIP: usize = 20 * BLOCK;

/// A bound on the stack of any operation: S', a strip, and what `checks/run cortex-m4` finds beside them.
pub(super) const fn stack_kib(n: usize, generator_seeks: bool) -> usize {
    let strip = if generator_seeks { STRIP } else { n };
    (5 * n + 16 * strip + 3900).div_ceil(1024)
}

/// A public key as it travels, with A from `G`.
pub(super) struct PackedKey<'a, const N: usize, G> {
    pub(super) bytes: &'a [u8],
    pub(super) hash: &'a [u8; MAX_SECRET],
    pub(super) generator: PhantomData<G>,
}

impl<const N: usize, G: Generator> Recipient for PackedKey<'_, N, G> {
    fn hash(&self) -> &[u8; MAX_SECRET] {
        self.hash
    }

    fn encrypt_matrices(
        &self,
        set: &Parameters,
        noise: &mut Noise,
        u: &[u8],
        ciphertext: &mut dyn Output,
        _: &mut Shake,
    ) {
        let mut s = Wiped::<Narrow<N>>::zeroed();
        s.draw(noise);
        if G::SEEKS {
            self.write_b_prime::<STRIP>(set, &s, noise, ciphertext);
        } else {
            self.write_b_prime::<N>(set, &s, noise, ciphertext);
        }
        self.write_c(set, &s, noise, u, ciphertext);
    }
}

impl<const N: usize, G: Generator> PackedKey<'_, N, G> {
    /// `B' = S' * A + E'`, in strips of `WIDTH` columns. Leaves `noise` and `output` just past it.
    #[inline(never)]
    fn write_b_prime<const WIDTH: usize>(
        &self,
        set: &Parameters,
        s: &Narrow<N>,
        noise: &mut Noise,
        output: &mut dyn Output,
    ) {
        let mut strip = Wiped::<Tall<WIDTH>>::zeroed();
        let mut start_of_errors = Noise::new(&set.level);
        start_of_errors.set(noise);
        for first in (0..N.div_ceil(WIDTH)).map(|index| index * WIDTH) {
            let columns = first..N.min(first + WIDTH);
            let strip = &mut strip[..columns.len()];
            self.multiply_strip(s, first, strip);
            noise.set(&start_of_errors);
            write_strip::<N>(set, strip, columns, noise, output);
        }
    }

    /// `transpose(strip) = s * A[.., first_column..]`.
    #[inline(never)]
    fn multiply_strip(&self, s: &Narrow<N>, first_column: usize, strip: &mut [[u16; 8]]) {
        let a = G::new(&PublicSeed(*seed_a(self.bytes)));
        let mut block = Wiped::<Wide<BLOCK>>::zeroed();
        strip.as_flattened_mut().fill(0);
        for first_row in block_starts(N) {
            s.widen(first_row, &mut block);
            tiled::add_left_multiple(&a, [first_row, first_column], &block, strip);
        }
    }

    /// `C = S' * B + Encode(u) + E''`.
    #[inline(never)]
    fn write_c(
        &self,
        set: &Parameters,
        s: &Narrow<N>,
        noise: &mut Noise,
        u: &[u8],
        output: &mut dyn Output,
    ) {
        let mut secrets = Wiped::<(Wide<BLOCK>, Square, Square)>::zeroed();
        let ((block, term, c), mut b_transposed) = (&mut *secrets, Wide::<BLOCK>::default());
        for first in block_starts(N) {
            s.widen(first, block);
            read_b_transposed(set, &self.bytes[SEED_A..], first, &mut b_transposed);
            matrix::wide_times_transposed(block, &b_transposed, term);
            matrix::add(c.as_flattened_mut(), term.as_flattened());
        }
        message::add_encoded(&set.level, u, c);
        noise.add_and_push(c.as_flattened_mut(), term.as_flattened_mut(), output);
    }
}

/// Adds E' to some columns of B', which `strip` holds transposed, and puts each row in its place.
/// `noise` runs through the whole of E'.
#[inline(never)]
fn write_strip<const N: usize>(
    set: &Parameters,
    strip: &[[u16; 8]],
    columns: Range<usize>,
    noise: &mut Noise,
    output: &mut dyn Output,
) {
    let mut room = Wiped::<[[u16; 4 * BLOCK]; 2]>::zeroed();
    let [piece, scratch] = &mut *room;
    for row in 0..8 {
        noise.skip(columns.start);
        output.seek((row * N + columns.start) / 8 * set.level.log_q);
        for part in strip.chunks(4 * BLOCK) {
            piece.iter_mut().zip(part).for_each(|(entry, column)| *entry = column[row]);
            noise.add_and_push(&mut piece[..part.len()], &mut scratch[..part.len()], output);
        }
        noise.skip(N - columns.end);
    }
}

/// Lends `A * S` to `visit` with some scratch, a block of rows at a time.
#[inline(never)]
pub(super) fn visit_a_times_s<const N: usize, G: Generator>(
    seed: &[u8; SEED_A],
    s_transposed: &Wide<N>,
    mut visit: impl FnMut(&mut [[u16; 8]], &mut [u16]),
) {
    let a = G::new(&PublicSeed(*seed));
    let mut room = Wiped::<[Tall<BLOCK>; 2]>::zeroed();
    let [rows, scratch] = &mut *room;
    for first in block_starts(N) {
        tiled::rows_times_transposed(&a, first, s_transposed, rows);
        visit(rows, scratch.as_flattened_mut());
    }
}

/// `product += B' * S`.
#[inline(never)]
pub(super) fn add_b_prime_times_s<const N: usize>(
    set: &Parameters,
    packed_b_prime: &[u8],
    s_transposed: &Wide<N>,
    product: &mut Square,
) {
    let mut secrets = Wiped::<(Wide<BLOCK>, Square)>::zeroed();
    let ((s, term), mut b_prime) = (&mut *secrets, Wide::<BLOCK>::default());
    for first in block_starts(N) {
        for row in 0..8 {
            unpack_from(set, packed_b_prime, row * N + first, &mut b_prime[row]);
            s[row].copy_from_slice(&s_transposed[row][first..][..BLOCK]);
        }
        matrix::wide_times_transposed(&b_prime, s, term);
        matrix::add(product.as_flattened_mut(), term.as_flattened());
    }
}

fn block_starts(n: usize) -> impl Iterator<Item = usize> {
    (0..n / BLOCK).map(|index| index * BLOCK)
}

/// Fills `entries` from a packed matrix, starting at its entry `first`.
fn unpack_from(set: &Parameters, packed: &[u8], first: usize, entries: &mut [u16]) {
    let log_q = set.level.log_q;
    unpack(log_q, &packed[first / 8 * log_q..][..entries.len() / 8 * log_q], entries);
}

/// 8 rows of `N` entries of noise, each eight entries in five bytes. No table gives a magnitude above
/// 12, so five bits hold an entry with its sign.
#[derive(bytemuck::Zeroable)]
struct Narrow<const N: usize>([[u8; 5]; N]);

impl<const N: usize> Narrow<N> {
    #[inline(never)]
    fn draw(&mut self, noise: &mut Noise) {
        let mut entries = Wiped::<[u16; 8 * BLOCK]>::zeroed();
        for groups in self.0.as_chunks_mut::<BLOCK>().0 {
            noise.draw(&mut *entries);
            for (group, eight) in groups.iter_mut().zip(entries.as_chunks::<8>().0) {
                let bits = eight.iter().rfold(0, |bits, entry| bits << 5 | u64::from(entry & 31));
                group.copy_from_slice(&bits.to_le_bytes()[..5]);
            }
        }
    }

    /// Copies out the columns from `first`.
    #[inline(never)]
    fn widen(&self, first: usize, block: &mut Wide<BLOCK>) {
        for (index, row) in block.iter_mut().enumerate() {
            let groups = &self.0[(index * N + first) / 8..][..BLOCK / 8];
            for (eight, &[a, b, c, d, e]) in row.as_chunks_mut::<8>().0.iter_mut().zip(groups) {
                let mut bits = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
                for entry in eight {
                    *entry = ((bits as i32) << 27 >> 27) as u16;
                    bits >>= 5;
                }
            }
        }
    }
}
