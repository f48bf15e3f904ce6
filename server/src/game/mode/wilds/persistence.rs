//! Turns a saved world into entities, and back.

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::component::{Mass, Position, Replicated};
use tugpond_shared::level::Opens;
use tugpond_shared::state::{Ropeway, ThingState};
use tugpond_shared::units::{Angle, Point, TILE, Tile};
use tugpond_shared::wilds::{Building, Land, News, PLATE_TILES, START};

use super::digging::{Audible, ore};
use super::exploring::in_sight;
use super::quest::{Quest, mother_lode};
use super::residents::{self, Residents};
use super::treasury::Treasury;
use super::wheel::Flywheel;
use super::{Wilds, ropeway, seams};
use crate::game::frog::Starts;
use crate::game::machine::{Actuator, LinkRange, Sense, Sensor};
use crate::game::spawn::spawn_thing;
use crate::game::world::{CanSleep, Fixture, Landscape};
use crate::save_format::{Lasting, SavedWorld};

/// A frog is enough to press a plate that was built, and has time to get from it through a gate.
const PLATE_KILOGRAMS: f32 = 1.5;
const PLATE_HOLD_SECONDS: f32 = 3.0;

/// How a save holds a thing. There is no catch-all arm, so a new kind cannot be lost by accident.
fn lasting(state: ThingState) -> Option<Lasting> {
    Some(match state {
        ThingState::Deposit { density } => Lasting::Deposit(density),
        ThingState::Nugget { density, .. } => Lasting::Nugget(density),
        ThingState::HomePond => Lasting::HomePond,
        ThingState::Post => Lasting::Post,
        ThingState::Bridge => Lasting::Bridge,
        ThingState::StoneBox => Lasting::StoneBox,
        ThingState::SteppingStone => Lasting::SteppingStone,
        ThingState::Raft { .. } => Lasting::Raft,
        ThingState::Pad { .. } => Lasting::Pad,
        ThingState::Seam(seam) => Lasting::Seam(seam),
        ThingState::Wheel(_) => Lasting::Wheel,
        ThingState::Ropeway(ropeway) => Lasting::Ropeway(ropeway.span),
        ThingState::Gate(_) => Lasting::Gate,
        ThingState::Plate(_) => Lasting::Plate,
        // `capture` adds these, with more than their states say.
        ThingState::MotherLode
        | ThingState::Bucket { .. }
        // These follow from the seed, from the players or from other things.
        | ThingState::Frog(_)
        | ThingState::Rope(_)
        | ThingState::Vehicle { .. }
        | ThingState::Log { .. }
        | ThingState::Turtles { .. }
        | ThingState::Crocodile { .. }
        | ThingState::Snake { .. }
        | ThingState::LaneGap(_)
        | ThingState::Rock
        | ThingState::Pile
        | ThingState::Pulley { .. }
        // Only levels have these.
        | ThingState::Fly
        | ThingState::Bay { .. }
        | ThingState::Checkpoint { .. }
        | ThingState::PullRing(_)
        | ThingState::Bell(_)
        | ThingState::Drawbridge(_)
        | ThingState::Sluice(_)
        | ThingState::Lily(_)
        | ThingState::Ball
        | ThingState::Net { .. }
        | ThingState::TeamPond(_) => return None,
    })
}

/// A thing's entry in a save, if it has one.
pub(super) fn lasting_at(world: &World, at: Vec2, state: ThingState) -> Option<(Point, Lasting)> {
    // A save with anything beyond the edge would be taken for damaged.
    let inside = world.resource::<Landscape>().map.bounds().inflate(-1.0);
    Some((
        Point::nearest(at.clamp(inside.min, inside.max)),
        lasting(state)?,
    ))
}

/// How many things there are that a save would hold.
pub(super) fn count<'a>(states: impl IntoIterator<Item = &'a Replicated>) -> usize {
    states
        .into_iter()
        .filter_map(|state| lasting(state.0))
        .count()
}

fn state(object: Lasting, at: Point) -> Option<ThingState> {
    Some(match object {
        Lasting::Deposit(density) => ThingState::Deposit { density },
        Lasting::Nugget(density) => ThingState::Nugget {
            density,
            afloat: false,
        },
        Lasting::HomePond => ThingState::HomePond,
        Lasting::Post => ThingState::Post,
        Lasting::Bridge => ThingState::Bridge,
        Lasting::StoneBox => ThingState::StoneBox,
        Lasting::SteppingStone => ThingState::SteppingStone,
        Lasting::Raft => ThingState::Raft {
            heading: Angle(0),
            load: 0,
        },
        // Any heading will do for a round thing, so long as neighbours differ.
        Lasting::Pad => ThingState::Pad {
            heading: Angle((at.x / 7 + at.y / 11) as u8),
            load: 0,
        },
        Lasting::Seam(seam) => ThingState::Seam(seam),
        Lasting::Wheel => Building::Wheel.state(),
        Lasting::Ropeway(span) => ThingState::Ropeway(Ropeway::spanning(span)),
        Lasting::Gate => Building::Gate.state(),
        Lasting::Plate => Building::Plate.state(),
        Lasting::Lode { .. } => return None,
    })
}

pub(super) fn spawn<'a>(
    commands: &'a mut Commands,
    position: Vec2,
    state: ThingState,
) -> EntityCommands<'a> {
    let (tile, thing) = (
        Tile::containing(position),
        (Position(position), Replicated(state)),
    );
    match state {
        ThingState::Deposit { .. } => commands.spawn((ore(position, state), Audible)),
        ThingState::Seam(seam) => seams::spawn(commands, tile, seam),
        ThingState::Ropeway(span) => ropeway::spawn(commands, tile, span),
        ThingState::Wheel(_) => commands.spawn((thing, Flywheel::default())),
        ThingState::Gate(_) => {
            let (opens, latch) = (Opens::Any, false);
            let range = LinkRange(PLATE_TILES * TILE);
            commands.spawn((thing, Actuator { opens, latch }, range, CanSleep))
        }
        ThingState::Plate(_) => {
            let sensor = Sensor::new(Sense::Weight, PLATE_KILOGRAMS, PLATE_HOLD_SECONDS, &state);
            commands.spawn((thing, sensor, CanSleep))
        }
        _ => {
            let mut thing = spawn_thing(commands, position, state);
            thing.insert_if(Fixture, || !state.has::<Mass>());
            thing
        }
    }
}

/// Fills a world that has been cleared.
pub(super) fn restore(
    (InRef(saved), In(land)): (InRef<SavedWorld>, In<Arc<Land>>),
    mut commands: Commands,
) {
    let objects = || {
        (saved.objects.iter()).filter_map(|&(at, object)| Some((at.vector(), state(object, at)?)))
    };
    for (position, state) in objects() {
        spawn(&mut commands, position, state);
    }
    let (quest, lode) = Quest::resume(saved, &land);
    commands.spawn(mother_lode(lode.tile));

    let mut wilds = Wilds::new(land, lode);
    wilds.learn(News::Quota(quest.quota()));
    wilds.learn(News::Charted(saved.explored.clone()));
    wilds.learn(News::Explored(in_sight(START).collect()));
    let explored = wilds.atlas.explored.clone();
    let placed = objects().map(|(position, state)| (Tile::containing(position), state));
    wilds.note(placed.filter(|(tile, _)| explored.contains_tile(*tile)));
    // One message for each pond would be thousands.
    wilds.untold = wilds.retell();

    commands.insert_resource(wilds);
    commands.insert_resource(Treasury {
        ledger: saved.ledger,
    });
    commands.insert_resource(quest);
    commands.insert_resource(Residents::new(saved.residents.clone()));
    commands.insert_resource(Starts(residents::seats_at(START).to_vec()));
}

/// The world as it stands, or `None` if the game is in a level.
pub(in crate::game) fn capture(world: &World) -> Option<SavedWorld> {
    let wilds = world.get_resource::<Wilds>()?;
    let quest = world.resource::<Quest>();
    let loads = (ropeway::loads_at_rest(world).into_iter())
        .map(|(at, density)| (Point::nearest(at), Lasting::Nugget(density)));
    let objects = (world.try_query::<(&Position, &Replicated)>()?.iter(world))
        .filter_map(|(at, state)| lasting_at(world, at.0, state.0))
        .chain(loads)
        .chain([quest.to_saved(wilds.lode)])
        .collect();
    Some(SavedWorld {
        seed: wilds.land.seed(),
        ledger: world.resource::<Treasury>().ledger,
        lode_banked: quest.ever_banked,
        objects,
        explored: wilds.atlas.explored.clone(),
        residents: residents::capture_by_name(world),
    })
}
