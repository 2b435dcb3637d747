//! The default limiter, called as the acceptor would call it. Addresses are only keys in a table.

use std::net::SocketAddr;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, MemoryLimiter, Username};

/// The default limiter's futures never wait.
pub(crate) fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => panic!("it waits"),
    }
}

pub(crate) fn admit(limiter: &MemoryLimiter, attempt: &Attempt<'_>) -> Admission {
    at_once(limiter.admit_async(attempt)).unwrap()
}

pub(crate) fn end(
    limiter: &MemoryLimiter,
    attempt: &Attempt<'_>,
    verdict: Admission,
    is_right: bool,
) {
    match verdict {
        Admission::Granted(charge) if is_right => {
            at_once(limiter.refund_async(attempt, charge));
            at_once(limiter.remember_async(attempt));
        }
        Admission::Granted(charge) | Admission::Refused(Some(charge)) => {
            limiter.start_forfeit(attempt, charge);
        }
        _ => {}
    }
}

/// How a login is to go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Right,
    Wrong,
    Unknown,
}

/// Runs one login, and says whether it met the password.
pub(crate) fn attempt(
    limiter: &MemoryLimiter,
    name: impl AsRef<[u8]>,
    peer: Option<SocketAddr>,
    kind: Kind,
) -> bool {
    let user = Username::new(name).unwrap();
    let attempt = Attempt::new(&user, peer, kind != Kind::Unknown).after(Duration::MAX);
    let verdict = admit(limiter, &attempt);
    let is_granted = matches!(verdict, Admission::Granted(_));
    end(limiter, &attempt, verdict, kind == Kind::Right);
    is_granted
}
