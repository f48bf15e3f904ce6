//! The team's lives and score, and whether it has won or lost.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::status::{Mode, Phase, Progress, Score, TeamStatus, Zoom};
use tugpond_shared::units::Tick;

use super::{Loaded, Rules};
use crate::game::Assists;
use crate::game::frog::{Died, Roster};
use crate::game::world::{Now, Outbox};

const LIVES_EACH: usize = 4;
const COMPLETION_POINTS: u32 = 1_000;
/// The view draws back by this many tiles to show a finished level.
const VICTORY_ZOOM_OUT: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Team>();
    app.add_observer(add_points).add_observer(lose_a_life);
}

#[derive(Resource, Clone, Copy, Default)]
pub(in crate::game) struct Team {
    pub(in crate::game) phase: Phase,
    pub(in crate::game) score: Score,
    pub(super) bays: Progress,
    pub(super) nuggets: Progress,
    /// Lives are counted as spent, so that leaving and joining again wins none back.
    pub(super) deaths: usize,
    pub(super) ended_at: Tick,
    pub(super) is_out_of_lives: bool,
}

/// One player's share of the score.
#[derive(Component, Clone, Copy, Default)]
pub(in crate::game) struct Points(pub(in crate::game) Score);

#[derive(EntityEvent)]
pub(in crate::game) struct Scored {
    /// The frog.
    pub(in crate::game) entity: Entity,
    pub(in crate::game) points: Score,
}

impl Team {
    pub(in crate::game) fn status(
        &self,
        players: usize,
        rules: &Rules,
        assists: &Assists,
    ) -> TeamStatus {
        // Somebody's leaving never ends the game for the others.
        let left = if self.is_out_of_lives {
            0
        } else {
            (players * LIVES_EACH).saturating_sub(self.deaths).max(1)
        };
        let lives = counts_lives(rules, assists).then_some(u16::try_from(left).unwrap_or(u16::MAX));
        TeamStatus {
            phase: self.phase,
            lives,
            score: self.score,
            bays: self.bays,
            nuggets: self.nuggets,
        }
    }
}

fn counts_lives(rules: &Rules, assists: &Assists) -> bool {
    rules.mode != Mode::Wilds && !assists.unlimited_lives
}

fn add_points(scored: On<Scored>, mut team: ResMut<Team>, mut frogs: Query<&mut Points>) {
    team.score.0 = team.score.0.saturating_add(scored.points.0);
    if let Ok(mut points) = frogs.get_mut(scored.entity) {
        points.0.0 = points.0.0.saturating_add(scored.points.0);
    }
}

fn lose_a_life(
    _: On<Died>,
    mut team: ResMut<Team>,
    roster: Res<Roster>,
    rules: Res<Rules>,
    assists: Res<Assists>,
) {
    if team.phase == Phase::Playing && counts_lives(&rules, &assists) {
        team.deaths += 1;
        team.is_out_of_lives = team.deaths >= roster.len() * LIVES_EACH;
    }
}

pub(super) fn judge(
    now: Res<Now>,
    mut team: ResMut<Team>,
    mut loaded: ResMut<Loaded>,
    mut outbox: ResMut<Outbox>,
) {
    if team.phase != Phase::Playing {
        return;
    }
    let has_goals = team.bays.needed > 0 || team.nuggets.needed > 0;
    if has_goals && team.bays.is_met() && team.nuggets.is_met() {
        team.phase = Phase::Complete;
        team.score.0 = team.score.0.saturating_add(COMPLETION_POINTS);
        outbox.announce(Announcement::LevelComplete {
            time: now.since(loaded.message.clock.epoch),
            score: team.score,
        });
        let zoom = Zoom::try_from(loaded.message.zoom.tiles() + VICTORY_ZOOM_OUT)
            .unwrap_or(Zoom::FARTHEST);
        loaded.change_zoom(zoom, &mut outbox);
    } else if team.is_out_of_lives {
        team.phase = Phase::GameOver;
        outbox.announce(Announcement::GameOver { score: team.score });
    }
    team.ended_at = **now;
}
