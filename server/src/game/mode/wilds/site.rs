//! Where each thing may be built.

use bevy::prelude::*;
use tugpond_shared::component::{Floats, Mass, Structure};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{PropId, SeamKind, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, TILE, Tile};
use tugpond_shared::wilds::{Building, SPAN_TILES, pace, plan_ropeway, tiles_between};

use super::Wilds;
use super::way_out::would_wall_in_a_pond;
use crate::game::world::SpatialQuery;

/// The least distance between home ponds, in world units.
const POND_SPACING: f32 = 10.0 * TILE;

/// World units from a pond's centre to the outside of its stones, and to where a hop out of it lands.
const POND_RIM: f32 = 2.0 * TILE;

/// What would stand on the site. The error says what is wrong with it, as the rest of a sentence
/// that begins with the building's name.
pub(super) fn check(
    building: Building,
    site: Tile,
    facing: Direction,
    wilds: &Wilds,
    around: &SpatialQuery,
) -> Result<ThingState, String> {
    if building == Building::Ropeway {
        let near = around.within((SPAN_TILES + 1.0) * TILE, site.centre());
        return Ok(ThingState::Ropeway(plan_ropeway(site, facing, near)?));
    }
    check_plot(building, site, wilds, around)?;
    let seams_within = |tiles| {
        (wilds.journal.seams.iter())
            .filter_map(move |(at, seam)| (tiles_between(*at, site) < tiles).then_some(seam))
    };
    let clearance = pace::POND_CLEARANCE;
    match building {
        Building::HomePond if seams_within(clearance).next().is_some() => Err(format!(
            "must be {clearance} m from rich ore, where the ground is too hard to dig"
        )),
        Building::Bridge
            if seams_within(pace::ISLAND_DEEPS).any(|seam| seam.kind == SeamKind::Island) =>
        {
            Err("finds no bottom so near the island. A raft or a ropeway will cross".into())
        }
        _ => Ok(building.state()),
    }
}

fn check_plot(
    building: Building,
    site: Tile,
    wilds: &Wilds,
    around: &SpatialQuery,
) -> Result<(), &'static str> {
    let reach = if building == Building::HomePond {
        1.4
    } else {
        0.4
    } * TILE;
    let plot = Rect::from_center_half_size(site.centre(), Vec2::splat(reach));
    let is_all = |wanted: fn(Terrain) -> bool| {
        Tile::covering(plot).all(|tile| wanted(around.map().ground(tile).terrain))
    };
    let is_grass = |terrain| terrain == Terrain::Grass;
    let is_rock = around
        .props_on(site)
        .any(|prop| prop.state == ThingState::Rock);
    let is_near_pond = |prop: Prop| {
        prop.state == ThingState::HomePond && prop.position.distance(site.centre()) < POND_SPACING
    };
    match building {
        Building::Post | Building::Gate if !is_all(is_grass) && !is_all(Terrain::is_wet) => {
            Err("needs grass, rock or water in front of you")
        }
        Building::StoneBox | Building::Plate if !is_all(is_grass) && !is_rock => {
            Err("needs grass or rock in front of you")
        }
        Building::Bridge | Building::Raft | Building::Wheel
            if !is_all(Terrain::is_wet) || is_rock =>
        {
            Err("needs water in front of you")
        }
        Building::HomePond if !is_all(is_grass) => {
            Err("needs three tiles by three of grass in front of you")
        }
        Building::HomePond if around.within(POND_SPACING, site.centre()).any(is_near_pond) => {
            Err("must be 10 m from any other")
        }
        _ if around
            .props_near(plot)
            .any(|prop| is_in_the_way(prop, building)) =>
        {
            Err("will not fit: something is in the way")
        }
        _ if building.state().is_solid() && would_wall_in_a_pond(site, wilds, around) => {
            Err("would wall in a home pond, which must keep a way out")
        }
        _ => Ok(()),
    }
}

/// Why a site that is allowed is probably not what the player wants, in the same form.
pub(super) fn doubt(
    building: Building,
    site: Tile,
    wilds: &Wilds,
    around: &SpatialQuery,
) -> Option<&'static str> {
    let mut rim = Tile::covering(Rect::from_center_half_size(
        site.centre(),
        Vec2::splat(POND_RIM),
    ));
    if building != Building::HomePond {
        None
    } else if rim.any(|tile| around.map().ground(tile).terrain == Terrain::Road) {
        Some("would overlap the edge of a road")
    } else if !wilds.atlas.standing.chain.is_met() && !wilds.would_extend_chain(site) {
        Some("would not extend the chain towards the mother lode")
    } else {
        None
    }
}

fn is_in_the_way(Prop { handle, state, .. }: Prop, building: Building) -> bool {
    let built = building.state();
    // What runs in a lane passes through anything.
    let is_body = state.has::<Mass>() && matches!(handle, PropId::Thing(_));
    let is_moored_hull = matches!(state, ThingState::Raft { .. } | ThingState::Pad { .. });
    state.has::<Structure>()
        || (built.is_solid() && is_body)
        || (built.has::<Floats>() && is_moored_hull)
}
