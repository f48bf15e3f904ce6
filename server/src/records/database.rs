//! The tables, and every statement on them. Each result is one transaction, which SQLite's journal
//! makes whole or absent however the process ends.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, Row, TransactionBehavior, params};
use tugpond_shared::level::Level;
use tugpond_shared::status::Rank;
use tugpond_shared::text::{Line, Sentence};
use tugpond_shared::units::{TICKS_PER_SECOND, Ticks};

use super::{BestTime, FinishedParty, FinishedRun, Listing, Member, PartyWins};

/// Kept in `PRAGMA user_version`.
const VERSION: u32 = 1;
const SCHEMA: &str = "
CREATE TABLE IF NOT EXISTS levels (
    fingerprint TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;
CREATE TABLE IF NOT EXISTS times (
    fingerprint TEXT NOT NULL REFERENCES levels,
    frogs INTEGER NOT NULL,
    team TEXT NOT NULL, -- the identities in order, one to a line
    players TEXT NOT NULL, -- JSON: each identity with its name
    ticks INTEGER NOT NULL,
    unix_seconds INTEGER NOT NULL,
    PRIMARY KEY (fingerprint, frogs, team)
) STRICT;
CREATE TABLE IF NOT EXISTS party_wins (
    identity TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    wins INTEGER NOT NULL,
    parties INTEGER NOT NULL,
    unix_seconds INTEGER NOT NULL
) STRICT;
";

/// Keys cost nothing to make, so the slowest teams and the least lucky players give way.
const MAX_TEAMS: u32 = 1000;
const MAX_PARTY_PLAYERS: u32 = 10_000;
/// Servers that share a state folder take turns.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
/// The last second that RFC 3339 can write.
const END_OF_TIME: i64 = 253_402_300_799;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordsError {
    #[error("it is in format {0}, which needs a newer Tugpond")]
    Newer(u32),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("{0}")]
    Database(String),
}

impl From<rusqlite::Error> for RecordsError {
    fn from(error: rusqlite::Error) -> RecordsError {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                RecordsError::Damaged(error.to_string())
            }
            _ => RecordsError::Database(error.to_string()),
        }
    }
}

pub(super) struct Database(Connection);

impl Database {
    pub(super) fn open(path: &Path) -> Result<Database, RecordsError> {
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(LOCK_PATIENCE)?;
        match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => {
                let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
                setup.execute_batch(SCHEMA)?;
                setup.pragma_update(None, "user_version", VERSION)?;
                setup.commit()?;
            }
            VERSION => {}
            newer => return Err(RecordsError::Newer(newer)),
        }
        Ok(Database(connection))
    }

    /// A damaged file is set aside, and a new one is begun.
    pub(super) fn write<T>(
        path: &Path,
        change: impl Fn(&mut Database) -> Result<T, RecordsError>,
    ) -> Result<T, RecordsError> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let attempt = || change(&mut Database::open(path)?);
        let cause = match attempt() {
            Err(RecordsError::Damaged(cause)) => cause,
            outcome => return outcome,
        };
        let names = (1_u32..).map(|copy| path.with_extension(format!("damaged-{copy}.sqlite")));
        let aside = (names.into_iter().find(|name| !name.exists())).unwrap_or_default();
        fs::rename(path, &aside)?;
        tracing::error!(
            "the records were damaged ({cause}), and are set aside as {}",
            aside.display()
        );
        attempt()
    }

    pub(super) fn add_run(
        &mut self,
        run: &FinishedRun,
        level: &Level,
        now: SystemTime,
    ) -> Result<Rank, RecordsError> {
        let (fingerprint, frogs) = (level.fingerprint().to_string(), run.frogs);
        let members = Vec::from_iter(run.players.iter().map(|(identity, name)| Member {
            name: name.clone(),
            identity: Sentence::new(&identity.to_string()),
        }));
        let team = Vec::from_iter(members.iter().map(|member| member.identity.as_str())).join("\n");
        let players = serde_json::to_string(&members).map_err(io::Error::from)?;

        let change = (self.0).transaction_with_behavior(TransactionBehavior::Immediate)?;
        change.execute(
            "INSERT INTO levels VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET id = ?2, name = ?3",
            params![fingerprint, run.level_id, level.settings.name],
        )?;
        let improved = change.execute(
            "INSERT INTO times VALUES (?1, ?2, ?3, ?4, ?5, ?6)
             ON CONFLICT DO UPDATE SET players = ?4, ticks = ?5, unix_seconds = ?6 WHERE ?5 < ticks",
            params![fingerprint, frogs, team, players, run.time.0, unix_seconds(now)],
        )?;
        let mut rank = Rank::default();
        (rank.frogs, rank.is_improved) = (frogs, improved > 0);
        (rank.place, rank.teams, rank.record.0) = change.query_row(
            "WITH board AS (SELECT * FROM times WHERE fingerprint = ?1 AND frogs = ?2)
             SELECT 1 + sum(ticks < (SELECT ticks FROM board WHERE team = ?3)), count(*), min(ticks)
             FROM board",
            params![fingerprint, frogs, team],
            |row| row.try_into(),
        )?;
        change.execute(
            "DELETE FROM times WHERE rowid IN (
                 SELECT rowid FROM times WHERE fingerprint = ?1 AND frogs = ?2
                 ORDER BY ticks, unix_seconds LIMIT -1 OFFSET ?3)",
            params![fingerprint, frogs, MAX_TEAMS],
        )?;
        change.commit()?;
        Ok(rank)
    }

    pub(super) fn add_party(
        &mut self,
        party: &FinishedParty,
        now: SystemTime,
    ) -> Result<(), RecordsError> {
        let change = (self.0).transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (identity, name, has_won) in &party.0 {
            change.execute(
                "INSERT INTO party_wins VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT DO UPDATE
                 SET name = ?2, wins = wins + ?3, parties = parties + 1, unix_seconds = ?4",
                params![
                    identity.to_string(),
                    name.as_str(),
                    has_won,
                    unix_seconds(now)
                ],
            )?;
        }
        change.execute(
            "DELETE FROM party_wins WHERE rowid IN (
                 SELECT rowid FROM party_wins
                 ORDER BY wins DESC, unix_seconds DESC LIMIT -1 OFFSET ?1)",
            [MAX_PARTY_PLAYERS],
        )?;
        Ok(change.commit()?)
    }

    pub(super) fn list(&self) -> Result<Listing, RecordsError> {
        let mut times = self.0.prepare(
            "SELECT *, rank() OVER (PARTITION BY fingerprint, frogs ORDER BY ticks) AS place
             FROM times JOIN levels USING (fingerprint)
             ORDER BY id, fingerprint, frogs, ticks, unix_seconds",
        )?;
        let mut party =
            (self.0).prepare("SELECT * FROM party_wins ORDER BY wins DESC, parties, name")?;
        Ok(Listing {
            times: times.query_map([], best_time)?.collect::<Result<_, _>>()?,
            party: party.query_map([], party_wins)?.collect::<Result<_, _>>()?,
        })
    }
}

fn best_time(row: &Row) -> rusqlite::Result<BestTime> {
    let ticks = Ticks(row.get("ticks")?);
    let seconds = row.get::<_, i64>("unix_seconds")?.clamp(0, END_OF_TIME);
    let date = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds as u64);
    Ok(BestTime {
        level: text(row, "id")?,
        level_name: text(row, "name")?,
        fingerprint: text(row, "fingerprint")?,
        frogs: row.get("frogs")?,
        rank: row.get("place")?,
        ticks,
        seconds: (f64::from(ticks.0) * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0,
        players: serde_json::from_str(&row.get::<_, String>("players")?).unwrap_or_default(),
        date: humantime::format_rfc3339_seconds(date).to_string(),
    })
}

fn party_wins(row: &Row) -> rusqlite::Result<PartyWins> {
    Ok(PartyWins {
        player: Member {
            name: text(row, "name")?,
            identity: text(row, "identity")?,
        },
        wins: row.get("wins")?,
        parties: row.get("parties")?,
    })
}

/// Cleaned again, since anyone with `sqlite3` can change the file.
fn text<const MAX: usize>(row: &Row, column: &str) -> rusqlite::Result<Line<MAX>> {
    row.get::<_, String>(column).map(Line::from)
}

fn unix_seconds(time: SystemTime) -> i64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.map_or(0, |since| since.as_secs() as i64)
}
