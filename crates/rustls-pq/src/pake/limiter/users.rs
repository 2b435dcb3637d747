//! The exact allowances of one enrolled user.

use std::net::IpAddr;

use super::allowance::{Rate, Time};

/// A user has a few seats, and a network from which the user has logged in sits in one until newer
/// ones push it out. An allowance belongs to the seat and not to the network, so a user who moves
/// about gives nobody fresh guesses.
#[derive(Default)]
pub(super) struct User {
    /// For all networks that have no seat.
    elsewhere: Allowance,
    seats: Vec<Seat>,
    /// Goes into the keys of its traffic, whose shared counters cannot be cleared.
    pub(super) unlocks: u32,
}

struct Seat {
    network: IpAddr,
    last_login: Time,
    allowance: Allowance,
}

#[derive(Default)]
struct Allowance {
    full_at: Time,
    /// Logins in progress, each of which holds a guess.
    open: u32,
}

/// Names an allowance: that of a seat, or the one for elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Payer(Option<usize>);

impl User {
    /// Holds a guess for a login from `network`, if one is left there.
    pub(super) fn begin(
        &mut self,
        network: Option<IpAddr>,
        rate: Rate,
        now: Time,
    ) -> Option<Payer> {
        let payer = Payer(self.seats.iter().position(|seat| Some(seat.network) == network));
        let Allowance { full_at, open } = self.allowance(payer);
        rate.has_room(*full_at, *open, now).then(|| *open += 1).map(|()| payer)
    }

    pub(super) fn end(&mut self, payer: Payer, has_failed: bool, rate: Rate, now: Time) {
        let Allowance { full_at, open } = self.allowance(payer);
        *open -= 1;
        if has_failed {
            rate.spend(full_at, now);
        }
    }

    /// Notes a login. Past `most` networks, the longest unseen gives up its seat. The newcomer takes
    /// what is left of that allowance, or changing networks would earn a guesser fresh ones.
    pub(super) fn seat(&mut self, network: IpAddr, most: usize, now: Time) {
        let mut taken = self.seats.iter_mut();
        if taken.len() < most && taken.all(|seat| seat.network != network) {
            self.seats.reserve_exact(1);
            self.seats.push(Seat { network, last_login: now, allowance: Allowance::default() });
        } else if let Some(seat) =
            self.seats.iter_mut().min_by_key(|seat| (seat.network != network, seat.last_login))
        {
            (seat.network, seat.last_login) = (network, now);
        }
    }

    /// The guesses that are spent or held, in all allowances.
    pub(super) fn charges(&self, rate: Rate, now: Time) -> u32 {
        let all = self.seats.iter().map(|seat| &seat.allowance).chain([&self.elsewhere]);
        all.flat_map(|it| [rate.spent(it.full_at, now), it.open]).fold(0, u32::saturating_add)
    }

    pub(super) fn unlock(&mut self) {
        self.unlocks = self.unlocks.wrapping_add(1);
        self.elsewhere.full_at = 0;
        self.seats.iter_mut().for_each(|seat| seat.allowance.full_at = 0);
    }

    fn allowance(&mut self, payer: Payer) -> &mut Allowance {
        payer.0.map_or(&mut self.elsewhere, |seat| &mut self.seats[seat].allowance)
    }
}
