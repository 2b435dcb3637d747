//! The login as a rustls group.
//!
//! rustls wants groups `'static` and tells them nothing about the connection. So the caller lends
//! the group a [`Task`] through a thread-local, for one synchronous call into rustls. No I/O, await
//! or user code runs during that call, so handshakes cannot see each other's tasks.

use std::cell::Cell;
use std::fmt;
use std::sync::{Arc, Mutex};

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SupportedKxGroup};
use rustls::{NamedGroup, ProtocolVersion};

use super::exchange::Login;
use super::{Error, lock};
use crate::kx_group::catalogue::{PASSWORD_LOGIN, WITHDRAWN_PASSWORD_LOGIN};

pub(super) const LOGIN: NamedGroup = NamedGroup::Unknown(PASSWORD_LOGIN);
/// Version 1. A server lists it only to learn who still calls with it, and has no answer in it.
pub(super) const WITHDRAWN: NamedGroup = NamedGroup::Unknown(WITHDRAWN_PASSWORD_LOGIN);

/// What to do when rustls next calls. A task serves once.
pub(super) enum Task {
    /// Give this as the client's share.
    Start(Box<dyn ActiveKeyExchange>),
    /// Leave the client's share as `Claimed`, and let rustls go on under a secret of no worth.
    Probe,
    Claimed(NamedGroup, Vec<u8>),
    /// Give this answer to this share, and to no other.
    Answer(Vec<u8>, CompletedKeyExchange),
}

thread_local! {
    static TASK: Cell<Option<Task>> = const { Cell::new(None) };
}

impl Task {
    /// Lends the task to the group while `call` runs, and returns what is left in its place.
    pub(super) fn during<T>(self, call: impl FnOnce() -> T) -> (T, Option<Self>) {
        struct Restore(Option<Task>);
        impl Drop for Restore {
            fn drop(&mut self) {
                TASK.set(self.0.take());
            }
        }
        let _even_on_a_panic = Restore(TASK.replace(Some(self)));
        (call(), TASK.take())
    }
}

fn unavailable() -> rustls::Error {
    rustls::Error::General("the password group was used outside its own configuration".into())
}

/// The group of acceptors and connectors, which works from the thread's [`Task`].
#[derive(Debug)]
pub(super) struct Scoped(NamedGroup);

impl Scoped {
    pub(super) const LOGIN: &dyn SupportedKxGroup = &Self(LOGIN);
    pub(super) const WITHDRAWN: &dyn SupportedKxGroup = &Self(WITHDRAWN);
}

impl SupportedKxGroup for Scoped {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, rustls::Error> {
        let Some(Task::Start(started)) = TASK.take() else { return Err(unavailable()) };
        Ok(started)
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, rustls::Error> {
        match TASK.take() {
            Some(Task::Probe) => {
                TASK.set(Some(Task::Claimed(self.0, share.to_vec())));
                let (pub_key, secret) = (vec![0], vec![0].into());
                Ok(CompletedKeyExchange { group: self.name(), pub_key, secret })
            }
            Some(Task::Answer(asked, answer)) if asked == share && answer.group == self.name() => {
                Ok(answer)
            }
            _ => Err(unavailable()),
        }
    }

    fn name(&self) -> NamedGroup {
        self.0
    }

    /// TLS 1.2 resumes without a key exchange, and so without the password.
    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

/// The group of a plain `ClientConfig`, whose connections we do not make.
///
/// It is leaked, and emptied when the configuration goes. It is never used again, or a stale
/// reference would log in as somebody else.
pub(super) struct Plain(Mutex<Option<Arc<Login>>>);

impl Plain {
    pub(super) fn leak(login: Login) -> &'static Self {
        Box::leak(Box::new(Self(Some(login.into()).into())))
    }

    pub(super) fn empty(&self) {
        *lock(&self.0) = None;
    }
}

impl SupportedKxGroup for Plain {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, rustls::Error> {
        let login = lock(&self.0).clone().ok_or_else(unavailable)?;
        login.start().map_err(Error::into_tls)
    }

    /// A server built on this group would answer guesses without a limiter.
    fn start_and_complete(&self, _: &[u8]) -> Result<CompletedKeyExchange, rustls::Error> {
        Err(unavailable())
    }

    fn name(&self) -> NamedGroup {
        LOGIN
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        Scoped::LOGIN.usable_for_version(version)
    }
}

impl fmt::Debug for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plain").finish_non_exhaustive()
    }
}

/// The share of a connection that tokio-rustls insists on making, and that we then replace.
#[cfg(feature = "tokio")]
pub(super) struct Unsent;

#[cfg(feature = "tokio")]
impl ActiveKeyExchange for Unsent {
    fn complete(self: Box<Self>, _: &[u8]) -> Result<rustls::crypto::SharedSecret, rustls::Error> {
        Err(unavailable())
    }

    fn pub_key(&self) -> &[u8] {
        &[0]
    }

    fn group(&self) -> NamedGroup {
        LOGIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(share: &[u8]) -> Task {
        let (pub_key, secret) = (vec![1], vec![2].into());
        Task::Answer(share.to_vec(), CompletedKeyExchange { group: LOGIN, pub_key, secret })
    }

    #[test]
    fn a_task_serves_once_and_for_its_own_share_and_group() {
        let answers = || Scoped::LOGIN.start_and_complete(b"ours").is_ok();
        assert!(!answers());
        assert_eq!(answer(b"ours").during(|| [answers(), answers()]).0, [true, false]);
        assert!(!answer(b"theirs").during(answers).0);
        assert!(
            answer(b"ours").during(|| Scoped::WITHDRAWN.start_and_complete(b"ours")).0.is_err()
        );
    }

    #[test]
    fn a_panic_leaves_no_task_behind() {
        assert!(std::panic::catch_unwind(|| answer(b"").during(|| panic!("in rustls"))).is_err());
        assert!(TASK.take().is_none());
    }
}
