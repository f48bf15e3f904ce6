//! Per-frog animation state that is not replicated: eased heading, timers and the outfit.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::physics::Wind;
use tugpond_shared::scene::{GameScene, SceneId};
use tugpond_shared::state::{Condition, FrogState, PlayerId, ThingState};
use tugpond_shared::units::Tile;

use super::contestant::Contestant;
use crate::base::current_scene::{CurrentScene, Happened};
use crate::draw::DrawSystems;

/// Radians a second: a quarter turn takes a third of a hop.
const TURN_SPEED: f32 = 36.0;
/// The value of a timer, in seconds, before its event has happened.
const LONG_AGO: f32 = 1000.0;
/// The rate, a second, at which frogs shuffle aside for each other.
const SHUFFLE_RATE: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FrogAnimations>()
        .add_systems(Update, animate_frogs.in_set(DrawSystems::Animate));
}

#[derive(Resource, Default)]
pub(in crate::draw) struct FrogAnimations {
    scene: Option<SceneId>,
    animations: BTreeMap<PlayerId, Animation>,
    outfits: BTreeMap<PlayerId, Outfit>,
    /// Empty outside a party.
    contestants: BTreeMap<PlayerId, Contestant>,
    /// Worked out from the stomps that were heard.
    winds: BTreeMap<PlayerId, Wind>,
}

/// The times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Animation {
    pub(super) heading: Vec2,
    /// Where it sits among others on its tile: a point within the unit circle, and zero if alone.
    pub(super) aside: Vec2,
    pub(super) since_landing: f32,
    pub(super) since_stomp: f32,
    /// Since it came to life, died or went away.
    pub(super) since_change: f32,
    pub(super) state: FrogState,
    position: Option<Vec2>,
}

impl FrogAnimations {
    pub(super) fn get_or_new(&self, state: FrogState) -> Animation {
        self.get(state.player)
            .copied()
            .unwrap_or_else(|| Animation::new(state))
    }

    pub(super) fn get(&self, player: PlayerId) -> Option<&Animation> {
        self.animations.get(&player)
    }

    pub(super) fn outfit(&self, player: PlayerId) -> Outfit {
        (self.outfits.get(&player).copied()).unwrap_or(Outfit::default_for(player))
    }

    pub(super) fn contestant(&self, player: PlayerId) -> Option<Contestant> {
        self.contestants.get(&player).copied()
    }

    pub(in crate::draw) fn advance(&mut self, scene: &GameScene, seconds: f32) {
        if self.scene.replace(scene.id) != Some(scene.id) {
            self.animations.clear();
            self.winds.clear();
        }
        let places = places_on_shared_tiles(scene);
        let animations = frogs(scene).map(|(position, state)| {
            let before = self.get_or_new(state);
            let towards = match state.condition {
                Condition::Skimming => before.position.and_then(|before_at| {
                    (position - before_at)
                        .try_normalize()
                        .or(Some(before.heading))
                }),
                Condition::Afoot
                | Condition::Skidding
                | Condition::Swimming { .. }
                | Condition::Dazed { .. }
                | Condition::Dead(_)
                | Condition::Away => along_tongue(scene, position, state),
            };
            let towards = towards.unwrap_or(state.gait.facing.vector());
            let mut animation = before.after(seconds, state, towards);
            let place = places.get(&state.player).copied().unwrap_or_default();
            animation.aside.smooth_nudge(&place, SHUFFLE_RATE, seconds);
            animation.position = Some(position);
            (state.player, animation)
        });
        self.animations = animations.collect();
    }
}

impl Animation {
    fn new(state: FrogState) -> Animation {
        Animation {
            heading: state.gait.facing.vector(),
            aside: Vec2::ZERO,
            since_landing: LONG_AGO,
            since_stomp: LONG_AGO,
            since_change: LONG_AGO,
            state,
            position: None,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        is_alive(self.state)
    }

    fn after(self, seconds: f32, state: FrogState, towards: Vec2) -> Animation {
        let since =
            |before: f32, has_happened: bool| if has_happened { 0.0 } else { before + seconds };
        let (was, is) = (self.state.gait, state.gait);
        Animation {
            heading: self
                .heading
                .rotate_towards(towards, TURN_SPEED * seconds)
                .normalize_or(towards),
            since_landing: since(self.since_landing, was.hop.is_some() && is.hop.is_none()),
            since_stomp: since(self.since_stomp, is.braced && !was.braced),
            since_change: since(self.since_change, is_alive(state) != self.is_alive()),
            state,
            ..self
        }
    }
}

fn is_alive(state: FrogState) -> bool {
    !matches!(
        state.condition,
        Condition::Dead(_) | Condition::Dazed { .. } | Condition::Away
    )
}

fn animate_frogs(
    current: CurrentScene,
    time: Res<Time<Real>>,
    mut happened: MessageReader<Happened>,
    mut animations: ResMut<FrogAnimations>,
) {
    if let Some(scene) = current.scene() {
        animations.advance(scene, time.delta_secs());
        animations.outfits = (scene.players.keys())
            .map(|player| (*player, current.outfit(*player)))
            .collect();
        let stomps = happened.read().filter(|it| it.0.kind == EffectKind::Stomp);
        for player in stomps.filter_map(|stomp| stomp.0.by) {
            (animations.winds.entry(player).or_default())
                .spend(scene.now.tick, scene.mode.move_rules());
        }
        animations.contestants = (current.party_in_scene())
            .map(|party| Contestant::all(party, scene, &animations.winds))
            .unwrap_or_default();
    }
}

fn frogs(scene: &GameScene) -> impl Iterator<Item = (Vec2, FrogState)> {
    scene.props.iter().filter_map(|prop| match prop.state {
        ThingState::Frog(state) => Some((prop.position, state)),
        _ => None,
    })
}

/// Frogs that sit on one tile take places round its middle, so that none hides another.
fn places_on_shared_tiles(scene: &GameScene) -> HashMap<PlayerId, Vec2> {
    let mut sitters = HashMap::<Tile, Vec<PlayerId>>::new();
    for (position, state) in frogs(scene) {
        if state.condition == Condition::Afoot && state.gait.hop.is_none() {
            let tile = Tile::containing(position);
            sitters.entry(tile).or_default().push(state.player);
        }
    }
    let mut places = HashMap::new();
    for mut players in sitters.into_values().filter(|players| players.len() > 1) {
        players.sort_unstable();
        let step = TAU / players.len() as f32;
        for (index, player) in players.into_iter().enumerate() {
            places.insert(player, Vec2::from_angle(0.42 * TAU - step * index as f32));
        }
    }
    places
}

/// A frog at rest looks along its tongue.
fn along_tongue(scene: &GameScene, position: Vec2, state: FrogState) -> Option<Vec2> {
    if state.tongue.is_none() || state.gait.hop.is_some() {
        return None;
    }
    let mut tongues = scene.ropes.iter().filter(|rope| rope.is_tongue);
    tongues.find_map(|tongue| match tongue.points[..] {
        [mouth, _, ahead, ..] if mouth.truncate().distance(position) < 2.0 => {
            (ahead - mouth).truncate().try_normalize()
        }
        _ => None,
    })
}
