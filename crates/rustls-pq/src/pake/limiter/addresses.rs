//! The networks from which each user has logged in.

use std::collections::BTreeMap;
use std::net::IpAddr;

use super::ledger::Key;

/// A user has a few numbered seats, and a network sits in one until newer ones push it out.
///
/// An allowance belongs to the seat and not to the network. A user who moves about therefore gives
/// nobody fresh guesses.
#[derive(Default)]
pub(super) struct Addresses {
    /// Each seat's network, and the number of its last login.
    seats: BTreeMap<Key, Vec<(IpAddr, u64)>>,
    /// The users, by the number of their last login.
    by_age: BTreeMap<u64, Key>,
    logins: u64,
}

impl Addresses {
    pub(super) fn seat(&self, user: Key, network: IpAddr) -> Option<usize> {
        self.seats.get(&user)?.iter().position(|(known, _)| *known == network)
    }

    /// Notes a login. Past `seats` networks or `users` users, the longest unseen is forgotten.
    pub(super) fn remember(&mut self, user: Key, network: IpAddr, seats: usize, users: u64) {
        self.logins += 1;
        let taken = self.seats.entry(user).or_default();
        if let Some(last) = taken.iter().map(|(_, login)| login).max() {
            self.by_age.remove(last);
        }
        let is_known = taken.iter().any(|(known, _)| *known == network);
        if !is_known && taken.len() < seats {
            taken.push((network, self.logins));
        } else if let Some(seat) = taken.iter_mut().min_by_key(|seat| (seat.0 != network, seat.1)) {
            *seat = (network, self.logins);
        }
        self.by_age.insert(self.logins, user);
        if self.by_age.len() as u64 > users
            && let Some((_, oldest)) = self.by_age.pop_first()
        {
            self.seats.remove(&oldest);
        }
    }
}
