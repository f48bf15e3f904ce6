//! The next small job: what a player might best do now, worked out from what the team knows.

use bevy::math::Vec2;

use super::{Atlas, Building, Journal, LINK_TILES, START, tiles_between};
use crate::state::{Seam, SeamKind};
use crate::units::{TILE, Tile};

// These are in tiles.
/// A seam this near is worked out before anything else is begun.
const AT_HAND: f32 = 30.0;
/// Within this of a seam, the way to it has been found.
const ARRIVED: f32 = 4.0;
/// Rather than walk farther than this to known ore, look for some on the way to the lode.
const LONG_WALK: f32 = 90.0;
/// The next pond goes this far on, which leaves room to find it a lawn.
const STRIDE: f32 = LINK_TILES - 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Job {
    /// Tow the nugget into this pond.
    Bank(Tile),
    /// Dig this plain deposit.
    Dig(Tile),
    /// Get at this seam.
    Work(Tile, Seam),
    /// Build the chain's next pond near here.
    ExtendChain(Tile),
    /// Look for ore on the way here.
    Scout(Tile),
    PullLode(Tile),
}

impl Job {
    /// For a frog on `here`. There is always one.
    pub fn next(atlas: &Atlas, journal: &Journal, lode: Tile, here: Tile, is_towing: bool) -> Job {
        let away = |tile: Tile| tiles_between(tile, here);
        let (stock, has_chain) = (atlas.standing.stock, atlas.standing.chain.is_met());
        if is_towing {
            return Job::Bank(nearest(atlas.ponds.keys(), here).unwrap_or(START));
        }
        if has_chain && journal.quota.is_met() {
            return Job::PullLode(lode);
        }
        let is_in_reach = |at: Tile, seam: Seam| {
            stock >= outlay(seam) || seam.left < seam.kind.nuggets() || away(at) <= ARRIVED
        };
        let seams = (journal.seams.iter())
            .filter(|(at, seam)| seam.left > 0 && is_in_reach(**at, **seam))
            .map(|(at, _)| at);
        let work = |within: f32| {
            let at = nearest(seams.clone(), here).filter(|at| away(*at) <= within)?;
            Some(Job::Work(at, journal.seams[&at]))
        };
        let can_build = stock >= Building::HomePond.price();
        let extend = (!has_chain && can_build).then(|| Job::ExtendChain(next_link(atlas, lode)));
        let dig = nearest(atlas.deposits.keys(), here)
            .filter(|at| !can_build && away(*at) <= LONG_WALK)
            .map(Job::Dig);
        (work(AT_HAND).filter(|_| extend.is_none() || !journal.quota.is_met()))
            .or(extend)
            .or_else(|| work(LONG_WALK))
            .or(dig)
            .unwrap_or_else(|| Job::Scout(frontier(atlas, here, lode)))
    }

    pub fn place(self) -> Tile {
        match self {
            Self::Bank(tile)
            | Self::Dig(tile)
            | Self::Work(tile, _)
            | Self::ExtendChain(tile)
            | Self::Scout(tile)
            | Self::PullLode(tile) => tile,
        }
    }
}

/// The metal for the plainest way of getting at `seam`.
fn outlay(seam: Seam) -> u64 {
    match seam.kind {
        SeamKind::Boulder => Building::Post.price(),
        SeamKind::Island => Building::Raft.price(),
        SeamKind::Race | SeamKind::Lair => Building::Bridge.price() * u64::from(seam.crossing),
    }
}

fn nearest<'a>(places: impl Iterator<Item = &'a Tile>, to: Tile) -> Option<Tile> {
    (places.copied()).min_by_key(|place| (place.x - to.x).pow(2) + (place.y - to.y).pow(2))
}

fn next_link(atlas: &Atlas, lode: Tile) -> Tile {
    let chain = (atlas.ponds.values()).filter(|pond| pond.linked_to.is_some());
    let end = nearest(chain.map(|pond| &pond.tile), lode).unwrap_or(START);
    // The lode's own grounds are mostly moat and hedge.
    let stride = STRIDE.min(tiles_between(end, lode) - 22.0);
    Tile::containing(end.centre().move_towards(lode.centre(), stride * TILE))
}

/// The nearest place that is not on the map yet, towards the lode if there is a choice.
fn frontier(atlas: &Atlas, here: Tile, lode: Tile) -> Tile {
    const EIGHTH_TURN: Vec2 = Vec2::splat(std::f32::consts::FRAC_1_SQRT_2);
    let ahead = (lode.centre() - here.centre()).normalize_or(Vec2::Y);
    let ways = std::iter::successors(Some(ahead), |way| Some(way.rotate(EIGHTH_TURN)));
    (1..=8_u8)
        .flat_map(|ring| (ways.clone().take(8)).map(move |way| way * f32::from(ring) * 40.0 * TILE))
        .map(|offset| Tile::containing(here.centre() + offset))
        .find(|tile| super::is_in_world(*tile) && !atlas.explored.contains_tile(*tile))
        .unwrap_or(lode)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Density;
    use crate::status::Progress;
    use crate::units::Direction;
    use crate::wilds::{News, Pond, Quota};

    #[test]
    fn jobs_lead_from_plain_ore_by_way_of_a_seam_and_the_chain_to_the_lode() {
        let north = |tiles| Tile::new(START.x, START.y + tiles);
        let (deposit, island, lode) = (north(5), north(-13), north(440));
        let mut seam = Seam::new(SeamKind::Island, Density(80), Direction::Up, 5);
        let (mut atlas, mut journal) = (Atlas::default(), Journal::default());
        let linked_to = Some(START);
        atlas.apply(&News::Ponds(vec![Pond {
            tile: START,
            linked_to,
        }]));
        atlas.standing.chain = Progress {
            done: 0,
            needed: 410,
        };
        journal.quota = Quota::new(0, 1000, 1);
        let next = |atlas: &Atlas, journal: &Journal| Job::next(atlas, journal, lode, START, false);

        assert_eq!(next(&atlas, &journal), Job::Scout(north(40)));
        atlas.deposits.insert(deposit, Density(60));
        journal.seams.insert(island, seam);
        assert_eq!(next(&atlas, &journal), Job::Dig(deposit));
        assert_eq!(
            Job::next(&atlas, &journal, lode, deposit, true),
            Job::Bank(START)
        );
        atlas.standing.stock = 500;
        assert_eq!(next(&atlas, &journal), Job::Work(island, seam));
        seam.left = 0;
        journal.seams.insert(island, seam);
        assert_eq!(next(&atlas, &journal), Job::ExtendChain(north(60)));
        atlas.standing.chain.done = 410;
        assert!(matches!(next(&atlas, &journal), Job::Scout(_)));
        journal.quota.done = 1000;
        assert_eq!(next(&atlas, &journal), Job::PullLode(lode));
    }
}
