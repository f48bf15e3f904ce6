//! Turns a saved world into entities, and back.

use bevy::prelude::*;
use tugpond_shared::component::{Mass, Position, Replicated};
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Angle, Point, Tile};
use tugpond_shared::wilds::{Atlas, News, START};

use super::Wilds;
use super::digging::{deposit, mother_lode};
use super::exploring::in_sight;
use super::residents::{self, Residents};
use super::treasury::Treasury;
use crate::game::frog::Starts;
use crate::game::spawn::spawn_thing;
use crate::game::world::{Fixture, Landscape};
use crate::save_format::{Lasting, SavedWorld};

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
        // These follow from the seed or from the players.
        ThingState::Frog(_)
        | ThingState::Rope(_)
        | ThingState::Vehicle { .. }
        | ThingState::Log { .. }
        | ThingState::Turtles { .. }
        | ThingState::Crocodile { .. }
        | ThingState::Snake { .. }
        | ThingState::LaneGap(_)
        | ThingState::MotherLode
        // Only levels have these.
        | ThingState::Fly
        | ThingState::Bay { .. }
        | ThingState::Checkpoint { .. }
        | ThingState::Plate(_)
        | ThingState::PullRing(_)
        | ThingState::Bell(_)
        | ThingState::Gate(_)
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

fn state(object: Lasting, at: Point) -> ThingState {
    match object {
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
    }
}

pub(super) fn spawn<'a>(
    commands: &'a mut Commands,
    position: Vec2,
    state: ThingState,
) -> EntityCommands<'a> {
    if let ThingState::Deposit { density } = state {
        return commands.spawn(deposit(position, density));
    }
    let mut thing = spawn_thing(commands, position, state);
    thing.insert_if(Fixture, || !state.has::<Mass>());
    thing
}

/// Fills a world that has been cleared. `lode` is where the seed puts the mother lode.
pub(super) fn restore(
    (InRef(saved), In(lode)): (InRef<SavedWorld>, In<Tile>),
    mut commands: Commands,
) {
    let objects = || (saved.objects.iter()).map(|&(at, object)| (at.vector(), state(object, at)));
    for (position, state) in objects() {
        spawn(&mut commands, position, state);
    }
    commands.spawn(mother_lode(lode));

    let mut wilds = Wilds {
        seed: saved.seed,
        lode,
        atlas: Atlas::default(),
        untold: Vec::new(),
    };
    wilds.learn(News::Charted(saved.explored.clone()));
    wilds.learn(News::Explored(in_sight(START).collect()));
    let explored = wilds.atlas.explored.clone();
    let placed = objects().map(|(position, state)| (Tile::containing(position), state));
    wilds.note(placed.filter(|(tile, _)| explored.contains_tile(*tile)));
    // One message for each pond would be thousands.
    wilds.untold = wilds.atlas.retell();

    commands.insert_resource(wilds);
    commands.insert_resource(Treasury {
        ledger: saved.ledger,
        lode_banked: saved.lode_banked,
    });
    commands.insert_resource(Residents::new(saved.residents.clone()));
    commands.insert_resource(Starts(residents::seats_at(START).to_vec()));
}

/// The world as it stands, or `None` if the game is in a level.
pub(in crate::game) fn capture(world: &World) -> Option<SavedWorld> {
    let wilds = world.get_resource::<Wilds>()?;
    let &Treasury {
        ledger,
        lode_banked,
    } = world.resource();
    let objects = (world.try_query::<(&Position, &Replicated)>()?.iter(world))
        .filter_map(|(at, state)| lasting_at(world, at.0, state.0))
        .collect();
    Some(SavedWorld {
        seed: wilds.seed,
        ledger,
        lode_banked,
        objects,
        explored: wilds.atlas.explored.clone(),
        residents: residents::capture_by_name(world),
    })
}
