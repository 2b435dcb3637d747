//! The rounds, written once over the registers that hold the words. Word (x, y) is at x + 5y.

use crate::backend::keccak::{State, State4};
use crate::backend::portable::keccak_steps::{ROUND_CONSTANTS, origin};

/// Several states in memory.
pub(super) trait States {
    fn word(&mut self, state: usize, index: usize) -> &mut u64;
}

impl<const COUNT: usize> States for [&mut State; COUNT] {
    #[inline(always)]
    fn word(&mut self, state: usize, index: usize) -> &mut u64 {
        &mut self[state][index]
    }
}

impl States for &mut State4 {
    #[inline(always)]
    fn word(&mut self, state: usize, index: usize) -> &mut u64 {
        &mut self[index][state]
    }
}

/// The steps of a round, each for one word, whose place is in the constants.
pub(super) trait Registers: Copy {
    /// How many states they hold.
    const STATES: usize;
    /// The same word of each state.
    type Word: Copy;

    fn load<const X: usize, const Y: usize>(states: &mut impl States, first: usize) -> Self::Word;

    fn store<const X: usize, const Y: usize>(
        states: &mut impl States,
        first: usize,
        word: Self::Word,
    );

    fn parity<const X: usize>(self, column: [Self::Word; 5]) -> Self::Word;

    /// What theta adds to column `X`, from the parities on its two sides.
    fn theta<const X: usize>(self, before: Self::Word, after: Self::Word) -> Self::Word;

    /// Adds theta's term to the word that rho and pi bring to (`X`, `Y`), and rotates it.
    fn rho<const X: usize, const Y: usize>(self, word: Self::Word, term: Self::Word) -> Self::Word;

    /// `word ^ (!next & last)`.
    fn chi<const X: usize, const Y: usize>(self, word_next_last: [Self::Word; 3]) -> Self::Word;

    fn iota(self, word: Self::Word, constant: u64) -> Self::Word;
}

/// Word (0, 0), and then the others in an order that lets each take the register just freed.
const PI_CYCLE: [(usize, usize); 25] = {
    let (mut cycle, mut x, mut y, mut step) = ([(0, 0); 25], 1, 0, 1);
    while step < 25 {
        cycle[step] = (x, y);
        (x, y, step) = (origin(x, y).0, x, step + 1);
    }
    cycle
};

/// Permutes as many states as the registers hold, from number `FIRST` on.
#[inline(never)]
pub(super) fn permute<const FIRST: usize, R: Registers>(registers: R, mut states: impl States) {
    let mut words = unrolled!(Y < 5 => unrolled!(X < 5 => R::load::<X, Y>(&mut states, FIRST)));
    for &constant in &ROUND_CONSTANTS {
        let parity = unrolled!(X < 5 => registers.parity::<X>(unrolled!(Y < 5 => words[Y][X])));
        // Steps of two free a parity's register for each term.
        let mut terms = parity;
        unrolled!(X in 4 1 3 0 2 => {
            terms[X] = registers.theta::<X>(parity[(X + 4) % 5], parity[(X + 1) % 5]);
        });
        let mut moved = words;
        unrolled!(FIVES < 5 => unrolled!(ONES < 5 => {
            const X: usize = PI_CYCLE[5 * FIVES + ONES].0;
            const Y: usize = PI_CYCLE[5 * FIVES + ONES].1;
            let column = const { origin(X, Y).0 };
            moved[Y][X] = registers.rho::<X, Y>(words[X][column], terms[column]);
        }));
        words = unrolled!(Y < 5 => unrolled!(X < 5 => {
            registers.chi::<X, Y>(unrolled!(STEP < 3 => moved[Y][(X + STEP) % 5]))
        }));
        words[0][0] = registers.iota(words[0][0], constant);
    }
    unrolled!(Y < 5 => unrolled!(X < 5 => R::store::<X, Y>(&mut states, FIRST, words[Y][X])));
}

/// Two kinds of register at once. Their instructions alternate, as a core looks only so far ahead.
impl<A: Registers, B: Registers> Registers for (A, B) {
    const STATES: usize = A::STATES + B::STATES;
    type Word = (A::Word, B::Word);

    #[inline(always)]
    fn load<const X: usize, const Y: usize>(states: &mut impl States, first: usize) -> Self::Word {
        (A::load::<X, Y>(states, first), B::load::<X, Y>(states, first + A::STATES))
    }

    #[inline(always)]
    fn store<const X: usize, const Y: usize>(
        states: &mut impl States,
        first: usize,
        word: Self::Word,
    ) {
        A::store::<X, Y>(states, first, word.0);
        B::store::<X, Y>(states, first + A::STATES, word.1);
    }

    #[inline(always)]
    fn parity<const X: usize>(self, column: [Self::Word; 5]) -> Self::Word {
        (
            self.0.parity::<X>(unrolled!(Y < 5 => column[Y].0)),
            self.1.parity::<X>(unrolled!(Y < 5 => column[Y].1)),
        )
    }

    #[inline(always)]
    fn theta<const X: usize>(self, before: Self::Word, after: Self::Word) -> Self::Word {
        (self.0.theta::<X>(before.0, after.0), self.1.theta::<X>(before.1, after.1))
    }

    #[inline(always)]
    fn rho<const X: usize, const Y: usize>(self, word: Self::Word, term: Self::Word) -> Self::Word {
        (self.0.rho::<X, Y>(word.0, term.0), self.1.rho::<X, Y>(word.1, term.1))
    }

    #[inline(always)]
    fn chi<const X: usize, const Y: usize>(self, [a, b, c]: [Self::Word; 3]) -> Self::Word {
        (self.0.chi::<X, Y>([a.0, b.0, c.0]), self.1.chi::<X, Y>([a.1, b.1, c.1]))
    }

    #[inline(always)]
    fn iota(self, word: Self::Word, constant: u64) -> Self::Word {
        (self.0.iota(word.0, constant), self.1.iota(word.1, constant))
    }
}
