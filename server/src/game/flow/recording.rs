//! Keeps what the players press, so that a finished run can become the level's solution.

use bevy::prelude::*;
use tugpond_shared::input::Input;
use tugpond_shared::status::{Mode, Phase};

use super::Team;
use crate::game::frog::{Controls, Frog};
use crate::game::schedule::{GameSystems, Step};
use crate::script::{NoRun, Run, Script};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Recording::of_up_to(0));
    app.add_systems(Step, record.in_set(GameSystems::Begin));
}

/// The run since the level began. It is dropped once it can no longer be a solution.
#[derive(Resource)]
pub(in crate::game) struct Recording {
    run: Result<Run, NoRun>,
    max_frogs: usize,
}

impl Recording {
    pub(in crate::game) fn begin(mode: Mode) -> Recording {
        Recording::of_up_to(match mode {
            // A format 1 level must stay readable by releases that know only one track.
            Mode::Campaign => 1,
            Mode::Together => Run::MAX_FROGS,
            Mode::Arcade | Mode::Wilds => 0,
        })
    }

    /// With 0, nothing is recorded.
    fn of_up_to(max_frogs: usize) -> Recording {
        let run = (max_frogs > 0).then(|| Script::default().into());
        Recording {
            run: run.ok_or(NoRun::NotRecorded),
            max_frogs,
        }
    }

    /// A track cannot say "back to the checkpoint".
    #[allow(dead_code)]
    pub(in crate::game) fn rewound(&mut self) {
        self.run = Err(NoRun::Rewound);
    }

    pub(in crate::game) fn run(&self) -> Result<&Run, NoRun> {
        self.run.as_ref().map_err(|why| *why)
    }
}

fn record(mut recording: ResMut<Recording>, team: Res<Team>, frogs: Query<(&Frog, &Controls)>) {
    let Recording { run, max_frogs } = &mut *recording;
    let Some(so_far) = run.as_mut().ok().filter(|_| team.phase == Phase::Playing) else {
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
