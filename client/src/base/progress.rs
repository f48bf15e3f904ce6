//! What the player has achieved: finished levels, best times, medals and Arcade high scores.

use std::collections::BTreeMap;
use std::ops::Not;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tugpond_shared::level::Coop;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TICKS_PER_SECOND, Ticks};

use super::folders::Folders;
use super::medals::{Medals, TimeMedal};
use super::store::Stored;

const HIGH_SCORES_KEPT: usize = 8;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    /// By the level's id.
    finished: BTreeMap<String, Finish>,
    /// Best first.
    high_scores: Vec<HighScore>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Finish {
    /// `None` if it has only been finished with assists.
    best_ticks: Option<Ticks>,
    #[serde(default, skip_serializing_if = "Not::not")]
    all_flies: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HighScore {
    pub(crate) name: PlayerName,
    pub(crate) score: Score,
    pub(crate) round: u32,
    pub(crate) players: usize,
}

impl Stored for Progress {
    const VERSION: i64 = 2;

    fn path(folders: &Folders) -> PathBuf {
        folders.data().join("progress.toml")
    }
}

impl Progress {
    pub(crate) fn has_finished(&self, level: &str) -> bool {
        self.finished.contains_key(level)
    }

    pub(crate) fn best_time(&self, level: &str) -> Option<Ticks> {
        self.finished.get(level)?.best_ticks
    }

    /// Says whether `time` is a new best. An assisted run has none.
    pub(crate) fn finish(&mut self, level: &str, time: Option<Ticks>) -> bool {
        let best = &mut self
            .finished
            .entry(level.to_owned())
            .or_default()
            .best_ticks;
        let is_best = time.is_some_and(|time| best.is_none_or(|best| time < best));
        if is_best {
            *best = time;
        }
        is_best
    }

    pub(crate) fn award_fly_medal(&mut self, level: &str) {
        self.finished.entry(level.to_owned()).or_default().all_flies = true;
    }

    pub(crate) fn medals(&self, level: &str, coop: &Coop) -> Medals {
        self.finished
            .get(level)
            .map_or_else(Medals::default, |finish| Medals {
                time: Some(TimeMedal::earned(finish.best_ticks, coop)),
                flies: finish.all_flies,
            })
    }

    pub(crate) fn high_scores(&self) -> &[HighScore] {
        &self.high_scores[..self.high_scores.len().min(HIGH_SCORES_KEPT)]
    }

    /// Gives its place in the table, from 0, if it made it.
    pub(crate) fn add_score(&mut self, entry: HighScore) -> Option<usize> {
        let place = self
            .high_scores
            .partition_point(|other| other.score >= entry.score);
        (place < HIGH_SCORES_KEPT && entry.score > Score(0)).then(|| {
            self.high_scores.insert(place, entry);
            self.high_scores.truncate(HIGH_SCORES_KEPT);
            place
        })
    }
}

/// As on a stopwatch: `1:07.4`.
pub(crate) fn stopwatch(time: Ticks) -> String {
    time.stopwatch()
}

/// To the second: `1:07`.
pub(crate) fn minutes(time: Ticks) -> String {
    let seconds = time.0 / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_faster_unassisted_run_is_a_best_time() {
        let mut progress = Progress::default();
        assert!(!progress.finish("pond", None));
        assert!(progress.has_finished("pond"));
        assert!(progress.finish("pond", Some(Ticks(4044))));
        assert!(!progress.finish("pond", Some(Ticks(5000))));
        assert!(!progress.finish("pond", None));
        assert_eq!(progress.best_time("pond").map(stopwatch).unwrap(), "1:07.4");
    }

    #[test]
    fn the_table_keeps_the_best_scores_in_order() {
        let mut progress = Progress::default();
        let mut add = |score| {
            progress.add_score(HighScore {
                name: default(),
                score: Score(score),
                round: 1,
                players: 1,
            })
        };
        assert_eq!(add(0), None);
        for score in 1..=10 {
            assert_eq!(add(score * 10), Some(0));
        }
        assert_eq!((add(30), add(95)), (None, Some(1)));
        assert_eq!(progress.high_scores().len(), HIGH_SCORES_KEPT);
    }
}
