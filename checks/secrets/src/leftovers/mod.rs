//! Looks for anything secret that a call leaves on the stack, in whatever form.
//!
//! Each scenario runs twice, with other secrets. What a call leaves must be the same both times, but
//! for addresses and for the public values that it returns. So this check needs no list of what is
//! secret, and it guards every `scrubber!`: a bound that is too low leaves frames that differ.

pub(crate) mod authenticated;
pub(crate) mod hpke;
pub(crate) mod kem;
pub(crate) mod password;

use std::collections::HashSet;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use lattice_core::backend::name;
use lattice_core::internal::hooks::each_backend;
use lattice_core::internal::secret::Scrubber;
use lattice_core::rand_core::Rng;
use probe::{PAINT, dead_stack, on_large_stack};

use crate::generator::Generator;
use crate::subjects::Subject;

const PAINTED: usize = if cfg!(debug_assertions) { 1536 << 10 } else { 768 << 10 };
const WORD: usize = 8;
/// A run of 32 bytes counts as left over if more than one word's worth of it differs.
const RUN_WORDS: usize = 4;

pub(crate) type Scenario = fn(&mut Trail);

/// What each call of a scenario left on the stack.
pub(crate) struct Trail {
    rng: Generator,
    calls: Vec<(&'static str, Vec<u8>)>,
    /// Every four bytes in a row of what is public.
    public: HashSet<Vec<u8>>,
}

impl Trail {
    fn of(scenario: Scenario, rng: Generator) -> Self {
        let mut trail = Self { rng, calls: Vec::new(), public: HashSet::new() };
        scenario(&mut trail);
        trail
    }

    fn call<T>(&mut self, name: &'static str, call: impl FnOnce(&mut Generator) -> T) -> T {
        let (result, stack) = dead_stack::<PAINTED, _>(|| call(&mut self.rng));
        self.calls.push((name, stack));
        result
    }

    /// A peer is sent these bytes, so copies of them may stay.
    fn public(&mut self, bytes: &[u8]) {
        self.public.extend(bytes.windows(4).map(Vec::from));
    }

    /// The calls that left something other than their twins in `other` did, and how deep it reaches.
    fn differences(&self, other: &Self) -> Vec<String> {
        let differing = |(one, two): (u64, u64)| {
            // A copy may lie at any offset, so half a word is enough.
            let is_public = || one.to_ne_bytes().chunks(4).any(|half| self.public.contains(half));
            if one == two || is_plain(one) || is_plain(two) || is_public() {
                return 0;
            }
            (one ^ two).to_ne_bytes().iter().filter(|byte| **byte != 0).count()
        };
        let calls = self.calls.iter().zip(&other.calls).filter_map(|((call, one), (_, two))| {
            let counts = Vec::from_iter(words(one).rev().zip(words(two).rev()).map(differing));
            let is_left = |run: &[usize]| run.iter().sum::<usize>() > WORD;
            let deepest = counts.windows(RUN_WORDS).rposition(is_left)? + RUN_WORDS;
            Some(format!("{call}, down to {:.1} KiB", (deepest * WORD) as f64 / 1024.0))
        });
        calls.collect()
    }
}

/// Whether a word looks like an address, a size or paint. The allocator leaves those, and its path
/// varies from run to run. An address lies one byte early in a copy of what follows an enum's tag.
fn is_plain(word: u64) -> bool {
    word >> 48 == 0 || (word >> 40) as u16 == 0 || word >> 56 == u64::from(PAINT)
}

fn words(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word))
}

/// The number of calls in `scenario`, and those that leave secrets.
fn search(scenario: Scenario) -> (usize, Vec<String>) {
    let trails = [Generator::new(), Generator::another()].map(|rng| Trail::of(scenario, rng));
    (trails[0].calls.len(), trails[0].differences(&trails[1]))
}

pub(crate) fn check(subjects: &[Subject]) {
    on_large_stack(|| {
        let caught = search(plant_copies).1;
        assert!(
            caught.len() == 3 && caught.iter().all(|call| call.starts_with("left")),
            "{caught:?}"
        );
        let mut is_clean = true;
        each_backend(|| {
            let mut total = 0;
            for subject in subjects {
                for (calls, leaving) in subject.scenarios.iter().copied().map(search) {
                    for call in leaving {
                        println!("{} on {}: secrets stay after {call}", subject.name, name());
                        is_clean = false;
                    }
                    total += calls;
                }
            }
            println!("searched the stack after {total} calls on {}", name());
        });
        assert!(is_clean, "mend those calls, or raise their `scrubber!` above the depths shown");
    });
}

fn plant_copies(trail: &mut Trail) {
    /// Leaves 32 secret bytes about 24 KiB down, which is below the frames that unwind a panic.
    #[inline(never)]
    fn leave_a_copy(rng: &mut Generator) {
        let mut frame = [0; 24 << 10];
        rng.fill_bytes(&mut frame[..32]);
        black_box(&mut frame);
    }
    let panicking = |rng: &mut Generator| {
        leave_a_copy(rng);
        resume_unwind(Box::new(()));
    };
    let [low, high] = [Scrubber::of::<{ 4 << 10 }>(), Scrubber::of::<{ 64 << 10 }>()];
    trail.call("left in the open", leave_a_copy);
    trail.call("left below a low bound", |rng| low.run(|| leave_a_copy(rng)));
    trail.call("left by a panic", |rng| catch_unwind(AssertUnwindSafe(|| panicking(rng))).is_err());
    trail.call("cleared", |rng| high.run(|| leave_a_copy(rng)));
    trail.call("cleared after a panic", |rng| {
        catch_unwind(AssertUnwindSafe(|| high.run(|| panicking(rng)))).is_err()
    });
}
