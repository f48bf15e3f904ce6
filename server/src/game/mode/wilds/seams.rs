//! Seams of rich ore, and what stands round them: islets, piles and crocodiles on guard.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Seam, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, TILE, Tick, Ticks, Tile};
use tugpond_shared::wilds::{News, pace};

use super::Wilds;
use super::digging::{Audible, Ore, WorkedOut, ore};
use crate::game::creature::{Crocodile, crocodile};
use crate::game::world::{Dormant, Fixture, Now, Outbox, SpatialQuery};

/// World units round its seam within which a guard goes for any frog that is off the shore.
const TERRITORY: f32 = 7.5 * TILE;
/// World units from which a stomp draws a guard off, and for how long.
const HEARING: f32 = 12.0 * TILE;
const DISTRACTION: Ticks = Ticks::from_seconds(8.0);
const WATCH_INTERVAL_TICKS: u64 = 6;
/// Every client hears of the seams that have filled, so they are gathered for this long.
const REGROWTH_INTERVAL: Ticks = Ticks::from_seconds(10.0);

/// A crocodile that guards a seam.
#[derive(Component)]
pub(super) struct Guard {
    seam: Vec2,
    /// The last stomp that it heard, and until when that matters more than any frog.
    distraction: Option<(Vec2, Tick)>,
}

/// Spawns the seam and all that goes with it, none of which a save needs to hold.
pub(super) fn spawn<'a>(commands: &'a mut Commands, at: Tile, seam: Seam) -> EntityCommands<'a> {
    let rocks = seam.islet(at).map(|tile| (tile, ThingState::Rock));
    for (tile, state) in rocks.chain(seam.piles(at).map(|tile| (tile, ThingState::Pile))) {
        commands.spawn((Position(tile.centre()), Replicated(state), Fixture));
    }
    for lair in seam.lairs(at).map(Tile::centre) {
        let guard = Guard {
            seam: at.centre(),
            distraction: None,
        };
        let heading = Angle::of(seam.landing.vector());
        commands.spawn((crocodile(lair, heading, Some(lair)), guard));
    }
    let mut entity = commands.spawn(ore(at.centre(), ThingState::Seam(seam)));
    match seam.left {
        0 => entity.insert(WorkedOut::default()),
        _ => entity.insert(Audible),
    };
    entity
}

/// Fills each seam that has lain empty for long enough.
pub(super) fn regrow(
    mut commands: Commands,
    now: Res<Now>,
    mut wilds: ResMut<Wilds>,
    mut seams: Query<(Entity, &mut WorkedOut, &Ore, &mut Replicated)>,
) {
    if !now.0.0.is_multiple_of(REGROWTH_INTERVAL.0.into()) {
        return;
    }
    let mut filled = Vec::new();
    for (entity, mut worked_out, ore, state) in &mut seams {
        worked_out.0.0 += REGROWTH_INTERVAL.0;
        if worked_out.0 >= pace::REGROWTH {
            filled.extend(fill(commands.entity(entity), ore, state));
        }
    }
    tell(&mut wilds, filled);
}

pub(super) fn refill_all(
    mut commands: Commands,
    mut wilds: ResMut<Wilds>,
    mut ores: Query<(Entity, &Ore, &mut Replicated)>,
) {
    let filled = (ores.iter_mut())
        .filter_map(|(entity, ore, state)| fill(commands.entity(entity), ore, state));
    tell(&mut wilds, filled.collect());
}

/// `None` unless it is a seam that has been dug.
fn fill(mut entity: EntityCommands, ore: &Ore, mut state: Mut<Replicated>) -> Option<(Tile, Seam)> {
    let ThingState::Seam(mut seam) = state.0 else {
        return None;
    };
    (seam.left < seam.kind.nuggets()).then(|| {
        seam.left = seam.kind.nuggets();
        state.0 = ThingState::Seam(seam);
        entity.remove::<(Fixture, WorkedOut)>().insert(Audible);
        (ore.tile, seam)
    })
}

fn tell(wilds: &mut Wilds, mut filled: Vec<(Tile, Seam)>) {
    filled.retain(|(tile, _)| wilds.journal.seams.contains_key(tile));
    if !filled.is_empty() {
        wilds.learn(News::Seams(filled));
    }
}

pub(super) fn keep_watch(
    around: SpatialQuery,
    outbox: Res<Outbox>,
    mut guards: Query<(&mut Guard, &mut Crocodile, &Position), Without<Dormant>>,
) {
    let now = **around.now;
    for (mut guard, mut crocodile, &Position(at)) in &mut guards {
        let stomps = (outbox.effects.iter()).filter(|effect| effect.kind == EffectKind::Stomp);
        if let Some(stomp) = (stomps.map(|effect| effect.at.vector())).find(|stomp| {
            stomp.distance(at) < HEARING && stomp.distance(guard.seam) < 2.0 * HEARING
        }) {
            guard.distraction = Some((stomp, now + DISTRACTION));
        }
        guard.distraction.take_if(|(_, until)| *until < now);
        if let Some((stomp, until)) = guard.distraction {
            crocodile.lure_to(stomp, until);
        } else if now.0.is_multiple_of(WATCH_INTERVAL_TICKS)
            && let Some(prey) = nearest_trespasser(guard.seam, at, &around)
        {
            crocodile.lure_to(prey, now + Ticks::from_seconds(1.0));
        }
    }
}

fn nearest_trespasser(seam: Vec2, guard: Vec2, around: &SpatialQuery) -> Option<Vec2> {
    (around.bodies_near(seam, TERRITORY))
        .filter(|body| matches!(body.state, ThingState::Frog(_)))
        .map(|frog| frog.position)
        .filter(|frog| around.map().terrain_at(*frog).is_wet())
        .min_by(|a, b| a.distance(guard).total_cmp(&b.distance(guard)))
}
