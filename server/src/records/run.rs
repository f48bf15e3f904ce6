//! Who has taken part in the level that is being played, and whether its time can be a record.

use std::collections::BTreeMap;

use tugpond_shared::identity::Identity;
use tugpond_shared::message::{Announcement, Stage};
use tugpond_shared::status::Mode;
use tugpond_shared::text::PlayerName;
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::Ticks;

use crate::game::{Assists, Game};

/// Ticks between two counts of the team. A frog that is there for less is no help.
const COUNTING_INTERVAL: u64 = 30;
/// A level that more have passed through is a public square, and has no team.
const MAX_PLAYERS: usize = 64;

pub(crate) struct FinishedRun {
    pub(super) level_id: String,
    pub(super) level_text: String,
    pub(super) clock: LaneClock,
    pub(super) time: Ticks,
    /// The most that were in it at once, so helpers who leave early still count.
    pub(super) frogs: u16,
    /// Everyone who had a frog in it at any time, under their latest names.
    pub(super) players: BTreeMap<Identity, PlayerName>,
}

#[derive(Default)]
pub(crate) struct RunWatch {
    players: BTreeMap<Identity, PlayerName>,
    most_frogs: usize,
    is_disqualified: bool,
    /// The time, in the tick in which the level is completed.
    completed_in: Option<Ticks>,
}

impl RunWatch {
    pub(crate) fn hear(&mut self, announcement: &Announcement) {
        match *announcement {
            Announcement::LoadedNewLevel(_) => *self = RunWatch::default(),
            Announcement::LevelComplete { time, .. } => self.completed_in = Some(time),
            _ => {}
        }
    }

    /// Takes in the tick that has just run, after its announcements, and gives the run that it ended.
    pub(crate) fn watch<'a>(
        &mut self,
        game: &Game,
        present: impl Iterator<Item = (&'a Identity, &'a PlayerName)>,
    ) -> Option<FinishedRun> {
        self.is_disqualified |= game.assists() != Assists::default()
            || !matches!(game.mode(), Mode::Campaign | Mode::Together);
        let time = self.completed_in.take();
        let is_due = time.is_some() || game.tick().0.is_multiple_of(COUNTING_INTERVAL);
        if is_due && !self.is_disqualified {
            self.count(present);
        }
        let time = time.filter(|_| !self.is_disqualified && self.most_frogs > 0)?;
        let loaded = game.loaded();
        let Stage::Level { toml } = loaded.stage else {
            return None;
        };
        Some(FinishedRun {
            level_id: game.level_id().to_owned(),
            level_text: toml,
            clock: loaded.clock,
            time,
            frogs: self.most_frogs as u16,
            players: self.players.clone(),
        })
    }

    fn count<'a>(&mut self, present: impl Iterator<Item = (&'a Identity, &'a PlayerName)>) {
        let mut frogs = 0;
        for (identity, name) in present.take(MAX_PLAYERS + 1) {
            frogs += 1;
            self.players.insert(identity.clone(), name.clone());
        }
        self.most_frogs = self.most_frogs.max(frogs);
        self.is_disqualified = self.players.len().max(frogs) > MAX_PLAYERS;
    }
}
