//! What stands on walls: bushes or rails along their edges, ornaments, and mills beside water.

use bevy::math::{IVec2, Vec2};
use tugpond_shared::units::TILE;

use super::scenery::{Decoration, Decorator, Motion};
use super::tiles::ChunkTiles;
use crate::draw::canvas::Layer;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;
use crate::draw::theme::Walls;

/// World units, for the shadow that a wall casts.
const HEIGHT: f32 = 9.0;
/// World units from the middle of a tile to the middle of a rail.
const RAIL_OFFSET: f32 = 14.5;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

// The tiers of what stands on a wall, above its bushes or rails.
const POSTS: u8 = 1;
const ORNAMENTS: u8 = 2;
const MILLS: u8 = 3;
pub(super) const TIERS: u8 = 5;

pub(super) fn decorate(tiles: &ChunkTiles, scenery: &mut Vec<Decoration>) {
    for local in tiles.drawn_tiles().filter(|local| tiles.is_wall(*local)) {
        let mut decorator = Decorator::new(tiles.tile(local), scenery);
        let is_open = |step| !tiles.is_wall(local + step);
        match tiles.style.walls {
            Walls::Grown(bushes) => add_bush(&mut decorator, bushes, is_open),
            Walls::Built { rail, post } => add_rails(&mut decorator, rail, post, is_open),
        }
        add_ornament(&mut decorator, tiles, away_from_open(is_open));
    }
    if tiles.style.has_mills {
        add_mill(tiles, scenery);
    }
}

/// `None` inside a wall, and zero where it is open on all sides alike.
fn away_from_open(is_open: impl Fn(IVec2) -> bool) -> Option<Vec2> {
    let around = (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1);
    let sum = around.filter(|step| is_open(*step)).reduce(|a, b| a + b)?;
    Some(-sum.as_vec2().normalize_or_zero())
}

fn on_wall(stamp: Stamp, tier: u8, shadow: Layer) -> Decoration {
    Decoration {
        tier,
        shadow: Some((shadow, HEIGHT)),
        ..Decoration::new(Layer::Hedges, stamp)
    }
}

/// It leans away from the open ground, so that it hides little of what is there.
fn add_bush(decorator: &mut Decorator, bushes: [&'static str; 6], is_open: impl Fn(IVec2) -> bool) {
    let Some(inwards) = away_from_open(is_open) else {
        return;
    };
    let bush = decorator.vary(bushes, 4.0 * inwards, 1.0);
    let bush = Stamp {
        scale: Vec2::splat(decorator.scatter.between(0.87, 0.93)),
        ..bush.turned(decorator.scatter.between(-0.5, 0.5))
    };
    decorator.scenery.push(on_wall(bush, 0, Layer::Shadows));
}

fn add_rails(
    decorator: &mut Decorator,
    rail: &'static str,
    post: &'static str,
    is_open: impl Fn(IVec2) -> bool,
) {
    let mut add = |sprite, step: IVec2, heading, tier| {
        let stamp = Stamp::new(sprite, decorator.centre + step.as_vec2() * RAIL_OFFSET);
        let stamp = stamp.heading(heading).scaled(1.005);
        decorator.scenery.push(on_wall(stamp, tier, Layer::Shadows));
    };
    for side in SIDES {
        let next = side.perp();
        if is_open(side) {
            // This heading keeps its lit edge at the top or the left.
            add(rail, side, next.abs().as_vec2(), 0);
        }
        let is_outer_corner = is_open(side) && is_open(next);
        let is_inner_corner = !is_open(side) && !is_open(next) && is_open(side + next);
        if is_outer_corner || is_inner_corner {
            add(post, side + next, Vec2::X, POSTS);
        }
    }
}

fn add_ornament(decorator: &mut Decorator, tiles: &ChunkTiles, inwards: Option<Vec2>) {
    let mut ornaments = tiles.style.ornaments.iter();
    let Some((ornament, _)) = ornaments.find(|(_, chance)| decorator.scatter.chance(*chance))
    else {
        return;
    };
    let stamp = decorator.vary([ornament.sprite], 7.0 * inwards.unwrap_or_default(), 2.0);
    if let Some(colour) = ornament.glow {
        let glow = Stamp::new("glow", stamp.at).tinted(colour).faded(0.7);
        decorator.scenery.push(Decoration {
            tier: ORNAMENTS,
            motion: Motion::Flicker,
            ..Decoration::new(Layer::Hedges, glow.scaled(3.2))
        });
    }
    let ornament = on_wall(stamp, ORNAMENTS, Layer::Hedges);
    decorator.scenery.push(ornament);
}

/// At most one in a chunk. Its house needs two by two tiles of wall, and its wheel water beside it.
fn add_mill(tiles: &ChunkTiles, scenery: &mut Vec<Decoration>) {
    let is_water = |local| !tiles.is_wall(local) && tiles.ground(local).terrain.is_wet();
    let is_block = |corner: IVec2, towards: IVec2| {
        let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        steps
            .into_iter()
            .all(|step| tiles.is_wall(corner + step * towards))
    };
    let sites = tiles
        .drawn_tiles()
        .filter(|wheel| SIDES.iter().any(|side| is_water(wheel + side)))
        .flat_map(|wheel| [1, -1].map(|x| (wheel, IVec2::new(x, 1))))
        .filter(|(wheel, house)| is_block(*wheel, *house));
    let lot = |(wheel, _): &(IVec2, IVec2)| Scatter::of(tiles.tile(*wheel)).between(0.0, 1.0);
    let Some((wheel, house)) = sites.min_by(|a, b| lot(a).total_cmp(&lot(b))) else {
        return;
    };
    let wheel = tiles.tile(wheel).centre();
    let house = Stamp::new("mill", wheel + house.as_vec2() * 0.55 * TILE);
    let wheel = Stamp::new("mill_wheel", wheel).scaled(0.85);
    scenery.push(on_wall(house, MILLS, Layer::Hedges));
    scenery.push(Decoration {
        motion: Motion::Spin,
        ..on_wall(wheel, MILLS + 1, Layer::Hedges)
    });
}
