//! What a session does with what the server sends. None of it is trusted.

use super::level_state::LevelState;
use super::scene_builder::SceneBuilder;
use super::{Session, SessionEnd, SessionEvent};
use crate::link::Channel;
use crate::message::{Announcement, LoadedNewLevel, News, Snapshot};
use crate::physics::MotionUpdate;
use crate::protocol::{AnnouncementError, Protocol};
use crate::scene::update_roster;
use crate::status::Mode;
use crate::text::Sentence;

/// More than this in one update is a flood, and the rest waits.
const MAX_MESSAGES: usize = 256;

impl Session {
    pub(super) fn receive_announcements(&mut self) {
        for _ in 0..MAX_MESSAGES {
            let Some(bytes) = self.connection.link.receive(Channel::Reliable) else {
                return;
            };
            match self.connection.link.protocol().decode_announcement(&bytes) {
                Ok(announcement @ Announcement::LoadedNewLevel(_)) => {
                    // Loading takes time, so a flood of levels gets one turn an update.
                    return self.handle_announcement(announcement);
                }
                Ok(announcement) => self.handle_announcement(announcement),
                Err(AnnouncementError::Level(_)) => {
                    let cause =
                        Sentence::new("it needs a newer Tugpond, so please update the game.");
                    return self.connection.end(SessionEnd::BadLevel(cause));
                }
                Err(error) => tracing::debug!("skipped an announcement: {error}"),
            }
        }
    }

    /// True if the replica has changed.
    pub(super) fn receive_snapshots(&mut self) -> bool {
        let protocol = self.connection.link.protocol();
        let mut snapshots: Vec<(Snapshot, Vec<MotionUpdate>)> =
            std::iter::from_fn(|| self.connection.link.receive(Channel::Unreliable))
                .take(MAX_MESSAGES)
                .filter_map(|bytes| {
                    protocol
                        .decode_snapshot_with(&bytes)
                        .inspect_err(|error| tracing::debug!("dropped a snapshot: {error}"))
                        .ok()
                })
                .collect();
        snapshots.retain(|(snapshot, _)| snapshot.tick <= Snapshot::LAST_TICK);
        snapshots.sort_by_key(|(snapshot, _)| snapshot.tick);
        let mut newest = None;
        for (snapshot, motions) in &snapshots {
            if let Some(echo) = snapshot.echo {
                self.clock.receive_echo(snapshot.tick, echo);
            }
            if self.apply(snapshot)
                && let Some(level) = &mut self.level
            {
                level.knowledge.replica.apply_motions(motions);
                newest = Some(snapshot);
            }
        }
        if let Some(snapshot) = newest {
            self.clock.observe(snapshot.tick);
            let has_frog = (self.level.iter()).any(|level| level.own_frogs().next().is_some());
            self.connection.play(has_frog);
        }
        newest.is_some()
    }

    /// False if the snapshot is about another level, or has been overtaken.
    pub(super) fn apply(&mut self, snapshot: &Snapshot) -> bool {
        let Some(level) = self
            .level
            .as_mut()
            .filter(|_| snapshot.level == self.serial)
        else {
            return false;
        };
        self.meter.stats.snapshots += 1;
        let is_newest = level.newest() < Some(snapshot.tick);
        if is_newest {
            level.apply(snapshot, self.times.past.tick);
            if let Some(builder) = &mut self.builder {
                builder.water.expect_patches(snapshot);
            }
        }
        // Even an overtaken snapshot may bring a splash in time, unless it may be a forgotten one.
        let oldest = level.newest().unwrap_or_default() - News::LIFE;
        for news in &snapshot.news {
            let tick = snapshot.tick - news.age;
            if tick >= oldest
                && level.receive_news(tick, news)
                && let Some(builder) = &mut self.builder
            {
                builder.water.expect_splashes(tick, news);
            }
        }
        self.record(snapshot, is_newest);
        is_newest
    }

    pub(super) fn handle_announcement(&mut self, announcement: Announcement) {
        if let Some(recorder) = &mut self.recorder {
            recorder.announce(&announcement);
        }
        let should_emit = match &announcement {
            Announcement::LoadedNewLevel(loaded) => self.load(loaded),
            _ => true,
        };
        if let Some(SceneBuilder { scene, .. }) = &mut self.builder {
            if let Announcement::ChangeZoomLevel(zoom) = announcement {
                scene.zoom = zoom;
            }
            update_roster(&mut scene.players, &announcement);
        }
        match announcement {
            Announcement::Room(ref news) => self.receive_room_news(news),
            Announcement::Roster(_) => self.outfits.clear(),
            Announcement::Party(ref status) => self.party = Some(status.clone()),
            Announcement::LoadedNewLevel(ref loaded) if loaded.mode != Mode::Party => {
                self.party = None
            }
            Announcement::RemovePlayer { player } => drop(self.outfits.remove(&player)),
            Announcement::Dressed { player, outfit } => drop(self.outfits.insert(player, outfit)),
            _ => {}
        }
        if should_emit {
            self.emit(SessionEvent::Announced(announcement));
        }
    }

    /// Only a picture gains from a forecast, and only across a link.
    fn can_forecast(&self, mode: Mode) -> bool {
        (self.options.draws && self.options.predicts && !self.predicts_only_hops)
            && (!self.is_local() && self.connection.link.protocol() >= Protocol::V2)
            && mode.move_rules().has_tongue
    }

    /// False unless it is a level that can be played and was not being played already.
    fn load(&mut self, loaded: &LoadedNewLevel) -> bool {
        self.serial = self.serial.next();
        let is_first_on_connection = self.level.is_none();
        let level = match self.options.landscapes.get(loaded) {
            Ok(landscape) => {
                LevelState::new(loaded.mode, landscape, self.can_forecast(loaded.mode))
            }
            Err(cause) => {
                self.connection.end(SessionEnd::BadLevel(cause));
                return false;
            }
        };
        let before = self.builder.take().map(|builder| builder.scene);
        let is_new = before
            .as_ref()
            .is_none_or(|scene| scene.traffic.clock() != loaded.clock || !is_first_on_connection);
        if self.options.draws {
            let builder = self.builder.insert(SceneBuilder::new(loaded, &level));
            if let Some(before) = before {
                // The views stay open until the first snapshot says where the frogs are.
                (builder.scene.players, builder.scene.seats) = (before.players, before.seats);
            }
        }
        self.level = Some(level);
        is_new
    }
}
