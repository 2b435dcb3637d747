//! Counts logins by a key, whether or not their names are enrolled, in bounded memory.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::allowance::{Rate, Time};

/// A keyed hash of what is counted, so that nobody can aim junk at a victim's counter.
pub(super) type Key = u64;

/// Open logins are counted exactly. Failures share a fixed number of counters, so a key may seem to
/// have more than it has, and never fewer.
pub(super) struct Traffic {
    rate: Rate,
    open: HashMap<Key, u32>,
    full_at: Vec<Time>,
}

/// What a key's allowance would say to one more login.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    HasRoom,
    /// Open logins hold the rest, and may yet give it back.
    Held,
    /// Failures have taken it all, or seem to have. Logins may be open all the same.
    Spent {
        has_open_logins: bool,
    },
}

impl Traffic {
    pub(super) fn new(rate: Rate, counters: usize) -> Self {
        Self { rate, open: HashMap::new(), full_at: vec![0; counters] }
    }

    pub(super) fn standing(&self, key: Key, now: Time) -> Standing {
        let open = self.open.get(&key).copied().unwrap_or(0);
        let has_room = |open| self.rate.has_room(self.full_at[self.counter(key)], open, now);
        match (has_room(open), has_room(0)) {
            (true, _) => Standing::HasRoom,
            (false, true) => Standing::Held,
            (false, false) => Standing::Spent { has_open_logins: open > 0 },
        }
    }

    pub(super) fn begin(&mut self, key: Key) {
        *self.open.entry(key).or_default() += 1;
    }

    pub(super) fn end(&mut self, key: Key, has_failed: bool, now: Time) {
        match self.open.entry(key) {
            Entry::Occupied(mut open) if *open.get() > 1 => *open.get_mut() -= 1,
            Entry::Occupied(open) => _ = open.remove(),
            Entry::Vacant(_) => {}
        }
        if has_failed {
            let counter = self.counter(key);
            self.rate.spend(&mut self.full_at[counter], now);
        }
    }

    fn counter(&self, key: Key) -> usize {
        (key % self.full_at.len() as u64) as usize
    }
}

#[test]
fn a_key_takes_no_memory_once_its_logins_have_ended() {
    let mut traffic = Traffic::new(Rate { guesses: 10, interval: 1 }, 1);
    (0..2).for_each(|_| traffic.begin(7));
    (0..2).for_each(|_| traffic.end(7, false, 0));
    assert!(traffic.open.is_empty());
}
