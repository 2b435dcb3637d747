//! One login, from the claimed name to its report.

use std::io::ErrorKind;
use std::mem;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use rustls::ServerConnection;

use super::Settings;
use super::hello::{self, Hello};
use crate::pake::clock::{self, Deadline};
use crate::pake::group::Task;
use crate::pake::io::{self, Link};
use crate::pake::transport::Transport;
use crate::pake::{Account, Admission, AsyncLimiter, Attempt, Charge, Error, Outcome, Parties};
use crate::pake::{Report, Stretching, Username, Verifier};

/// If a client leaves during a lookup that takes this long, the log blames the store.
const SLOW_LOOKUP: Duration = Duration::from_secs(1);

/// Dropping it, at any point, settles its charge, wakes those who wait for it, and reports it.
pub(super) struct Login<'a, L: AsyncLimiter> {
    settings: &'a Settings,
    limiter: &'a L,
    deadline: Deadline,
    hello: Hello,
    /// Its outcome is what to report if the login is dropped now.
    report: Report,
    is_enrolled: bool,
    receipt: Option<Charge>,
    is_answered: bool,
}

impl<'a, L: AsyncLimiter> Login<'a, L> {
    /// Reads a hello. Nothing is charged yet.
    pub(super) async fn begin(
        settings: &'a Settings,
        limiter: &'a L,
        link: &mut Link<impl Transport>,
        peer: Option<SocketAddr>,
        deadline: Deadline,
    ) -> Result<Self, Error> {
        let hello = deadline.within(Hello::read(link, &settings.config)).await;
        let hello = hello.ok_or_else(Error::timed_out)??;
        let (claimed, user) = (hello.claim.name.clone(), hello.claim.name.clone());
        let report = Report { claimed, user, peer, outcome: Outcome::BadHello };
        let (is_enrolled, receipt, is_answered) = (false, None, false);
        Ok(Self { settings, limiter, deadline, hello, report, is_enrolled, receipt, is_answered })
    }

    /// Charges a guess, answers, and refunds the guess once the client's Finished has verified.
    pub(super) async fn run<Found: Future<Output = std::io::Result<Account>>>(
        mut self,
        lookup: impl Fn(Username) -> Found,
        link: &mut Link<impl Transport>,
    ) -> Result<(Box<ServerConnection>, Username), Error> {
        let prepared = self.prepare(&lookup, link).await;
        let account = prepared.inspect_err(|error| hello::refuse(link, error))?;
        let hindrance = mem::replace(&mut self.report.outcome, Outcome::ServerError);
        let mut connection = self.answer(account.verifier())?;
        (self.report.outcome, self.is_answered) = (hindrance, true);

        match self.deadline.within(link.complete(&mut connection)).await {
            Some(Ok(())) if account.verifier().is_some() => {}
            // A guesser has its answer by now, and could choose any other error.
            failure => {
                let has_left = matches!(failure, None | Some(Err(Error::Io(_))));
                if hindrance == Outcome::Abandoned && !has_left {
                    self.report.outcome = Outcome::WrongPassword;
                }
                return Err(Error::AuthenticationFailed);
            }
        }
        // The client is no stranger now, and must not pay for our slowness so far.
        let deadline = self.deadline.restarted();
        self.refund(deadline).await?;
        // The client chose when to finish, and its password may have been revoked since.
        if !self.look_up(&lookup, deadline).await?.is_same_as(&account) {
            self.report.outcome = Outcome::Revoked;
            return Err(Error::AuthenticationFailed);
        }
        deadline.within(self.limiter.remember_async(&self.attempt())).await;
        self.report.outcome = Outcome::LoggedIn;
        Ok((connection, self.report.user.clone()))
    }

    /// Does all that comes before the answer. It gives the account to answer under, which is empty for
    /// the decoy, and leaves the reason for that as the outcome.
    async fn prepare<Found: Future<Output = std::io::Result<Account>>>(
        &mut self,
        lookup: &impl Fn(Username) -> Found,
        link: &mut Link<impl Transport>,
    ) -> Result<Account, Error> {
        self.check()?;
        let (deadline, asked) = (self.deadline.for_the_answer(), clock::now());
        let account = self.look_up(lookup, deadline).await?;
        let was_slow = clock::since(asked) >= SLOW_LOOKUP;
        let hindrance = self.vet(&account)?;
        let is_granted = self.admit(deadline).await?;

        self.report.outcome = if was_slow { Outcome::StoreStalled } else { Outcome::Abandoned };
        link.check_peer_is_there().await?;
        if deadline.has_passed() {
            self.report.outcome = if was_slow { Outcome::StoreStalled } else { Outcome::Busy };
            return Err(Error::Busy);
        }
        let hindrance = hindrance.or((!is_granted).then_some(Outcome::Throttled));
        self.report.outcome = hindrance.unwrap_or(Outcome::Abandoned);
        Ok(if hindrance.is_none() { account } else { Account::new() })
    }

    /// Folds the name, and refuses all that the exchange would refuse.
    fn check(&mut self) -> Result<(), Error> {
        self.report.user = self.settings.fold(self.report.claimed.as_bytes())?;
        if self.hello.claim.is_withdrawn {
            self.report.outcome = Outcome::OtherVersion;
            return Err(Error::OtherVersion);
        }
        self.hello.objection.take().map_or(Ok(()), Err)?;
        self.hello.claim.check(self.settings.curve)
    }

    async fn look_up<Found: Future<Output = std::io::Result<Account>>>(
        &mut self,
        lookup: &impl Fn(Username) -> Found,
        deadline: Deadline,
    ) -> Result<Account, Error> {
        self.report.outcome = Outcome::StoreStalled;
        let found = deadline.within(lookup(self.report.user.clone())).await;
        let found = found.ok_or_else(|| Error::Store(ErrorKind::TimedOut.into()))?;
        self.report.outcome = Outcome::ServerError;
        found.map_err(Error::Store)
    }

    /// Says why the account cannot serve this name, if so.
    fn vet(&mut self, account: &Account) -> Result<Option<Outcome>, Error> {
        // A user who enrolled before names were folded is salted under the name as claimed. Either
        // way, all names that fit one salt fold alike, and so share one count.
        let stretching = Stretching::new().with_salt(&self.settings.salt);
        let salt_of = |name: &Username| {
            stretching.salt_for(&Parties::new(name.as_bytes(), &self.settings.server_id))
        };
        let salts = [salt_of(&self.report.user)?, salt_of(&self.report.claimed)?];
        let hindrance = match account.verifier() {
            Some(verifier) if salts.contains(verifier.salt()) => None,
            Some(_) => Some(Outcome::SaltMismatch),
            None => Some(Outcome::UnknownUser),
        };
        self.is_enrolled = hindrance.is_none();
        Ok(hindrance)
    }

    /// Whether the limiter grants a guess, after any wait that it asks for.
    async fn admit(&mut self, deadline: Deadline) -> Result<bool, Error> {
        let Report { user, peer, outcome, .. } = &mut self.report;
        let (attempt, began) = (Attempt::new(user, *peer, self.is_enrolled), clock::now());
        let mut turns = self.settings.queue.turns(user, attempt.network(), deadline.timer);
        let patience = deadline.for_waiting();
        loop {
            *outcome = Outcome::Busy;
            let may_wait =
                !patience.has_passed() && patience.within(turns.next()).await == Some(true);
            if deadline.has_passed() {
                return Err(Error::Busy);
            }
            *outcome = Outcome::ServerError;
            let attempt = attempt.after(if may_wait { clock::since(began) } else { Duration::MAX });
            let verdict = deadline.within(self.limiter.admit_async(&attempt)).await;
            let verdict = verdict.unwrap_or_else(|| Err(ErrorKind::TimedOut.into()));
            let is_granted;
            (is_granted, self.receipt) = match verdict.map_err(Error::Limiter)? {
                Admission::Granted(charge) => (true, Some(charge)),
                Admission::Refused(receipt) => (false, receipt),
                Admission::Wait if may_wait => continue,
                Admission::Wait => {
                    *outcome = Outcome::Busy;
                    return Err(Error::Busy);
                }
            };
            return Ok(is_granted);
        }
    }

    async fn refund(&mut self, deadline: Deadline) -> Result<(), Error> {
        self.report.outcome = Outcome::ServerError;
        let Some(charge) = self.receipt.take() else { return Ok(()) };
        let attempt = self.attempt();
        let refunded = deadline.within(self.limiter.refund_async(&attempt, charge)).await;
        self.settings.queue.wake(attempt.user(), attempt.network());
        refunded.ok_or_else(|| Error::Limiter(ErrorKind::TimedOut.into()))
    }

    /// Queues the server's flight on a new connection.
    fn answer(&mut self, verifier: Option<&Verifier>) -> Result<Box<ServerConnection>, Error> {
        let answer = self.hello.claim.answer(verifier, &self.settings.server_id)?;
        self.replay(Task::Answer(self.hello.claim.share.clone(), answer))
    }

    /// Apart from the key exchange, so that rustls's frames and its own share the stack.
    #[inline(never)]
    fn replay(&mut self, task: Task) -> Result<Box<ServerConnection>, Error> {
        let connection = ServerConnection::new(self.settings.config.clone());
        let mut connection = connection.map(Box::new).map_err(Error::Tls)?;
        let bytes = mem::take(&mut self.hello.bytes);
        task.during(|| io::feed(&mut connection, &bytes)).0?;
        Ok(connection)
    }

    fn attempt(&self) -> Attempt<'_> {
        Attempt::new(&self.report.user, self.report.peer, self.is_enrolled)
    }
}

impl<L: AsyncLimiter> Drop for Login<'_, L> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.report.outcome = Outcome::ServerError;
        }
        if let Some(charge) = self.receipt.take() {
            contain(|| match self.is_answered {
                true => self.limiter.start_forfeit(&self.attempt(), charge),
                false => self.limiter.start_cancel(&self.attempt(), charge),
            });
        }
        self.settings.queue.wake(&self.report.user, self.attempt().network());
        if let Some(log) = &self.settings.log {
            contain(|| log(&self.report));
        }
    }
}

/// Runs the user's code. A panic that left a drop would leak the connection, or end the process.
fn contain(call: impl FnOnce()) {
    // The panic hook has reported it.
    let _ = catch_unwind(AssertUnwindSafe(call));
}
