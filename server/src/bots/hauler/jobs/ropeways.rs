//! A line of ropeways from a river seam to a pond: planning it, building it and feeding it.

use tugpond_shared::component::{Bollard, Structure};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Seam, SeamKind, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};
use tugpond_shared::wilds::{
    Building, DRIVE_TILES, LOADING_TILES, SPAN_TILES, TIPPING_TILES, tiles_between,
};

use super::digging::dig;
use super::mining::{MAX_TURNS, cross};
use super::sites::{RESERVE, Site};
use crate::bots::hauler::building::rings;
use crate::bots::hauler::paths::{Goal, flood, opposite};
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::View;

/// Fewer nuggets are towed in less time than a line takes to build.
const WORTHWHILE_NUGGETS: u8 = 4;
const MAX_SPANS: usize = 3;
/// In tiles.
const SHORTEST_SPAN: f32 = 4.0;
/// Tiles from the middle of a pond within which a post would be in the way of those who come out.
const POND_RIM: f32 = 3.0;
/// The cosine of the widest angle that a span may make with the way that its builder faces.
const AHEAD: f32 = 0.8;
/// How many tiles round the landing are searched for a place to build a wheel from.
const BANK_SEARCH: usize = 100;
/// Hops within which another frog may be building the same line.
const CROWD_HOPS: u32 = 24;
/// A nugget that the line has not taken up in this time is towed.
const LOADING_PATIENCE: Ticks = Ticks::from_seconds(4.0);

pub(super) struct Line {
    /// From the islet on: each post, and the way that a frog faces to string the span from it.
    spans: Vec<(Tile, Direction)>,
    /// The post by the pond.
    end: Tile,
    wheel: (Tile, Direction),
}

impl Line {
    /// `None` unless the seam needs one, and the ground and the stock allow it.
    pub(super) fn plan(view: &View, site: Site, seam: Seam) -> Option<Line> {
        let is_wanted = seam.kind == SeamKind::Race
            && seam.left >= WORTHWHILE_NUGGETS
            && !is_served(view, site)
            && view.others_near(site.tile, CROWD_HOPS) == 0;
        let pond = view.nearest_pond(site.landing()).filter(|_| is_wanted)?;
        let side = match pond.x < site.tile.x {
            true => Direction::Left,
            false => Direction::Right,
        };
        // On the islet's corner, where it takes up each nugget as that comes loose.
        let head = site.tile.neighbour(seam.landing).neighbour(side);
        let (facing, mut end) = next_post(view, head, &[seam.landing], pond)?;
        let mut spans = vec![(head, facing)];
        while tiles_between(end, pond) > TIPPING_TILES && spans.len() < MAX_SPANS {
            let has_run_up = |facing: &Direction| view.has_run_up(Building::Post, end, *facing);
            let facings = Vec::from_iter(Direction::ALL.into_iter().filter(has_run_up));
            let (facing, next) = next_post(view, end, &facings, pond)?;
            spans.push((std::mem::replace(&mut end, next), facing));
        }
        let posts = Vec::from_iter(spans.iter().map(|(post, _)| *post).chain([end]));
        let wheel = wheel_site(view, site, seam, &posts)?;
        let line = Line { spans, end, wheel };
        let is_affordable = view.atlas.standing.stock >= line.price() + RESERVE;
        (is_affordable && tiles_between(end, pond) <= TIPPING_TILES).then_some(line)
    }

    fn price(&self) -> u64 {
        let [post, span, wheel] =
            [Building::Post, Building::Ropeway, Building::Wheel].map(Building::price);
        self.spans.len() as u64 * (post + span) + post + wheel
    }

    /// From the pond back, since a span needs its far post first. What stands already is kept.
    pub(super) async fn build(&self, pilot: &Pilot, site: Site, seam: Seam) -> Outcome {
        let _building = pilot.begin(Activity::Building);
        pilot.build_at(Building::Post, self.end).await?;
        for (place, &(post, facing)) in self.spans.iter().enumerate().rev() {
            if place == 0 {
                cross(pilot, site, seam).await?;
            }
            pilot.build_facing(Building::Post, post, facing).await?;
            pilot.build_ahead(Building::Ropeway).await?;
        }
        let (wheel, facing) = self.wheel;
        pilot.build_facing(Building::Wheel, wheel, facing).await?;
        (pilot.walk(&Goal::at(site.tile.neighbour(seam.landing)))).await
    }
}

/// In the current and near enough to drive `posts`, from the islet or from the near bank.
fn wheel_site(view: &View, site: Site, seam: Seam, posts: &[Tile]) -> Option<(Tile, Direction)> {
    let islet = seam.islet(site.tile).map(|stand| (stand, seam.landing));
    let bank = flood(view, site.landing()).take(BANK_SEARCH);
    let stands = islet.chain(bank.map(|stand| (stand, opposite(seam.landing))));
    let mut sites = stands.map(|(stand, facing)| (stand.neighbour(facing), facing));
    sites.find(|&(wheel, facing)| {
        matches!(view.map().ground(wheel).terrain, Terrain::River(_))
            && wheel.x != site.tile.x
            && (posts.iter()).any(|post| tiles_between(*post, wheel) <= DRIVE_TILES)
            && !posts.contains(&wheel.neighbour(opposite(facing)))
            && view.first_on::<Structure>(wheel).is_none()
            && view.has_run_up(Building::Wheel, wheel, facing)
    })
}

/// The place for a post that is nearest to `pond`, and which of `facings` has it ahead of `from`.
fn next_post(
    view: &View,
    from: Tile,
    facings: &[Direction],
    pond: Tile,
) -> Option<(Direction, Tile)> {
    let has_room =
        |tile: &Tile| view.has_room_for_post(*tile) || view.first_on::<Bollard>(*tile).is_some();
    let mut places = Vec::from_iter(rings(from, SPAN_TILES as i32).filter(|tile| {
        (SHORTEST_SPAN..=SPAN_TILES).contains(&tiles_between(from, *tile))
            && tiles_between(*tile, pond) >= POND_RIM
    }));
    places.sort_by(|a, b| tiles_between(*a, pond).total_cmp(&tiles_between(*b, pond)));
    places.into_iter().filter(has_room).find_map(|post| {
        let way = (post.centre() - from.centre()).normalize();
        let facing = facings.iter().find(|it| it.vector().dot(way) >= AHEAD)?;
        Some((*facing, post))
    })
}

/// Whether a running line takes up the nuggets of `site`, which must be in sight.
pub(super) fn is_served(view: &View, site: Site) -> bool {
    view.things.iter().any(|thing| {
        matches!(thing.state, ThingState::Ropeway(ropeway) if ropeway.is_running)
            && thing.position.distance(site.tile.centre()) <= LOADING_TILES * TILE
    })
}

/// Digs until the seam is empty, and leaves the carrying to the line.
pub(super) async fn feed(pilot: &Pilot, site: Site) -> Outcome {
    for _ in 0..MAX_TURNS {
        match dig(pilot, site).await {
            Ok(nugget) => {
                let _waiting = pilot.begin(Activity::Waiting);
                let is_taken = |view: &View| view.prop(nugget).is_none();
                match pilot.wait_until(LOADING_PATIENCE, is_taken).await {
                    Err(Setback::TimedOut) => return pilot.bring_home(nugget).await,
                    outcome => outcome?,
                }
            }
            // The line took it before a snapshot had shown it.
            Err(Setback::LostHold) => {}
            Err(Setback::Gone) => break,
            Err(setback) => return Err(setback),
        }
    }
    Ok(())
}
