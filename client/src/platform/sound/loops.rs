//! Looping sounds: the theme's tune and ambience, reeling, skimming and water wheels. Each fades in and out.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::level::Theme;
use tugpond_shared::party::PartyStage;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, ThingId, ThingState};
use tugpond_shared::status::Phase;
use tugpond_shared::units::TILE;

use super::clip::{Clip, Recordings};
use super::hearing::Listeners;
use super::speakers::{Playing, Speakers};
use super::voice::Panned;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;

/// The tune stays behind the effects.
const TUNE_GAIN: f32 = 0.5;
/// It makes way for the fanfare at the end of a level.
const DUCKED_TUNE_GAIN: f32 = 0.1;
/// It plays a whole tone higher at the end of a party's round.
const URGENT_SPEED: f32 = 1.1225;
/// The share of the way to its new volume that a loop fades, as a rate a second.
const FADE_RATE: f32 = 10.0;
/// A tongue that shortens by this many world units a second is heard in full.
const FULL_REELING_SPEED: f32 = 1.5 * TILE;
/// Below this volume, a loop that has been fading out can end unheard.
const INAUDIBLE: f32 = 0.002;
/// Each theme's tune and ambience, in the order of [`Theme::ALL`].
const SOUNDTRACKS: [(Clip, Clip); Theme::ALL.len()] = [
    (Clip::Tune, Clip::Ambience),
    (Clip::TuneMillpond, Clip::Ambience),
    (Clip::TuneMarsh, Clip::AmbienceMarsh),
    (Clip::TuneHarbour, Clip::AmbienceHarbour),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (start_loops, mix_loops).in_set(ClientSystems::Draw));
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Loop {
    Tune(Clip),
    Ambience(Clip),
    Reel,
    Skim,
    Wheel,
}

impl Loop {
    fn all_in(current: &CurrentScene) -> [Loop; 5] {
        let (tune, ambience) = SOUNDTRACKS[current.theme() as usize];
        [
            Self::Tune(current.party().map_or(tune, |_| Clip::TuneParty)),
            Self::Ambience(ambience),
            Self::Reel,
            Self::Skim,
            Self::Wheel,
        ]
    }

    fn clip(self) -> Clip {
        match self {
            Self::Tune(clip) | Self::Ambience(clip) => clip,
            Self::Reel => Clip::Reel,
            Self::Skim => Clip::Skim,
            Self::Wheel => Clip::Wheel,
        }
    }
}

/// Starts, silent, each loop of the current theme that is not playing yet.
fn start_loops(
    mut commands: Commands,
    speakers: Res<Speakers>,
    playing: Query<&Loop>,
    current: CurrentScene,
    recordings: Res<Recordings>,
) {
    for role in Loop::all_in(&current) {
        if !playing.iter().any(|playing| *playing == role)
            && let Some(sound) =
                speakers.play(Panned::looped(recordings.get(role.clip())), 0.0, 1.0)
        {
            commands.spawn((role, sound));
        }
    }
}

/// Fades each loop towards its volume, and ends those of other themes once they have faded out.
fn mix_loops(
    mut commands: Commands,
    loops: Query<(Entity, &Loop, &Playing)>,
    current: CurrentScene,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    listeners: Listeners,
    mut tongues: Local<TongueLengths>,
) {
    let (scene, volumes) = (current.scene(), settings.volumes);
    let party = current.party().zip(scene);
    let is_over = match party {
        Some((party, _)) => !party.stage.is_live() && party.stage != PartyStage::Lobby,
        None => scene.is_some_and(|scene| scene.team.phase != Phase::Playing),
    };
    let is_urgent = party.is_some_and(|(party, scene)| {
        party.stage == PartyStage::SuddenDeath || party.is_final_stretch(scene.now.tick)
    });
    let in_theme = Loop::all_in(&current);
    for (entity, role, sink) in &loops {
        let is_wanted = in_theme.contains(role);
        let wanted = match role {
            _ if !is_wanted => 0.0,
            Loop::Tune(_) if is_over => volumes.music.fraction() * DUCKED_TUNE_GAIN,
            Loop::Tune(_) => volumes.music.fraction() * TUNE_GAIN,
            Loop::Ambience(_) => volumes.ambience.fraction(),
            Loop::Reel => {
                let reeling = scene.map_or(0.0, |scene| {
                    tongues.reeling(scene, &listeners, time.delta_secs())
                });
                volumes.effects.fraction() * reeling
            }
            Loop::Skim => volumes.effects.fraction() * loudest(scene, &listeners, skimming),
            Loop::Wheel => volumes.effects.fraction() * loudest(scene, &listeners, churning),
        } * volumes.master.fraction();
        let mut volume = sink.volume();
        volume.smooth_nudge(&wanted, FADE_RATE, time.delta_secs());
        sink.set_volume(volume);
        if let Loop::Tune(_) = role {
            sink.set_speed(if is_urgent { URGENT_SPEED } else { 1.0 });
        }
        if !is_wanted && volume < INAUDIBLE {
            commands.entity(entity).despawn();
        }
    }
}

/// From 0 to 1, of the things that make a `noise`.
fn loudest(
    scene: Option<&GameScene>,
    listeners: &Listeners,
    noise: fn(ThingState) -> Option<f32>,
) -> f32 {
    (scene.into_iter().flat_map(|scene| &scene.props))
        .filter_map(|prop| Some(noise(prop.state)? * listeners.hear(prop.position)?.loudness))
        .fold(0.0, f32::max)
}

fn skimming(state: ThingState) -> Option<f32> {
    matches!(state, ThingState::Frog(frog) if frog.condition == Condition::Skimming).then_some(1.0)
}

fn churning(state: ThingState) -> Option<f32> {
    match state {
        ThingState::Wheel(wheel) => Some(wheel.speed.fraction()),
        _ => None,
    }
}

/// The length of each tongue in the last frame, in world units.
#[derive(Default)]
struct TongueLengths(BTreeMap<ThingId, f32>);

impl TongueLengths {
    /// How loudly the tongues in earshot have been reeled in the last `seconds`, from 0 to 1.
    fn reeling(&mut self, scene: &GameScene, listeners: &Listeners, seconds: f32) -> f32 {
        let before = std::mem::take(&mut self.0);
        let mut loudest = 0.0_f32;
        for tongue in scene.ropes.iter().filter(|rope| rope.is_tongue) {
            let spans = tongue.points.windows(2);
            let length = spans.map(|span| span[0].distance(span[1])).sum();
            self.0.insert(tongue.id, length);
            let mouth = tongue.points.first();
            if let Some(placement) = mouth.and_then(|mouth| listeners.hear(mouth.xy()))
                && let Some(earlier) = before.get(&tongue.id).filter(|earlier| **earlier > length)
            {
                let effort = (earlier - length) / seconds / FULL_REELING_SPEED;
                loudest = loudest.max(effort.min(1.0) * placement.loudness);
            }
        }
        loudest
    }
}
