//! Carries the chain of ponds on towards the lode.

use tugpond_shared::units::{TILE, Tile};
use tugpond_shared::wilds::{Building, LINK_TILES, tiles_between};

use super::{Shunned, volunteers};
use crate::bots::hauler::building::rings;
use crate::bots::hauler::paths::{hops_between, is_open_country};
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::view::View;

/// How far round the best place it looks for room, in tiles.
const SEARCH_RADIUS: i32 = 24;
/// The last pond goes this many tiles short of the lode.
const LAST_LINK: f32 = 18.0;
const IN_SIGHT: u32 = 5;

/// Where to build, if the chain wants a pond, the stock has one, and the lot falls on this hauler.
pub(super) fn next_link(pilot: &Pilot, shunned: &Shunned) -> Option<Tile> {
    let view = pilot.view();
    let standing = view.atlas.standing;
    if standing.chain.is_met()
        || standing.stock < Building::HomePond.price() * 3 / 2
        || !volunteers(pilot, 1.0)
    {
        return None;
    }
    let (end, lode) = (view.end_of_chain()?, view.lode());
    let stride = (tiles_between(end, lode) - LAST_LINK).min(LINK_TILES - 2.0);
    let best = Tile::containing(end.centre().move_towards(lode.centre(), stride * TILE));
    // Anyone who is out beyond the end of the chain is most likely on the way to do it.
    if view.others_near(best, hops_between(end, best).saturating_sub(4 * IN_SIGHT)) > 0 {
        return None;
    }
    let is_shunned = |tile: Tile| (shunned.0.keys()).any(|place| hops_between(*place, tile) < 10);
    rings(best, SEARCH_RADIUS).find(|tile| view.suits_chain(*tile, end) && !is_shunned(*tile))
}

pub(super) async fn extend(pilot: &Pilot, guess: Tile) -> Outcome {
    pilot.journey(guess, IN_SIGHT).await?;
    let plot = {
        let view = pilot.view();
        // Somebody else may have carried it on since.
        let end = view
            .end_of_chain()
            .filter(|_| !view.atlas.standing.chain.is_met());
        let end = end.ok_or(Setback::Gone)?;
        rings(guess, IN_SIGHT as i32).find(|tile| view.suits_chain(*tile, end))
    };
    (pilot.build_at(Building::HomePond, plot.ok_or(Setback::Gone)?)).await
}

impl View {
    fn end_of_chain(&self) -> Option<Tile> {
        let to_go = |pond: &Tile| tiles_between(*pond, self.lode());
        (self.atlas.ponds.values())
            .filter_map(|pond| pond.linked_to.and(Some(pond.tile)))
            .min_by(|a, b| to_go(a).total_cmp(&to_go(b)))
    }

    fn suits_chain(&self, plot: Tile, end: Tile) -> bool {
        tiles_between(plot, end) <= LINK_TILES
            && tiles_between(plot, self.lode()) < tiles_between(end, self.lode())
            && self.has_room_for_pond(plot)
            && is_open_country(self, plot)
    }
}
