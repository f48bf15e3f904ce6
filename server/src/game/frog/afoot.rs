//! A frog on its own feet: it hops, stomps, and holds its ground against ropes while it can.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::Footfall;
use tugpond_shared::input::Input;
use tugpond_shared::state::{Condition, Fate, PropId, ThingState};
use tugpond_shared::status::{Mode, Phase};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, Point, TILE, Tick, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::dragged::fall_in;
use super::life::kill;
use super::{Controls, Frog};
use crate::game::body::{Body, Shoved};
use crate::game::flow::{Rules, Team};
use crate::game::rope::Tongue;
use crate::game::world::{Around, Id, Outbox, Position};

/// Newtons that drag a frog along when it is not braced and somebody reels.
const GRIP: f32 = 25.0;
/// Newtons against which it cannot hop. Towing is as fast as the load comes back under this.
const STRAIN: f32 = 55.0;
/// Newtons that drag even a frog that is not reeled, if they last for [`YANK_TIME`].
const YANK: f32 = 150.0;
const YANK_TIME: Ticks = Ticks::from_seconds(0.4);
/// How many times more a braced frog holds.
const BRACING: f32 = 4.0;
const STOMP_INTERVAL: Ticks = Ticks::from_seconds(0.2);

#[derive(Component, Default)]
pub(super) struct Yanked {
    duration: Ticks,
}

/// When the frog may stomp again.
#[derive(Component)]
pub(super) struct Recovering(Tick);

#[derive(Event)]
pub(in crate::game) struct Stomped {
    pub(in crate::game) frog: Entity,
    pub(in crate::game) at: Vec2,
}

pub(super) fn obey_rules(rules: Res<Rules>, team: Res<Team>, mut frogs: Query<&mut Controls>) {
    for mut controls in &mut frogs {
        if team.phase != Phase::Playing {
            controls.0 = Input::default();
        } else if rules.mode == Mode::Arcade {
            controls.0 = Input {
                hop: controls.hop,
                ..default()
            };
        }
    }
}

pub(super) fn feel_ropes(
    around: Around,
    mut frogs: Query<(&mut Frog, &mut Yanked, &Tongue, &Body, &Id)>,
    mut reeled: Local<Vec<PropId>>,
) {
    reeled.clear();
    reeled.extend(
        frogs
            .iter()
            .filter(|(_, _, tongue, ..)| tongue.is_reeling())
            .filter_map(|(frog, ..)| frog.tongue),
    );
    for (mut frog, mut yanked, tongue, body, id) in &mut frogs {
        if frog.condition != Condition::Afoot {
            continue;
        }
        let pull = body.pull.length();
        let limit = if frog.gait.braced {
            YANK * BRACING
        } else {
            YANK
        };
        yanked.duration.0 = if pull > limit {
            yanked.duration.0 + 1
        } else {
            0
        };
        frog.gait.strain = (pull > STRAIN).then(|| Angle::of(body.pull));

        // It takes along a floater that it rides, but slips off an animal.
        let carrier = frog.gait.ride.and_then(|ride| around.prop(ride.carrier));
        let holds_on = frog.gait.braced
            || carrier.is_some_and(|carrier| {
                matches!(
                    carrier.state,
                    ThingState::Pad { .. } | ThingState::Raft { .. } | ThingState::Log { .. }
                )
            });
        let is_reeled = pull > GRIP
            && !holds_on
            && (tongue.is_reeling() || reeled.contains(&PropId::Thing(**id)));
        if frog.gait.hop.is_none() && (is_reeled || yanked.duration > YANK_TIME) {
            frog.enter(Condition::Skidding);
            yanked.duration = Ticks(0);
        }
    }
}

pub(super) fn hop(
    mut commands: Commands,
    around: Around,
    rules: Res<Rules>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Position,
        &Controls,
        Option<&Recovering>,
    )>,
) {
    for (entity, mut frog, mut position, controls, recovering) in &mut frogs {
        if frog.condition != Condition::Afoot {
            continue;
        }
        let mut point = Point::nearest(position.0);
        let footfall = frog.gait.step(&mut point, controls.0, &around);
        position.set_if_neq(Position(point.vector()));
        let (at, player) = (position.0, frog.player);
        let is_arcade = rules.mode == Mode::Arcade;
        match footfall {
            None => {}
            Some(Footfall::TookOff) => outbox.effect(EffectKind::Hop, at, player),
            Some(Footfall::Pushed { stone, to }) => {
                outbox.effect(EffectKind::Push, at, player);
                if let Some(entity) = around.entity(stone) {
                    commands.trigger(Shoved { entity, to });
                }
            }
            // The edge of the screen only stops a frog. A wall on it is another matter.
            Some(Footfall::Blocked)
                if is_arcade
                    && around
                        .map()
                        .bounds()
                        .contains(at + frog.gait.facing.vector() * TILE) =>
            {
                commands.queue(kill(entity, Fate::Crashed));
            }
            Some(Footfall::Blocked | Footfall::Strained) => {
                outbox.effect(EffectKind::Bump, at, player)
            }
            Some(Footfall::Landed) => {
                outbox.effect(EffectKind::Land, at, player);
                if !around.is_dry(Tile::containing(at)) {
                    outbox.splashes.push(Splash::ripple(at));
                }
            }
            Some(Footfall::FellIn) => {
                fall_in(&mut frog, at, &mut outbox);
                if is_arcade {
                    commands.queue(kill(entity, Fate::Drowned));
                }
            }
        }
        if controls.stomp && frog.is_standing() {
            frog.gait.braced = true;
            if recovering.is_none_or(|until| until.0 <= **around.now) {
                commands
                    .entity(entity)
                    .insert(Recovering(**around.now + STOMP_INTERVAL));
                outbox.effect(EffectKind::Stomp, at, player);
                outbox.splashes.push(Splash::stomp(at));
                commands.trigger(Stomped { frog: entity, at });
            }
        }
    }
}
