//! The handshakes under way, and which of them gives way when there are too many.
//!
//! Refusing newcomers would let idle sockets shut everyone out, and dropping the oldest at once
//! would break an honest burst. So newcomers wait in the kernel's queue until a handshake ends or
//! has stalled. Only in a *flood*, when stalls far outnumber the handshakes that move on, do they take
//! a place without waiting, and then from the network that holds the most. Sockets with and without
//! a hello are counted apart, so that a flood of one kind costs the other nothing.

use std::num::NonZeroUsize;
use std::time::Duration;

use tokio::time::Instant;

use super::stage::{Network, Place, Stage, Ticket};

/// The stages, before the client's hello and after it.
const SILENT: usize = 0;
const GREETED: usize = 1;
/// By which time since its start a handshake at each stage has stalled.
const GRACE: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(5)];
/// A failure after this long counts toward a flood, or hanging up just in time would hide one.
const SLOW_FAILURE: Duration = Duration::from_secs(1);

/// Holds a `T` for each handshake, and drops it when that ends or must give way.
pub(super) struct Pending<T> {
    limit: NonZeroUsize,
    next: Ticket,
    stages: [Stage<T>; 2],
    /// Each stage's stalls, less the handshakes that moved on, since half of the places were free.
    pressure: [usize; 2],
}

impl<T> Pending<T> {
    pub(super) fn new(limit: NonZeroUsize) -> Self {
        Self { limit, next: 0, stages: [Stage::new(), Stage::new()], pressure: [0; 2] }
    }

    pub(super) fn limit(&self) -> usize {
        self.limit.get()
    }

    pub(super) fn set_limit(&mut self, limit: NonZeroUsize) {
        self.limit = limit;
    }

    /// When the next connection may be accepted, unless that is now.
    pub(super) fn closed_until(&self) -> Option<Instant> {
        self.victim()?.2
    }

    pub(super) fn admit(&mut self, network: Network, held: T) -> Ticket {
        if let Some((stage, victim, _)) = self.victim() {
            self.stages[stage].remove(victim);
            self.note_stall(stage);
        } else if self.len() < self.limit() / 2 {
            self.pressure = [0; 2];
        }
        let ticket = self.next;
        self.next += 1;
        self.stages[SILENT].insert(ticket, Place { since: Instant::now(), network, _held: held });
        ticket
    }

    pub(super) fn note_hello(&mut self, ticket: Ticket) {
        if let Some(place) = self.stages[SILENT].remove(ticket) {
            self.stages[GREETED].insert(ticket, place);
            self.note_progress(SILENT);
        }
    }

    pub(super) fn release(&mut self, ticket: Ticket, succeeded: bool) {
        for stage in [SILENT, GREETED] {
            match self.stages[stage].remove(ticket) {
                Some(_) if succeeded => self.note_progress(stage),
                Some(place) if place.since.elapsed() >= SLOW_FAILURE => self.note_stall(stage),
                _ => {}
            }
        }
    }

    fn note_stall(&mut self, stage: usize) {
        self.pressure[stage] = self.limit().min(self.pressure[stage] + 1);
    }

    fn note_progress(&mut self, stage: usize) {
        self.pressure[stage] = self.pressure[stage].saturating_sub(1);
    }

    fn len(&self) -> usize {
        self.stages.iter().map(Stage::len).sum()
    }

    /// A stage that holds few places has mostly newcomers, who must not displace each other.
    fn is_flooded(&self, stage: usize) -> bool {
        self.pressure[stage] > self.limit() / 2
            && self.stages[stage].len() >= self.limit().div_ceil(2)
    }

    /// If every place is taken: the stage and the handshake to give way, and when, unless at once.
    fn victim(&self) -> Option<(usize, Ticket, Option<Instant>)> {
        let candidate = |stage: usize| {
            if self.is_flooded(stage) {
                return Some((stage, self.stages[stage].oldest_of_the_largest_network()?, None));
            }
            let (oldest, since) = self.stages[stage].oldest()?;
            Some((stage, oldest, Some(since + GRACE[stage])))
        };
        let candidates = [SILENT, GREETED].into_iter().filter_map(candidate);
        candidates.min_by_key(|&(.., when)| when).filter(|_| self.len() >= self.limit())
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};
    use std::rc::{Rc, Weak};

    use super::*;

    const LIMIT: usize = 8;
    const FLOODER: Network = Some(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)));

    type Places = Pending<Rc<()>>;

    /// Admits a handshake as far as `stage`. The `Weak` lives while it has its place.
    fn admit(pending: &mut Places, network: Network, stage: usize) -> (Ticket, Weak<()>) {
        let held = Rc::new(());
        let (watch, ticket) = (Rc::downgrade(&held), pending.admit(network, held));
        if stage == GREETED {
            pending.note_hello(ticket);
        }
        (ticket, watch)
    }

    fn is_kept((_, watch): &(Ticket, Weak<()>)) -> bool {
        watch.strong_count() > 0
    }

    fn full(stage: usize) -> Places {
        let mut pending = Pending::new(LIMIT.try_into().unwrap());
        for _ in 0..LIMIT {
            assert_eq!(pending.closed_until(), None);
            admit(&mut pending, FLOODER, stage);
        }
        pending
    }

    fn flooded(stage: usize) -> Places {
        let mut pending = full(stage);
        for _ in 0..=LIMIT / 2 {
            assert!(pending.closed_until().is_some());
            admit(&mut pending, FLOODER, stage);
        }
        assert_eq!(pending.closed_until(), None);
        pending
    }

    #[tokio::test(start_paused = true)]
    async fn a_newcomer_waits_for_an_end_or_for_the_first_to_stall() {
        let (start, mut pending) = (Instant::now(), full(GREETED));
        assert_eq!(pending.closed_until(), Some(start + GRACE[GREETED]));
        pending.release(3, false);
        assert_eq!(pending.closed_until(), None);
        let silent = admit(&mut pending, None, SILENT);
        assert_eq!(pending.closed_until(), Some(start + GRACE[SILENT]));
        admit(&mut pending, None, SILENT);
        assert!(!is_kept(&silent));
    }

    #[test]
    fn stalls_among_as_many_successes_are_no_flood() {
        let mut pending = full(GREETED);
        for _ in 0..10 * LIMIT {
            let (honest, _) = admit(&mut pending, None, GREETED);
            pending.release(honest, true);
            admit(&mut pending, FLOODER, GREETED);
            assert!(pending.closed_until().is_some());
        }
    }

    #[tokio::test(start_paused = true)]
    async fn slow_failures_make_a_flood_and_quick_ones_do_not() {
        for (delay, is_flood) in [(Duration::ZERO, false), (SLOW_FAILURE, true)] {
            let mut pending = full(SILENT);
            tokio::time::advance(delay).await;
            for ticket in 0..LIMIT as Ticket {
                pending.release(ticket, false);
                admit(&mut pending, FLOODER, SILENT);
            }
            assert_eq!(pending.closed_until().is_none(), is_flood);
        }
    }

    #[test]
    fn a_flood_displaces_its_own_network_alone() {
        for stage in [SILENT, GREETED] {
            let mut pending = flooded(stage);
            let honest = [1, 2, 3].map(|host| admit(&mut pending, Some([host; 4].into()), stage));
            for _ in 0..10 * LIMIT {
                admit(&mut pending, FLOODER, stage);
                assert_eq!((pending.len(), pending.closed_until()), (LIMIT, None));
            }
            assert!(honest.iter().all(is_kept));
        }
    }

    #[test]
    fn a_flood_from_many_networks_displaces_the_oldest() {
        let mut pending = flooded(SILENT);
        let all = Vec::from_iter(
            (0..100).map(|host| admit(&mut pending, Some([host; 4].into()), SILENT)),
        );
        assert_eq!(all.iter().position(is_kept), Some(100 - LIMIT));
    }

    #[test]
    fn idle_sockets_displace_no_hello_from_their_own_address() {
        let mut pending = flooded(SILENT);
        let honest = [(); 3].map(|()| admit(&mut pending, FLOODER, GREETED));
        (0..10 * LIMIT).for_each(|_| _ = admit(&mut pending, FLOODER, SILENT));
        assert!(honest.iter().all(is_kept));
    }

    #[test]
    fn a_burst_after_a_flood_waits_its_turn() {
        let mut pending = flooded(SILENT);
        let mut honest = Vec::new();
        while pending.closed_until().is_none() {
            honest.push(admit(&mut pending, FLOODER, GREETED));
        }
        assert!(honest.len() > LIMIT / 2 && honest.iter().all(is_kept));
    }

    #[test]
    fn a_flood_is_forgotten_once_it_has_drained() {
        let mut pending = flooded(SILENT);
        (0..pending.next).for_each(|ticket| pending.release(ticket, false));
        (0..LIMIT).for_each(|_| _ = admit(&mut pending, None, SILENT));
        assert!(pending.closed_until().is_some());
    }
}
