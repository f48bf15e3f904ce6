//! Keeps the last few games, and the run behind each best time.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use bevy::prelude::*;
use tugpond_shared::level::Level;
use tugpond_shared::replay::{Keep, Recorder, ReplayFolder};

use super::{CurrentGame, PlaySystems};
use crate::base::current_scene::{ActiveSession, Announced};
use crate::base::folders::Folders;
use crate::base::messages::Toast;

const GAMES_KEPT: usize = 10;
/// A best run goes on for this long past its finish, so that the last hop is seen to land.
const AFTERMATH: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write.in_set(PlaySystems::Judge));
}

#[derive(Resource)]
struct Recording {
    folder: ReplayFolder,
    /// Where the run that has just finished goes if it is the fastest, and when.
    finished_run: Option<(PathBuf, Duration)>,
}

impl Recording {
    fn close_run(&mut self, recorder: &mut Recorder) {
        self.folder.append_from(recorder);
        if let Some((path, _)) = self.finished_run.take() {
            self.folder.keep_if_fastest(path);
        }
    }
}

/// Trying a level in the editor is no game, and must push none out.
pub(super) fn begin(world: &mut World) -> anyhow::Result<()> {
    if !world.resource::<CurrentGame>().is_playtest() {
        let folder = ReplayFolder::new(
            world.resource::<Folders>().replays(),
            Keep::Files(GAMES_KEPT),
        );
        world.insert_resource(Recording {
            folder: folder.context("the game cannot be recorded")?,
            finished_run: None,
        });
    }
    Ok(())
}

pub(super) fn keep_if_fastest(world: &mut World, level: &Level) {
    let path = world.resource::<Folders>().best_run(level);
    let due = world.resource::<Time<Real>>().elapsed() + AFTERMATH;
    if let Some(mut recording) = world.get_resource_mut::<Recording>() {
        recording.finished_run = Some((path, due));
    }
}

pub(super) fn finish(world: &mut World) {
    if let Some(mut recording) = world.remove_resource::<Recording>()
        && let Some(mut session) = world.get_resource_mut::<ActiveSession>()
        && let Some(recorder) = session.0.recorder()
    {
        recorder.flush();
        recording.close_run(recorder);
        recording.folder.wait();
    }
}

fn write(
    time: Res<Time<Real>>,
    mut announced: MessageReader<Announced>,
    mut session: ResMut<ActiveSession>,
    recording: Option<ResMut<Recording>>,
    mut toasts: MessageWriter<Toast>,
) {
    let Some(recorder) = session.0.recorder() else {
        return;
    };
    let Some(mut recording) = recording else {
        return recorder.discard();
    };
    if announced.read().filter(|it| it.is_new_level()).count() > 0 {
        // The recorder has finished the old level's last segment, and none of the new one's.
        recording.close_run(recorder);
    } else if (recording.finished_run.as_ref()).is_some_and(|(_, due)| time.elapsed() >= *due) {
        recorder.flush();
        recording.close_run(recorder);
    }
    recording.folder.append_from(recorder);
    let failure = recording.folder.take_failure();
    toasts.write_batch(failure.map(|error| Toast(format!("The replay was not saved: {error}"))));
}
