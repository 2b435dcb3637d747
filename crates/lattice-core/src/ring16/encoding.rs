//! Elements as bytes, whole or compressed, and messages as elements.

use super::{Element, Poly};
use crate::Flaw;
use crate::backend::ring16::{self as kernels, ROW, Rows, pack, unpack};
use crate::secret::{Mask, Wiped};

impl<const N: usize, Domain> Element<N, Domain> {
    /// Writes 14 bits a value, least significant first, to [`packed_size`](super::packed_size)
    /// bytes.
    pub fn pack(&self, bytes: &mut [u8]) {
        pack::<14>(&self.0, bytes);
    }

    /// Undoes [`Self::pack`], and refuses a value of q or more.
    pub fn unpack(&mut self, bytes: &[u8]) -> Result<(), Flaw> {
        // The caller refuses a malformed encoding openly.
        self.unpack_reducing(bytes).reveal().then_some(()).ok_or(Flaw::CoefficientOutOfRange)
    }

    /// [`Self::unpack`] for bytes that have passed it before.
    pub fn unpack_again(&mut self, bytes: &[u8]) {
        unpack::<14>(bytes, &mut self.0);
    }

    /// Reads a value of q or more as its residue, and returns whether there was none.
    pub fn unpack_reducing(&mut self, bytes: &[u8]) -> Mask {
        unpack::<14>(bytes, &mut self.0);
        Mask::from_bit(kernels::reduce_unpacked(&mut self.0))
    }
}

impl<const N: usize> Poly<N> {
    /// Rounds each coefficient to three bits, and packs them into `3 N / 8` bytes.
    #[inline(never)]
    pub fn compress(&self, bytes: &mut [u8]) {
        let mut levels = Wiped::<Rows<N>>::zeroed();
        kernels::compress(&mut levels, &self.0);
        pack::<3>(&levels, bytes);
    }

    /// Undoes [`Self::compress`] to within q/16.
    pub fn decompress(&mut self, bytes: &[u8]) {
        unpack::<3>(bytes, &mut self.0);
        kernels::decompress(&mut self.0);
    }

    /// Adds `(q - 1) / 2` to the coefficients `i + 256 j` for each set bit `i`.
    pub fn add_message(&mut self, message: &[u8; 32]) {
        let mut bits = Wiped::<Rows<256>>::zeroed();
        unpack::<1>(message, &mut bits);
        for part in self.0.as_chunks_mut::<{ 256 / ROW }>().0 {
            kernels::add_halves(part, &bits);
        }
    }

    /// Recovers what [`Self::add_message`] added to small coefficients.
    pub fn decode_message(&self, message: &mut [u8; 32]) {
        let mut bits = Wiped::<Rows<256>>::zeroed();
        kernels::decode(&self.0, &mut bits);
        pack::<1>(&bits, message);
    }
}
