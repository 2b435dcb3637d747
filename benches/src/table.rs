//! Side-by-side timing that withstands a noisy machine.
//!
//! Shared hardware slows down for seconds or minutes at a time, so a mean would compare the moments.
//! Each piece of work keeps its best batch instead, over several passes through the whole table.

use std::collections::HashMap;
use std::time::{Duration, Instant};

const BATCH: Duration = Duration::from_millis(4);
/// For each piece of work in each pass.
const TURN: Duration = Duration::from_millis(400);
const PASSES: usize = 6;

/// Microseconds per call of each piece of work: its best batch, the batches taken in turn.
fn best_batches<const N: usize>(mut work: [&mut dyn FnMut(); N]) -> [f64; N] {
    let calls = work.each_mut().map(|work| {
        let start = Instant::now();
        (1u32..).find(|_| (work(), start.elapsed()).1 >= BATCH).unwrap()
    });
    let (mut best, end) = ([f64::INFINITY; N], Instant::now() + TURN * N as u32);
    while Instant::now() < end {
        for ((work, calls), best) in work.iter_mut().zip(calls).zip(&mut best) {
            let start = Instant::now();
            (0..calls).for_each(|_| work());
            *best = best.min(start.elapsed().as_secs_f64() * 1e6 / f64::from(calls));
        }
    }
    best
}

/// Prints Markdown rows for the work whose name contains a command-line word, or for all.
///
/// With `--profile` it only runs our side of the work that a word names exactly.
pub struct Table {
    filters: Vec<String>,
    is_profiling: bool,
    is_last_pass: bool,
    /// By the name of the work, and the place in its row.
    best: HashMap<(String, usize), f64>,
}

impl Table {
    /// Has `fill` add its rows once for each pass, and prints them during the last.
    pub fn run(fill: impl Fn(&mut Self)) -> Self {
        let mut table = Self {
            filters: std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect(),
            is_profiling: std::env::args().any(|word| word == "--profile"),
            is_last_pass: false,
            best: HashMap::new(),
        };
        if table.is_profiling {
            // One pass, so that setting up the other rows hardly shows.
            fill(&mut table);
            return table;
        }
        for pass in 1..=PASSES {
            eprintln!("Pass {pass} of {PASSES}");
            table.is_last_pass = pass == PASSES;
            if table.is_last_pass {
                println!("Backend: {}\n", lattice_core::backend::name());
                println!("| Work | Ours, µs | Peer | Peer, µs | Ratio |");
                println!("|---|--:|---|--:|--:|");
            }
            fill(&mut table);
        }
        table
    }

    /// Whether the command line asks for this work.
    pub fn wants(&self, work: &str) -> bool {
        if self.is_profiling {
            return self.filters.iter().any(|filter| work == filter);
        }
        self.filters.is_empty() || self.filters.iter().any(|filter| work.contains(filter))
    }

    /// Times ours beside the peer. The ratio is the peer's time over ours.
    pub fn row(
        &mut self,
        (work, mut ours): (&str, impl FnMut()),
        (peer, mut theirs): (&str, impl FnMut()),
    ) {
        if self.wants(work) && self.is_profiling {
            for _ in 0..2 * PASSES {
                best_batches([&mut ours]);
            }
        } else if self.wants(work) {
            let [ours, theirs] = self.best_times(work, [&mut ours, &mut theirs]);
            self.timed_row((work, ours), (peer, theirs));
        }
    }

    /// The microseconds that each part of `work` takes, at its best in the passes so far.
    pub fn best_times<const N: usize>(
        &mut self,
        work: &str,
        parts: [&mut dyn FnMut(); N],
    ) -> [f64; N] {
        let times = best_batches(parts);
        std::array::from_fn(|place| {
            let best = self.best.entry((work.to_owned(), place)).or_insert(f64::INFINITY);
            *best = best.min(times[place]);
            *best
        })
    }

    /// Adds a row from times in microseconds.
    pub fn timed_row(&self, (work, ours): (&str, f64), (peer, theirs): (&str, f64)) {
        if !self.is_last_pass {
            return;
        }
        let (ratio, digits) = (theirs / ours, if ours < 10.0 { 2 } else { 1 });
        println!("| {work} | {ours:.digits$} | {peer} | {theirs:.digits$} | {ratio:.2} |");
    }
}
