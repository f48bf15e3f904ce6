//! Sounds that go round and round, and fade in and out with what is going on.

use std::collections::BTreeMap;

use bevy::audio::Volume;
use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingId;
use tugpond_shared::status::Phase;
use tugpond_shared::units::TILE;

use super::clip::{Clip, Recordings};
use super::hearing::Placement;
use super::voice::Panned;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;

/// The tune stays behind the effects.
const TUNE_GAIN: f32 = 0.5;
/// It makes way for the fanfare at the end of a level.
const DUCKED_TUNE_GAIN: f32 = 0.1;
/// The share of the way to its new volume that a loop fades, as a rate a second.
const FADE_RATE: f32 = 10.0;
/// A tongue that shortens by this many world units a second is heard in full.
const FULL_REELING_SPEED: f32 = 1.5 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, start_loops)
        .add_systems(Update, mix_loops.in_set(ClientSystems::Draw));
}

#[derive(Component, Clone, Copy)]
enum Loop {
    Tune,
    Ambience,
    Reel,
}

fn start_loops(
    mut commands: Commands,
    mut sounds: ResMut<Assets<Panned>>,
    recordings: Res<Recordings>,
) {
    for (role, clip) in [
        (Loop::Tune, Clip::Tune),
        (Loop::Ambience, Clip::Ambience),
        (Loop::Reel, Clip::Reel),
    ] {
        commands.spawn((
            role,
            AudioPlayer(sounds.add(Panned::new(recordings.get(clip), Placement::CENTRE))),
            PlaybackSettings::LOOP.with_volume(Volume::SILENT),
        ));
    }
}

fn mix_loops(
    mut loops: Query<(&Loop, &mut AudioSink)>,
    current: CurrentScene,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut tongues: Local<TongueLengths>,
) {
    let (scene, volumes) = (current.scene(), settings.volumes);
    let is_over = scene.is_some_and(|scene| scene.team.phase != Phase::Playing);
    for (role, mut sink) in &mut loops {
        let wanted = match role {
            Loop::Tune if is_over => volumes.music.fraction() * DUCKED_TUNE_GAIN,
            Loop::Tune => volumes.music.fraction() * TUNE_GAIN,
            Loop::Ambience => volumes.ambience.fraction(),
            Loop::Reel => {
                let reeling = scene.map_or(0.0, |scene| tongues.reeling(scene, time.delta_secs()));
                volumes.effects.fraction() * reeling
            }
        } * volumes.master.fraction();
        let mut volume = sink.volume().to_linear();
        volume.smooth_nudge(&wanted, FADE_RATE, time.delta_secs());
        sink.set_volume(Volume::Linear(volume));
    }
}

/// As they were drawn in the last frame, in world units.
#[derive(Default)]
struct TongueLengths(BTreeMap<ThingId, f32>);

impl TongueLengths {
    /// How loudly the tongues in earshot have been reeled in the last `seconds`, from 0 to 1.
    fn reeling(&mut self, scene: &GameScene, seconds: f32) -> f32 {
        let before = std::mem::take(&mut self.0);
        let mut loudest = 0.0_f32;
        for tongue in scene.ropes.iter().filter(|rope| rope.is_tongue) {
            let spans = tongue.points.windows(2);
            let length = spans.map(|span| span[0].distance(span[1])).sum();
            self.0.insert(tongue.id, length);
            let mouth = tongue.points.first();
            if let Some(placement) = mouth.and_then(|mouth| Placement::of(mouth.xy(), scene))
                && let Some(earlier) = before.get(&tongue.id).filter(|earlier| **earlier > length)
            {
                let effort = (earlier - length) / seconds / FULL_REELING_SPEED;
                loudest = loudest.max(effort.min(1.0) * placement.loudness);
            }
        }
        loudest
    }
}
