//! Crocodiles swim to the latest ripple that they feel, wait there, and go home.

use bevy::prelude::*;
use tugpond_shared::component::{Deadly, Position, Replicated};
use tugpond_shared::map::Map;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, TILE, Tick, Ticks};
use tugpond_shared::water::Splash;

use crate::game::body::Body;
use crate::game::frog::Stomped;
use crate::game::stray::take_from_lane;
use crate::game::world::{Dormant, Landscape, Now, Outbox, SpatialQuery};

/// World units from which it feels a stomp. Weaker splashes carry less far, in proportion.
const HEARING: f32 = 9.0 * TILE;
/// A crocodile in a lane leaves it only for a stomp this near.
const LANE_HEARING: f32 = 4.0 * TILE;
const PATIENCE: Ticks = Ticks::from_seconds(6.0);
/// World units from its middle to its teeth.
const SNOUT: f32 = 1.1 * TILE;
/// Newtons, which against its drag make a little over two tiles a second.
const HUNTING_THRUST: f32 = 130.0;
const HOMING_THRUST: f32 = 60.0;
/// 256ths of a turn in each tick.
const TURN_RATE: i8 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(lure_from_lanes);
}

#[derive(Component)]
pub(in crate::game) struct Crocodile {
    lair: Option<Vec2>,
    /// Where it is going, and until when it cares.
    lure: Option<(Vec2, Tick)>,
}

impl Crocodile {
    /// Sends it to `place`, unless it feels a ripple first.
    pub(in crate::game) fn lure_to(&mut self, place: Vec2, until: Tick) {
        self.lure = Some((place, until));
    }
}

pub(in crate::game) fn crocodile(
    position: Vec2,
    heading: Angle,
    lair: Option<Vec2>,
) -> impl Bundle {
    (
        Position(position),
        Replicated(ThingState::Crocodile {
            heading,
            jaws_open: false,
        }),
        Crocodile { lair, lure: None },
        Body::default(),
    )
}

fn lure_from_lanes(stomp: On<Stomped>, mut commands: Commands, around: SpatialQuery) {
    let earshot = Rect::from_center_half_size(stomp.at, Vec2::splat(LANE_HEARING));
    for prop in around.props_with::<Deadly>(earshot) {
        if let (PropId::Lane(item), Some(Deadly::Jaws)) = (prop.handle, prop.get()) {
            commands.queue(take_from_lane(item, |position, state| {
                crocodile(position, state.heading(), None)
            }));
        }
    }
}

pub(super) fn listen(
    now: Res<Now>,
    outbox: Res<Outbox>,
    mut crocodiles: Query<(&mut Crocodile, &Position, &Replicated), Without<Dormant>>,
) {
    let loudest = f32::from(Splash::stomp(Vec2::ZERO).strength);
    for (mut crocodile, position, state) in &mut crocodiles {
        crocodile.lure.take_if(|(_, until)| *until < **now);
        let is_felt = |splash: &&Splash| {
            let at = splash.at.vector();
            // What lands on its own back does not make it spin round.
            at.distance(position.0) < HEARING * f32::from(splash.strength) / loudest
                && state.shape(position.0).distance(at) > TILE / 4.0
        };
        if let Some(splash) = outbox
            .splashes
            .iter()
            .filter(is_felt)
            .max_by_key(|splash| splash.strength)
        {
            crocodile.lure = Some((splash.at.vector(), **now + PATIENCE));
        }
    }
}

pub(super) fn swim(
    landscape: Res<Landscape>,
    mut crocodiles: Query<(&Crocodile, &Position, &mut Body, &mut Replicated), Without<Dormant>>,
) {
    for (crocodile, position, mut body, mut state) in &mut crocodiles {
        let (goal, near_enough, thrust) = match (crocodile.lure, crocodile.lair) {
            (Some((lure, _)), _) => (lure, SNOUT, HUNTING_THRUST),
            (None, lair) => (lair.unwrap_or(position.0), TILE / 2.0, HOMING_THRUST),
        };
        let mut heading = state.heading();
        let way = goal - position.0;
        if way.length() > near_enough {
            let turn = Angle::of(way).0.wrapping_sub(heading.0).cast_signed();
            let turned = Angle(
                heading
                    .0
                    .wrapping_add_signed(turn.clamp(-TURN_RATE, TURN_RATE)),
            );
            let mut drive = heading.vector().dot(way.normalize());
            // In a channel it has no room to turn, so it slides along, backwards if need be.
            if !is_wedged(position.0, turned, &landscape.map) {
                (heading, drive) = (turned, drive.max(0.0));
            }
            body.force += heading.vector() * thrust * drive;
        }
        state.set_if_neq(Replicated(ThingState::Crocodile {
            heading,
            jaws_open: crocodile.lure.is_some(),
        }));
    }
}

/// Whether there is land against both its flanks, anywhere from snout to tail.
fn is_wedged(position: Vec2, heading: Angle, map: &Map) -> bool {
    let along = heading.vector() * SNOUT;
    let across = heading.vector().perp() * TILE;
    let is_land = |point| !map.terrain_at(point).is_wet();
    [position + along, position, position - along]
        .into_iter()
        .any(|part| is_land(part + across) && is_land(part - across))
}
