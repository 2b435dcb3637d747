//! A limiter in SQLite, with the allowances and the bound of the default `MemoryLimiter`.
//!
//! It never asks whether a name is enrolled. Waiting shows that only to someone who can compare one
//! of the user's known addresses with another. A name's rows go once its
//! allowance is full again, so a flood of names takes room only for its last 15 minutes.

use std::{io, mem};

use frodo_stacks::log;
use rusqlite::{OptionalExtension, Transaction};
use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, Charge, Username};

use crate::database::Database;

const GUESSES: i64 = 10;
const REFILL_SECONDS: i64 = 90;
const KNOWN_ADDRESSES: i64 = 4;
/// Long past the acceptor's deadline, a login that is still pending has lost its server.
const PENDING_SECONDS: i64 = 60;

/// A user's known addresses sit in seats from 1 up, and all others share seat 0. An allowance belongs
/// to the seat, so a new address brings no new guesses.
pub(crate) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS addresses (
        name BLOB, seat INTEGER, network TEXT, seen REAL, PRIMARY KEY (name, seat));
    CREATE TABLE IF NOT EXISTS allowances (
        name BLOB, seat INTEGER, full_at INTEGER, PRIMARY KEY (name, seat));
    CREATE INDEX IF NOT EXISTS by_time ON allowances (full_at);
    CREATE TABLE IF NOT EXISTS pending (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name BLOB, seat INTEGER, since INTEGER);
    CREATE TABLE IF NOT EXISTS clock AS SELECT unixepoch() AS now, unixepoch() AS wall;";

/// Seconds on a clock that follows the system's forward, and stands still when that is set back.
fn now(db: &Transaction<'_>) -> rusqlite::Result<i64> {
    let sql =
        "UPDATE clock SET now = now + max(unixepoch() - wall, 0), wall = unixepoch() RETURNING now";
    db.query_row(sql, (), |row| row.get(0))
}

/// What the tables know a client by.
struct Client {
    user: Username,
    network: Option<String>,
}

impl Client {
    fn of(attempt: &Attempt<'_>) -> Self {
        Self { user: attempt.user().clone(), network: attempt.network().map(|ip| ip.to_string()) }
    }

    fn seat(&self, db: &Transaction<'_>) -> rusqlite::Result<Option<i64>> {
        let sql = "SELECT seat FROM addresses WHERE name = ?1 AND network = ?2";
        db.query_row(sql, (self.user.as_bytes(), &self.network), |row| row.get(0)).optional()
    }

    fn admit(&self, db: &Transaction<'_>) -> rusqlite::Result<Admission> {
        forfeit(db, None)?;
        let now = now(db)?;
        db.execute("DELETE FROM allowances WHERE full_at <= ?1", [now])?;
        let key = (self.user.as_bytes(), self.seat(db)?.unwrap_or(0), now);
        let sql = "SELECT
            ifnull((SELECT full_at - ?3 FROM allowances WHERE name = ?1 AND seat = ?2), 0),
            (SELECT count(*) FROM pending WHERE name = ?1 AND seat = ?2)";
        let (seconds_owed, pending): (i64, i64) = db.query_row(sql, key, |row| row.try_into())?;
        if seconds_owed + (pending + 1) * REFILL_SECONDS > GUESSES * REFILL_SECONDS {
            return Ok(if pending > 0 { Admission::Wait } else { Admission::Refused(None) });
        }
        db.execute("INSERT INTO pending VALUES (NULL, ?1, ?2, ?3)", key)?;
        Ok(Admission::Granted(Charge::new(db.last_insert_rowid().cast_unsigned())))
    }

    /// Also seats the address: where it sat, or in a free seat, or in that of the longest unseen.
    fn refund(&self, db: &Transaction<'_>, charge: &Charge) -> rusqlite::Result<()> {
        cancel(db, charge)?;
        let sql = "INSERT OR REPLACE INTO addresses VALUES (?1, coalesce(?2,
                (SELECT count(*) + 1 FROM addresses WHERE name = ?1 HAVING count(*) < ?3),
                (SELECT seat FROM addresses WHERE name = ?1 ORDER BY seen LIMIT 1)),
            ?4, (SELECT ifnull(max(seen), 0) + 1 FROM addresses WHERE name = ?1))";
        let values = (self.user.as_bytes(), self.seat(db)?, KNOWN_ADDRESSES, &self.network);
        db.execute(sql, values).map(drop)
    }
}

/// Turns this pending login, and any that is too old, into a spent guess.
fn forfeit(db: &Transaction<'_>, charge: Option<Charge>) -> rusqlite::Result<()> {
    let sql = "DELETE FROM pending WHERE id = ?1 OR since < ?2 RETURNING name, seat";
    let mut statement = db.prepare(sql)?;
    let (id, now) = (charge.map(|charge| charge.id().cast_signed()), now(db)?);
    let failed = statement.query_map((id, now - PENDING_SECONDS), |row| row.try_into())?;
    for (name, seat) in failed.collect::<rusqlite::Result<Vec<(Vec<u8>, i64)>>>()? {
        let sql = "INSERT INTO allowances VALUES (?1, ?2, ?4 + ?3)
            ON CONFLICT DO UPDATE SET full_at = max(full_at, ?4) + ?3";
        db.execute(sql, (name, seat, REFILL_SECONDS, now))?;
    }
    Ok(())
}

fn cancel(db: &Transaction<'_>, charge: &Charge) -> rusqlite::Result<()> {
    db.execute("DELETE FROM pending WHERE id = ?1", [charge.id().cast_signed()]).map(drop)
}

/// A verdict on its way to a login. If that has stopped waiting, the drop takes the charge back.
struct Unclaimed(Database, Admission);

impl Drop for Unclaimed {
    fn drop(&mut self) {
        if let Admission::Granted(charge) = mem::replace(&mut self.1, Admission::Wait) {
            drop(self.0.transact(move |db| cancel(db, &charge)));
        }
    }
}

impl AsyncLimiter for Database {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        let (client, database) = (Client::of(attempt), self.clone());
        let mut verdict =
            self.transact(move |db| Ok(Unclaimed(database, client.admit(db)?))).await?;
        Ok(mem::replace(&mut verdict.1, Admission::Wait))
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        let client = Client::of(attempt);
        if let Err(error) = self.transact(move |db| client.refund(db, &charge)).await {
            log(format_args!("cannot refund {}: {error}", attempt.user()));
        }
    }

    fn start_forfeit(&self, _: &Attempt<'_>, charge: Charge) {
        drop(self.transact(|db| forfeit(db, Some(charge))));
    }

    fn start_cancel(&self, _: &Attempt<'_>, charge: Charge) {
        drop(self.transact(move |db| cancel(db, &charge)));
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        let user = user.clone();
        self.transact(move |db| {
            db.execute("DELETE FROM pending WHERE name = ?1", [user.as_bytes()])?;
            db.execute("DELETE FROM allowances WHERE name = ?1", [user.as_bytes()]).map(drop)
        })
        .await
    }
}
