//! What a seed makes.

use std::sync::Arc;

use bevy::math::Rect;
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::Direction::Left;
use tugpond_shared::units::{Point, Tick, Tile};
use tugpond_shared::wilds::{self, DepositCount, Land, START, Sites, tiles_between};

use super::SEED;

#[test]
fn chunks_are_the_same_in_any_order_of_visiting() {
    let tiles: Vec<Tile> = (0..4000)
        .map(|n| Tile::new(n * 37 % 1500, n * 91 % 1499))
        .collect();
    let [forwards, backwards] = [0, 1].map(|_| wilds::map(Arc::new(Land::new(SEED))));
    let mut seen: Vec<_> = tiles
        .iter()
        .rev()
        .map(|tile| backwards.ground(*tile))
        .collect();
    seen.reverse();
    assert!(tiles.iter().map(|tile| forwards.ground(*tile)).eq(seen));
}

/// Saves hold the seed and not the ground. If this fails, every saved world has been changed.
#[test]
fn the_ground_and_lanes_of_a_seed_never_change() {
    let land = Land::new(SEED);
    let ground = (0..1500)
        .step_by(3)
        .flat_map(|y| (0..1500).step_by(7).map(move |x| Tile::new(x, y)))
        .flat_map(|tile| {
            let ground = land.ground(tile);
            let terrain = [
                Terrain::Grass,
                Terrain::Road,
                Terrain::Water,
                Terrain::Wall,
                Terrain::River(Left),
            ]
            .iter()
            .position(|kind| *kind == ground.terrain);
            [
                terrain.unwrap_or(5) as i32,
                ground.grass.digit().into(),
                ground.reeds.digit().into(),
            ]
        });
    let traffic = land.traffic(LaneClock::starting(Tick(0)));
    let items = traffic
        .items_in(Rect::new(0.0, 0.0, 2000.0, 60_000.0), Tick(600))
        .map(|item| Point::nearest(item.position).x);
    let digest = ground.chain(items).fold(0_u64, |digest, value| {
        digest.wrapping_mul(1_000_003).wrapping_add(value as u64)
    });
    assert_eq!(digest, 9_038_801_756_590_485_233);
}

#[test]
fn the_most_deposits_all_find_room_on_grass_and_are_richer_farther_out() {
    let land = Land::new(SEED);
    let Sites { deposits, .. } = Sites::survey(&land, DepositCount::MAX);
    let tiles: std::collections::BTreeSet<_> = deposits.iter().map(|(tile, _)| *tile).collect();
    assert_eq!(tiles.len(), 16_384);
    assert!(
        deposits
            .iter()
            .all(|(tile, ore)| land.ground(*tile).terrain == Terrain::Grass && ore.0 > 0)
    );
    let richest_within = |tiles| {
        deposits
            .iter()
            .filter(|(at, _)| tiles_between(*at, START) < tiles)
            .map(|(_, ore)| ore.0)
            .max()
    };
    assert!(richest_within(100.0) < Some(110));
    assert_eq!(richest_within(2000.0), Some(255));
}
