//! The connection to SQLite, and the table of users.

use std::fs::OpenOptions;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use frodo_stacks::{Result, log};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior};
use rustls_pq::pake::{Account, AsyncUserStore, Username, Verifier};
use tokio::sync::oneshot;

/// Names are blobs, which SQLite compares byte for byte. A replaced verifier is overwritten at the next
/// checkpoint, and a copy can stay in the write-ahead log after that.
const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS users (name BLOB PRIMARY KEY, verifier BLOB NOT NULL);";

const PATIENCE: Duration = Duration::from_secs(5);

type Job = Box<dyn FnOnce(&mut Connection) + Send>;

/// SQLite blocks, so a thread of its own holds the connection. Clones share it.
#[derive(Clone)]
pub(crate) struct Database(mpsc::Sender<Job>);

impl Database {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let created = options.append(true).create(true).open(path).map(drop);
        created.map_err(|error| format!("{}: {error}", path.display()))?;

        let mut connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        // Two processes that both switch a new file to WAL would deadlock, so SQLite fails one at once.
        let start = Instant::now();
        while let Err(error) = connection.execute_batch(&[SCHEMA, crate::counts::SCHEMA].concat()) {
            if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy)
                || start.elapsed() > PATIENCE
            {
                return Err(error.into());
            }
            thread::sleep(Duration::from_millis(10));
        }
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || jobs.into_iter().for_each(|job| job(&mut connection)));
        Ok(Self(sender))
    }

    /// Queues `work`, which runs whether or not its result is awaited. Its transaction holds the
    /// write lock from the start, so no other process comes between a check and a count.
    pub(crate) fn transact<T, F>(&self, work: F) -> impl Future<Output = io::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Transaction<'_>) -> rusqlite::Result<T> + Send + 'static,
    {
        let (sender, result) = oneshot::channel();
        let run = |connection: &mut Connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let value = work(&transaction)?;
            transaction.commit().map(|()| value)
        };
        // If the thread is gone, so is `sender`, and the future says so.
        _ = self.0.send(Box::new(|connection| {
            if let Err(Err(error)) = sender.send(run(connection)) {
                log(format_args!("the database failed: {error}"));
            }
        }));
        async { result.await.map_err(io::Error::other)?.map_err(io::Error::other) }
    }

    pub(crate) async fn store(&self, user: &Username, verifier: &Verifier) -> io::Result<()> {
        let (user, bytes) = (user.clone(), verifier.to_bytes());
        let sql = "INSERT OR REPLACE INTO users VALUES (?1, ?2)";
        self.transact(move |db| db.execute(sql, (user.as_bytes(), &bytes[..])).map(drop)).await
    }

    /// The number of the latest verifier. A row that replaces another gets a higher one.
    pub(crate) async fn latest(&self) -> io::Result<i64> {
        let sql = "SELECT ifnull(max(rowid), 0) FROM users";
        self.transact(move |db| db.query_row(sql, (), |row| row.get(0))).await
    }

    /// Replaces the user's verifier unless it is newer than `latest`, and says whether it did.
    pub(crate) async fn replace(
        &self,
        user: &Username,
        new: &Verifier,
        latest: i64,
    ) -> io::Result<bool> {
        let (user, new) = (user.clone(), new.to_bytes());
        let sql = "INSERT OR REPLACE INTO users SELECT name, ?2 FROM users WHERE name = ?1 AND rowid <= ?3";
        self.transact(move |db| Ok(db.execute(sql, (user.as_bytes(), &new[..], latest))? == 1))
            .await
    }
}

impl AsyncUserStore for Database {
    async fn lookup_account_async(&self, user: &Username) -> io::Result<Account> {
        let (user, sql) = (user.clone(), "SELECT verifier FROM users WHERE name = ?1");
        let read =
            |row: &rusqlite::Row<'_>| Ok(Account::new().with_stored(row.get_ref(0)?.as_blob()?));
        let found = self.transact(move |db| db.query_row(sql, [user.as_bytes()], read).optional());
        Ok(found.await?.transpose()?.unwrap_or_default())
    }
}
