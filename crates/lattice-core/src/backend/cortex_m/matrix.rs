//! Products with a tile of A, two entries to an instruction.

use super::Dsp;
use crate::backend::matrix::{Kernels, Tile, Wide};

impl Kernels for Dsp {
    /// The tile fills eight registers, so the caller's loop must not compete for them.
    #[inline(never)]
    fn add_tile_product<const N: usize>(
        self,
        tile: &Tile,
        secret: &Wide<N>,
        group: usize,
        sums: &mut [[u16; 8]; 4],
    ) {
        let tile = *tile;
        unrolled!(K < 8 => {
            let factors = &secret[K].as_chunks::<4>().0[group];
            let [early, late] =
                unrolled!(I < 2 => u32::from(factors[2 * I]) | u32::from(factors[2 * I + 1]) << 16);
            unrolled!(ROW < 4 => {
                let sum = self.add_products(sums[ROW][K].into(), tile[ROW][0], early);
                sums[ROW][K] = self.add_products(sum, tile[ROW][1], late) as u16;
            });
        });
    }
}

impl Dsp {
    /// `sum`, plus the product of the low halves, plus that of the high halves. The halves are
    /// signed, which makes no difference modulo 2^16.
    #[inline(always)]
    fn add_products(self, mut sum: u32, left: u32, right: u32) -> u32 {
        // SAFETY: the token proves the instruction, which writes only `sum` and the overflow flag.
        unsafe {
            core::arch::asm!(
                "smlad {sum}, {left}, {right}, {sum}",
                sum = inout(reg) sum,
                left = in(reg) left,
                right = in(reg) right,
                options(pure, nomem, nostack),
            );
        }
        sum
    }
}
