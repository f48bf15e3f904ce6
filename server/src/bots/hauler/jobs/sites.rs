//! The places that give metal, and which of them gives most for a hauler's time.

use tugpond_shared::state::{Density, Seam, SeamKind};
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{Building, Region, pace};

use super::claims::Claims;
use super::{Job, Shunned, prospecting};
use crate::bots::hauler::paths::hops_between;
use crate::bots::hauler::pilot::Pilot;
use crate::bots::hauler::view::{Footing, View};
use crate::bots::hauler::walking::HOP_PERIOD;

/// Of each sort of site it weighs up the nearest so many, and as many more from all over the map.
const CONSIDERED: usize = 12;
/// Each site seems up to this much better than it is, so that a crowd spreads out.
const WHIM: f32 = 0.35;
/// Metal a second below which it is better to look for new ore, once the team can afford to get at it.
const POOR: f32 = 4.5;
/// Seconds that each nugget takes besides the digging and the way.
const HANDLING: f32 = 1.5;
/// Seconds that it takes to build a tile of bridge, or to raft there and back over one.
const PER_CROSSING_TILE: f32 = 1.0;
/// Crocodiles cost this share of a lair's nuggets, or the time for them.
const LAIR_TOLL: f32 = 0.3;
/// Hops from a seam to the pond that would be built for it.
const OUTPOST_HOPS: u32 = 18;
/// Other frogs this many hops from a site are taken to be working it.
const CROWD_HOPS: u32 = 24;
/// What is to be left in stock after a pond that is not for the chain, or a line of ropeways.
pub(super) const RESERVE: u64 = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) tile: Tile,
    pub(super) ore: Ore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ore {
    Deposit(Density),
    Seam(Seam),
    Lode,
}

impl Site {
    /// As the map has it now, if it has anything to give.
    pub(super) fn at(view: &View, tile: Tile) -> Option<Site> {
        let seam = view.journal.seams.get(&tile).filter(|seam| seam.left > 0);
        let ore = (seam.map(|seam| Ore::Seam(*seam)))
            .or_else(|| {
                view.atlas
                    .deposits
                    .get(&tile)
                    .map(|left| Ore::Deposit(*left))
            })
            .or_else(|| (open_lode(view) == Some(tile)).then_some(Ore::Lode))?;
        Some(Site { tile, ore })
    }

    /// Whether it takes two frogs or a winch.
    pub(super) fn is_heavy(self) -> bool {
        match self.ore {
            Ore::Deposit(_) => false,
            Ore::Seam(seam) => seam.kind == SeamKind::Boulder,
            Ore::Lode => true,
        }
    }

    /// Where the way to it leaves dry land.
    pub(super) fn landing(self) -> Tile {
        match self.ore {
            Ore::Seam(seam) => seam.landing_tile(self.tile),
            Ore::Deposit(_) | Ore::Lode => self.tile,
        }
    }

    /// Whether a new pond near it would save more than it takes to build.
    pub(super) fn wants_outpost(self, view: &View) -> bool {
        matches!(self.ore, Ore::Seam(seam) if seam.left > 2)
            && view.hops_home(self.landing()) > OUTPOST_HOPS * 3 / 2
            && view.atlas.standing.stock >= Building::HomePond.price() + RESERVE
    }

    /// The metal that must be spent to get at it.
    fn outlay(self, view: &View) -> u64 {
        let Ore::Seam(seam) = self.ore else { return 0 };
        let is_open = |tile: &Tile| view.footing(*tile) == Footing::Water;
        let gaps = seam.crossing_tiles(self.tile).filter(is_open).count() as u64;
        match seam.kind {
            SeamKind::Island if gaps > 0 => Building::Raft.price(),
            SeamKind::Boulder => Building::Post.price(),
            _ => gaps * Building::Bridge.price(),
        }
    }

    /// Metal a second, from setting out until the site is empty.
    fn yield_rate(self, view: &View) -> f32 {
        let (worth, nuggets, digging, crossing) = match self.ore {
            Ore::Deposit(left) => {
                let worth = pace::plain_nugget(left);
                (worth, left.0 / worth.0.max(1), pace::DEPOSIT_TIME, 0)
            }
            Ore::Seam(seam) => (
                seam.worth,
                seam.left,
                seam.kind.digging_time(),
                seam.crossing,
            ),
            Ore::Lode => (Density(u8::MAX), 1, pace::LODE_TIME, 0),
        };
        let home = match self.wants_outpost(view) {
            true => OUTPOST_HOPS,
            false => view.hops_home(self.landing()),
        };
        let others = view.others_near(self.landing(), CROWD_HOPS) as f32;
        let (nuggets, digging) = match self.is_heavy() && others == 1.0 {
            true => (f32::from(nuggets), digging.seconds() / 4.0),
            false => (f32::from(nuggets) / (1.0 + others), digging.seconds()),
        };
        let setting_out = view.hops_to(self.landing()) as f32 * HOP_PERIOD.seconds()
            + f32::from(crossing) * PER_CROSSING_TILE;
        let each = digging + round_trip(worth, home + u32::from(crossing));
        let kept = match self.ore {
            // One raft takes all that an island has, and two frogs undo each other's lures.
            Ore::Seam(Seam {
                kind: SeamKind::Island | SeamKind::Lair,
                ..
            }) if others > 0.0 => 0.0,
            Ore::Seam(seam) if seam.kind == SeamKind::Lair => 1.0 - LAIR_TOLL,
            _ => 1.0,
        };
        kept * f32::from(worth.0) * nuggets / (setting_out + nuggets * each)
    }
}

/// The lode, while the goal wants its nuggets.
pub(super) fn open_lode(view: &View) -> Option<Tile> {
    let standing = view.atlas.standing;
    (standing.chain.is_met() && view.journal.quota.is_met() && !standing.lode.is_met())
        .then(|| view.lode())
}

/// The job that brings in most metal, or prospecting if that is little. It has been working the site `last`.
pub(super) fn best(pilot: &Pilot, shunned: &Shunned, last: Option<Tile>) -> Option<Job> {
    let view = pilot.view();
    let loose = (view.loose_nuggets.iter())
        .filter(|(_, (tile, _))| !shunned.contains(*tile))
        .map(|(nugget, &(tile, worth))| {
            let seconds = round_trip(worth, view.hops_home(tile).max(view.hops_to(tile)));
            (f32::from(worth.0) / seconds, Job::Salvage(*nugget, tile))
        });
    let by_rate = |a: &(f32, Job), b: &(f32, Job)| a.0.total_cmp(&b.0);
    if let Some(lode) = open_lode(&view).filter(|lode| !shunned.contains(*lode)) {
        let is_from_lode = |(_, job): &(f32, Job)| matches!(job, Job::Salvage(nugget, _) if view.loose_nuggets[nugget].1.0 == u8::MAX);
        let dropped = loose.filter(is_from_lode).max_by(by_rate);
        return (dropped.map(|(_, job)| job)).or_else(|| Site::at(&view, lode).map(Job::Mine));
    }

    let seams =
        (view.journal.seams.iter()).filter_map(|(tile, seam)| (seam.left > 0).then_some(tile));
    let stock = view.atlas.standing.stock;
    let claims = Claims::of(&view);
    let is_open = |tile: &&Tile| {
        !shunned.contains(**tile) && (last == Some(**tile) || claims.includes(**tile))
    };
    let sites = (shortlist(pilot, seams.filter(is_open)).into_iter())
        .chain(shortlist(pilot, view.atlas.deposits.keys().filter(is_open)))
        .filter_map(|tile| Site::at(&view, tile))
        .filter(|site| site.outlay(&view) <= stock)
        .map(|site| {
            let rate = site.yield_rate(&view) * (1.0 + WHIM * pilot.random());
            (rate, Job::Mine(site))
        });
    let (rate, job) = sites
        .chain(loose)
        .filter(|(rate, _)| *rate > 0.0)
        .max_by(by_rate)?;
    // A server of the first release tells of no lode, and has no seams to be found.
    let is_poor = rate < POOR && stock >= RESERVE && view.journal.lode.is_some();
    let new_land = is_poor
        .then(|| prospecting::unexplored(pilot, shunned))
        .flatten();
    Some(new_land.map_or(job, Job::Prospect))
}

fn shortlist<'a>(pilot: &Pilot, tiles: impl Iterator<Item = &'a Tile>) -> Vec<Tile> {
    let here = pilot.view().tile();
    let mut tiles: Vec<Tile> = tiles.copied().collect();
    if tiles.len() > 2 * CONSIDERED {
        tiles.select_nth_unstable_by_key(CONSIDERED, |tile| hops_between(*tile, here));
        for place in CONSIDERED..2 * CONSIDERED {
            let drawn = place + (pilot.random() * (tiles.len() - place) as f32) as usize;
            let last = tiles.len() - 1;
            tiles.swap(place, drawn.min(last));
        }
        tiles.truncate(2 * CONSIDERED);
    }
    tiles
}

/// Seconds to fetch a nugget from `hops` away.
fn round_trip(worth: Density, hops: u32) -> f32 {
    let towing = HOP_PERIOD.seconds() + f32::from(worth.0) / 1000.0;
    HANDLING + hops as f32 * (HOP_PERIOD.seconds() + towing)
}

impl View {
    fn hops_home(&self, from: Tile) -> u32 {
        (self.nearest_pond(from)).map_or(0, |pond| hops_between(pond, from))
    }

    /// How many other players the map shows within about `hops` of `place`.
    pub(super) fn others_near(&self, place: Tile, hops: u32) -> usize {
        let is_near = |region: &Region| hops_between(region.middle(), place) <= hops;
        (self.atlas.whereabouts.iter())
            .filter(|(player, region)| *player != self.frog.state.player && is_near(region))
            .count()
    }
}
