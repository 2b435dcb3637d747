//! The limit on guesses, against a count kept beside it.

use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use frodo_fuzz::{Channel, Outcome};
use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, MemoryLimiter, Username};

/// The default limiter's futures never wait.
fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => panic!("it waits"),
    }
}

/// Each byte begins a login from one of four addresses, or ends one. However they interleave, no
/// name gets more guesses than its allowances hold, and nobody waits unless a login is open.
pub fn logins_in_progress(channel: &mut Channel<'_>) -> Outcome {
    let [limit, addresses, capacity] = [0, 2, 4].map(|shift| channel.seed() >> shift & 3);
    let limiter = MemoryLimiter::new().with_capacity(capacity.into());
    let limiter = limiter.with_refill(limit.into(), Duration::MAX).with_known_addresses(addresses);
    let names = [0, 1, 2, 3].map(|name| Username::new([name]).unwrap());
    let (mut open, mut guesses) = (Vec::new(), [0; 4]);
    for &step in channel.script() {
        if step >= 0x80 && !open.is_empty() {
            let (name, attempt, verdict) = open.remove(usize::from(step) % open.len());
            match verdict {
                Admission::Granted(charge) if step >= 0xC0 => {
                    guesses[name] -= 1;
                    match step % 2 {
                        0 => at_once(async {
                            limiter.refund_async(&attempt, charge).await;
                            limiter.remember_async(&attempt).await;
                        }),
                        _ => limiter.start_cancel(&attempt, charge),
                    }
                }
                Admission::Granted(charge) | Admission::Refused(Some(charge)) => {
                    limiter.start_forfeit(&attempt, charge);
                }
                _ => {}
            }
            continue;
        }
        let (name, peer) = (usize::from(step % 4), ([192, 0, 2, step / 4 % 4], 1).into());
        let attempt = Attempt::new(&names[name], Some(peer), name < 2);
        let attempt = attempt.after(Duration::from_secs((step >> 4 & 1).into()));
        let verdict = at_once(limiter.admit_async(&attempt)).unwrap();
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
