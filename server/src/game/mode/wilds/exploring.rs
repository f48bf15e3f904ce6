//! The team's map fills in round every frog.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TICKS_PER_SECOND, TILE, Tile};
use tugpond_shared::wilds::{News, Region};

use super::Wilds;
use crate::game::frog::Frog;
use crate::game::world::{Now, SpatialQuery};

/// Every client hears of each survey that finds something, so they are few.
const SURVEY_INTERVAL_TICKS: u64 = 32;
/// Clear of the ticks on which the water and dormant bodies are surveyed.
const SURVEY_PHASE: u64 = 5;
const WHEREABOUTS_INTERVAL_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
/// How many regions away a frog sees, not counting the corners of that square.
const SIGHT: i32 = 2;

pub(super) fn explore(
    around: SpatialQuery,
    mut wilds: ResMut<Wilds>,
    frogs: Query<&Position, With<Frog>>,
) {
    if around.now.0.0 % SURVEY_INTERVAL_TICKS != SURVEY_PHASE {
        return;
    }
    let fresh: BTreeSet<Region> = (frogs.iter())
        .flat_map(|frog| in_sight(Tile::containing(frog.0)))
        .filter(|region| !wilds.atlas.explored.contains(*region))
        .collect();
    if fresh.is_empty() {
        return;
    }
    let finds = fresh.iter().flat_map(|region| {
        (around.within(Region::TILES as f32 * TILE, region.middle().centre()))
            .map(|prop| (Tile::containing(prop.position), prop.state))
            .filter(|(tile, _)| Region::containing(*tile) == Some(*region))
    });
    wilds.note(finds);
    wilds.learn(News::Explored(fresh.into_iter().collect()));
}

impl Wilds {
    /// Puts the ponds and the ore among `finds` on the map.
    pub(super) fn note(&mut self, finds: impl Iterator<Item = (Tile, ThingState)>) {
        let (mut deposits, mut seams) = (Vec::new(), Vec::new());
        for (tile, state) in finds {
            match state {
                ThingState::Deposit { density } => deposits.push((tile, density)),
                ThingState::Seam(seam) => seams.push((tile, seam)),
                ThingState::HomePond if !self.atlas.ponds.contains_key(&tile) => {
                    self.add_pond(tile)
                }
                _ => {}
            }
        }
        if !deposits.is_empty() {
            self.learn(News::Deposits(deposits));
        }
        if !seams.is_empty() {
            self.learn(News::Seams(seams));
        }
    }
}

pub(super) fn in_sight(from: Tile) -> impl Iterator<Item = Region> {
    (-SIGHT..=SIGHT)
        .flat_map(|y| (-SIGHT..=SIGHT).map(move |x| (x, y)))
        .filter(|(x, y)| x.abs() + y.abs() < 2 * SIGHT)
        .filter_map(move |(x, y)| {
            Region::containing(Tile::new(
                from.x + x * Region::TILES,
                from.y + y * Region::TILES,
            ))
        })
}

pub(super) fn tell_whereabouts(
    now: Res<Now>,
    mut wilds: ResMut<Wilds>,
    frogs: Query<(&Frog, &Position)>,
) {
    if !now.0.0.is_multiple_of(WHEREABOUTS_INTERVAL_TICKS) {
        return;
    }
    let mut everyone: Vec<_> = (frogs.iter())
        .filter_map(|(frog, at)| Some((frog.player, Region::containing(Tile::containing(at.0))?)))
        .collect();
    everyone.sort_unstable();
    if everyone != wilds.atlas.whereabouts {
        wilds.learn(News::Whereabouts(everyone));
    }
}
