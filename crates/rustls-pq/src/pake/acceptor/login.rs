//! One login, from the claimed name to its report.

use std::mem;
use std::net::SocketAddr;

use rustls::ServerConnection;

use super::Settings;
use super::hello::{self, Hello};
use crate::pake::group::Task;
use crate::pake::io::{self, Link, Transport};
use crate::pake::limiter::AsyncLimiter;
use crate::pake::queue::Timer;
use crate::pake::{Account, Admission, Attempt, Charge, Error, Outcome, Parties, Report};
use crate::pake::{Stretching, Username};

/// Dropping it, at any point, forfeits its charge, wakes those who wait for it, and reports it.
pub(super) struct Login<'a, L: AsyncLimiter> {
    settings: &'a Settings,
    limiter: &'a L,
    hello: Hello,
    /// Its outcome is what to report if the login is dropped now.
    report: Report,
    is_enrolled: bool,
    receipt: Option<Charge>,
    is_answered: bool,
}

impl<'a, L: AsyncLimiter> Login<'a, L> {
    /// Reads and checks a hello, and folds its name. Nothing is charged yet.
    pub(super) async fn begin(
        settings: &'a Settings,
        limiter: &'a L,
        link: &mut Link<impl Transport>,
        peer: Option<SocketAddr>,
    ) -> Result<Self, Error> {
        let hello = Hello::read(link, &settings.config).await?;
        let (claimed, version) = (hello.claim.name.clone(), hello.claim.version);
        let (user, outcome) = (claimed.clone(), Outcome::BadHello);
        let report = Report { claimed, user, peer, version, outcome };
        let (is_enrolled, receipt, is_answered) = (false, None, false);
        let mut login =
            Self { settings, limiter, hello, report, is_enrolled, receipt, is_answered };
        login.check().inspect_err(|error| hello::refuse(link, error))?;
        login.report.outcome = Outcome::Abandoned;
        Ok(login)
    }

    pub(super) fn user(&self) -> &Username {
        &self.report.user
    }

    /// Charges a guess, answers, and refunds the guess once the client's Finished has verified.
    pub(super) async fn run(
        &mut self,
        found: std::io::Result<Account>,
        link: &mut Link<impl Transport>,
        timer: Timer,
    ) -> Result<Box<ServerConnection>, Error> {
        let (mut account, mut hindrance) = self.vet(found.map_err(Error::Store)?)?;
        if !self.admit(timer).await? {
            account = Account::new();
            hindrance = hindrance.or(Some(Outcome::Throttled));
        }
        let mut connection = self.answer(&account)?;
        drop(account);
        self.is_answered = true;
        self.report.outcome = hindrance.unwrap_or(Outcome::Abandoned);

        link.complete(&mut connection, io::feed).await?;
        if hindrance.is_some() {
            return Err(Error::AuthenticationFailed);
        }
        if let Some(charge) = self.receipt.take() {
            self.limiter.refund_async(&self.attempt(), charge).await;
        }
        Ok(connection)
    }

    /// Settles the outcome, and releases the name if the login has succeeded.
    pub(super) fn conclude<T>(mut self, result: Result<T, Error>) -> Result<(T, Username), Error> {
        self.report.outcome = match (&result, self.report.outcome) {
            (Ok(_), _) => Outcome::LoggedIn,
            (Err(Error::Io(_)), outcome) => outcome,
            (Err(_), Outcome::Abandoned) if self.is_answered => Outcome::WrongPassword,
            (Err(_), outcome) if self.is_answered => outcome,
            (Err(Error::Busy), _) => Outcome::Busy,
            (Err(_), _) => Outcome::ServerError,
        };
        match result {
            Ok(stream) => Ok((stream, self.report.user.clone())),
            // A guesser has its answer by now, and could choose any other error.
            Err(_) if self.is_answered => Err(Error::AuthenticationFailed),
            Err(error) => Err(error),
        }
    }

    fn check(&mut self) -> Result<(), Error> {
        self.report.user = self.settings.fold(self.report.claimed.as_bytes())?;
        self.hello.objection.take().map_or(Ok(()), Err)?;
        self.hello.claim.check(self.settings.curve)
    }

    /// Drops the entries that belong to another name, and says why the rest cannot serve, if so.
    fn vet(&mut self, mut account: Account) -> Result<(Account, Option<Outcome>), Error> {
        // A user who enrolled before names were folded is salted under the name as claimed. Either
        // way, all names that fit one salt fold alike, and so share one count.
        let stretching = Stretching::new().with_salt(&self.settings.salt);
        let salt_of = |name: &Username| {
            stretching.salt_for(&Parties::new(name.as_bytes(), &self.settings.server_id))
        };
        let salts = [salt_of(&self.report.user)?, salt_of(&self.report.claimed)?];
        let (is_found, had_entry) = (!account.is_empty(), account.serves(self.report.version));
        account.keep_salted_with(&salts);
        self.is_enrolled = !account.is_empty();
        let hindrance = match account.serves(self.report.version) {
            true => None,
            false if had_entry => Some(Outcome::SaltMismatch),
            false if is_found => Some(Outcome::OtherVersion),
            false => Some(Outcome::UnknownUser),
        };
        Ok((account, hindrance))
    }

    /// Whether the limiter grants a guess, after any wait that it asks for.
    async fn admit(&mut self, timer: Timer) -> Result<bool, Error> {
        let attempt = self.attempt();
        let mut turns = self.settings.queue.turns(attempt.user(), attempt.network(), timer);
        while turns.next().await {
            let (is_granted, receipt) =
                match self.limiter.admit_async(&attempt).await.map_err(Error::Limiter)? {
                    Admission::Granted(charge) => (true, Some(charge)),
                    Admission::Refused(receipt) => (false, receipt),
                    Admission::Wait => continue,
                };
            self.receipt = receipt;
            return Ok(is_granted);
        }
        Err(Error::Busy)
    }

    /// Queues the server's flight on a new connection.
    fn answer(&mut self, account: &Account) -> Result<Box<ServerConnection>, Error> {
        let answer = self.hello.claim.answer(account, &self.settings.server_id)?;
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
        // The panic may be the limiter's or the log's, and a second one would end the process.
        if std::thread::panicking() {
            return;
        }
        if let Some(charge) = self.receipt.take() {
            self.limiter.start_forfeit(&self.attempt(), charge);
        }
        self.settings.queue.wake(&self.report.user);
        if let Some(log) = &self.settings.log {
            log(&self.report);
        }
    }
}
