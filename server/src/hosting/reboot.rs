//! Starting the whole program again, after a countdown that the players see.

use std::env;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tugpond_shared::text::{ChatLine, Sentence};

/// Players are reminded when this many seconds are left.
const REMINDERS: [u64; 7] = [1800, 600, 300, 60, 30, 10, 5];

pub(super) struct Countdown {
    ends: Instant,
    reason: ChatLine,
    /// The seconds that were left when the players were last told.
    told: u64,
}

impl Countdown {
    pub(super) fn start(now: Instant, span: Duration, reason: ChatLine) -> Countdown {
        Countdown {
            ends: now + span,
            reason,
            told: u64::MAX,
        }
    }

    pub(super) fn is_over(&self, now: Instant) -> bool {
        now >= self.ends
    }

    /// What to tell the players, if it is time to.
    pub(super) fn reminder(&mut self, now: Instant) -> Option<Sentence> {
        let left = self
            .ends
            .saturating_duration_since(now)
            .as_secs_f64()
            .ceil() as u64;
        let is_first = self.told == u64::MAX;
        let is_due = is_first
            || REMINDERS
                .iter()
                .any(|mark| (left..self.told).contains(mark));
        if left == 0 || !is_due {
            return None;
        }
        self.told = left;
        let time = match left {
            1 => "1 second".to_owned(),
            2..=90 => format!("{left} seconds"),
            _ => format!("{} minutes", (left + 30) / 60),
        };
        Some(Sentence::new(&match self.reason.as_str() {
            "" => format!("The server restarts in {time}."),
            reason => format!("The server restarts in {time}: {reason}"),
        }))
    }
}

/// Runs `program` with this one's arguments. On Unix it takes over the process, so that whatever
/// watches the server sees no exit, and this returns only if that fails.
pub(super) fn replace_process(program: &Path) -> Result<()> {
    let mut command = Command::new(program);
    command.args(env::args_os().skip(1));
    #[cfg(unix)]
    let outcome = Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let outcome = command.spawn().map(drop);
    outcome.with_context(|| format!("cannot start {} again", program.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_told_at_the_start_and_at_each_mark_once() {
        let (start, span) = (Instant::now(), Duration::from_secs(150));
        let mut countdown = Countdown::start(start, span, ChatLine::new("new levels"));
        let quarters = (0..=600).map(|quarter| start + Duration::from_millis(250) * quarter);
        let told = Vec::from_iter(quarters.filter_map(|now| countdown.reminder(now)));
        let expected = [
            "3 minutes",
            "60 seconds",
            "30 seconds",
            "10 seconds",
            "5 seconds",
        ]
        .map(|time| Sentence::new(&format!("The server restarts in {time}: new levels")));
        assert_eq!(told, expected);
        assert!(countdown.is_over(start + span) && !countdown.is_over(start));
    }
}
