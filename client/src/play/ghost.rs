//! Races the level against a recording: the player's best run, or the level's solution.

use std::path::Path;
use std::thread::{self, JoinHandle};

use anyhow::Context;
use bevy::prelude::*;
use tugpond_server::solution;
use tugpond_shared::level::Level;
use tugpond_shared::replay::Replay;
use tugpond_shared::scene::SceneId;
use tugpond_shared::session::{Perspective, Playback};
use tugpond_shared::traffic::Moment;

use super::PlaySystems;
use crate::base::current_scene::{ActiveSession, Ghost};
use crate::base::folders::Folders;
use crate::base::messages::Toast;
use crate::base::mode_traits::ModeTraits;
use crate::base::settings::{GhostChoice, Settings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Summons>().add_systems(
        Update,
        (summon, keep_pace).chain().in_set(PlaySystems::Judge),
    );
}

#[derive(Resource, Default)]
struct Summons {
    asked_for: Option<(SceneId, GhostChoice)>,
    /// A solution has to be played through to be recorded, which takes longer than a frame.
    loading: Option<JoinHandle<anyhow::Result<Option<Replay>>>>,
}

pub(super) fn dismiss(world: &mut World) {
    world.insert_resource(Summons::default());
    world.remove_resource::<Ghost>();
}

fn summon(
    mut commands: Commands,
    session: Res<ActiveSession>,
    settings: Res<Settings>,
    folders: Res<Folders>,
    mut summons: ResMut<Summons>,
    mut toasts: MessageWriter<Toast>,
) {
    let Some(scene) = session.0.scene() else {
        return;
    };
    let choice = settings.ghost;
    if summons.asked_for.replace((scene.id, choice)) != Some((scene.id, choice)) {
        commands.remove_resource::<Ghost>();
        let is_raced = choice != GhostChoice::Off && ModeTraits::of(scene.mode).has_levels();
        summons.loading = scene.level.clone().filter(|_| is_raced).map(|level| {
            let best_run = folders.best_run(&level);
            thread::spawn(move || load(choice, &level, &best_run))
        });
    }
    let loaded = summons.loading.take_if(|loading| loading.is_finished());
    let Some(Ok(loaded)) = loaded.map(JoinHandle::join) else {
        return;
    };
    let play = |replay| Playback::new(replay, Perspective::Nowhere);
    match loaded.and_then(|replay| Ok(replay.map(play).transpose()?)) {
        Ok(Some(playback)) => commands.insert_resource(Ghost(playback)),
        Ok(None) => {}
        Err(error) => _ = toasts.write(Toast(format!("There is no ghost: {error:#}"))),
    }
}

/// `None` if the level has not been finished yet.
fn load(choice: GhostChoice, level: &Level, best_run: &Path) -> anyhow::Result<Option<Replay>> {
    Ok(match choice {
        GhostChoice::BestRun if best_run.exists() => {
            Some(Replay::open(best_run).context("the best run cannot be played")?)
        }
        GhostChoice::Off | GhostChoice::BestRun => None,
        GhostChoice::Solution => Some(Replay::parse(solution::record(level)?)?),
    })
}

/// Both runs are timed from the start of their lanes, so the ghost meets the same traffic.
fn keep_pace(session: Res<ActiveSession>, mut ghost: If<ResMut<Ghost>>) {
    let Ghost(playback) = &mut **ghost;
    let (Some(scene), Some(recorded)) = (session.0.scene(), playback.scene()) else {
        return;
    };
    let tick = recorded.traffic.clock().epoch + scene.now.tick.since(scene.traffic.clock().epoch);
    playback.move_to(Moment { tick, ..scene.now });
    playback.take_events();
}
