//! Ways for two parties to draw the same bits from polynomials that are close.
//!
//! Bits and hints are packed, least significant first.

use super::Poly;
use crate::backend::ring16::{self as kernels, ROW, Rows, pack, unpack};
use crate::secret::Wiped;

impl<const N: usize> Poly<N> {
    /// NewHope's HelpRec: writes `N / 4` bytes of hints, given a secret random bit for each key bit.
    ///
    /// The dimension is `N / (8 BYTES)`, which must be 2 or 4.
    pub fn help_rec<const BYTES: usize>(&self, dither: &[u8; BYTES], hints: &mut [u8]) {
        self.help_rec_with_key(dither, hints, &mut Wiped::zeroed());
    }

    /// [`Self::help_rec`], and at no further cost what [`Self::rec`] gives with those hints.
    #[inline(never)]
    pub fn help_rec_with_key<const BYTES: usize>(
        &self,
        dither: &[u8; BYTES],
        hints: &mut [u8],
        key: &mut [u8; BYTES],
    ) {
        let mut bits = Wiped::<Rows<256>>::zeroed();
        let bits = &mut bits[..const { key_rows(N, BYTES) }];
        // Hints are public.
        let mut fields = Self::zero();
        unpack::<1>(dither, bits);
        kernels::help_rec(&self.0, bits, &mut fields.0);
        pack::<2>(&fields.0, hints);
        pack::<1>(bits, key);
    }

    /// NewHope's Rec, in the dimension of [`Self::help_rec`]. A bit is 1 where the hinted point is
    /// near, as in the authors' code; their paper has the complement.
    #[inline(never)]
    pub fn rec<const BYTES: usize>(&self, hints: &[u8], key: &mut [u8; BYTES]) {
        let mut bits = Wiped::<Rows<256>>::zeroed();
        let bits = &mut bits[..const { key_rows(N, BYTES) }];
        let mut fields = Self::zero();
        unpack::<2>(hints, &mut fields.0);
        kernels::rec(&self.0, &fields.0, bits);
        pack::<1>(bits, key);
    }

    /// Ding's signal, in `N / 8` bytes: 1 where the centred coefficient exceeds `⌊q/4⌋` in magnitude.
    pub fn cha(&self, signal: &mut [u8]) {
        let mut bits = Wiped::<Rows<N>>::zeroed();
        kernels::cha(&mut bits, &self.0);
        pack::<1>(&bits, signal);
    }

    /// Ding's extractor, in `N / 8` bytes: the parity of each centred `v + signal (q - 1) / 2`.
    pub fn mod2(&self, signal: &[u8], key: &mut [u8]) {
        let mut bits = Wiped::<Rows<N>>::zeroed();
        unpack::<1>(signal, &mut bits);
        kernels::mod2(&mut bits, &self.0);
        pack::<1>(&bits, key);
    }
}

const fn key_rows(n: usize, bytes: usize) -> usize {
    assert!(
        matches!(bytes, 16 | 32) && (n == 16 * bytes || n == 32 * bytes),
        "the dimension is 2 or 4"
    );
    8 * bytes / ROW
}
