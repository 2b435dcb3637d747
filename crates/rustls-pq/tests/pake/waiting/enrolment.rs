//! Neither waiting nor a refusal shows who is enrolled.

use std::collections::VecDeque;

use pake::rand_core::Rng;
use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, MemoryLimiter, Username};
use testkit::seeded_rng;
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, advance, sleep_until};

use super::{SECOND, allowing};
use crate::direct::Kind::{Right, Unknown};
use crate::direct::{admit, attempt, end};
use crate::pipes::{address, stall};
use crate::wire::records;
use crate::{verifier, watched};

const PROXY: u8 = 1;

fn flood(limiter: &MemoryLimiter, names: u32) {
    for name in 0..names {
        attempt(limiter, name.to_le_bytes(), address(PROXY), Unknown);
    }
}

/// How many of 12 logins at once from each host must wait.
fn waits(limiter: &MemoryLimiter, name: &str, is_enrolled: bool, hosts: &[u8]) -> usize {
    let user = Username::new(name).unwrap();
    let attempts = hosts.iter().map(|host| Attempt::new(&user, address(*host), is_enrolled));
    let attempts = attempts.flat_map(|attempt| [attempt; 12]);
    let open = Vec::from_iter(attempts.map(|attempt| (attempt, admit(limiter, &attempt))));
    let count = open.iter().filter(|(_, verdict)| *verdict == Admission::Wait).count();
    open.into_iter().for_each(|(attempt, verdict)| end(limiter, &attempt, verdict, false));
    count
}

/// The largest gap between two samples' distribution functions (Kolmogorov and Smirnov).
fn distance([one, two]: &[Vec<usize>; 2]) -> f64 {
    let below = |sample: &[usize], x| sample.iter().filter(|value| *value <= x).count() as f64;
    let gaps = one.iter().chain(two).map(|x| (below(one, x) - below(two, x)).abs());
    gaps.fold(0.0, f64::max) / one.len() as f64
}

/// The users have all logged in through the proxy, and the prober sits behind it, with or without a
/// second address.
#[tokio::test(start_paused = true)]
async fn under_a_flood_users_and_absent_names_wait_by_one_distribution() {
    const SAMPLE: usize = 2000;
    // Two samples of one distribution are further apart than this under once in 10^9 runs.
    const CRITICAL: f64 = 0.104;
    for (limiter, junk, hosts) in [
        (MemoryLimiter::new(), 65_536, &[PROXY][..]),
        (MemoryLimiter::new().with_capacity(1 << 15), 65_536, &[PROXY]),
        (MemoryLimiter::new().with_capacity(1 << 15), 65_536, &[2, PROXY]),
    ] {
        for user in 0..SAMPLE {
            assert!(attempt(&limiter, format!("user {user}"), address(PROXY), Right));
        }
        advance(SECOND).await;
        flood(&limiter, junk);
        let mut samples = [Vec::new(), Vec::new()];
        for index in 0..SAMPLE {
            samples[0].push(waits(&limiter, &format!("user {index}"), true, hosts));
            samples[1].push(waits(&limiter, &format!("absent {index}"), false, hosts));
        }
        assert!(distance(&samples) < CRITICAL, "{}", distance(&samples));
        // The flood has had an effect, and the test would see one more wait.
        assert!(samples[0].iter().any(|count| *count != samples[0][0]));
        samples[0].iter_mut().for_each(|count| *count += 1);
        assert!(distance(&samples) > CRITICAL);
    }
}

/// With one counter, the limiters' random keys do not matter.
#[tokio::test(start_paused = true)]
async fn no_sequence_of_attempts_makes_waiting_depend_on_enrolment_or_on_a_known_address() {
    let limiters = [(); 2].map(|()| allowing(3).with_capacity(1).with_peer_limit(30));
    let (owner, mut rng, mut open) = (Username::new([0]).unwrap(), seeded_rng(0), VecDeque::new());
    let (mut waits, mut verdicts_that_differ, mut logins) = (0, 0, 0);
    for _ in 0..5000 {
        let [name, host, step, seconds] = rng.next_u32().to_le_bytes();
        // In the first world its user logs in now and then, between two of the prober's steps.
        let owner = Attempt::new(&owner, address(step % 5), true);
        match admit(&limiters[0], &owner) {
            verdict @ Admission::Granted(_) => {
                end(&limiters[0], &owner, verdict, true);
                logins += 1;
            }
            Admission::Refused(Some(charge)) => limiters[0].start_cancel(&owner, charge),
            _ => {}
        }
        let (user, waited) = (Username::new([name % 4]).unwrap(), SECOND * u32::from(name / 40));
        // The two worlds differ in whether name 0 is enrolled.
        let attempt = |world| {
            let is_enrolled = name % 4 == 1 || (name % 4, world) == (0, 0);
            Attempt::new(&user, address(host % 3), is_enrolled).after(waited)
        };
        let verdicts = [0, 1].map(|world| admit(&limiters[world], &attempt(world)));
        assert_eq!(verdicts[0] == Admission::Wait, verdicts[1] == Admission::Wait);
        waits += usize::from(verdicts[0] == Admission::Wait);
        verdicts_that_differ += usize::from(verdicts[0] != verdicts[1]);
        open.push_back(verdicts);
        for verdicts in open.drain(..open.len().min(usize::from(step % 3))) {
            for (limiter, verdict) in limiters.iter().zip(verdicts) {
                end(limiter, &attempt(0), verdict, false);
            }
        }
        advance(SECOND * u32::from(if seconds < 32 { 150 } else { seconds % 2 })).await;
    }
    assert!(
        waits > 100 && verdicts_that_differ > 100 && logins > 100,
        "{waits} {verdicts_that_differ} {logins}"
    );
}

/// What each of seven silent clients sees, as one leaves every second: when the server speaks, and the
/// kind and length of each record.
async fn seen_by_clients(name: &str, junk: u32) -> Vec<(u64, Vec<(u8, usize)>)> {
    let (acceptor, limiter) = watched(allowing(2).with_capacity(1));
    acceptor.store().insert_account("carol", verifier("carol", "right")).unwrap();
    assert!(attempt(&limiter, "carol", address(PROXY), Right));
    flood(&limiter, junk);
    let (start, mut clients) = (Instant::now(), Vec::new());
    for leaves in 1..=7 {
        let mut pipe = stall(&acceptor, name, address(PROXY)).await.pipe;
        clients.push(tokio::spawn(async move {
            let mut heard = Vec::with_capacity(1 << 16);
            pipe.read_buf(&mut heard).await.unwrap();
            let seen = (start.elapsed().as_secs(), records(&heard));
            sleep_until(start + leaves * SECOND * 11 / 10).await;
            seen
        }));
    }
    let mut seen = Vec::new();
    for client in clients {
        seen.push(client.await.unwrap());
    }
    seen
}

#[tokio::test(start_paused = true)]
async fn clients_see_the_same_answers_and_refusals_at_the_same_times() {
    for (junk, times) in [(0, [0, 0, 2, 3, 4, 5, 5]), (20, [0, 1, 2, 3, 4, 5, 5])] {
        let absent = seen_by_clients("david", junk).await;
        assert_eq!(Vec::from_iter(absent.iter().map(|(time, _)| *time)), times);
        assert_eq!((absent[0].1[0].0, &absent[6].1[..]), (22, &[(21, 2)][..]));
        // Carol has logged in through the proxy, and Alice never.
        for user in ["alice", "carol"] {
            assert_eq!(seen_by_clients(user, junk).await, absent, "{user}");
        }
    }
}
