//! A client gets no more guesses than the limiter allows.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, Charge, MemoryLimiter, Username};

use crate::direct::{Kind, admit, at_once, attempt, end};
use crate::{acceptor, allowing, client, client_config, logs_in, watched};

fn guess(limiter: &MemoryLimiter, name: &str, peer: &str) -> bool {
    attempt(limiter, name, peer.parse().ok(), Kind::Wrong)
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

#[cfg(feature = "tokio")]
#[tokio::test(start_paused = true)]
async fn guesses_that_were_spent_together_come_back_one_by_one() {
    const MINUTE: std::time::Duration = std::time::Duration::from_secs(60);
    // An address refills in the time that a name does.
    let by_address = MemoryLimiter::new().with_refill(6, MINUTE).with_peer_limit(3);
    for limiter in [MemoryLimiter::new().with_refill(3, 2 * MINUTE), by_address] {
        for (minutes, granted) in [(0, 3), (1, 0), (1, 1), (1, 0), (4, 2), (1, 1), (52, 3)] {
            tokio::time::advance(minutes * MINUTE).await;
            assert_eq!(drain(&limiter, "alice", "192.0.2.1:1"), granted);
        }
    }
}

#[cfg(feature = "tokio")]
#[tokio::test(start_paused = true)]
async fn a_login_that_is_open_for_a_minute_is_never_refunded() {
    let (limiter, alice) = (allowing(2), Username::new("alice").unwrap());
    let slow = Attempt::new(&alice, None, true);
    let verdict = admit(&limiter, &slow);
    tokio::time::advance(std::time::Duration::from_secs(60)).await;
    assert!(guess(&limiter, "alice", ""));
    end(&limiter, &slow, verdict, true);
    assert_eq!(drain(&limiter, "alice", ""), 0);
}

#[test]
fn a_cancelled_charge_comes_back_and_earns_its_address_nothing() {
    let (limiter, alice) = (allowing(2), Username::new("alice").unwrap());
    let attempt = Attempt::new(&alice, "192.0.2.1:1".parse().ok(), true);
    let Admission::Granted(charge) = admit(&limiter, &attempt) else { panic!("refused") };
    limiter.start_cancel(&attempt, charge);
    assert_eq!(["192.0.2.9:1", "192.0.2.1:1"].map(|peer| drain(&limiter, "alice", peer)), [2, 0]);
}

#[test]
fn a_flood_of_junk_names_neither_erases_a_count_nor_locks_users_out() {
    let (acceptor, limiter) = watched(allowing(3).with_capacity(8));
    assert!(!logs_in(&acceptor, "alice", "wrong") && !logs_in(&acceptor, "alice", "wrong"));
    for junk in 0..100 {
        assert!(!logs_in(&acceptor, &junk.to_string(), "any"));
    }
    assert_eq!((limiter.charges("alice"), limiter.total_charges()), (2, 2));
    assert!(logs_in(&acceptor, "alice", "right") && logs_in(&acceptor, "bob", "bob's"));
}

#[test]
fn racing_guesses_are_counted_exactly() {
    let limiter = allowing(1000);
    let guess = || drain(&limiter, "alice", "");
    let granted: usize = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(guess)).map(|thread| thread.join().unwrap()).iter().sum()
    });
    assert_eq!(granted, 1000);
}

/// These addresses are only keys in a table.
#[test]
fn a_network_that_has_spent_its_limit_is_refused_without_a_wait() {
    let (limiter, alice) = (allowing(5).with_peer_limit(1), Username::new("alice").unwrap());
    assert!(guess(&limiter, "bob", "192.0.2.1:1"));
    let attempt = Attempt::new(&alice, "192.0.2.1:1".parse().ok(), true);
    assert_eq!(admit(&limiter, &attempt), Admission::Refused(None));
}

#[test]
fn a_login_gives_way_to_other_networks_for_just_four_seconds() {
    let (limiter, alice) = (allowing(1), Username::new("alice").unwrap());
    let from = |peer: &str| Attempt::new(&alice, peer.parse().ok(), true);
    assert!(matches!(admit(&limiter, &from("192.0.2.1:1")), Admission::Granted(_)));
    let waits = [3999, 4000]
        .map(std::time::Duration::from_millis)
        .map(|waited| admit(&limiter, &from("192.0.2.2:1").after(waited)) == Admission::Wait);
    assert_eq!(waits, [true, false]);
}

#[test]
fn a_peer_limit_covers_all_names_from_one_network() {
    // With a counter of its own for each address, all but surely.
    let limiter = allowing(5).with_peer_limit(1).with_capacity(1 << 22);
    let tries = [
        ("192.0.2.1:1", true),
        ("192.0.2.1:2", false),
        ("[::ffff:192.0.2.1]:1", false),
        ("192.0.2.2:1", true),
        ("[2001:db8::1]:1", true),
        ("[2001:db8::2]:1", false),
        ("[2001:db8:0:1::1]:1", true),
        ("[64:ff9b::192.0.2.2]:1", false),
        ("[64:ff9b::192.0.2.3]:1", true),
        ("[64:ff9b::192.0.2.4]:1", true),
        ("[64:ff9b:1::192.0.2.5]:1", true),
        ("[64:ff9b:1::192.0.2.6]:1", true),
        ("no address", true),
    ];
    for (name, (peer, allowed)) in tries.into_iter().enumerate() {
        assert_eq!(guess(&limiter, &name.to_string(), peer), allowed, "{peer}");
    }

    let (acceptor, _) = watched(allowing(5).with_peer_limit(1));
    let outcomes = ["right", "right", "wrong", "right"].map(|password| {
        let peer = SocketAddr::from(([127, 0, 0, 1], 1));
        acceptor.accept_blocking_over(client(&client_config("alice", password)), peer).is_ok()
    });
    assert_eq!(outcomes, [true, true, false, false]);
}

#[test]
fn a_replacement_sees_each_attempt_and_gets_its_own_receipt_back() {
    struct Log(Arc<Mutex<Vec<String>>>);
    impl AsyncLimiter for Log {
        async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
            let (user, peer) = (attempt.user(), attempt.peer().unwrap());
            self.0.lock().unwrap().push(format!("{user} {peer} {}", attempt.is_enrolled()));
            Ok(match user.as_bytes() {
                b"bob" => Admission::Refused(Some(Charge::new(7))),
                _ => Admission::Granted(Charge::new(42)),
            })
        }

        async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
            self.0.lock().unwrap().push(format!("refund {} {}", attempt.user(), charge.id()));
        }

        async fn remember_async(&self, attempt: &Attempt<'_>) {
            self.0.lock().unwrap().push(format!("remember {}", attempt.user()));
        }

        fn start_forfeit(&self, attempt: &Attempt<'_>, charge: Charge) {
            self.0.lock().unwrap().push(format!("forfeit {} {}", attempt.user(), charge.id()));
        }

        async fn unlock_async(&self, _: &Username) -> io::Result<()> {
            Err(io::Error::other("read-only"))
        }
    }
    let log = Arc::new(Mutex::default());
    let shared = Arc::new(Log(log.clone()));
    let acceptor = acceptor().with_async_limiter(shared.clone());
    let logins =
        [("alice", "right"), ("bob", "bob's"), ("carol", "any")].map(|(user, password)| {
            let peer = SocketAddr::from(([127, 0, 0, 1], 7));
            acceptor.accept_blocking_over(client(&client_config(user, password)), peer).is_ok()
        });
    assert_eq!(logins, [true, false, false]);
    shared.start_cancel(&Attempt::new(&Username::new("dave").unwrap(), None, true), Charge::new(9));
    let refusal = acceptor.unlock("bob").unwrap_err();
    assert_eq!(refusal.to_string(), "the limiter failed: read-only");
    assert_eq!(
        *log.lock().unwrap(),
        [
            "alice 127.0.0.1:7 true",
            "refund alice 42",
            "remember alice",
            "bob 127.0.0.1:7 true",
            "forfeit bob 7",
            "carol 127.0.0.1:7 false",
            "forfeit carol 42",
            "forfeit dave 9"
        ]
    );
}

#[test]
fn unlocking_drops_one_users_charges() {
    let (acceptor, limiter) = watched(allowing(2));
    for user in ["bob", "alice", "alice", "dave"] {
        assert!(guess(&limiter, user, ""));
    }
    assert!(!logs_in(&acceptor, "alice", "right"));
    acceptor.clone().with_name_folding(<[u8]>::to_ascii_lowercase).unlock("Alice").unwrap();
    assert_eq!([limiter.charges("bob"), limiter.charges("dave")], [1, 1]);
    assert!(logs_in(&acceptor, "alice", "right"));
}

#[test]
fn after_an_unlock_a_pool_logs_in_ten_at_a_time_again() {
    let (limiter, alice) = (allowing(10), Username::new("alice").unwrap());
    assert_eq!(drain(&limiter, "alice", "192.0.2.1:1"), 10);
    at_once(limiter.unlock_async(&alice)).unwrap();
    let attempt = Attempt::new(&alice, "192.0.2.1:1".parse().ok(), true);
    let is_granted = |_: &u32| matches!(admit(&limiter, &attempt), Admission::Granted(_));
    assert_eq!((0..20).filter(is_granted).count(), 10);
}

fn succeed(limiter: &MemoryLimiter, name: &str, peer: &str) {
    assert!(attempt(limiter, name, peer.parse().ok(), Kind::Right));
}

/// Spends what `name` has left at `peer`, and counts it.
fn drain(limiter: &MemoryLimiter, name: &str, peer: &str) -> usize {
    (0..10_000).take_while(|_| guess(limiter, name, peer)).count()
}

#[test]
fn the_last_known_addresses_have_allowances_that_moving_does_not_renew() {
    let limiter = allowing(3).with_known_addresses(2);
    let [first, second, third] = ["192.0.2.1:1", "[2001:db8::1]:1", "192.0.2.3:1"];
    [first, second, first].into_iter().for_each(|peer| succeed(&limiter, "alice", peer));
    assert!(guess(&limiter, "alice", "[2001:db8::2]:2"));
    // The third address pushes out the second, and takes over what is left of its allowance.
    succeed(&limiter, "alice", third);
    let left = |peers: [&str; 4]| peers.map(|peer| drain(&limiter, "alice", peer));
    assert_eq!(left(["192.0.2.9:1", second, third, first]), [3, 0, 2, 3]);
    assert_eq!((limiter.charges("alice"), limiter.total_charges()), (9, 9));
    assert_eq!([first, third].map(|peer| drain(&limiter, "bob", peer)), [3, 0]);

    at_once(limiter.unlock_async(&Username::new("alice").unwrap())).unwrap();
    assert_eq!(left(["192.0.2.9:1", second, third, first]), [3, 0, 3, 3]);
}

#[test]
fn known_addresses_can_be_turned_off() {
    for (limiter, left) in [(allowing(3), 3), (allowing(3).with_known_addresses(0), 0)] {
        ["alice", "bob"].into_iter().for_each(|user| succeed(&limiter, user, "192.0.2.1:1"));
        drain(&limiter, "alice", "192.0.2.9:1");
        assert_eq!(drain(&limiter, "alice", "192.0.2.1:1"), left);
    }
}
