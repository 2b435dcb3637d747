//! The handshakes that wait for the same thing, by age and by network.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use tokio::time::Instant;

/// Counts up, so the least is the oldest.
pub(super) type Ticket = u64;
/// `None` for peers that have no IP address.
pub(super) type Network = Option<IpAddr>;

pub(super) struct Place<T> {
    pub(super) since: Instant,
    pub(super) network: Network,
    pub(super) _held: T,
}

pub(super) struct Stage<T> {
    places: BTreeMap<Ticket, Place<T>>,
    by_network: HashMap<Network, BTreeSet<Ticket>>,
    /// How many places each network holds, and its oldest.
    shares: BTreeSet<(usize, Reverse<Ticket>)>,
}

impl<T> Stage<T> {
    pub(super) fn new() -> Self {
        Self { places: BTreeMap::new(), by_network: HashMap::new(), shares: BTreeSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn oldest(&self) -> Option<(Ticket, Instant)> {
        self.places.first_key_value().map(|(&ticket, place)| (ticket, place.since))
    }

    pub(super) fn oldest_of_the_largest_network(&self) -> Option<Ticket> {
        self.shares.last().map(|&(_, Reverse(oldest))| oldest)
    }

    pub(super) fn insert(&mut self, ticket: Ticket, place: Place<T>) {
        self.change_share(place.network, |tickets| tickets.insert(ticket));
        self.places.insert(ticket, place);
    }

    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Place<T>> {
        let place = self.places.remove(&ticket)?;
        self.change_share(place.network, |tickets| tickets.remove(&ticket));
        Some(place)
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

#[test]
fn a_network_is_forgotten_with_its_last_place() {
    let mut stage = Stage::new();
    let network = |ticket| Some([ticket as u8 % 3; 4].into());
    for ticket in 0..9 {
        stage.insert(ticket, Place { since: Instant::now(), network: network(ticket), _held: () });
    }
    (0..9).for_each(|ticket| assert!(stage.remove(ticket).is_some()));
    assert!(stage.by_network.is_empty() && stage.shares.is_empty());
}
