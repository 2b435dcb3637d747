//! One state in general registers, with all but one of a round's rotations for free.
//!
//! EOR and BIC can rotate their second operand. So no word is rotated when Keccak says so: its
//! register *lags* by a number of bits that the compiler knows, and whatever reads the register
//! makes up the difference. The idea is Becker and Kannwischer's (ePrint 2022/1243).
#![allow(unsafe_code)]

use super::rounds::{Registers, States};
use crate::backend::portable::keccak_steps::origin;

/// `$first $operation $second.rotate_left($bits)`, for any constant number of bits. In plain Rust the
/// compiler moves the rotations about, and takes a quarter more instructions.
macro_rules! with_rotated {
    ($operation:literal, $first:expr, $second:expr, $bits:expr) => {{
        let (first, second, result): (u64, u64, u64);
        (first, second) = ($first, $second);
        // SAFETY: every aarch64 CPU has the instruction, and it writes only `result`.
        unsafe {
            core::arch::asm!(
                concat!($operation, " {}, {}, {}, ror #{}"),
                lateout(reg) result,
                in(reg) first,
                in(reg) second,
                const i32::rem_euclid(-($bits), 64),
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        result
    }};
}

/// The lag of theta's term for a column, which is that of the parity before it.
///
/// The lags must be the same in each round. Column 0 ensures that with the one real rotation.
const fn term_lag(x: usize) -> i32 {
    if x == 0 { 0 } else { parity_lag(x - 1) }
}

/// A parity takes the lag of the column's word that came from column 0. This is that word's row.
const fn first_row(x: usize) -> usize {
    3 * x % 5
}

const fn parity_lag(x: usize) -> i32 {
    lag(x % 5, first_row(x))
}

/// The register of word (x, y), rotated left by this many bits, is the word.
const fn lag(x: usize, y: usize) -> i32 {
    let (column, bits) = origin(x % 5, y % 5);
    (term_lag(column) + bits as i32) % 64
}

const _: () = assert!(lag(0, 0) == 0, "iota does not rotate its constant");

#[derive(Clone, Copy)]
pub(super) struct Single;

impl Registers for Single {
    const STATES: usize = 1;
    type Word = u64;

    #[inline(always)]
    fn load<const X: usize, const Y: usize>(states: &mut impl States, first: usize) -> u64 {
        states.word(first, X + 5 * Y).rotate_right(const { lag(X, Y) as u32 })
    }

    #[inline(always)]
    fn store<const X: usize, const Y: usize>(states: &mut impl States, first: usize, word: u64) {
        *states.word(first, X + 5 * Y) = word.rotate_left(const { lag(X, Y) as u32 });
    }

    #[inline(always)]
    fn parity<const X: usize>(self, column: [u64; 5]) -> u64 {
        let first = const { first_row(X) };
        let mut parity = column[first];
        unrolled!(STEP in 1 2 3 4 => {
            let word = column[(first + STEP) % 5];
            parity = with_rotated!("eor", parity, word, lag(X, first_row(X) + STEP) - parity_lag(X));
        });
        parity
    }

    #[inline(always)]
    fn theta<const X: usize>(self, before: u64, after: u64) -> u64 {
        let before = before.rotate_left(const { (parity_lag(X + 4) - term_lag(X)) as u32 });
        with_rotated!("eor", before, after, parity_lag(X + 1) + 1 - term_lag(X))
    }

    #[inline(always)]
    fn rho<const X: usize, const Y: usize>(self, word: u64, term: u64) -> u64 {
        with_rotated!("eor", term, word, lag(origin(X, Y).0, X) - term_lag(origin(X, Y).0))
    }

    #[inline(always)]
    fn chi<const X: usize, const Y: usize>(self, [word, next, last]: [u64; 3]) -> u64 {
        let masked = with_rotated!("bic", last, next, lag(X + 1, Y) - lag(X + 2, Y));
        with_rotated!("eor", word, masked, lag(X + 2, Y) - lag(X, Y))
    }

    #[inline(always)]
    fn iota(self, word: u64, constant: u64) -> u64 {
        word ^ constant
    }
}
