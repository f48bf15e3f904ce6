//! Shows what is said and done to those who keep it: the records, and the host's replays.

use tugpond_shared::message::Announcement;
use tugpond_shared::replay::ReplayFolder;

use super::lobby::Lobby;
use crate::game::Game;
use crate::recorder::GameRecorder;
use crate::records::{PartyWatch, Records, RunWatch};

/// It does nothing until it is given somewhere to write.
#[derive(Default)]
pub(crate) struct Witness {
    pub(crate) records: Option<Records>,
    run: RunWatch,
    party: PartyWatch,
    replays: Option<Replays>,
}

struct Replays {
    recording: GameRecorder,
    folder: ReplayFolder,
    is_under_way: bool,
}

impl Witness {
    pub(crate) fn record_to(&mut self, folder: ReplayFolder, game: &Game) {
        self.replays = Some(Replays {
            recording: GameRecorder::new(game),
            folder,
            is_under_way: false,
        });
    }

    /// A file runs from the first player's arrival until the last has gone.
    pub(crate) fn end_replay(&mut self) {
        if let Some(replays) = self.replays.as_mut().filter(|it| it.is_under_way) {
            replays.is_under_way = false;
            replays.recording.recorder.flush();
            replays.write();
            replays.folder.end_file();
        }
    }

    /// False if the disk took too long.
    pub(crate) fn finish(&mut self) -> bool {
        self.end_replay();
        let has_replay = self.replays.as_ref().is_none_or(|it| it.folder.wait());
        self.records.as_ref().is_none_or(Records::wait) && has_replay
    }

    /// For whatever is announced to everyone.
    pub(super) fn hear(&mut self, announcement: &Announcement) {
        self.run.hear(announcement);
        self.party.hear(announcement);
        if let Some(replays) = &mut self.replays {
            replays.recording.recorder.announce(announcement);
        }
    }
}

impl Replays {
    fn write(&mut self) {
        self.folder.append_from(&mut self.recording.recorder);
        if let Some(error) = self.folder.take_failure() {
            tracing::error!("the game is not being recorded, but that is tried again: {error}");
        }
    }
}

impl Lobby {
    /// After a tick's announcements have been relayed.
    pub(super) fn witness_tick(&mut self, game: &Game) {
        self.keep_records(game);
        if self.roster.is_empty() {
            self.witness.end_replay();
        } else if let Some(replays) = &mut self.witness.replays {
            replays.is_under_way = true;
            replays.recording.record(game, self.roster.keys().copied());
            replays.write();
        }
    }

    fn keep_records(&mut self, game: &Game) {
        let Some(records) = &self.witness.records else {
            return;
        };
        let person =
            |player| (self.roster.get(&player)).map(|entry| (&entry.identity, &entry.name));
        // A seat that is only held is no part of a team.
        let present = (self.clients.values()).flat_map(|client| client.group.players());
        if let Some(run) = self.witness.run.watch(game, present.filter_map(person)) {
            records.add_run(run);
        }
        if let Some(party) = self.witness.party.take_finished(person) {
            records.add_party(party);
        }
        // A rank that a slow disk has held up would be taken for the next level's.
        if let Some((clock, rank)) = records.take_rank()
            && clock == game.traffic().clock()
        {
            self.broadcast(&Announcement::Ranked(rank));
        }
    }
}
