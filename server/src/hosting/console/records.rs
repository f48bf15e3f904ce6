//! The `records` command.

use std::path::Path;

use anyhow::{Context, Result};
use tugpond_server::records::{BestTime, Listing, PartyWins, Records};

use super::execute::lines_or;

/// Of each table, when no level is named.
const LEADERS_SHOWN: usize = 3;

#[derive(Debug, Default, PartialEq)]
pub(super) struct RecordsQuery {
    /// A part of a level's id or name, or `party`, in lower case.
    subject: Option<String>,
    as_json: bool,
}

impl RecordsQuery {
    pub(super) fn parse(arguments: &str) -> Result<RecordsQuery, String> {
        let (flags, words): (Vec<_>, Vec<_>) =
            (arguments.split_whitespace()).partition(|word| word.starts_with("--"));
        if let Some(unknown) = flags.iter().find(|flag| **flag != "--json") {
            return Err(format!("`records` has --json, but no {unknown:?}"));
        }
        let subject = words.join(" ").trim_matches('"').to_lowercase();
        Ok(RecordsQuery {
            subject: Some(subject).filter(|subject| !subject.is_empty()),
            as_json: !flags.is_empty(),
        })
    }

    pub(super) fn answer(&self, state_dir: &Path) -> Result<String> {
        let mut listing = Records::list(state_dir).context("cannot read records.sqlite")?;
        if let Some(subject) = &self.subject {
            listing.times.retain(|time| is_of(time, subject));
            listing.party.retain(|_| subject == "party");
        }
        Ok(match (self.as_json, &self.subject) {
            (true, _) => serde_json::to_string(&listing)?,
            (false, None) => lines_or(tables(&listing, LEADERS_SHOWN), "There are no records yet."),
            (false, Some(subject)) => lines_or(
                tables(&listing, usize::MAX),
                &format!("There are no records for {subject:?}."),
            ),
        })
    }
}

/// A number means the lesson of that number, as it does for `level`.
fn is_of(time: &BestTime, subject: &str) -> bool {
    let (id, name) = (time.level.as_str(), time.level_name.as_str());
    match subject.parse::<u8>() {
        Ok(number) => id.split('-').next().and_then(|it| it.parse().ok()) == Some(number),
        Err(_) => [id, name]
            .iter()
            .any(|text| text.to_lowercase().contains(subject)),
    }
}

fn tables(listing: &Listing, most_rows: usize) -> impl Iterator<Item = String> {
    let boards =
        (listing.times).chunk_by(|a, b| (&a.fingerprint, a.frogs) == (&b.fingerprint, b.frogs));
    let times = boards.map(move |board| table(heading(&board[0]), board, most_rows, time_row));
    let party = (!listing.party.is_empty())
        .then(|| table("Party wins".into(), &listing.party, most_rows, wins_row));
    times.chain(party)
}

fn table<T>(heading: String, rows: &[T], most_rows: usize, row: fn(&T) -> String) -> String {
    let more = rows.len().saturating_sub(most_rows);
    let lines = (rows.iter().take(most_rows).map(row))
        .chain((more > 0).then(|| format!("      and {more} more")));
    lines.fold(heading, |all, line| all + "\n" + &line)
}

/// The fingerprint tells apart the versions of a level that has been edited.
fn heading(time: &BestTime) -> String {
    let frogs = if time.frogs == 1 { "frog" } else { "frogs" };
    format!(
        "{} ({}, {:.8}), {} {frogs}",
        time.level_name, time.level, time.fingerprint, time.frogs
    )
}

fn time_row(time: &BestTime) -> String {
    let names = Vec::from_iter(time.players.iter().map(|player| player.name.as_str()));
    let stopwatch = time.ticks.stopwatch();
    format!(
        "{:>4}  {stopwatch:>7}  {:.10}  {}",
        time.rank,
        time.date,
        names.join(", ")
    )
}

fn wins_row(wins: &PartyWins) -> String {
    format!(
        "{:>4}  of {:<4}  {}",
        wins.wins, wins.parties, wins.player.name
    )
}
