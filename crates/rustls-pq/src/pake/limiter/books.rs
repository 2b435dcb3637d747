//! The default limiter's counts and decisions, free of locks and clocks.

use std::hash::{BuildHasher, RandomState};

use super::addresses::Addresses;
use super::ledger::{Expiry, Key, Ledger, Rule, Time};
use super::{Admission, Attempt, Charge};
use crate::pake::clock::DEADLINE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) limit: u32,
    pub(super) peer_limit: Option<u32>,
    pub(super) expiry: Expiry,
    pub(super) capacity: u64,
    pub(super) chosen_seats: Option<u8>,
}

impl Settings {
    /// A window's limit is the bound for all addresses together, unless the operator asks for seats.
    fn seats(&self) -> u8 {
        self.chosen_seats.unwrap_or(match self.expiry {
            Expiry::Drip(_) => 4,
            Expiry::Window(_) => 0,
        })
    }

    fn for_names(&self) -> Rule {
        Rule { limit: self.limit, capacity: self.capacity, expiry: self.expiry }
    }

    /// An address refills completely in the time that a name does.
    fn for_peers(&self) -> Rule {
        let limit = self.peer_limit.unwrap_or(0);
        let expiry = match self.expiry {
            Expiry::Drip(interval) => {
                Expiry::Drip(interval.saturating_mul(self.limit.into()) / Time::from(limit.max(1)))
            }
            window => window,
        };
        Rule { limit, capacity: self.capacity, expiry }
    }
}

/// Logins in progress are as many as the open connections, and are counted exactly. Nobody waits for
/// one that has stalled.
const IN_PROGRESS: Rule = Rule {
    limit: u32::MAX,
    capacity: u64::MAX,
    expiry: Expiry::Window(DEADLINE.as_nanos() as Time),
};

pub(super) struct Books {
    settings: Settings,
    hasher: RandomState,
    last_id: u64,
    /// Guesses at enrolled names. Only a known address escapes this count.
    users: Ledger,
    /// Guesses at other names, apart so that a flood of them throttles no user.
    strangers: Ledger,
    /// Both together. It refuses nobody, and decides who waits: a client can see that it waits, and
    /// after a flood the two above would treat a known and an unknown name differently.
    everyone: Ledger,
    addresses: Addresses,
    /// Guesses from a user's known addresses, by name and seat.
    seats: Ledger,
    peers: Ledger,
    /// Logins in progress, under the key of `everyone` or of `seats`.
    busy_names: Ledger,
    busy_peers: Ledger,
}

impl Books {
    pub(super) fn new(settings: Settings) -> Self {
        let names = || Ledger::new(settings.for_names());
        Self {
            settings,
            hasher: RandomState::new(),
            last_id: 0,
            users: names(),
            strangers: names(),
            everyone: names(),
            addresses: Addresses::default(),
            seats: names(),
            peers: Ledger::new(settings.for_peers()),
            busy_names: Ledger::new(IN_PROGRESS),
            busy_peers: Ledger::new(IN_PROGRESS),
        }
    }

    pub(super) fn settings(&self) -> Settings {
        self.settings
    }

    pub(super) fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        for names in [&mut self.users, &mut self.strangers, &mut self.everyone, &mut self.seats] {
            names.rule = self.settings.for_names();
        }
        self.peers.rule = self.settings.for_peers();
    }

    pub(super) fn expire(&mut self, now: Time) {
        for ledger in self.ledgers() {
            ledger.expire(now);
        }
    }

    /// Without `may_wait`, the login neither waits nor is waited for.
    pub(super) fn admit(&mut self, attempt: &Attempt<'_>, may_wait: bool, now: Time) -> Admission {
        let (name, network) = (self.key(attempt.user().as_bytes()), attempt.network());
        let seat = network.and_then(|network| self.addresses.seat(name, network));
        let key = seat.map_or(name, |seat| self.seat_key(name, seat));
        let shown = if seat.is_some() { &mut self.seats } else { &mut self.everyone };
        let (standing, busy) = (shown.standing(key), self.busy_names.standing(key));
        let peer = network.filter(|_| self.settings.peer_limit.is_some()).map(|network| {
            let key = self.hasher.hash_one(network);
            (self.peers.standing(key), self.busy_peers.standing(key))
        });

        match peer {
            Some((peer, busy)) if peer.is_full && may_wait && busy.charges > 0 => {
                return Admission::Wait;
            }
            Some((peer, _)) if peer.is_full => return Admission::Refused(None),
            _ if standing.is_full && may_wait && busy.charges > 0 => return Admission::Wait,
            _ => {}
        }

        self.last_id += 1;
        let id = self.last_id;
        // The address pays even if the name is then refused. Otherwise its count would show which
        // of the two tables the name is in.
        if let Some((peer, busy)) = peer {
            self.peers.charge(peer, id, now);
            if may_wait {
                self.busy_peers.charge(busy, id, now);
            }
        }
        let is_shown = shown.charge(standing, id, now);
        // A full counter that is shared may owe nothing to this name, whose logins then go one by one.
        if may_wait && (is_shown || !standing.is_exact()) {
            self.busy_names.charge(busy, id, now);
        }

        let names = if attempt.is_enrolled() { &mut self.users } else { &mut self.strangers };
        let is_granted =
            if seat.is_some() { is_shown } else { names.charge(names.standing(name), id, now) };
        let receipt = Charge::new(id);
        if is_granted { Admission::Granted(receipt) } else { Admission::Refused(Some(receipt)) }
    }

    pub(super) fn refund(&mut self, attempt: &Attempt<'_>, id: u64) {
        for ledger in self.ledgers() {
            ledger.remove(id);
        }
        let (seats, capacity) = (self.settings.seats(), self.settings.capacity);
        if let Some(network) = attempt.network().filter(|_| seats > 0) {
            let name = self.key(attempt.user().as_bytes());
            self.addresses.remember(name, network, seats.into(), capacity);
        }
    }

    pub(super) fn forfeit(&mut self, id: u64) {
        self.busy_names.remove(id);
        self.busy_peers.remove(id);
    }

    pub(super) fn unlock(&mut self, user: &[u8]) {
        let name = self.key(user);
        for names in [&mut self.users, &mut self.strangers, &mut self.everyone] {
            names.clear(name);
        }
        for seat in 0..self.settings.seats() {
            self.seats.clear(self.seat_key(name, seat.into()));
        }
    }

    pub(super) fn charges(&self, user: &[u8]) -> usize {
        let name = self.key(user);
        let at_seat = |seat: u8| self.seats.standing(self.seat_key(name, seat.into())).charges;
        self.users.standing(name).charges + (0..self.settings.seats()).map(at_seat).sum::<usize>()
    }

    pub(super) fn total_charges(&self) -> usize {
        self.users.len() + self.strangers.len() + self.seats.len()
    }

    fn key(&self, user: &[u8]) -> Key {
        self.hasher.hash_one(user)
    }

    fn seat_key(&self, name: Key, seat: usize) -> Key {
        // No name is as long as this first word says, so no name hashes alike.
        self.hasher.hash_one((usize::MAX, name, seat))
    }

    fn ledgers(&mut self) -> [&mut Ledger; 7] {
        let Self { users, strangers, everyone, seats, peers, busy_names, busy_peers, .. } = self;
        [users, strangers, everyone, seats, peers, busy_names, busy_peers]
    }
}
