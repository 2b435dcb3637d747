//! A client gets no more guesses than the limiter allows.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustls_pq::pake::{Attempt, Charge, Limiter, MemoryLimiter, Username};

use crate::{acceptor, client, client_config, logs_in, watched};

fn allowing(guesses: u32) -> MemoryLimiter {
    MemoryLimiter::new().with_limit(guesses, Duration::MAX)
}

fn charge(limiter: &impl Limiter, name: &str, peer: &str, enrolled: bool) -> Option<Charge> {
    limiter.charge(&Attempt::new(&Username::new(name).unwrap(), peer.parse().ok(), enrolled))
}

#[test]
fn the_default_allows_ten_guesses_which_success_does_not_reset() {
    let acceptor = acceptor();
    for _ in 0..10 {
        assert!(logs_in(&acceptor, "alice", "right"));
        assert!(!logs_in(&acceptor.clone(), "alice", "wrong"));
    }
    assert!(!logs_in(&acceptor, "alice", "right"));
    assert!(logs_in(&acceptor, "bob", "bob's"));
}

#[test]
fn unknown_names_are_charged_too() {
    let (acceptor, limiter) = watched(allowing(2));
    let totals = [(); 3].map(|()| (logs_in(&acceptor, "carol", "any"), limiter.total_charges()));
    assert_eq!(totals, [(false, 1), (false, 2), (false, 2)]);
}

#[cfg(feature = "tokio")]
#[tokio::test(start_paused = true)]
async fn charges_expire() {
    let (acceptor, limiter) = watched(MemoryLimiter::new().with_limit(1, Duration::from_secs(60)));
    assert!(!logs_in(&acceptor, "alice", "wrong"));
    tokio::time::advance(Duration::from_secs(60)).await;
    assert_eq!(limiter.total_charges(), 0);
    assert!(logs_in(&acceptor, "alice", "right"));
}

#[test]
fn a_flood_of_junk_names_neither_erases_a_count_nor_locks_users_out() {
    let (acceptor, limiter) = watched(allowing(3).with_capacity(8));
    assert!(!logs_in(&acceptor, "alice", "wrong") && !logs_in(&acceptor, "alice", "wrong"));
    for junk in 0..300 {
        assert!(!logs_in(&acceptor, &junk.to_string(), "any"));
    }
    assert!(limiter.total_charges() <= 2 + 2 * 8 * 3);
    assert_eq!(limiter.charges("alice"), 2);
    assert!(logs_in(&acceptor, "alice", "right") && logs_in(&acceptor, "bob", "bob's"));
}

#[test]
fn a_full_table_stays_bounded_and_grants_nobody_extra_guesses() {
    let limiter = allowing(3).with_capacity(16);
    let mut granted = [0; 2000];
    for _round in 0..5 {
        for (user, granted) in granted.iter_mut().enumerate() {
            *granted += u32::from(charge(&limiter, &user.to_string(), "", true).is_some());
        }
    }
    assert!(limiter.total_charges() <= 2 * 16 * 3);
    for (user, granted) in granted.into_iter().enumerate() {
        assert!(granted <= 3 && granted <= limiter.charges(user.to_string()));
    }
}

#[test]
fn names_are_counted_exactly_up_to_the_capacity() {
    let (limiter, names) = (allowing(2).with_capacity(64), (0..64).map(|name| name.to_string()));
    for round in 1..=2 {
        assert!(names.clone().all(|name| charge(&limiter, &name, "", true).is_some()));
        assert!(names.clone().all(|name| limiter.charges(name) == round));
    }
}

#[test]
fn names_past_the_capacity_share_a_counter() {
    let limiter = allowing(2).with_capacity(1);
    let seen_by_carol = ["alice", "bob"].map(|name| {
        charge(&limiter, name, "", true).unwrap();
        limiter.charges("carol")
    });
    assert_eq!(seen_by_carol, [0, 1]);
}

#[test]
fn racing_guesses_are_counted_exactly() {
    let limiter = Arc::new(allowing(1000));
    let guess = || (0..500).filter_map(|_| charge(&limiter, "alice", "", true)).count();
    let granted: usize = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(guess)).map(|thread| thread.join().unwrap()).iter().sum()
    });
    assert_eq!(granted, 1000);
}

/// These addresses are only keys in a table.
#[test]
fn a_peer_limit_covers_all_names_from_one_network() {
    let limiter = allowing(5).with_peer_limit(1);
    let tries = [
        ("192.0.2.1:1", true),
        ("192.0.2.1:2", false),
        ("[::ffff:192.0.2.1]:1", false),
        ("192.0.2.2:1", true),
        ("[2001:db8::1]:1", true),
        ("[2001:db8::2]:1", false),
        ("[2001:db8:0:1::1]:1", true),
        ("no address", true),
    ];
    for (name, (peer, allowed)) in tries.into_iter().enumerate() {
        assert_eq!(charge(&limiter, &name.to_string(), peer, true).is_some(), allowed, "{peer}");
    }

    let (acceptor, _) = watched(allowing(5).with_peer_limit(1));
    let outcomes = ["right", "right", "wrong", "right"].map(|password| {
        let peer = SocketAddr::from(([127, 0, 0, 1], 1));
        acceptor.accept_blocking(client(&client_config("alice", password)), peer).is_ok()
    });
    assert_eq!(outcomes, [true, true, false, false]);
}

#[test]
fn a_replacement_sees_each_attempt_and_gets_its_own_receipt_back() {
    #[derive(Default)]
    struct Log(Mutex<Vec<String>>);
    impl Limiter for Log {
        fn charge(&self, attempt: &Attempt<'_>) -> Option<Charge> {
            let (user, peer) = (attempt.user(), attempt.peer().unwrap());
            self.0.lock().unwrap().push(format!("{user} {peer} {}", attempt.is_enrolled()));
            (user.as_bytes() != b"bob").then(|| Charge::new(42))
        }

        fn refund(&self, attempt: &Attempt<'_>, charge: Charge) {
            self.0.lock().unwrap().push(format!("refund {} {}", attempt.user(), charge.id()));
        }
    }
    let log = Arc::new(Log::default());
    let acceptor = acceptor().with_limiter(log.clone());
    let logins =
        [("alice", "right"), ("bob", "bob's"), ("carol", "any")].map(|(user, password)| {
            let peer = SocketAddr::from(([127, 0, 0, 1], 7));
            acceptor.accept_blocking(client(&client_config(user, password)), peer).is_ok()
        });
    assert_eq!(logins, [true, false, false]);
    let refusal = acceptor.unlock("bob").unwrap_err();
    assert_eq!(refusal.to_string(), "the limiter failed: it does not implement `unlock`");
    assert_eq!(
        *log.0.lock().unwrap(),
        [
            "alice 127.0.0.1:7 true",
            "refund alice 42",
            "bob 127.0.0.1:7 true",
            "carol 127.0.0.1:7 false"
        ]
    );
}

#[test]
fn unlocking_drops_one_users_charges_even_from_a_shared_counter() {
    let (acceptor, limiter) = watched(allowing(3).with_capacity(1));
    for user in ["bob", "alice", "alice", "dave"] {
        charge(&limiter, user, "", true).unwrap();
    }
    assert!(!logs_in(&acceptor, "alice", "right"));
    acceptor.clone().with_name_folding(<[u8]>::to_ascii_lowercase).unlock("Alice").unwrap();
    assert_eq!([limiter.charges("bob"), limiter.charges("dave")], [1, 1]);
    assert!(logs_in(&acceptor, "alice", "right"));
}

fn succeed(limiter: &MemoryLimiter, name: &str, peer: &str) {
    let receipt = charge(limiter, name, peer, true).unwrap();
    limiter.refund(&Attempt::new(&Username::new(name).unwrap(), peer.parse().ok(), true), receipt);
}

/// Spends what `name` has left at `peer`, and counts it.
fn drain(limiter: &MemoryLimiter, name: &str, peer: &str) -> usize {
    std::iter::from_fn(|| charge(limiter, name, peer, true)).count()
}

#[test]
fn the_last_known_addresses_have_allowances_that_moving_does_not_renew() {
    let limiter = allowing(3).with_known_addresses(2);
    let [first, second, third] = ["192.0.2.1:1", "[2001:db8::1]:1", "192.0.2.3:1"];
    [first, second, first].into_iter().for_each(|peer| succeed(&limiter, "alice", peer));
    charge(&limiter, "alice", "[2001:db8::2]:2", true).unwrap();
    // The third address pushes out the second, and takes over what is left of its allowance.
    succeed(&limiter, "alice", third);
    let left = |peers: [&str; 4]| peers.map(|peer| drain(&limiter, "alice", peer));
    assert_eq!(left(["192.0.2.9:1", second, third, first]), [3, 0, 2, 3]);
    assert_eq!((limiter.charges("alice"), limiter.total_charges()), (9, 9));
    assert_eq!([first, third].map(|peer| drain(&limiter, "bob", peer)), [3, 0]);

    limiter.unlock(&Username::new("alice").unwrap()).unwrap();
    assert_eq!(left(["192.0.2.9:1", second, third, first]), [3, 0, 3, 3]);
}

#[test]
fn known_addresses_can_be_turned_off_and_are_kept_for_as_many_users_as_the_capacity() {
    let refilling = || MemoryLimiter::new().with_refill(3, Duration::MAX);
    for (limiter, left) in [
        (refilling(), 3),
        (refilling().with_known_addresses(0), 0),
        (refilling().with_capacity(1), 0),
        (refilling().with_capacity(2), 3),
    ] {
        ["alice", "bob"].into_iter().for_each(|user| succeed(&limiter, user, "192.0.2.1:1"));
        drain(&limiter, "alice", "192.0.2.9:1");
        assert_eq!(drain(&limiter, "alice", "192.0.2.1:1"), left);
    }
}

#[test]
fn with_limit_bounds_all_addresses_together_unless_known_ones_are_asked_for() {
    let peers = [1, 2, 3, 4, 5].map(|host| format!("192.0.2.{host}:1"));
    for (limiter, guesses) in [
        (allowing(3), 3),
        (allowing(3).with_known_addresses(4), 15),
        (MemoryLimiter::new().with_known_addresses(4).with_limit(3, Duration::MAX), 15),
    ] {
        peers[..4].iter().for_each(|peer| succeed(&limiter, "alice", peer));
        assert_eq!(peers.iter().map(|peer| drain(&limiter, "alice", peer)).sum::<usize>(), guesses);
    }
}
