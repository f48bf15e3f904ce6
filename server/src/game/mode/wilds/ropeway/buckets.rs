//! Nuggets on a ropeway: taken up at one post, hauled along the cable, and passed on, tipped into a
//! pond or put down at the other.

use bevy::prelude::*;
use tugpond_shared::component::{Cargo, Mass, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::rope::Load;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::status::Score;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TICK_SECONDS, TILE, Tile};
use tugpond_shared::wilds::{LOADING_TILES, TIPPING_TILES, tiles_between};

use super::Span;
use crate::game::body::nugget;
use crate::game::frog::Frog;
use crate::game::goal::Banked;
use crate::game::mode::wilds::Wilds;
use crate::game::team::Scored;
use crate::game::world::{Dormant, Outbox, SpatialQuery};

/// World units between buckets on one span.
const SPACING: f32 = 2.0 * TILE;
/// World units from the cable down to the bottom of a bucket.
const DROP: f32 = 14.0;
/// The kilograms that halve the speed of a level cable.
const HALF_SPEED_LOAD: f32 = 30.0;
/// How many times more a bucket holds the cable back when it climbs at 45 degrees, and when it has
/// sagged so low that it drags.
const CLIMBING_DRAG: f32 = 8.0;
const GROUND_DRAG: f32 = 8.0;
/// A bucket is put down after this many spans, or a ring of them would run for ever with nobody near.
const MAX_SPANS: u8 = 100;
const LOADING_INTERVAL_TICKS: u64 = 8;

#[derive(Component, Clone, Copy)]
pub(super) struct Bucket {
    pub(super) density: Density,
    /// Where its nugget was taken up.
    pub(super) origin: Vec2,
    load: Load,
    spans: u8,
    /// The frog that brought the nugget, whose haul it adds to.
    loader: Option<Entity>,
}

/// Each nugget that is on a ropeway, at the place where it was taken up. A save has them there,
/// since the cable may be over water.
pub(in crate::game) fn loads_at_rest(world: &World) -> Vec<(Vec2, Density)> {
    let at_rest = |bucket: &Bucket| (bucket.origin, bucket.density);
    (world.try_query::<&Bucket>()).map_or_else(Vec::new, |mut buckets| {
        buckets.iter(world).map(at_rest).collect()
    })
}

impl Span {
    fn has_room(&self, buckets: Query<&Bucket>) -> bool {
        (buckets.iter_many(self.buckets.last()))
            .all(|last| last.load.along * self.cable.span() >= SPACING)
    }

    /// The share of the span that `loads` move on in one tick.
    fn pace(&self, loads: &[Load]) -> f32 {
        let drag = |load: &Load| {
            let [here, ahead] = [0.0, 0.05].map(|on| self.cable.point(load.along + on));
            let climb = (ahead - here).normalize_or_zero().z.max(0.0);
            let dragging = f32::from(here.z < DROP);
            load.kilograms * (1.0 + CLIMBING_DRAG * climb + GROUND_DRAG * dragging)
        };
        let slowing = 1.0 + loads.iter().map(drag).sum::<f32>() / HALF_SPEED_LOAD;
        self.speed / slowing * TICK_SECONDS / self.cable.span()
    }

    fn place(&self, bucket: &Bucket) -> (Position, Replicated) {
        let hook = self.cable.point(bucket.load.along);
        let state = ThingState::Bucket {
            density: bucket.density,
            height: hook.z as u8,
        };
        (Position(hook.truncate()), Replicated(state))
    }

    /// Dry ground beside the tail, beyond it if possible.
    fn unloading_place(&self, around: &SpatialQuery) -> Vec2 {
        let from_head = |tile: &Tile| tiles_between(*tile, self.head);
        let mut beside = Direction::ALL.map(|way| self.tail.neighbour(way));
        beside.sort_by(|a, b| from_head(b).total_cmp(&from_head(a)));
        let dry = beside.into_iter().find(|tile| around.is_free_land(*tile));
        dry.unwrap_or(beside[0]).centre()
    }
}

pub(super) fn load(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut spans: Query<&mut Span, Without<Dormant>>,
    buckets: Query<&Bucket>,
    frogs: Query<(Entity, &Frog)>,
) {
    if !around.now.0.0.is_multiple_of(LOADING_INTERVAL_TICKS) {
        return;
    }
    let mut taken = Vec::new();
    for mut span in &mut spans {
        if span.speed == 0.0 || !span.has_room(buckets.as_readonly()) {
            continue;
        }
        let (head, reach) = (span.head.centre(), LOADING_TILES * TILE);
        let cargo = (around
            .things_with::<Cargo>(Rect::from_center_half_size(head, Vec2::splat(reach))))
        .filter(|cargo| cargo.position.distance(head) <= reach && !taken.contains(&cargo.handle))
        .min_by_key(|cargo| cargo.handle);
        if let Some(cargo) = cargo
            && let ThingState::Nugget { density, .. } = cargo.state
            && let Some((entity, mass)) = around.entity(cargo.handle).zip(cargo.get::<Mass>())
        {
            let loader = (frogs.iter()).find(|(_, frog)| frog.tongue == Some(cargo.handle));
            let bucket = Bucket {
                density,
                origin: cargo.position,
                load: Load::new(0.0, mass.kilograms),
                spans: 0,
                loader: loader.map(|(frog, _)| frog),
            };
            taken.push(cargo.handle);
            commands.entity(entity).despawn();
            let hung = commands.spawn((span.place(&bucket), bucket)).id();
            span.buckets.push(hung);
            outbox.effect(EffectKind::TongueStuck, head, None);
        }
    }
}

pub(super) fn carry(
    mut spans: Query<(&mut Span, Has<Dormant>)>,
    mut buckets: Query<(&mut Bucket, &mut Position, &mut Replicated)>,
    mut cables: Query<&mut Replicated, Without<Bucket>>,
    mut loads: Local<Vec<Load>>,
) {
    for (mut span, is_dormant) in &mut spans {
        if is_dormant && span.buckets.is_empty() {
            continue;
        }
        loads.clear();
        loads.extend(
            buckets
                .iter_many(&span.buckets)
                .map(|(bucket, ..)| bucket.load),
        );
        if span.cable.step(&loads)
            && let Ok(mut state) = cables.get_mut(span.cable_thing)
        {
            state.set_if_neq(Replicated(span.cable.state()));
        }
        // The whole cable waits for a bucket that cannot get off.
        let is_waiting = loads.first().is_some_and(|first| first.along >= 1.0);
        let pace = if is_waiting { 0.0 } else { span.pace(&loads) };
        let mut hung = buckets.iter_many_mut(&span.buckets);
        while let Some((mut bucket, mut position, mut state)) = hung.fetch_next() {
            bucket.load.along = (bucket.load.along + pace).min(1.0);
            let (now_at, now) = span.place(&bucket);
            position.set_if_neq(now_at);
            state.set_if_neq(now);
        }
    }
}

pub(super) fn unload(
    mut commands: Commands,
    around: SpatialQuery,
    wilds: Res<Wilds>,
    mut outbox: ResMut<Outbox>,
    mut spans: Query<(Entity, &mut Span)>,
    mut buckets: Query<&mut Bucket>,
    frogs: Query<&Frog>,
) {
    let arrivals = Vec::from_iter(spans.iter().filter_map(|(entity, span)| {
        let first = *span.buckets.first()?;
        let bucket = *buckets.get(first).ok()?;
        (bucket.load.along >= 1.0).then_some((entity, span.next, first, bucket))
    }));
    for (entity, next, first, bucket) in arrivals {
        let (mut span, onward) = match next.filter(|_| bucket.spans < MAX_SPANS) {
            Some(next) if let Ok([(_, span), (_, onward)]) = spans.get_many_mut([entity, next]) => {
                (span, Some(onward))
            }
            _ if let Ok((_, span)) = spans.get_mut(entity) => (span, None),
            _ => continue,
        };
        let pond = wilds.nearest_pond(span.tail);
        if tiles_between(pond, span.tail) <= TIPPING_TILES {
            let loader =
                (bucket.loader).and_then(|frog| Some((frog, frogs.get(frog).ok()?.player)));
            let by = loader.map(|(_, player)| player);
            outbox.effect(EffectKind::Banked(bucket.density), pond.centre(), by);
            bank(
                commands.entity(first),
                bucket.density,
                loader.map(|(frog, _)| frog),
            );
        } else if let Some(mut onward) = onward {
            if !onward.has_room(buckets.as_readonly()) {
                continue;
            }
            onward.buckets.push(first);
            if let Ok(mut bucket) = buckets.get_mut(first) {
                (bucket.load.along, bucket.spans) = (0.0, bucket.spans + 1);
            }
        } else {
            let place = span.unloading_place(&around);
            outbox.effect(EffectKind::Land, place, None);
            commands.spawn(nugget(place, bucket.density));
            commands.entity(first).despawn();
        }
        span.buckets.remove(0);
    }
}

fn bank(mut bucket: EntityCommands, density: Density, loader: Option<Entity>) {
    if let Some(entity) = loader {
        let points = Score(density.0.into());
        bucket.commands().trigger(Scored { entity, points });
    }
    bucket
        .trigger(move |entity| Banked { entity, density })
        .despawn();
}
