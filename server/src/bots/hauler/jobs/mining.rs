//! One trip to a site: getting at its ore, digging, and towing the nugget home.

use tugpond_shared::component::Bollard;
use tugpond_shared::state::{PropId, Seam, SeamKind};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};
use tugpond_shared::wilds::{Building, Order};

use super::digging::dig;
use super::ropeways::{self, Line};
use super::sites::{Ore, Site};
use super::{lairs, rafting};
use crate::bots::hauler::building::rings;
use crate::bots::hauler::paths::{Goal, flood, opposite};
use crate::bots::hauler::pilot::{Outcome, Pilot, Setback};
use crate::bots::hauler::timesheet::Activity;
use crate::bots::hauler::view::{Footing, View};

/// How many times it takes hold of the ore, while others go off with the nuggets.
pub(super) const MAX_TURNS: u32 = 12;
const BETWEEN_TURNS: Ticks = Ticks::from_seconds(0.4);
/// Hops from which it can see whether a nugget is still there.
const IN_SIGHT: u32 = 6;
/// World units from the ore within which a loose nugget is taken first.
const UNDERFOOT: f32 = 2.5 * TILE;
/// A bridge to an islet has to be built, so a tile of it counts for only this many hops.
const CROSSING_BRIDGE_WORTH: u32 = 2;
/// How many tiles round a landing are searched for a place for a pond.
const OUTPOST_SEARCH: usize = 1500;

pub(super) async fn mine(pilot: &Pilot, site: Site) -> Outcome {
    if site.wants_outpost(&pilot.view()) {
        or_do_without(build_outpost(pilot, site).await)?;
    }
    match site.ore {
        _ if site.is_heavy() => stand_to_heave(pilot, site).await?,
        Ore::Seam(seam) => {
            pilot.journey(site.landing(), 1).await?;
            Site::at(&pilot.view(), site.tile).ok_or(Setback::Gone)?;
            let is_bridged = (seam.crossing_tiles(site.tile)).all(|tile| pilot.view().is_dry(tile));
            match (seam.kind, is_bridged) {
                (SeamKind::Island, false) => {
                    return rafting::fetch_by_raft(pilot, site, seam).await;
                }
                (SeamKind::Lair, false) => lairs::lure_aside(pilot, site, seam).await?,
                _ => {}
            }
            let line = Line::plan(&pilot.view(), site, seam);
            if let Some(line) = line {
                or_do_without(line.build(pilot, site, seam).await)?;
            }
            if pilot.view().tile() != site.tile.neighbour(seam.landing) {
                cross(pilot, site, seam).await?;
            }
            if seam.kind == SeamKind::Lair {
                lairs::lure_behind(pilot, site, seam).await?;
            }
            if ropeways::is_served(&pilot.view(), site) {
                return ropeways::feed(pilot, site).await;
            }
        }
        Ore::Deposit(_) | Ore::Lode => {
            pilot.journey(site.tile, 1).await?;
            if pilot.view().tile() == site.tile {
                pilot.step_aside().await?;
            }
        }
    }
    dig_and_tow(pilot, site).await
}

/// For building that only saves time. It fails only if the frog has come to harm.
fn or_do_without(building: Outcome) -> Outcome {
    match building {
        Err(setback @ (Setback::TimedOut | Setback::NoWay | Setback::Gone)) => {
            tracing::debug!("gave up building: {setback:?}");
            Ok(())
        }
        outcome => outcome,
    }
}

pub(super) async fn salvage(pilot: &Pilot, nugget: PropId, tile: Tile) -> Outcome {
    pilot.journey(tile, IN_SIGHT).await?;
    pilot.view().prop(nugget).ok_or(Setback::Gone)?;
    pilot.bring_home(nugget).await
}

async fn dig_and_tow(pilot: &Pilot, site: Site) -> Outcome {
    for _ in 0..MAX_TURNS {
        let lying = pilot.view().loose_nugget_near(site.tile);
        if let Some(nugget) = lying {
            return pilot.bring_home(nugget).await;
        }
        // Everyone who dug has the nugget on their tongue, and only a heavy one is worth two.
        let crew = if site.is_heavy() { 2 } else { 1 };
        match dig(pilot, site).await {
            Ok(nugget) => {
                let rank = pilot.view().rank_at(nugget);
                if rank < crew {
                    return pilot.bring_home(nugget).await;
                }
            }
            Err(Setback::LostHold) => {}
            Err(setback) => return Err(setback),
        }
        let _waiting = pilot.begin(Activity::Waiting);
        pilot.let_go().await?;
        pilot.wait(BETWEEN_TURNS).await?;
    }
    Err(Setback::Gone)
}

/// Over the crossing and on to the islet, bridging what is not yet bridged. Where there is no room
/// to turn towards it, any way will do.
pub(super) async fn cross(pilot: &Pilot, site: Site, seam: Seam) -> Outcome {
    let _walking = pilot.begin(Activity::Walking);
    let (landing, outwards) = (site.landing(), opposite(seam.landing));
    let needs_run_up = !pilot.view().is_dry(landing.neighbour(outwards));
    let start = match needs_run_up {
        true => landing.neighbour(seam.landing),
        false => landing,
    };
    let end = site.tile.neighbour(seam.landing);
    if pilot.view().footing(start) != Footing::Firm {
        return pilot
            .walk_bridging(&Goal::at(end), CROSSING_BRIDGE_WORTH)
            .await;
    }
    pilot.walk(&Goal::at(start)).await?;
    pilot.walk_straight(outwards, end).await
}

/// Frogs that dig from one tile set off on the same path, and so tow together.
async fn stand_to_heave(pilot: &Pilot, site: Site) -> Outcome {
    let beside = site.tile.neighbour(Direction::Down);
    pilot.journey(beside, 2).await?;
    let ore = pilot.view().ore_on(site.tile).ok_or(Setback::Gone)?;
    Site::at(&pilot.view(), site.tile).ok_or(Setback::Gone)?;
    if pilot.view().holders(ore.handle) == 0 {
        let has_company = pilot.view().atlas.whereabouts.len() > 1;
        if has_company && pilot.view().others_near(site.tile, 4 * IN_SIGHT) == 0 {
            pilot.order(Order::Call);
        }
        build_winch(pilot, beside).await?;
    }
    let _walking = pilot.begin(Activity::Walking);
    pilot.walk(&Goal::at(beside)).await
}

async fn build_winch(pilot: &Pilot, stand: Tile) -> Outcome {
    let plot = {
        let view = pilot.view();
        let mut near = rings(stand, 1).filter(|tile| tile.y < stand.y && tile.x != stand.x);
        if (near.clone()).any(|tile| view.first_on::<Bollard>(tile).is_some()) {
            return Ok(());
        }
        near.find(|tile| view.has_room_for_post(*tile))
    };
    (pilot.build_at(Building::Post, plot.ok_or(Setback::NoWay)?)).await
}

/// Builds a pond as near to the site as the rules allow, by the way that a load would take.
async fn build_outpost(pilot: &Pilot, site: Site) -> Outcome {
    let plot = |view: &View| {
        (flood(view, site.landing()).take(OUTPOST_SEARCH))
            .find(|tile| view.has_room_for_pond(*tile))
            .filter(|_| site.wants_outpost(view))
            .ok_or(Setback::Gone)
    };
    let guess = plot(&pilot.view())?;
    pilot.journey(guess, IN_SIGHT).await?;
    // It can now see what is in the way, and whether somebody has built one since.
    let plot = plot(&pilot.view())?;
    pilot.build_at(Building::HomePond, plot).await
}

impl Pilot {
    async fn step_aside(&self) -> Outcome {
        let tiles = (Direction::ALL.into_iter()).map(|side| self.view().tile().neighbour(side));
        let tiles = tiles.filter(|tile| self.view().footing(*tile) == Footing::Firm);
        let goal = Goal {
            tiles: tiles.collect(),
            within: 0,
        };
        self.walk(&goal).await
    }
}

impl View {
    fn loose_nugget_near(&self, tile: Tile) -> Option<PropId> {
        (self.things.iter())
            .filter(|thing| thing.position.distance(tile.centre()) < UNDERFOOT)
            .find(|thing| self.is_loose(thing) && self.is_dry(Tile::containing(thing.position)))
            .map(|nugget| nugget.handle)
    }
}
