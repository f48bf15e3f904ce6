//! Where a crowd comes into the world, and what lies about there.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tugpond_server::save::{Lasting, Resident, SavedWorld};
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, Point, Tile};
use tugpond_shared::wilds::{DepositCount, Land, START, Seed, Sites};

pub(super) const SEED: Seed = Seed(1);
const LASTING_OBJECTS: usize = 16_384;
/// Tiles of water in a lake that about fills a screen.
const LAKE_TILES: std::ops::Range<usize> = 150..400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scene {
    /// A new world, in which everyone comes up at the first pond.
    Start,
    /// A world that has been lived in. Each bot has a home pond somewhere, since from the start they
    /// would take many minutes to spread out. Posts and boxes lie about for tongues to stick to.
    Spread,
    /// Home ponds all round one lake, with posts on its shore and pads in its shallows.
    Lake,
}

impl Scene {
    pub(super) fn set(self, world: &mut SavedWorld, bots: usize) {
        match self {
            Scene::Start => {}
            Scene::Spread => spread(world, bots),
            Scene::Lake => surround_a_lake(world, bots),
        }
    }
}

fn spread(world: &mut SavedWorld, bots: usize) {
    let plots = Sites::survey(&Land::new(SEED), DepositCount::MAX).deposits;
    // The first plots are those of the world's own deposits.
    let mut plots = plots.into_iter().rev().map(|(tile, _)| tile);
    house(world, bots, &Vec::from_iter(plots.by_ref().take(bots)));
    let clutter = plots.zip([Lasting::Post, Lasting::StoneBox].into_iter().cycle());
    for (tile, what) in clutter.take(LASTING_OBJECTS.saturating_sub(world.objects.len())) {
        place(world, tile, what);
    }
}

fn surround_a_lake(world: &mut SavedWorld, bots: usize) {
    let land = Land::new(SEED);
    let is = |terrain| {
        let land = &land;
        move |tile: Tile| land.ground(tile).terrain == terrain
    };
    let lake = (square(START, 200).step_by(7))
        .map(|tile| flood(tile, is(Terrain::Water)))
        .find(|lake| LAKE_TILES.contains(&lake.len()))
        .expect("there is such a lake near the start");
    let within = |reach| BTreeSet::from_iter(lake.iter().flat_map(|tile| square(*tile, reach)));
    let mut homes: Vec<Tile> = Vec::new();
    for tile in within(2) {
        let is_apart = || !square(tile, 4).any(|near| homes.contains(&near));
        if square(tile, 1).all(is(Terrain::Grass)) && is_apart() {
            homes.push(tile);
        }
    }
    house(world, bots, &homes);
    let is_free = |tile: &Tile| !square(*tile, 1).any(|near| homes.contains(&near));
    for tile in within(1)
        .difference(&lake)
        .copied()
        .filter(is_free)
        .step_by(4)
    {
        place(world, tile, Lasting::Post);
    }
    let is_shallow = |tile: &&Tile| !square(**tile, 2).all(is(Terrain::Water));
    for tile in lake.iter().filter(is_shallow).step_by(7) {
        place(world, *tile, Lasting::Pad);
    }
}

/// Makes a pond at each of `homes`, and shares them out.
fn house(world: &mut SavedWorld, bots: usize, homes: &[Tile]) {
    (homes.iter()).for_each(|home| place(world, *home, Lasting::HomePond));
    for (bot, &home) in homes.iter().cycle().take(bots).enumerate() {
        let (name, haul) = (PlayerName::new(&format!("Bot {bot}")), Score(0));
        world.residents.insert(name, Resident { haul, home });
    }
}

fn place(world: &mut SavedWorld, tile: Tile, what: Lasting) {
    world.objects.push((Point::nearest(tile.centre()), what));
}

fn square(centre: Tile, reach: i32) -> impl Iterator<Item = Tile> {
    let across = move || -reach..=reach;
    across().flat_map(move |y| across().map(move |x| Tile::new(centre.x + x, centre.y + y)))
}

/// It gives up once it has found too much for a lake.
fn flood(from: Tile, is_wet: impl Fn(Tile) -> bool) -> BTreeSet<Tile> {
    let (mut found, mut next) = (BTreeSet::new(), vec![from]);
    while let Some(tile) = next.pop().filter(|_| found.len() < LAKE_TILES.end) {
        if is_wet(tile) && found.insert(tile) {
            next.extend(Direction::ALL.map(|direction| tile.neighbour(direction)));
        }
    }
    found
}
