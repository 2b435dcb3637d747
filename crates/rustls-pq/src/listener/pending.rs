//! The handshakes under way, and which of them gives way when there are too many.
//!
//! Refusing newcomers would let idle sockets shut everyone out, and dropping the oldest at once
//! would break an honest burst. So newcomers wait in the kernel's queue until a handshake ends or
//! has stalled. Only once stalls outnumber successes by far do they take a place without waiting,
//! and then from the network that holds the most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::time::Duration;

use tokio::time::Instant;

/// How long a handshake may take before a newcomer can have its place.
const GRACE: Duration = Duration::from_secs(1);

/// Counts up, so the least is the oldest.
pub(super) type Ticket = u64;
/// `None` for peers that have no IP address.
type Network = Option<IpAddr>;

struct Place<T> {
    since: Instant,
    network: Network,
    _held: T,
}

/// Holds a `T` for each handshake, and drops it when that ends or must give way.
pub(super) struct Pending<T> {
    limit: NonZeroUsize,
    next: Ticket,
    places: BTreeMap<Ticket, Place<T>>,
    by_network: HashMap<Network, BTreeSet<Ticket>>,
    /// How many places each network holds, and its oldest. The greatest gives way in a flood.
    shares: BTreeSet<(usize, Reverse<Ticket>)>,
    /// Handshakes that gave way, less those that succeeded, since half of the places were free.
    pressure: usize,
}

impl<T> Pending<T> {
    pub(super) fn new(limit: NonZeroUsize) -> Self {
        Self {
            limit,
            next: 0,
            places: BTreeMap::new(),
            by_network: HashMap::new(),
            shares: BTreeSet::new(),
            pressure: 0,
        }
    }

    pub(super) fn limit(&self) -> usize {
        self.limit.get()
    }

    pub(super) fn set_limit(&mut self, limit: NonZeroUsize) {
        self.limit = limit;
    }

    /// When the next connection may be accepted, unless that is now.
    pub(super) fn closed_until(&self) -> Option<Instant> {
        let (_, oldest) = self.places.first_key_value()?;
        (self.is_full() && !self.is_flooded()).then(|| oldest.since + GRACE)
    }

    pub(super) fn admit(&mut self, network: Network, held: T) -> Ticket {
        if let Some(victim) = self.victim() {
            self.remove(victim);
            self.pressure = self.limit().min(self.pressure + 1);
        } else if self.places.len() < self.limit() / 2 {
            self.pressure = 0;
        }
        let ticket = self.next;
        self.next += 1;
        self.places.insert(ticket, Place { since: Instant::now(), network, _held: held });
        self.change_share(network, |tickets| tickets.insert(ticket));
        ticket
    }

    pub(super) fn release(&mut self, ticket: Ticket, succeeded: bool) {
        self.remove(ticket);
        self.pressure = self.pressure.saturating_sub(succeeded.into());
    }

    fn is_full(&self) -> bool {
        self.places.len() >= self.limit()
    }

    fn is_flooded(&self) -> bool {
        self.pressure > self.limit() / 2
    }

    fn victim(&self) -> Option<Ticket> {
        match (self.is_full(), self.is_flooded()) {
            (false, _) => None,
            (true, false) => self.places.keys().next().copied(),
            (true, true) => self.shares.last().map(|&(_, Reverse(oldest))| oldest),
        }
    }

    fn remove(&mut self, ticket: Ticket) {
        if let Some(place) = self.places.remove(&ticket) {
            self.change_share(place.network, |tickets| tickets.remove(&ticket));
        }
    }

    fn change_share(
        &mut self,
        network: Network,
        change: impl FnOnce(&mut BTreeSet<Ticket>) -> bool,
    ) {
        let share = |tickets: &BTreeSet<_>| Some((tickets.len(), Reverse(*tickets.first()?)));
        let mut tickets = self.by_network.remove(&network).unwrap_or_default();
        if let Some(before) = share(&tickets) {
            self.shares.remove(&before);
        }
        change(&mut tickets);
        if let Some(after) = share(&tickets) {
            self.shares.insert(after);
            self.by_network.insert(network, tickets);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: usize = 8;
    const FLOODER: Network = Some(IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1)));

    fn full() -> Pending<()> {
        let mut pending = Pending::new(LIMIT.try_into().unwrap());
        for _ in 0..LIMIT {
            assert_eq!(pending.closed_until(), None);
            pending.admit(FLOODER, ());
        }
        pending
    }

    fn flooded() -> Pending<()> {
        let mut pending = full();
        for _ in 0..=LIMIT / 2 {
            assert!(pending.closed_until().is_some());
            pending.admit(FLOODER, ());
        }
        assert_eq!(pending.closed_until(), None);
        pending
    }

    #[tokio::test(start_paused = true)]
    async fn a_newcomer_waits_for_an_end_or_for_the_oldest_to_stall() {
        let (start, mut pending) = (Instant::now(), full());
        tokio::time::advance(GRACE / 2).await;
        assert_eq!(pending.closed_until(), Some(start + GRACE));
        pending.release(3, false);
        assert_eq!(pending.closed_until(), None);
        pending.admit(None, ());
        pending.admit(None, ());
        assert!(pending.places.keys().eq(&[1, 2, 4, 5, 6, 7, 8, 9]));
    }

    #[test]
    fn stalls_among_as_many_successes_are_no_flood() {
        let mut pending = full();
        for _ in 0..10 * LIMIT {
            let honest = pending.admit(None, ());
            pending.release(honest, true);
            pending.admit(FLOODER, ());
            assert!(pending.closed_until().is_some());
        }
    }

    #[test]
    fn a_flood_displaces_its_own_network_alone() {
        let mut pending = flooded();
        let honest = [1, 2, 3].map(|host| pending.admit(Some([198, 51, 100, host].into()), ()));
        for _ in 0..10 * LIMIT {
            pending.admit(FLOODER, ());
            assert_eq!((pending.places.len(), pending.closed_until()), (LIMIT, None));
        }
        assert!(honest.iter().all(|ticket| pending.places.contains_key(ticket)));
    }

    #[test]
    fn a_flood_from_many_networks_displaces_the_oldest() {
        let mut pending = flooded();
        let tickets =
            Vec::from_iter((0..100).map(|host| pending.admit(Some([host; 4].into()), ())));
        assert!(pending.places.keys().eq(&tickets[100 - LIMIT..]));
    }

    #[test]
    fn a_flood_is_forgotten_once_it_has_drained() {
        let mut pending = flooded();
        (0..pending.next).for_each(|ticket| pending.release(ticket, false));
        assert!(pending.by_network.is_empty() && pending.shares.is_empty());
        (0..LIMIT).for_each(|_| _ = pending.admit(None, ()));
        assert!(pending.closed_until().is_some());
    }
}
