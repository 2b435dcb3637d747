//! In version 1 a client's guess is at stake from the server's share until its proof. Other logins
//! with the same credentials wait for that, unless the budget covers them too.

use std::io::{Read, Write};

use rustls_pq::pake::{Credentials, Error, Version};
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
use tokio::time::{Instant, sleep};

use super::SECOND;
use crate::lax::{self, pake};
use crate::wire::records;
use crate::{connector, credentials};

/// A server that holds `password`, and lets these many seconds pass before its share and then before
/// its proof.
struct Server(&'static str, [u32; 2]);

/// The client's result, and the seconds that it took.
async fn connect(
    alice: &Credentials,
    Server(password, delays): Server,
) -> (Result<(), Error>, u64) {
    let (start, (near, mut far)) = (Instant::now(), duplex(1 << 16));
    tokio::spawn(async move {
        let (mut hello, mut flight) = (Vec::with_capacity(1 << 16), Vec::new());
        let mut server = lax::server(&[pake(password)]);
        far.read_buf(&mut hello).await?;
        server.write_all(&hello)?;
        server.read_to_end(&mut flight)?;
        let (share, proof) = flight.split_at(5 + records(&flight)[0].1);
        for (part, delay) in [share, proof].into_iter().zip(delays) {
            sleep(delay * SECOND).await;
            far.write_all(part).await?;
        }
        far.read_to_end(&mut Vec::new()).await
    });
    // With a deadline, the wait follows tokio's paused clock.
    let result = connector(Version::V1).with_deadline(3600 * SECOND).connect(alice, near).await;
    (result.map(drop), start.elapsed().as_secs())
}

#[tokio::test(start_paused = true)]
async fn a_login_fails_at_once_when_no_refund_can_come() {
    let alice = credentials("alice", "right").with_failure_budget(1);
    let both = tokio::join!(
        connect(&alice, Server("guess", [1, 0])),
        connect(&alice, Server("right", [2, 0]))
    );
    let expected =
        matches!(both, ((Err(Error::AuthenticationFailed), 1), (Err(Error::BudgetExhausted), 2)));
    assert!(expected, "{both:?}");
}

#[tokio::test(start_paused = true)]
async fn a_second_login_waits_for_the_refund_but_not_for_ever() {
    // The budget, when the first login's proof comes, and how long the second login takes.
    for (budget, proof, expected) in [(1, 3, 2), (2, 3, 2), (3, 3, 0), (2, 60, 5)] {
        let alice = credentials("alice", "right").with_failure_budget(budget);
        let second = async {
            sleep(SECOND).await;
            assert_eq!(alice.failures_left(), budget - 1);
            connect(&alice, Server("right", [0, 0])).await
        };
        let (first, second) = tokio::join!(connect(&alice, Server("right", [0, proof])), second);
        assert!(first.0.is_ok() && second.0.is_ok(), "{first:?} {second:?}");
        assert_eq!((second.1, alice.failures_left()), (expected, budget));
    }
}
