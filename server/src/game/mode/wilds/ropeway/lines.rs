//! Which spans join up into lines, and how fast their wheels drive them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TILE, Tile};
use tugpond_shared::wilds::{DRIVE_TILES, tiles_between};

use super::Span;
use crate::game::mode::wilds::wheel::{Flywheel, current_speed};
use crate::game::world::{Dormant, Landscape};

/// How many times faster than the rim of its wheel an empty cable runs.
const GEARING: f32 = 3.0;
/// World units a second.
const TOP_SPEED: f32 = 5.0 * TILE;
/// More wheels than this add nothing to a line.
const MAX_WHEELS: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsStale>()
        .add_observer(
            |_: On<Add, (Span, Flywheel)>, mut is_stale: ResMut<IsStale>| is_stale.0 = true,
        )
        .add_observer(
            |_: On<Remove, (Span, Flywheel)>, mut is_stale: ResMut<IsStale>| is_stale.0 = true,
        );
}

/// Whether a span or a wheel has come or gone since the lines were worked out.
#[derive(Resource, Default)]
pub(super) struct IsStale(bool);

pub(super) fn connect(
    mut is_stale: ResMut<IsStale>,
    landscape: Res<Landscape>,
    wheels: Query<(Entity, &Position), With<Flywheel>>,
    mut spans: Query<(Entity, &mut Span)>,
) {
    if !std::mem::take(&mut is_stale.0) {
        return;
    }
    let wheels: BTreeMap<Tile, Entity> = (wheels.iter())
        .map(|(entity, at)| (Tile::containing(at.0), entity))
        .collect();
    let mut neighbours = BTreeMap::<Tile, Vec<Tile>>::new();
    let mut heads = BTreeMap::new();
    for (entity, span) in &spans {
        neighbours.entry(span.head).or_default().push(span.tail);
        neighbours.entry(span.tail).or_default().push(span.head);
        heads.insert(span.head, entity);
    }
    while let Some(posts) = take_line(&mut neighbours) {
        let near: BTreeSet<Tile> = (posts.iter())
            .flat_map(|post| within_drive(&wheels, *post))
            .collect();
        let mut near = Vec::from_iter(near);
        near.sort_by_key(|wheel| current_speed(wheel.centre(), &landscape) == 0.0);
        let drivers = Vec::from_iter(near.iter().take(MAX_WHEELS).map(|tile| wheels[tile]));
        let mut line = spans.iter_many_mut(posts.iter().filter_map(|post| heads.get(post)));
        while let Some((_, mut span)) = line.fetch_next() {
            span.wheels.clone_from(&drivers);
            span.next = heads.get(&span.tail).copied();
        }
    }
}

/// Removes the posts of one line from `neighbours`, and gives them.
fn take_line(neighbours: &mut BTreeMap<Tile, Vec<Tile>>) -> Option<Vec<Tile>> {
    let (first, mut unvisited) = neighbours.pop_first()?;
    let mut posts = vec![first];
    while let Some(post) = unvisited.pop() {
        if let Some(further) = neighbours.remove(&post) {
            posts.push(post);
            unvisited.extend(further);
        }
    }
    Some(posts)
}

fn within_drive(wheels: &BTreeMap<Tile, Entity>, post: Tile) -> impl Iterator<Item = Tile> {
    let reach = DRIVE_TILES as i32;
    (post.x - reach..=post.x + reach)
        .flat_map(move |x| {
            wheels.range(Tile::new(x, post.y - reach)..=Tile::new(x, post.y + reach))
        })
        .map(|(tile, _)| *tile)
        .filter(move |wheel| tiles_between(*wheel, post) <= DRIVE_TILES)
}

pub(super) fn drive(
    landscape: Res<Landscape>,
    wheels: Query<(&Flywheel, &Position, Has<Dormant>)>,
    mut spans: Query<(Entity, &mut Span, Has<Dormant>)>,
    mut states: Query<&mut Replicated>,
) {
    for (entity, mut span, is_dormant) in &mut spans {
        if is_dormant && span.buckets.is_empty() {
            continue;
        }
        let rims = (wheels.iter_many(&span.wheels))
            .map(|(wheel, at, is_dormant)| wheel.speed(at.0, is_dormant, &landscape));
        span.speed = (rims.sum::<f32>() * GEARING).min(TOP_SPEED);
        // A change to a dormant thing would never be published.
        if !is_dormant
            && let Ok([mut head, mut pulley]) = states.get_many_mut([entity, span.pulley])
            && let ThingState::Ropeway(mut ropeway) = head.0
        {
            let is_running = span.speed > 0.0;
            ropeway.is_running = is_running;
            head.set_if_neq(Replicated(ThingState::Ropeway(ropeway)));
            pulley.set_if_neq(Replicated(ThingState::Pulley { is_running }));
        }
    }
}
