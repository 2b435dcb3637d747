//! What our own forms of Keccak-f\[1600\] share. Word (x, y) of a state is at x + 5y.

/// FIPS 202, algorithm 5: the output of an 8-bit LFSR, spread over bits 2^j - 1.
pub(crate) const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut lfsr, mut step) = ([0; 24], 1u8, 0);
    while step < 24 * 7 {
        constants[step / 7] |= (lfsr as u64 & 1) << ((1 << (step % 7)) - 1);
        lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// FIPS 202, algorithm 2: the rotation of word x + 5y.
const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// Rho and pi: the column of row `x` that word (x, y) comes from, and its rotation on the way.
pub(crate) const fn origin(x: usize, y: usize) -> (usize, u32) {
    let column = (x + 3 * y) % 5;
    (column, ROTATIONS[column + 5 * x])
}
