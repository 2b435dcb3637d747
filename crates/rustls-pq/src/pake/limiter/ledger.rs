//! Counts live charges by key, in bounded memory, and never too few.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Nanoseconds: since the limiter was made, or between two such times.
pub(super) type Time = u64;

/// A keyed hash of what is counted, so that nobody can aim junk at a victim's counter.
pub(super) type Key = u64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Expiry {
    /// Each charge lasts this long.
    Window(Time),
    /// A counter loses its oldest charge this often.
    Drip(Time),
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub(super) limit: u32,
    pub(super) capacity: u64,
    pub(super) expiry: Expiry,
}

/// Up to `capacity` keys have a counter of their own. The rest are hashed into as many shared ones.
///
/// All of a key's charges are in one counter, or they would drip away twice as fast.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Counter {
    Own(Key),
    Shared(u64),
}

struct Entry {
    id: u64,
    key: Key,
    time: Time,
}

/// A counter's charges, oldest first. It exists only while it has some.
#[derive(Default)]
struct Tally {
    entries: VecDeque<Entry>,
    last_expiry: Time,
    next_expiry: Time,
}

/// Holds at most 2 × capacity × limit charges. B-trees give their memory back as they empty.
pub(super) struct Ledger {
    pub(super) rule: Rule,
    tallies: BTreeMap<Counter, Tally>,
    own_counters: u64,
    schedule: BTreeSet<(Time, Counter)>,
    by_id: BTreeMap<u64, Counter>,
}

/// What counts against a key.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    key: Key,
    counter: Counter,
    pub(super) charges: usize,
    pub(super) is_full: bool,
}

impl Standing {
    /// Whether the charges are certainly the key's own.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.counter, Counter::Own(_))
    }
}

impl Ledger {
    pub(super) fn new(rule: Rule) -> Self {
        let (tallies, schedule, by_id) = Default::default();
        Self { rule, tallies, own_counters: 0, schedule, by_id }
    }

    pub(super) fn standing(&self, key: Key) -> Standing {
        let [own, shared] = self.counters(key);
        let found = |counter| Some((counter, self.tallies.get(&counter)?.entries.len()));
        let vacant = if self.own_counters < self.rule.capacity { own } else { shared };
        let (counter, charges) = found(own).or_else(|| found(shared)).unwrap_or((vacant, 0));
        Standing { key, counter, charges, is_full: charges as u64 >= u64::from(self.rule.limit) }
    }

    /// Adds a charge if the fresh `standing` allows one, and says whether it did.
    pub(super) fn charge(&mut self, standing: Standing, id: u64, time: Time) -> bool {
        if !standing.is_full {
            self.by_id.insert(id, standing.counter);
            let entry = Entry { id, key: standing.key, time };
            self.change(standing.counter, |tally| tally.entries.push_back(entry));
        }
        !standing.is_full
    }

    /// Removes a charge, if it is still here.
    pub(super) fn remove(&mut self, id: u64) {
        if let Some(counter) = self.by_id.remove(&id) {
            self.change(counter, |tally| tally.entries.retain(|entry| entry.id != id));
        }
    }

    /// Removes the charges of `key`, and none of those that share its counter.
    pub(super) fn clear(&mut self, key: Key) {
        let tallies = self.counters(key).map(|counter| self.tallies.get(&counter));
        let entries = tallies.into_iter().flatten().flat_map(|tally| &tally.entries);
        let ids = Vec::from_iter(entries.filter(|entry| entry.key == key).map(|entry| entry.id));
        ids.into_iter().for_each(|id| self.remove(id));
    }

    pub(super) fn expire(&mut self, now: Time) {
        while let Some(&(due, counter)) = self.schedule.first()
            && due <= now
        {
            let tally = self.tallies.get_mut(&counter).expect("only tallies are scheduled");
            tally.last_expiry = due;
            let oldest = tally.entries[0].id;
            self.remove(oldest);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    fn counters(&self, key: Key) -> [Counter; 2] {
        [Counter::Own(key), Counter::Shared(key % self.rule.capacity)]
    }

    /// Edits a tally, and keeps the schedule and the count of own counters in step.
    fn change(&mut self, counter: Counter, edit: impl FnOnce(&mut Tally)) {
        let is_own = u64::from(matches!(counter, Counter::Own(_)));
        let tally = self.tallies.entry(counter).or_default();
        if !tally.entries.is_empty() {
            self.schedule.remove(&(tally.next_expiry, counter));
            self.own_counters -= is_own;
        }
        edit(tally);
        let Some(oldest) = tally.entries.front() else {
            self.tallies.remove(&counter);
            return;
        };
        tally.next_expiry = match self.rule.expiry {
            Expiry::Window(lifetime) => oldest.time.saturating_add(lifetime),
            Expiry::Drip(interval) => oldest.time.max(tally.last_expiry).saturating_add(interval),
        };
        self.schedule.insert((tally.next_expiry, counter));
        self.own_counters += is_own;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limiter's keys are random, so its own tests meet a given counter only by chance.
    #[test]
    fn keys_share_counters_only_while_the_capacity_is_in_use() {
        let mut ledger = Ledger::new(Rule { limit: 9, capacity: 2, expiry: Expiry::Window(1) });
        let were_exact = [(0, 10), (1, 10), (2, 11), (3, 12)].map(|(id, key)| {
            let standing = ledger.standing(key);
            assert!(ledger.charge(standing, id, 0));
            standing.is_exact()
        });
        assert_eq!(were_exact, [true, true, true, false]);
        assert_eq!([10, 11, 12, 13, 14].map(|key| ledger.standing(key).charges), [2, 1, 1, 0, 1]);

        ledger.remove(0);
        assert!(!ledger.standing(13).is_exact());
        ledger.remove(1);
        assert!(ledger.standing(13).is_exact());
    }
}
