//! Keeps what a lone player presses, so that a finished run can become the level's solution.

use bevy::prelude::*;
use tugpond_shared::input::Input;
use tugpond_shared::status::{Mode, Phase};

use super::Team;
use crate::game::frog::Controls;
use crate::game::schedule::{GameSystems, Step};
use crate::solution::Script;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recording>();
    app.add_systems(Step, record.in_set(GameSystems::Begin));
}

/// The run since the level began. It is dropped once it can no longer be a solution.
#[derive(Resource, Default)]
pub(in crate::game) struct Recording(pub(in crate::game) Option<Script>);

impl Recording {
    pub(super) fn begin(mode: Mode) -> Recording {
        Recording((mode == Mode::Campaign).then(Script::default))
    }
}

fn record(mut recording: ResMut<Recording>, team: Res<Team>, players: Query<&Controls>) {
    let Some(script) = recording
        .0
        .as_mut()
        .filter(|_| team.phase == Phase::Playing)
    else {
        return;
    };
    let mut input = players.iter().next().map_or(Input::default(), |one| **one);
    // Aim counts only as the tongue is shot, and a mouse would fill the record with the rest.
    let before = script.inputs().last().copied().unwrap_or_default();
    if before.tongue || !input.tongue {
        input.aim = before.aim;
    }
    if players.iter().len() > 1 || script.push(input).is_err() {
        recording.0 = None;
    }
}
