//! The limit on guesses, against a count kept beside it.

use std::time::Duration;

use frodo_fuzz::{Channel, Outcome};
use rustls_pq::pake::{Admission, Attempt, Charge, Limiter, MemoryLimiter, Username};

/// Each byte charges a name or refunds a charge. Shared counters may refuse early, but never late.
pub fn guesses(channel: &mut Channel<'_>) -> Outcome {
    const NAMES: u8 = 8;
    let (limit, capacity) = (usize::from(channel.seed() % 4), channel.seed() / 4 % NAMES + 1);
    let limiter = MemoryLimiter::new().with_limit(limit as u32, Duration::MAX);
    let limiter = limiter.with_capacity(capacity.into());
    let mut held: Vec<(Username, Charge)> = Vec::new();
    for &step in channel.script() {
        if step >= 0xC0 && !held.is_empty() {
            let (user, charge) = held.remove(usize::from(step) % held.len());
            limiter.refund(&Attempt::new(&user, None, true), charge);
        } else {
            let user = Username::new([step % NAMES]).unwrap();
            let is_due = held.iter().filter(|(name, _)| *name == user).count() < limit;
            let charge = limiter.charge(&Attempt::new(&user, None, true));
            assert!(charge.is_some() == is_due || is_due && capacity < NAMES);
            held.extend(charge.map(|charge| (user, charge)));
        }
        assert_eq!(limiter.total_charges(), held.len());
    }
    Some(Vec::new())
}

/// Each byte begins a login from one of four addresses, or ends one. However they interleave, no
/// name gets more guesses than its allowances hold, and nobody waits unless a login is open.
pub fn logins_in_progress(channel: &mut Channel<'_>) -> Outcome {
    let [limit, addresses, capacity] = [0, 2, 4].map(|shift| channel.seed() >> shift & 3);
    let limiter = MemoryLimiter::new().with_refill(limit.into(), Duration::MAX);
    let limiter = limiter.with_known_addresses(addresses).with_capacity(capacity.into());
    let names = [0, 1, 2, 3].map(|name| Username::new([name]).unwrap());
    let (mut open, mut guesses) = (Vec::new(), [0; 4]);
    for &step in channel.script() {
        if step >= 0x80 && !open.is_empty() {
            let (name, attempt, verdict) = open.remove(usize::from(step) % open.len());
            match verdict {
                Admission::Granted(charge) if step >= 0xC0 => {
                    guesses[name] -= 1;
                    limiter.refund(&attempt, charge);
                }
                Admission::Granted(charge) | Admission::Refused(Some(charge)) => {
                    limiter.forfeit(&attempt, charge);
                }
                _ => {}
            }
            continue;
        }
        let (name, peer) = (usize::from(step % 4), ([192, 0, 2, step / 4 % 4], 1).into());
        let attempt = Attempt::new(&names[name], Some(peer), name < 2);
        let verdict = limiter.admit(&attempt);
        guesses[name] += usize::from(matches!(verdict, Admission::Granted(_)));
        assert!(guesses[name] <= usize::from(limit * (1 + addresses)));
        assert_eq!(limiter.total_charges(), guesses.iter().sum());
        match verdict {
            Admission::Wait => assert!(open.iter().any(|(other, ..)| *other == name)),
            _ => open.push((name, attempt, verdict)),
        }
    }
    Some(Vec::new())
}
