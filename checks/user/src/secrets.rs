//! The runs of bytes that a task must not leave behind.

use std::collections::HashMap;

use probe::{Region, find};

/// Keys and noise are sought by every run of 32 bytes.
const RUN: usize = 32;
/// Seeds are sought by runs of 16, since some have no more.
const SEED_RUN: usize = 16;
/// A run with fewer bytes that are not zero could be anything.
const LEAST_FILLED: usize = 12;

#[derive(Default)]
pub struct Secrets(HashMap<Vec<u8>, &'static str>);

impl Secrets {
    pub fn add(&mut self, name: &'static str, bytes: &[u8]) {
        self.add_runs(name, bytes, RUN);
    }

    /// Adds a value as it lies in memory, but for its copy of `public`.
    pub fn add_value<T>(&mut self, name: &'static str, value: &T, public: &[u8]) {
        let mut region = Region::of(value);
        let bytes = region.read();
        if let Some(start) = find(bytes, public) {
            bytes[start..][..public.len()].fill(0);
        }
        self.add(name, bytes);
    }

    /// Forgets the runs of a public value, such as the matrix that a signer shares with its verifier.
    pub fn remove_value<T>(&mut self, public: &T) {
        Region::of(public).read().windows(RUN).for_each(|run| _ = self.0.remove(run));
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

    /// The name of a secret in `memory`, and its distance from the end.
    pub fn find_in(&self, memory: &[u8]) -> Option<(&'static str, usize)> {
        let blocks = memory.chunks(RUN).enumerate();
        // Every run has a byte that is not zero, and starts at most one block before it.
        let filled = blocks.filter(|(_, block)| *block != &[0; RUN][..block.len()]);
        let mut starts =
            filled.flat_map(|(index, _)| index.saturating_sub(1) * RUN..(index + 1) * RUN);
        starts.find_map(|start| {
            let name = |length| self.0.get(memory.get(start..start + length)?);
            Some((*name(RUN).or_else(|| name(SEED_RUN))?, memory.len() - start))
        })
    }
}
