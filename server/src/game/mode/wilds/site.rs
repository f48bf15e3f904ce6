//! Where each thing may be built.

use bevy::prelude::*;
use tugpond_shared::component::{Floats, Mass, Structure};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{TILE, Tile};
use tugpond_shared::wilds::Building;

use crate::game::world::SpatialQuery;

/// The least distance between home ponds, in world units.
const POND_SPACING: f32 = 10.0 * TILE;

/// What is wrong with the site, as the rest of a sentence that begins with the building's name.
pub(super) fn check(
    building: Building,
    site: Tile,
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
    let is_near_pond = |prop: Prop| {
        prop.state == ThingState::HomePond && prop.position.distance(site.centre()) < POND_SPACING
    };
    match building {
        Building::Post | Building::StoneBox if !is_all(is_grass) => {
            Err("needs grass in front of you")
        }
        Building::Bridge | Building::Raft if !is_all(Terrain::is_wet) => {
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
            .any(|prop| is_in_the_way(prop.state, building)) =>
        {
            Err("will not fit: something is in the way")
        }
        _ => Ok(()),
    }
}

fn is_in_the_way(state: ThingState, building: Building) -> bool {
    let built = building.state();
    let is_moored_hull = matches!(state, ThingState::Raft { .. } | ThingState::Pad { .. });
    state.has::<Structure>()
        || (built.is_solid() && state.has::<Mass>())
        || (built.has::<Floats>() && is_moored_hull)
}
