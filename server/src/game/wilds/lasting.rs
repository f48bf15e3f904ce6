//! Turns a saved world into entities, and back.

use bevy::prelude::*;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Angle, Point, Tile};
use tugpond_shared::wilds::{Atlas, News, START};

use super::Wilds;
use super::digging::{deposit, mother_lode};
use super::exploring::in_sight;
use super::residents::{self, Residents};
use super::treasury::Treasury;
use crate::game::body::{floater, nugget, stone_box};
use crate::game::frog::Starts;
use crate::game::world::{Fixture, Land, Look, Position};
use crate::save::{Lasting, SavedWorld};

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
        _ => return None,
    })
}

/// How many things there are that a save would hold.
pub(super) fn count<'a>(looks: impl IntoIterator<Item = &'a Look>) -> usize {
    looks.into_iter().filter_map(|look| lasting(look.0)).count()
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

pub(super) fn spawn(commands: &mut Commands, position: Vec2, state: ThingState) {
    match state {
        ThingState::Deposit { density } => commands.spawn(deposit(position, density)),
        ThingState::Nugget { density, .. } => commands.spawn(nugget(position, density)),
        ThingState::StoneBox => commands.spawn(stone_box(position)),
        ThingState::Raft { .. } | ThingState::Pad { .. } => {
            commands.spawn(floater(position, state))
        }
        _ => commands.spawn((Position(position), Look(state), Fixture)),
    };
}

/// Fills a world that has been cleared. `lode` is where the seed puts the mother lode.
pub(in crate::game) fn restore(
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
    wilds.untold = wilds.retell();

    // Removed first, so that they count as added even if another open world came before.
    commands.remove_resource::<Treasury>();
    commands.remove_resource::<Residents>();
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
    // A save with anything beyond the edge would be taken for damaged.
    let inside = world.resource::<Land>().map.bounds().inflate(-1.0);
    let objects = (world.try_query::<(&Position, &Look)>()?.iter(world))
        .filter_map(|(at, look)| {
            Some((
                Point::nearest(at.clamp(inside.min, inside.max)),
                lasting(look.0)?,
            ))
        })
        .collect();
    Some(SavedWorld {
        seed: wilds.seed,
        ledger,
        lode_banked,
        objects,
        explored: wilds.atlas.explored.clone(),
        residents: residents::capture(world, wilds),
    })
}
