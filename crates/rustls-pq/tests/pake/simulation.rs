//! The default limiter against a day of guessing, and against a million names and users.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use pake::rand_core::Rng;
use rustls_pq::pake::MemoryLimiter;
use testkit::seeded_rng;

use crate::direct::{self, Kind};
use crate::memory::{alone, held_by};

fn host(number: u32) -> Option<SocketAddr> {
    Some((Ipv4Addr::from(number), 1).into())
}

/// Only alice is enrolled.
fn attempt(limiter: &MemoryLimiter, name: &[u8], from: u32, is_right: bool) -> bool {
    let kind = if is_right { Kind::Right } else { Kind::Wrong };
    direct::attempt(limiter, name, host(from), if name == b"alice" { kind } else { Kind::Unknown })
}

/// Asserts the stated bound between every two guesses, whose times are in seconds.
fn assert_within_bound(times: &[usize], allowances: usize) {
    for (first, start) in times.iter().enumerate() {
        for (count, end) in (1..).zip(&times[first..]) {
            assert!(
                count <= allowances * (10 + (end - start) / 90),
                "{count} from {start} to {end}"
            );
        }
    }
}

/// Hosts from 256 up are strangers. Alice is at home on host 0, and otherwise roams among hosts 1 to
/// 7, where the guesser also sits. Her logins come first in each step, so some pass from new hosts.
#[tokio::test(start_paused = true)]
async fn a_day_of_guessing_from_many_addresses_stays_within_the_stated_bound() {
    for (seed, is_guesser_at_home) in [(1, false), (2, true)] {
        let (limiter, mut rng) = (MemoryLimiter::new().with_capacity(64), seeded_rng(seed));
        let (mut from_strangers, mut all, mut roamed) = (Vec::new(), Vec::new(), 0);
        for second in (0..=86_400).step_by(15) {
            let is_in = attempt(&limiter, b"alice", 0, true);
            assert!(is_in || is_guesser_at_home, "locked out at home after {second} s");
            if rng.next_u32() % 16 == 0 {
                roamed += usize::from(attempt(&limiter, b"alice", 1 + rng.next_u32() % 7, true));
            }
            attempt(&limiter, &rng.next_u64().to_le_bytes(), rng.next_u32(), false);
            for host in [256 | rng.next_u32(), rng.next_u32() % 8, rng.next_u32() % 8] {
                while (host > 0 || is_guesser_at_home) && attempt(&limiter, b"alice", host, false) {
                    all.push(second);
                    from_strangers.extend((host >= 256).then_some(second));
                }
            }
            tokio::time::advance(Duration::from_secs(15)).await;
        }
        println!("{} guesses, {} from strangers, {roamed} roamed", all.len(), from_strangers.len());
        assert_within_bound(&from_strangers, 1);
        assert_within_bound(&all, 5);
        // The guesser comes close to the bound, so the test would notice a looser one.
        let within_reach = 970 * if is_guesser_at_home { 5 } else { 4 };
        assert!(all.len() > within_reach * 9 / 10 && from_strangers.len() == 970 && roamed > 10);
    }
}

#[test]
fn a_million_unknown_names_fit_in_bounded_memory() {
    alone("simulation::a_million_unknown_names_fit_in_bounded_memory", || {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_time().start_paused(true).build().unwrap();
        let (_paused, mut limiter) = (runtime.enter(), None);
        assert!(held_by(|| limiter = Some(MemoryLimiter::new())) < 9 << 20);
        let limiter = limiter.unwrap();
        let flood = |names: std::ops::Range<u32>| {
            held_by(|| {
                names.for_each(|name| _ = attempt(&limiter, &name.to_le_bytes(), name, false))
            })
        };
        assert!((0..9).all(|_| attempt(&limiter, b"alice", 1, false)));
        let (first_half, second_half) = (flood(0..500_000), flood(500_000..1_000_000));
        println!("{first_half} and {second_half} bytes");
        assert!(first_half < 64 << 10 && second_half < 64 << 10, "{first_half} {second_half}");
        assert_eq!([(); 2].map(|()| attempt(&limiter, b"alice", 1, false)), [true, false]);
    });
}

#[test]
fn a_million_users_are_each_counted_exactly_in_memory_of_their_own() {
    alone("simulation::a_million_users_are_each_counted_exactly_in_memory_of_their_own", || {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_time().start_paused(true).build().unwrap();
        let (_paused, limiter) = (runtime.enter(), MemoryLimiter::new());
        let attempt =
            |user: u32, from, kind| direct::attempt(&limiter, user.to_string(), host(from), kind);
        let [few, many] = [0..100_000, 100_000..1_000_000].map(|users| {
            held_by(|| {
                for user in users {
                    assert!(attempt(user, user, Kind::Right) && attempt(user, !0, Kind::Wrong));
                }
            })
        });
        println!("{few} and {many} bytes");
        assert!(few < 100_000 * 300 && few + many < 1_000_000 * 300, "{few} {many}");
        for user in (0..1_000_000).step_by(499) {
            let left = |from| (0..20).filter(|_| attempt(user, from, Kind::Wrong)).count();
            assert_eq!([left(!0), left(user)], [9, 10], "user {user}");
        }
    });
}
