//! Counts live charges by key, in bounded memory, and never too few.

use std::collections::{BTreeMap, btree_map};
use std::hash::{BuildHasher, Hash, RandomState};
use std::time::{Duration, Instant};

/// Up to `capacity` keys have a counter of their own. The rest are hashed into as many shared ones.
#[derive(Clone, Copy)]
enum Counter {
    Own(u64),
    Shared(u64),
}

/// Holds at most 2 × capacity × limit charges. B-trees give their memory back as they empty.
#[derive(Default)]
pub(super) struct Ledger {
    /// Keyed, so that nobody can aim junk at a victim's counter.
    hasher: RandomState,
    own: BTreeMap<u64, u32>,
    shared: BTreeMap<u64, u32>,
    /// By id, which is also by age.
    charges: BTreeMap<u64, (Instant, Counter)>,
}

impl Ledger {
    /// The charges that count against `key`.
    pub(super) fn count(&self, key: impl Hash, capacity: u64) -> u32 {
        let hash = self.hasher.hash_one(key);
        // The key may have been charged in the shared counter before it found room.
        let counts = [self.own.get(&hash), self.shared.get(&(hash % capacity))];
        counts.into_iter().flatten().fold(0, |sum, count| count.saturating_add(sum))
    }

    /// Adds a charge, whose `id` and `time` are the latest so far.
    pub(super) fn add(&mut self, key: impl Hash, capacity: u64, id: u64, time: Instant) {
        let hash = self.hasher.hash_one(key);
        let has_room = (self.own.len() as u64) < capacity || self.own.contains_key(&hash);
        let counter = if has_room { Counter::Own(hash) } else { Counter::Shared(hash % capacity) };
        *self.entry(counter).or_default() += 1;
        self.charges.insert(id, (time, counter));
    }

    /// Removes a charge, if it is still here.
    pub(super) fn remove(&mut self, id: u64) {
        if let Some((_, counter)) = self.charges.remove(&id)
            && let btree_map::Entry::Occupied(mut count) = self.entry(counter)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    pub(super) fn expire(&mut self, now: Instant, lifetime: Duration) {
        while let Some((&id, &(time, _))) = self.charges.first_key_value()
            && now.duration_since(time) >= lifetime
        {
            self.remove(id);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.charges.len()
    }

    fn entry(&mut self, counter: Counter) -> btree_map::Entry<'_, u64, u32> {
        match counter {
            Counter::Own(hash) => self.own.entry(hash),
            Counter::Shared(index) => self.shared.entry(index),
        }
    }
}
