//! The default limiter's counts and decisions, free of locks and clocks.
//!
//! Two sets of counts do two jobs. A client can see that it waits, so waiting is decided from
//! [`Traffic`], which is kept alike for every name. It cannot tell the real answer from the decoy, so
//! that choice is left to the exact allowances of a [`User`]. Traffic counts every failure that an
//! allowance does, so the logins that it lets go together fit the allowance.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::allowance::{Rate, Time};
use super::traffic::{Key, Standing, Traffic};
use super::users::{Payer, User};
use super::{Admission, Attempt, Charge};
use crate::pake::Username;

/// How long a login waits for its name's logins from other networks. They may be the user's other
/// machines, which share an allowance with this one. But they may be a stranger's, who must not keep
/// the user from a known address. It is a little under the acceptor's patience.
const COURTESY: Duration = Duration::from_secs(4);
/// The same once the name's allowance seems spent, which a stranger can keep up for ever.
const BRIEF_COURTESY: Duration = Duration::from_millis(500);
/// A login that is still open after this long has failed. Only one without a deadline can be.
const STALLED: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) rate: Rate,
    pub(super) known_addresses: u8,
    pub(super) peer_limit: Option<u32>,
    pub(super) counters: usize,
}

pub(super) struct Books {
    pub(super) settings: Settings,
    hasher: RandomState,
    users: HashMap<Username, User>,
    /// By name, and by name and network.
    names: Traffic,
    /// By network, if there is a limit on that.
    peers: Option<Traffic>,
    /// By receipt, and so oldest first.
    open: BTreeMap<u64, Login>,
    last_receipt: u64,
}

struct Login {
    began: Time,
    keys: Keys,
    /// Whose guess it holds, unless it gets the decoy.
    payer: Option<(Username, Payer)>,
}

struct Keys {
    name: Key,
    name_and_network: Key,
    network: Option<Key>,
}

impl Books {
    pub(super) fn new(settings: Settings) -> Self {
        let traffic = |rate| Traffic::new(rate, settings.counters);
        Self {
            settings,
            hasher: RandomState::new(),
            users: HashMap::new(),
            names: traffic(settings.rate),
            peers: settings.peer_limit.map(|guesses| traffic(settings.rate.resized(guesses))),
            open: BTreeMap::new(),
            last_receipt: 0,
        }
    }

    pub(super) fn admit(&mut self, attempt: &Attempt<'_>, now: Time) -> Admission {
        self.forfeit_stalled(now);
        let (name, network) = (attempt.user(), attempt.network());
        let unlocks = self.users.get(name).map_or(0, |user| user.unlocks);
        let keys = Keys {
            name: self.hasher.hash_one((name, unlocks)),
            name_and_network: self.hasher.hash_one((name, unlocks, network)),
            network: network.map(|network| self.hasher.hash_one(network)),
        };
        let peer = self.peers.as_mut().zip(keys.network);
        match peer.map_or(Standing::HasRoom, |(peers, key)| peers.standing(key, now)) {
            Standing::HasRoom if !self.must_wait(&keys, attempt.waited(), now) => {}
            Standing::Spent { has_open_logins: false } => return Admission::Refused(None),
            _ => return Admission::Wait,
        }

        self.count(&keys, Traffic::begin);
        let user = attempt.is_enrolled().then(|| self.users.entry(name.clone()).or_default());
        let payer = user.and_then(|user| user.begin(network, self.settings.rate, now));
        self.last_receipt += 1;
        let login = Login { began: now, keys, payer: payer.map(|payer| (name.clone(), payer)) };
        self.open.insert(self.last_receipt, login);
        let receipt = Charge::new(self.last_receipt);
        if payer.is_some() {
            Admission::Granted(receipt)
        } else {
            Admission::Refused(Some(receipt))
        }
    }

    /// Closes a login, unless it was given up as stalled.
    pub(super) fn end(&mut self, receipt: u64, has_failed: bool, now: Time) {
        let Some(login) = self.open.remove(&receipt) else { return };
        self.count(&login.keys, |traffic, key| traffic.end(key, has_failed, now));
        if let Some((name, payer)) = login.payer {
            let user = self.users.get_mut(&name).expect("no user is forgotten");
            user.end(payer, has_failed, self.settings.rate, now);
        }
    }

    /// Remembers the address of a login that has succeeded.
    pub(super) fn seat(&mut self, attempt: &Attempt<'_>, now: Time) {
        if let Some((user, network)) = self.users.get_mut(attempt.user()).zip(attempt.network()) {
            user.seat(network, self.settings.known_addresses.into(), now);
        }
    }

    pub(super) fn unlock(&mut self, name: &Username) {
        self.users.get_mut(name).into_iter().for_each(User::unlock);
    }

    pub(super) fn charges(&self, name: &[u8], now: Time) -> u32 {
        self.users.get(name).map_or(0, |user| user.charges(self.settings.rate, now))
    }

    pub(super) fn total_charges(&self, now: Time) -> usize {
        self.users.values().map(|user| user.charges(self.settings.rate, now) as usize).sum()
    }

    fn must_wait(&self, keys: &Keys, waited: Duration, now: Time) -> bool {
        let courtesy = |key| match self.names.standing(key, now) {
            Standing::Held => Some(COURTESY),
            Standing::Spent { has_open_logins: true } => Some(BRIEF_COURTESY),
            _ => None,
        };
        // Without known addresses there is one allowance, and nothing to gain by going ahead.
        let gives_way = |courtesy| waited < courtesy || self.settings.known_addresses == 0;
        courtesy(keys.name_and_network).is_some() || courtesy(keys.name).is_some_and(gives_way)
    }

    fn forfeit_stalled(&mut self, now: Time) {
        while let Some((&receipt, oldest)) = self.open.first_key_value()
            && now - oldest.began >= STALLED.as_nanos()
        {
            self.end(receipt, true, now);
        }
    }

    fn count(&mut self, keys: &Keys, change: impl Fn(&mut Traffic, Key)) {
        change(&mut self.names, keys.name);
        change(&mut self.names, keys.name_and_network);
        if let Some((peers, key)) = self.peers.as_mut().zip(keys.network) {
            change(peers, key);
        }
    }
}
