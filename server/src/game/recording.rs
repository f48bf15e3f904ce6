//! Keeps what the players press, so that a finished run can become the level's solution.

use bevy::prelude::*;
use tugpond_shared::input::Input;

use super::frog::{Controls, Frog};
use super::schedule::{GameSystems, Step};
use super::world::is_playing;
use crate::script::{NoRun, Run, Script};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Step, record.run_if(is_playing).in_set(GameSystems::Begin));
}

/// The run since the level began. It is dropped once it can no longer be a solution.
#[derive(Resource)]
pub(super) struct Recording {
    run: Result<Run, NoRun>,
    max_frogs: usize,
}

impl Recording {
    /// With 0, nothing is recorded.
    pub(super) fn of_up_to(max_frogs: usize) -> Recording {
        let run = (max_frogs > 0).then(|| Script::default().into());
        Recording {
            run: run.ok_or(NoRun::NotRecorded),
            max_frogs,
        }
    }

    /// A track cannot say "back to the checkpoint".
    pub(super) fn rewound(&mut self) {
        self.run = Err(NoRun::Rewound);
    }

    pub(super) fn run(&self) -> Result<&Run, NoRun> {
        self.run.as_ref().map_err(|why| *why)
    }
}

fn record(mut recording: ResMut<Recording>, frogs: Query<(&Frog, &Controls)>) {
    let Recording { run, max_frogs } = &mut *recording;
    let Ok(so_far) = run else {
        return;
    };
    let mut frogs: Vec<_> = frogs.iter().collect();
    frogs.sort_by_key(|(frog, _)| frog.player);
    let mut inputs = frogs.iter().map(|(_, controls)| ***controls);
    let is_kept = frogs.len() <= *max_frogs
        && so_far.tracks_for(frogs.len()).iter_mut().all(|track| {
            let input = without_idle_aim(inputs.next().unwrap_or_default(), track);
            track.push(input).is_ok()
        });
    if !is_kept {
        *run = Err(NoRun::NotRecorded);
    }
}

/// Aim counts only as the tongue is shot, and a mouse would fill the track with the rest.
fn without_idle_aim(mut input: Input, track: &Script) -> Input {
    let before = track.inputs().last().copied().unwrap_or_default();
    if before.tongue || !input.tongue {
        input.aim = before.aim;
    }
    input
}
