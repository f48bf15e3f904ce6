//! What each frog has been doing lately, which its state does not tell.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::scene::SceneId;
use tugpond_shared::state::{Condition, FrogState, PlayerId, ThingState};

use crate::base::current_scene::CurrentScene;
use crate::draw::DrawSystems;

/// Radians a second: a quarter turn takes a third of a hop.
const TURN_SPEED: f32 = 36.0;
/// Seconds, for what never happened.
const LONG_AGO: f32 = 1000.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Frogs>()
        .add_systems(Update, follow_frogs.in_set(DrawSystems::Animate));
}

#[derive(Resource, Default)]
pub(in crate::draw) struct Frogs {
    scene: Option<SceneId>,
    bearings: BTreeMap<PlayerId, Bearing>,
}

/// The times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    pub(super) heading: Vec2,
    pub(super) since_landing: f32,
    pub(super) since_stomp: f32,
    /// Since it came to life, died or went away.
    pub(super) since_change: f32,
    pub(super) state: FrogState,
}

impl Frogs {
    pub(super) fn bearing(&self, state: FrogState) -> Bearing {
        self.of(state.player)
            .copied()
            .unwrap_or_else(|| Bearing::new(state))
    }

    pub(super) fn of(&self, player: PlayerId) -> Option<&Bearing> {
        self.bearings.get(&player)
    }
}

impl Bearing {
    fn new(state: FrogState) -> Bearing {
        Bearing {
            heading: state.gait.facing.vector(),
            since_landing: LONG_AGO,
            since_stomp: LONG_AGO,
            since_change: LONG_AGO,
            state,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        is_alive(self.state)
    }

    fn after(self, seconds: f32, state: FrogState, towards: Vec2) -> Bearing {
        let since =
            |before: f32, has_happened: bool| if has_happened { 0.0 } else { before + seconds };
        let (was, is) = (self.state.gait, state.gait);
        Bearing {
            heading: self
                .heading
                .rotate_towards(towards, TURN_SPEED * seconds)
                .normalize_or(towards),
            since_landing: since(self.since_landing, was.hop.is_some() && is.hop.is_none()),
            since_stomp: since(self.since_stomp, is.braced && !was.braced),
            since_change: since(self.since_change, is_alive(state) != self.is_alive()),
            state,
        }
    }
}

fn is_alive(state: FrogState) -> bool {
    !matches!(state.condition, Condition::Dead(_) | Condition::Away)
}

fn follow_frogs(current: CurrentScene, time: Res<Time<Real>>, mut frogs: ResMut<Frogs>) {
    let Some(scene) = current.scene() else {
        return;
    };
    if frogs.scene.replace(scene.id) != Some(scene.id) {
        frogs.bearings.clear();
    }
    let bearings = scene.props.iter().filter_map(|prop| {
        let ThingState::Frog(state) = prop.state else {
            return None;
        };
        // A frog at rest looks along its tongue.
        let is_own = |points: &&Vec<Vec3>| {
            points.len() > 2 && points[0].truncate().distance(prop.position) < 2.0
        };
        let tongue = scene
            .ropes
            .iter()
            .filter(|rope| rope.is_tongue && state.tongue.is_some() && state.gait.hop.is_none())
            .map(|rope| &rope.points)
            .find(is_own);
        let towards = tongue.and_then(|points| (points[2] - points[0]).truncate().try_normalize());
        let bearing = frogs.bearing(state).after(
            time.delta_secs(),
            state,
            towards.unwrap_or(state.gait.facing.vector()),
        );
        Some((state.player, bearing))
    });
    frogs.bearings = bearings.collect();
}
