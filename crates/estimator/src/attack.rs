//! Core-SVP cost of the primal and dual attacks: Alkim, Ducas, Pöppelmann and Schwabe, USENIX
//! Security 2016, section 6. Guessing the secret, or some of its zeros, can cost less.

use std::f64::consts::{E, LN_2, PI};
use std::ops::RangeInclusive;

use crate::Parameters;

/// The formula for BKZ's quality does not hold for smaller blocks.
const MIN_BLOCK: u64 = 50;
/// Bounds the search. It is 16 times the largest n, and the best attacks take about n samples.
const MAX_SAMPLES: u64 = 1 << 20;

/// A sieve in dimension b takes base^(b/2) steps. The last base also counts the vectors it holds.
const CLASSICAL_BASE: f64 = 3.0 / 2.0;
const QUANTUM_BASE: f64 = 13.0 / 9.0;
const PLAUSIBLE_BASE: f64 = 4.0 / 3.0;

/// Small differences in how the attacks are counted, for [`Parameters::security_by`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// The formulae that the NewHope paper prints. Every figure of this family uses them.
    Standard,
    /// What gives that paper's Table 1: the primal lattice has one dimension fewer, the dual vector
    /// is longer by a factor δ, and its advantage lacks a factor 4.
    NewHopeTable,
    /// What gives the Frodo paper's Table 3: the primal lattice has one dimension fewer, and a
    /// sieve costs b times as much.
    FrodoTable,
}

/// log2 of an attack's operations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// With the best known classical sieve: 0.292 b.
    pub classical: f64,
    /// With the best known quantum sieve: 0.265 b.
    pub quantum: f64,
    /// With a sieve that takes one step for each vector it holds: 0.2075 b.
    pub plausible: f64,
}

impl Cost {
    fn min(self, other: Self) -> Self {
        Self {
            classical: self.classical.min(other.classical),
            quantum: self.quantum.min(other.quantum),
            plausible: self.plausible.min(other.plausible),
        }
    }
}

/// The cheapest form of one attack.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// BKZ's block size b, for a classical attacker. The search starts at 50, so a set that gets 50
    /// or less may be weaker still.
    pub block_size: u64,
    /// The samples that it uses. Many counts nearly tie.
    pub samples: u64,
    /// What it costs.
    pub cost: Cost,
}

/// The primal attack on a secret with some entries taken to be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZeroGuess {
    /// How many entries are taken to be zero. If none is, this is the plain primal attack.
    pub zeros: u64,
    /// BKZ's block size for the other entries, or 0 if there are none.
    pub block_size: u64,
    /// log2 of one try's operations divided by its chance of success, as [`ZeroGuessing`] counts it.
    pub bits: f64,
}

/// The cheapest [`ZeroGuess`] for each attacker of [`Cost`].
///
/// A try is right with the chance P that so many entries of a random secret are zero. A classical
/// attacker pays for 1/P tries. The others pay for 1/√P, as if Grover's search could run a whole
/// lattice reduction in each step. Both counts are low on purpose: P is an average over all secrets,
/// and the sparsest raise it. Breaking a given secret of typical weight takes more tries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZeroGuessing {
    /// With the best known classical sieve.
    pub classical: ZeroGuess,
    /// With the best known quantum sieve, and Grover's search.
    pub quantum: ZeroGuess,
    /// With the best plausible sieve, and Grover's search.
    pub plausible: ZeroGuess,
}

impl ZeroGuessing {
    /// What each attacker pays.
    pub fn cost(&self) -> Cost {
        let Self { classical, quantum, plausible } = self;
        Cost { classical: classical.bits, quantum: quantum.bits, plausible: plausible.bits }
    }
}

/// The attacks on a set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Security {
    /// Finding the secret as a lattice's shortest vector. `None` if no block size does.
    pub primal: Option<Attack>,
    /// Telling samples from uniform with short vectors of the dual lattice.
    pub dual: Attack,
    /// Trying the likeliest secrets in turn: the secret's entropy, or half of it with Grover's
    /// search. Where this is the cheapest attack, those that mix it with lattices cost less still.
    pub guessing: Cost,
    /// Guessing where the secret has zeros, which leaves a smaller lattice. This is the cheapest
    /// attack on a sparse secret.
    pub zero_guessing: ZeroGuessing,
}

impl Security {
    /// The cost of the cheapest attack, for each kind of attacker.
    pub fn cost(&self) -> Cost {
        let (primal, dual) = (self.primal.unwrap_or(self.dual).cost, self.dual.cost);
        primal.min(dual).min(self.guessing).min(self.zero_guessing.cost())
    }
}

pub(crate) fn estimate(set: &Parameters, convention: Convention) -> Security {
    let problem = Problem {
        n: set.n(),
        ln_q: (set.q() as f64).ln(),
        ln_deviation: set.noise().attacked_deviation().ln(),
        samples: set.samples().min(MAX_SAMPLES),
        convention,
    };
    let entropy = set.n() as f64 * set.noise().entropy();
    let guessing = Cost { classical: entropy, quantum: entropy / 2.0, plausible: entropy / 2.0 };
    let zero_guessing = problem.zero_guessing(set.noise().chance_of_zero());
    Security { primal: problem.primal(), dual: problem.dual(), guessing, zero_guessing }
}

/// The cheapest way to a vector of at most this length, in a lattice of dimension 2n and
/// determinant q^n. `None` if no block size finds one.
#[cfg(feature = "shipped")]
pub(crate) fn short_vector(n: u64, q: u64, length: f64) -> Option<Attack> {
    let (ln_q, convention) = ((q as f64).ln(), Convention::Standard);
    let problem = Problem { n, ln_q, ln_deviation: 0.0, samples: n, convention };
    problem.block_sizes(n).find_map(|b| {
        let (samples, ln_first) = problem.best_lattice(n, b);
        (ln_first - ln_delta(b) <= length.ln()).then(|| problem.one_sieve(b, samples))
    })
}

struct Problem {
    n: u64,
    ln_q: f64,
    ln_deviation: f64,
    samples: u64,
    convention: Convention,
}

impl Problem {
    fn primal(&self) -> Option<Attack> {
        self.primal_from(self.n, &mut 0)
    }

    /// The primal attack on so many unknown entries. It tries no block below `least`, and moves
    /// that past each one that fails.
    fn primal_from(&self, unknowns: u64, least: &mut u64) -> Option<Attack> {
        let fixed = unknowns + u64::from(self.convention == Convention::Standard);
        let (smallest, largest) = self.block_sizes(fixed).into_inner();
        for b in smallest.max(*least)..=largest {
            let (samples, ln_first) = self.best_lattice(fixed, b);
            // ln of δ^(2b − d − 1) q^(m/d), the Gram-Schmidt length that the secret must be under.
            let reach = (2 * b - 1) as f64 * ln_delta(b) + self.ln_q - ln_first;
            let projection = self.ln_deviation + (b as f64).ln() / 2.0;
            if projection <= reach {
                return Some(self.one_sieve(b, samples));
            }
            *least = b + 1;
        }
        None
    }

    /// Only the primal attack follows a guess. The dual's cost is for one test that may err, which
    /// would not find the right guess among very many.
    fn zero_guessing(&self, chance_of_zero: f64) -> ZeroGuessing {
        let bits_per_zero = -chance_of_zero.log2();
        let guess = |zeros: u64, block_size, Cost { classical, quantum, plausible }| {
            // Noise that is never zero would make this 0 · ∞.
            let tries = if zeros == 0 { 0.0 } else { zeros as f64 * bits_per_zero };
            [classical + tries, quantum + tries / 2.0, plausible + tries / 2.0]
                .map(|bits| ZeroGuess { zeros, block_size, bits })
        };
        // Taking every entry to be zero needs no lattice, and leaves Grover nothing to search.
        let bits = self.n as f64 * bits_per_zero;
        let mut best = [ZeroGuess { zeros: self.n, block_size: 0, bits }; 3];
        // A block that fails also fails with more unknowns, so one pass over the blocks serves all.
        let mut least = 0;
        for unknowns in 1..=self.n {
            let Some(rest) = self.primal_from(unknowns, &mut least) else { continue };
            let guesses = guess(self.n - unknowns, rest.block_size, rest.cost);
            for (best, guess) in best.iter_mut().zip(guesses) {
                if guess.bits <= best.bits {
                    *best = guess;
                }
            }
        }
        let [classical, quantum, plausible] = best;
        ZeroGuessing { classical, quantum, plausible }
    }

    fn dual(&self) -> Attack {
        let never = f64::INFINITY;
        let cost = Cost { classical: never, quantum: never, plausible: never };
        let mut best = Attack { block_size: 0, samples: 0, cost };
        for b in self.block_sizes(self.n) {
            let (samples, ln_first) = self.best_lattice(self.n, b);
            let (ln_length, log2_factor) = match self.convention {
                Convention::Standard | Convention::FrodoTable => (ln_first - ln_delta(b), 2.0),
                Convention::NewHopeTable => (ln_first, 0.0),
            };
            let tau = (ln_length + self.ln_deviation - self.ln_q).exp();
            let log2_advantage = log2_factor - 2.0 * (PI * tau).powi(2) / LN_2;
            // The attack needs 1/ε² vectors, and each sieve gives all that it holds.
            let repeats = (-2.0 * log2_advantage - steps(PLAUSIBLE_BASE, b)).max(0.0);
            let cost = |base| self.sieve(base, b) + repeats;
            if cost(CLASSICAL_BASE) < best.cost.classical {
                (best.block_size, best.samples) = (b, samples);
                best.cost.classical = cost(CLASSICAL_BASE);
            }
            best.cost.quantum = best.cost.quantum.min(cost(QUANTUM_BASE));
            best.cost.plausible = best.cost.plausible.min(cost(PLAUSIBLE_BASE));
            if repeats == 0.0 {
                break;
            }
        }
        best
    }

    /// For a lattice of dimension `fixed` plus the samples.
    fn block_sizes(&self, fixed: u64) -> RangeInclusive<u64> {
        let largest = fixed + self.samples;
        MIN_BLOCK.min(largest)..=largest
    }

    /// The m that minimises δ^d q^(fixed/d) for d = fixed + m ≥ b, and ln of that minimum. Both
    /// attacks want this. It is convex in d, so the best integer is next to the real optimum.
    fn best_lattice(&self, fixed: u64, b: u64) -> (u64, f64) {
        let (ln_delta, ln_volume) = (ln_delta(b), fixed as f64 * self.ln_q);
        let optimum = (ln_volume / ln_delta).sqrt() as u64;
        let [below, above] = [optimum, optimum + 1].map(|d| {
            let d = d.clamp(b.max(fixed + 1), fixed + self.samples);
            (d - fixed, d as f64 * ln_delta + ln_volume / d as f64)
        });
        if below.1 <= above.1 { below } else { above }
    }

    fn one_sieve(&self, block_size: u64, samples: u64) -> Attack {
        let [classical, quantum, plausible] =
            [CLASSICAL_BASE, QUANTUM_BASE, PLAUSIBLE_BASE].map(|base| self.sieve(base, block_size));
        Attack { block_size, samples, cost: Cost { classical, quantum, plausible } }
    }

    fn sieve(&self, base: f64, b: u64) -> f64 {
        let overhead = if self.convention == Convention::FrodoTable { b as f64 } else { 1.0 };
        steps(base, b) + overhead.log2()
    }
}

fn steps(base: f64, b: u64) -> f64 {
    base.log2() / 2.0 * b as f64
}

/// ln of the root Hermite factor δ that BKZ reaches with blocks of size `b`.
fn ln_delta(b: u64) -> f64 {
    let b = b.max(MIN_BLOCK) as f64;
    ((PI * b).ln() / b + (b / (2.0 * PI * E)).ln()) / (2.0 * (b - 1.0))
}
