//! The stream of noise that one seed gives: the draft's SampleMatrix on SHAKE's output.
//!
//! Hashing a key or ciphertext takes half as many Keccak permutations as drawing its noise. The two
//! are independent, so the calls here let them share vector permutations.

use lattice_core::internal::hash::Shake;
use lattice_core::internal::matrix::{add, pack, sample};

use super::output::Output;
use super::parameters::Level;

pub(crate) const KEY_GENERATION: u8 = 0x5F;
pub(crate) const ENCRYPTION: u8 = 0x96;

pub(crate) struct Noise<'a> {
    level: &'a Level,
    stream: Shake,
}

impl<'a> Noise<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        Self { level, stream: Shake::new(level.hash) }
    }

    pub(crate) fn seed(&mut self, purpose: u8, seed: &[u8]) {
        self.stream.absorb(&[purpose]);
        self.stream.absorb(seed);
    }

    pub(crate) fn draw(&mut self, entries: &mut [u16]) {
        self.stream.squeeze(bytemuck::cast_slice_mut(entries));
        sample(self.level.noise, entries);
    }

    /// Goes to where `other` is.
    pub(crate) fn set(&mut self, other: &Noise) {
        self.stream.set(&other.stream);
    }

    pub(crate) fn skip(&mut self, entries: usize) {
        self.stream.skip(2 * entries);
    }

    /// Draws while `hash` absorbs `input`.
    pub(crate) fn draw_beside(&mut self, entries: &mut [u16], hash: &mut Shake, input: &[u8]) {
        self.stream.squeeze_beside(bytemuck::cast_slice_mut(entries), hash, input);
        sample(self.level.noise, entries);
    }

    /// Adds noise to `product` and gives `output` the packed sum, in pieces as long as `scratch`.
    /// `hash` absorbs each piece while the next one's noise is drawn, so the last is left to the caller.
    pub(crate) fn add_and_pack(
        &mut self,
        product: &mut [u16],
        scratch: &mut [u16],
        output: &mut dyn Output,
        hash: &mut Shake,
    ) {
        for piece in product.chunks_mut(scratch.len()) {
            let error = &mut scratch[..piece.len()];
            self.draw_beside(error, hash, output.take_unhashed());
            self.push_sum(piece, error, output);
        }
    }

    /// [`Self::add_and_pack`] for one piece as long as `scratch`, with no hashing.
    pub(crate) fn add_and_push(
        &mut self,
        piece: &mut [u16],
        scratch: &mut [u16],
        output: &mut dyn Output,
    ) {
        self.draw(scratch);
        self.push_sum(piece, scratch, output);
    }

    /// Overwrites both terms.
    #[inline]
    fn push_sum(&self, piece: &mut [u16], error: &mut [u16], output: &mut dyn Output) {
        add(piece, error);
        let packed = &mut bytemuck::cast_slice_mut(error)[..piece.len() / 8 * self.level.log_q];
        pack(self.level.log_q, piece, packed);
        output.push(packed);
    }
}
