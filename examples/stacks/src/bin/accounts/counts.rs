//! A limiter in SQLite, with the allowances, the bound and the waiting of the default `MemoryLimiter`.
//!
//! Waiting is decided from `traffic`, which is kept alike for every name and address, and so shows
//! nothing. A row goes once it is full again, so a flood of names takes room for only 15 minutes.

use std::time::Duration;
use std::{io, mem};

use frodo_stacks::log;
use rusqlite::{OptionalExtension, Result, Transaction};
use rustls_pq::pake::{Admission, AsyncLimiter, Attempt, Charge, Username};

use crate::database::Database;

const GUESSES: i64 = 10;
const REFILL_SECONDS: i64 = 90;
const KNOWN_ADDRESSES: i64 = 4;
/// Long past the acceptor's deadline, a login that is still open has lost its server.
const OPEN_SECONDS: i64 = 60;
/// Stands for all networks in `traffic`.
const ANYWHERE: &str = "*";

/// A user's known addresses sit in seats from 1 up, and all others share seat 0. An allowance belongs
/// to the seat, so a new address brings no new guesses. A login that gets the decoy has no seat.
pub(crate) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS addresses (
        name BLOB, seat INTEGER, network TEXT, seen REAL, PRIMARY KEY (name, seat));
    CREATE TABLE IF NOT EXISTS allowances (
        name BLOB, seat INTEGER, full_at INTEGER, PRIMARY KEY (name, seat));
    CREATE INDEX IF NOT EXISTS by_time ON allowances (full_at);
    CREATE TABLE IF NOT EXISTS traffic (
        name BLOB, network TEXT, full_at INTEGER, PRIMARY KEY (name, network));
    CREATE INDEX IF NOT EXISTS traffic_by_time ON traffic (full_at);
    CREATE TABLE IF NOT EXISTS logins (
        id INTEGER PRIMARY KEY, name BLOB, network TEXT, seat INTEGER, since INTEGER);
    CREATE TABLE IF NOT EXISTS clock AS SELECT unixepoch() AS now, unixepoch() AS wall;";

/// Seconds on a clock that follows the system's forward, and stands still when that is set back.
fn now(db: &Transaction<'_>) -> Result<i64> {
    let sql = "UPDATE clock SET now = now + max(unixepoch() - wall, 0), wall = unixepoch()
        RETURNING now";
    db.query_row(sql, (), |row| row.get(0))
}

/// The seconds until an allowance is full again, and the logins that hold a guess of it.
#[derive(Clone, Copy)]
struct Standing(i64, i64);

impl Standing {
    fn has_room(self) -> bool {
        self.0 + (self.1 + 1) * REFILL_SECONDS <= GUESSES * REFILL_SECONDS
    }

    fn is_held(self) -> bool {
        !self.has_room() && self.1 > 0
    }
}

/// What the tables know a client by.
struct Client {
    user: Username,
    network: String,
    waited: Duration,
}

impl Client {
    fn of(attempt: &Attempt<'_>) -> Self {
        let network = attempt.network().map_or_else(String::new, |ip| ip.to_string());
        Self { user: attempt.user().clone(), network, waited: attempt.waited() }
    }

    fn seat(&self, db: &Transaction<'_>) -> Result<Option<i64>> {
        let sql = "SELECT seat FROM addresses WHERE name = ?1 AND network = ?2";
        db.query_row(sql, (self.user.as_bytes(), &self.network), |row| row.get(0)).optional()
    }

    /// Logins from other networks may be a stranger's, so they are waited for only so long.
    fn must_wait(&self, db: &Transaction<'_>, now: i64) -> Result<bool> {
        let sql = "SELECT
            ifnull((SELECT full_at - ?3 FROM traffic WHERE name = ?1 AND network = ?2), 0),
            (SELECT count(*) FROM logins WHERE name = ?1 AND ?2 IN (network, '*'))";
        let traffic = |network| db.query_row(sql, (self.user.as_bytes(), network, now), standing);
        let (here, anywhere) = (traffic(&*self.network)?, traffic(ANYWHERE)?);
        let courtesy_ms = if Standing(anywhere.0, 0).has_room() { 4000 } else { 500 };
        Ok(here.is_held() || anywhere.is_held() && self.waited.as_millis() < courtesy_ms)
    }

    fn admit(&self, db: &Transaction<'_>) -> Result<Admission> {
        let (name, now) = (self.user.as_bytes(), now(db)?);
        forfeit(db, None, now)?;
        db.execute("DELETE FROM allowances WHERE full_at <= ?1", [now])?;
        db.execute("DELETE FROM traffic WHERE full_at <= ?1", [now])?;
        if self.must_wait(db, now)? {
            return Ok(Admission::Wait);
        }
        let sql = "SELECT
            ifnull((SELECT full_at - ?3 FROM allowances WHERE name = ?1 AND seat = ?2), 0),
            (SELECT count(*) FROM logins WHERE name = ?1 AND seat = ?2)";
        let seat = self.seat(db)?.unwrap_or(0);
        let is_granted = db.query_row(sql, (name, seat, now), standing)?.has_room();
        // A counted number would serve again after a rollback, and be cancelled by its first holder.
        let sql = "INSERT INTO logins VALUES (random(), ?1, ?2, ?3, ?4)";
        db.execute(sql, (name, &self.network, is_granted.then_some(seat), now))?;
        let charge = Charge::new(db.last_insert_rowid().cast_unsigned());
        Ok(if is_granted { Admission::Granted(charge) } else { Admission::Refused(Some(charge)) })
    }

    /// Seats the address: where it sat, or in a free seat, or in that of the longest unseen.
    fn remember(&self, db: &Transaction<'_>) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO addresses VALUES (?1, coalesce(?2,
                (SELECT count(*) + 1 FROM addresses WHERE name = ?1 HAVING count(*) < ?3),
                (SELECT seat FROM addresses WHERE name = ?1 ORDER BY seen LIMIT 1)),
            ?4, (SELECT ifnull(max(seen), 0) + 1 FROM addresses WHERE name = ?1))";
        let values = (self.user.as_bytes(), self.seat(db)?, KNOWN_ADDRESSES, &self.network);
        db.execute(sql, values).map(drop)
    }
}

fn standing(row: &rusqlite::Row<'_>) -> Result<Standing> {
    Ok(Standing(row.get(0)?, row.get(1)?))
}

/// Turns this login, and any that is too old, into a spent guess.
fn forfeit(db: &Transaction<'_>, charge: Option<Charge>, now: i64) -> Result<()> {
    let sql = "DELETE FROM logins WHERE id = ?1 OR since < ?2 RETURNING name, network, seat";
    let (mut statement, id) = (db.prepare(sql)?, charge.map(|charge| charge.id().cast_signed()));
    let failed = statement.query_map((id, now - OPEN_SECONDS), |row| row.try_into())?;
    for (name, network, seat) in failed.collect::<Result<Vec<(Vec<u8>, String, Option<i64>)>>>()? {
        let spend = |table: &str, key: &dyn rusqlite::ToSql| {
            let sql = format!(
                "INSERT INTO {table} VALUES (?1, ?2, ?3 + ?4)
                ON CONFLICT DO UPDATE SET full_at = min(max(full_at, ?3) + ?4, ?3 + ?4 * ?5)"
            );
            db.execute(&sql, (&name, key, now, REFILL_SECONDS, GUESSES))
        };
        spend("traffic", &network)?;
        spend("traffic", &ANYWHERE)?;
        seat.map(|seat| spend("allowances", &seat)).transpose()?;
    }
    Ok(())
}

fn cancel(db: &Transaction<'_>, charge: &Charge) -> Result<()> {
    db.execute("DELETE FROM logins WHERE id = ?1", [charge.id().cast_signed()]).map(drop)
}

/// A verdict on its way to a login. If that has stopped waiting, the drop takes the charge back.
struct Unclaimed(Database, Admission);

impl Drop for Unclaimed {
    fn drop(&mut self) {
        if let Admission::Granted(charge) | Admission::Refused(Some(charge)) =
            mem::replace(&mut self.1, Admission::Wait)
        {
            drop(self.0.transact(move |db| cancel(db, &charge)));
        }
    }
}

impl AsyncLimiter for Database {
    async fn admit_async(&self, attempt: &Attempt<'_>) -> io::Result<Admission> {
        let (client, database) = (Client::of(attempt), self.clone());
        let verdict = self.transact(move |db| Ok(Unclaimed(database, client.admit(db)?)));
        Ok(mem::replace(&mut verdict.await?.1, Admission::Wait))
    }

    async fn refund_async(&self, attempt: &Attempt<'_>, charge: Charge) {
        if let Err(error) = self.transact(move |db| cancel(db, &charge)).await {
            log(format_args!("cannot refund {}: {error}", attempt.user()));
        }
    }

    async fn remember_async(&self, attempt: &Attempt<'_>) {
        let client = Client::of(attempt);
        if let Err(error) = self.transact(move |db| client.remember(db)).await {
            log(format_args!("cannot remember the address of {}: {error}", attempt.user()));
        }
    }

    fn start_forfeit(&self, _: &Attempt<'_>, charge: Charge) {
        drop(self.transact(|db| forfeit(db, Some(charge), now(db)?)));
    }

    fn start_cancel(&self, _: &Attempt<'_>, charge: Charge) {
        drop(self.transact(move |db| cancel(db, &charge)));
    }

    async fn unlock_async(&self, user: &Username) -> io::Result<()> {
        let user = user.clone();
        self.transact(move |db| {
            ["logins", "allowances", "traffic"].iter().try_for_each(|table| {
                db.execute(&format!("DELETE FROM {table} WHERE name = ?1"), [user.as_bytes()])
                    .map(drop)
            })
        })
        .await
    }
}
