//! A frog on its own feet: it hops, stomps, and holds its ground against ropes while it can.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::Footfall;
use tugpond_shared::state::{Condition, Fate, PropId, ThingId};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, Point, Tick, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::dragged::fall_in;
use super::life::kill;
use super::swing::{Skim, holds_on, launch_velocity};
use super::{Controls, Frog, Tongue};
use crate::game::body::{Body, Shoved};
use crate::game::rope::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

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

pub(super) fn feel_ropes(
    around: SpatialQuery,
    mut frogs: Query<(&mut Frog, &mut Yanked, &Tongue, &Body, &ThingId)>,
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

        let is_reeled = pull > GRIP
            && !holds_on(&frog, &around)
            && (tongue.is_reeling() || reeled.contains(&PropId::Thing(*id)));
        if frog.gait.hop.is_none() && (is_reeled || yanked.duration > YANK_TIME) {
            frog.enter(Condition::Skidding);
            yanked.duration = Ticks(0);
        }
    }
}

pub(super) fn hop(
    mut commands: Commands,
    around: SpatialQuery,
    ropes: Query<&TiedRope>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Position,
        &mut Body,
        &mut Skim,
        &Controls,
        &ThingId,
        Option<&Recovering>,
    )>,
    mut roped: Local<Vec<PropId>>,
) {
    roped.clear();
    roped.extend(ropes.iter().flat_map(TiedRope::ends).flatten());
    roped.sort_unstable();
    for (entity, mut frog, mut position, mut body, mut skim, controls, id, recovering) in &mut frogs
    {
        if frog.condition != Condition::Afoot {
            continue;
        }
        let mut point = Point::nearest(position.0);
        let is_roped = roped.binary_search(&PropId::Thing(*id)).is_ok();
        let step = frog.step_afoot(&mut point, controls.0, is_roped, &around);
        position.set_if_neq(Position(point.vector()));
        let (at, player) = (position.0, frog.player);
        match step.footfall {
            None => {}
            Some(Footfall::TookOff) => outbox.effect(EffectKind::Hop, at, player),
            Some(Footfall::Pushed { stone, to }) => {
                outbox.effect(EffectKind::Push, at, player);
                if let Some(entity) = around.entity(stone) {
                    commands.trigger(Shoved { entity, to });
                }
            }
            Some(Footfall::Blocked) if step.fate == Some(Fate::Crashed) => {}
            Some(Footfall::Blocked | Footfall::Strained) => {
                outbox.effect(EffectKind::Bump, at, player)
            }
            Some(Footfall::Landed) => {
                outbox.effect(EffectKind::Land, at, player);
                if !around.is_dry(Tile::containing(at)) {
                    outbox.splashes.push(Splash::ripple(at));
                }
            }
            Some(Footfall::FellIn) if frog.condition == Condition::Skimming => {
                let current = around.map().current_at(at).unwrap_or_default();
                body.velocity = launch_velocity(&frog, current);
                skim.begin(&frog, at, **around.now, &mut outbox);
            }
            Some(Footfall::FellIn) => fall_in(&mut frog, at, &mut outbox),
        }
        if let Some(fate) = step.fate {
            commands.queue(kill(entity, fate));
        }
        if step.stomped && recovering.is_none_or(|until| until.0 <= **around.now) {
            commands
                .entity(entity)
                .insert(Recovering(**around.now + STOMP_INTERVAL));
            outbox.effect(EffectKind::Stomp, at, player);
            outbox.splashes.push(Splash::stomp(at));
            commands.trigger(Stomped { frog: entity, at });
        }
    }
}
