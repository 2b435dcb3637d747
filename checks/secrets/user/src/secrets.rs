//! The runs of bytes that a task must not leave behind.

use std::collections::{BTreeMap, HashMap, HashSet};

use probe::{Region, watch_heap};

/// Keys and noise are sought by every run of 32 bytes.
const RUN: usize = 32;
/// Seeds and shared secrets are sought by runs of 16, since some have no more.
const SEED_RUN: usize = 16;
/// A run with fewer bytes that are not zero could be anything.
const LEAST_FILLED: usize = 12;

/// Runs `make`, and returns its result and all the memory that this owns, on the heap too.
pub fn with_memory<T>(make: impl FnOnce() -> T) -> (T, Vec<u8>) {
    let (value, blocks) = watch_heap(make);
    let memory = [&*Region::of(&value).read(), &blocks.kept.concat()[..]].concat();
    (value, memory)
}

#[derive(Default)]
pub struct Secrets(HashMap<Vec<u8>, &'static str>);

impl Secrets {
    pub fn add(&mut self, name: &'static str, bytes: &[u8]) {
        self.add_runs(name, bytes, RUN);
    }

    /// Adds a value's `memory`, but for the `public` bytes in it.
    pub fn add_memory(&mut self, name: &'static str, memory: &[u8], public: &[u8]) {
        let pieces = HashSet::<&[u8]>::from_iter(public.windows(RUN));
        let mut secret = memory.to_vec();
        for (start, _) in memory.windows(RUN).enumerate().filter(|(_, run)| pieces.contains(run)) {
            secret[start..][..RUN].fill(0);
        }
        self.add(name, &secret);
    }

    /// Adds a shared secret or a session key.
    pub fn add_key(&mut self, name: &'static str, key: &[u8]) {
        self.add_runs(name, key, SEED_RUN);
    }

    /// Adds what the generator gave, but for what was then `sent`, such as a salt.
    pub fn add_seeds(&mut self, drawn: &[u8], sent: &[u8]) {
        self.add_runs("a seed", drawn, SEED_RUN);
        sent.windows(SEED_RUN).for_each(|run| _ = self.0.remove(run));
    }

    fn add_runs(&mut self, name: &'static str, bytes: &[u8], length: usize) {
        let is_filled = |run: &&[u8]| run.iter().filter(|byte| **byte != 0).count() >= LEAST_FILLED;
        let before = self.0.len();
        self.0.extend(bytes.windows(length).filter(is_filled).map(|run| (run.to_vec(), name)));
        assert!(self.0.len() > before, "{name} gives nothing new to look for");
    }

    /// The name of each secret in `memory`, and its distance from the end.
    pub fn find_in(&self, memory: &[u8]) -> BTreeMap<&'static str, usize> {
        let blocks = memory.chunks(RUN).enumerate();
        // Every run has a byte that is not zero, and starts at most one block before it.
        let filled = blocks.filter(|(_, block)| *block != &[0; RUN][..block.len()]);
        let starts = filled.flat_map(|(index, _)| index.saturating_sub(1) * RUN..(index + 1) * RUN);
        let found = starts.filter_map(|start| {
            let name = |length| self.0.get(memory.get(start..start + length)?);
            Some((*name(RUN).or_else(|| name(SEED_RUN))?, memory.len() - start))
        });
        found.collect()
    }
}
