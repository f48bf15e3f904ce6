//! Ends a level when a team has met its goals, or every team is out of lives.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::status::{Phase, Score, Zoom};

use super::level::Loaded;
use super::schedule::{GameSystems, Step};
use super::team::Team;
use super::world::{Now, Outbox, Round, is_playing};

const COMPLETION_POINTS: Score = Score(1_000);
/// The view draws back by this many tiles to show a finished level.
const VICTORY_ZOOM_OUT: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Step, judge.run_if(is_playing).in_set(GameSystems::Judge));
}

fn judge(
    now: Res<Now>,
    mut round: ResMut<Round>,
    mut teams: Query<&mut Team>,
    mut loaded: ResMut<Loaded>,
    mut outbox: ResMut<Outbox>,
) {
    let phase = if let Some(mut winner) = teams.iter_mut().find(|team| team.has_won()) {
        winner.add_points(COMPLETION_POINTS);
        outbox.announce(Announcement::LevelComplete {
            time: now.since(loaded.message.clock.epoch),
            score: winner.score,
        });
        let zoom = Zoom::try_from(loaded.message.zoom.tiles() + VICTORY_ZOOM_OUT);
        loaded.change_zoom(zoom.unwrap_or(Zoom::FARTHEST), &mut outbox);
        Phase::Complete
    } else if teams.iter().all(|team| team.is_out_of_lives) {
        let score = teams
            .iter()
            .map(|team| team.score)
            .max()
            .unwrap_or_default();
        outbox.announce(Announcement::GameOver { score });
        Phase::GameOver
    } else {
        return;
    };
    *round = Round {
        phase,
        ended_at: **now,
    };
}
