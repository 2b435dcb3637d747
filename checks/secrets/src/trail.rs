//! What calls left on the stack, and how two runs of them differ.

use std::collections::HashSet;

use probe::{PAINT, dead_stack};

use crate::generator::Generator;

const PAINTED: usize = if cfg!(debug_assertions) { 1536 << 10 } else { 768 << 10 };
const WORD: usize = 8;
/// A run of 32 bytes counts as left over if more than one word's worth of it differs.
const RUN_WORDS: usize = 4;

pub(crate) type Scenario = fn(&mut Trail);

/// What each call of a scenario left on the stack.
pub(crate) struct Trail {
    pub(crate) rng: Generator,
    pub(crate) calls: Vec<(&'static str, Vec<u8>)>,
    /// Every four bytes in a row of what is public.
    public: HashSet<Vec<u8>>,
}

impl Trail {
    pub(crate) fn of(scenario: Scenario, rng: Generator) -> Self {
        let mut trail = Self { rng, calls: Vec::new(), public: HashSet::new() };
        scenario(&mut trail);
        trail
    }

    pub(crate) fn call<T>(
        &mut self,
        name: &'static str,
        call: impl FnOnce(&mut Generator) -> T,
    ) -> T {
        let (result, stack) = dead_stack::<PAINTED, _>(|| call(&mut self.rng));
        self.calls.push((name, stack));
        result
    }

    /// A peer is sent these bytes, so copies of them may stay.
    pub(crate) fn public(&mut self, bytes: &[u8]) {
        self.public.extend(bytes.windows(4).map(Vec::from));
    }

    /// The calls that left something other than their twins in `other` did, and how deep it reaches.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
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
