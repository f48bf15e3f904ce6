//! Getting somewhere: on foot, with or without a load, over new bridges, or by way of the map.

use tugpond_shared::component::{Cargo, Dam, Deadly};
use tugpond_shared::state::PropId;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};
use tugpond_shared::wilds::{Building, Order};

use super::crossing::{self, Gait};
use super::paths::{self, Goal, Manner, Path, hops_between};
use super::pilot::{GLANCE, Outcome, Pilot, Setback};
use super::timesheet::Activity;
use super::view::View;

/// As fast as a held key repeats.
pub(super) const HOP_PERIOD: Ticks = Ticks::from_seconds(0.15);
/// A first guess at the same with a load, which the first few hops correct.
const TOWING_PERIOD: Ticks = Ticks::from_seconds(0.4);
/// A frog waits for a load that is farther behind than this, in world units.
const TRAILING: f32 = 1.4 * TILE;
/// A load that has not come along in this time has snagged.
const SNAG_TIME: Ticks = Ticks::from_seconds(3.0);
const TRAFFIC_PATIENCE: Ticks = Ticks::from_seconds(30.0);
const CROCODILE_PATIENCE: Ticks = Ticks::from_seconds(4.0);
/// How many times a journey is planned anew without getting nearer, before it is given up.
const MAX_PLANS: u32 = 12;
const MEMORISE_EVERY_HOPS: usize = 8;
/// No more of a crossing than this many tiles is timed at once.
const LONGEST_CROSSING: usize = 10;
/// A tile of bridge serves several trips, and has to save this many hops on each.
const BRIDGE_WORTH: u32 = 9;
/// It builds no bridge unless the stock would pay for this many tiles.
const BRIDGES_IN_STOCK: u64 = 6;
/// Opening the map and picking a pond takes a player as long as this many hops.
const TRAVEL_HOPS: u32 = 12;
/// World units that it keeps from a creature that roams.
const SHYNESS: f32 = 0.5 * TILE;

impl Pilot {
    /// Takes along any cargo that is on its tongue.
    pub(super) async fn walk(&self, goal: &Goal) -> Outcome {
        self.walk_bridging(goal, BRIDGE_WORTH).await
    }

    /// Builds a tile of bridge wherever that saves `worth` hops.
    pub(super) async fn walk_bridging(&self, goal: &Goal, worth: u32) -> Outcome {
        let is_towing = self.view().held().is_some_and(|held| held.has::<Cargo>());
        let (mut nearest, mut plans) = (u32::MAX, 0);
        while plans < MAX_PLANS {
            self.find_feet().await?;
            let left = goal.hops_from(self.view().tile());
            (nearest, plans) = if left < nearest {
                (left, 0)
            } else {
                (nearest, plans + 1)
            };
            self.view_mut().memorise();
            let stock = self.view().atlas.standing.stock;
            let manner = Manner {
                is_towing,
                bridge_worth: (stock >= BRIDGES_IN_STOCK * Building::Bridge.price())
                    .then_some(worth),
            };
            let path = paths::search(&self.view(), goal, manner).ok_or(Setback::NoWay)?;
            if self.follow(path, is_towing).await? {
                return Ok(());
            }
        }
        Err(Setback::NoWay)
    }

    /// To `end`, which lies straight ahead that way, bridging any water.
    pub(super) async fn walk_straight(&self, direction: Direction, end: Tile) -> Outcome {
        for _ in 0..MAX_PLANS {
            self.find_feet().await?;
            let mut tile = self.view().tile();
            let mut path: Path = (0..hops_between(tile, end))
                .map(|_| {
                    tile = tile.neighbour(direction);
                    (direction, tile)
                })
                .collect();
            if tile != end {
                break;
            }
            path.reverse();
            if self.follow(path, false).await? {
                return Ok(());
            }
        }
        Err(Setback::NoWay)
    }

    /// As [`Self::go`], with the time put down to walking.
    pub(super) async fn journey(&self, place: Tile, within: u32) -> Outcome {
        let _walking = self.begin(Activity::Walking);
        self.go(place, within).await
    }

    /// As [`Self::walk`], but from the pond that is nearest to `place` if that is quicker.
    pub(super) async fn go(&self, place: Tile, within: u32) -> Outcome {
        let shortcut = self.view().shortcut_to(place);
        if let Some(pond) = shortcut {
            self.travel(pond).await?;
        }
        self.walk(&Goal::near(place, within)).await
    }

    pub(super) async fn travel(&self, pond: Tile) -> Outcome {
        self.order(Order::Travel(pond));
        self.read_the_map().await;
        let has_arrived = |view: &View| hops_between(view.tile(), pond) <= TRAVEL_HOPS;
        self.wait_until(SNAG_TIME, has_arrived).await
    }

    /// Takes the time that a player would to travel.
    pub(super) async fn read_the_map(&self) {
        self.sleep(Ticks(TRAVEL_HOPS * HOP_PERIOD.0)).await;
    }

    pub(super) async fn hop(&self, direction: Direction) -> Outcome {
        self.press(|input| input.hop = Some(direction));
        self.wait(HOP_PERIOD).await
    }

    pub(super) async fn find_feet(&self) -> Outcome {
        (self.wait_until(SNAG_TIME, |view| view.frog.state.is_standing())).await
    }

    /// False if the frog has come off the path, or finds it barred.
    async fn follow(&self, mut path: Path, is_towing: bool) -> Outcome<bool> {
        let mut period = if is_towing { TOWING_PERIOD } else { HOP_PERIOD };
        while let Some(&(direction, next)) = path.last() {
            if self.view().tile().neighbour(direction) != next {
                return Ok(false);
            }
            if !is_towing && self.rescue().await? {
                return Ok(false);
            }
            self.wait_for_crocodiles(&path).await?;
            if !self.clear_the_way(direction, next).await? {
                return Ok(false);
            }
            self.wait_for_a_gap(&path, period, is_towing).await?;
            let took_off = self.now();
            if is_towing {
                self.tug(direction, next).await?;
                period = Ticks((period.0 + self.now().since(took_off).0).div_ceil(2));
            } else {
                self.hop(direction).await?;
            }
            if self.view().tile() != next {
                return Ok(false);
            }
            path.pop();
            if path.len().is_multiple_of(MEMORISE_EVERY_HOPS) {
                self.view_mut().memorise();
            }
        }
        Ok(true)
    }

    /// Bridges `next` if it is water. False if it cannot be hopped on to all the same.
    async fn clear_the_way(&self, direction: Direction, next: Tile) -> Outcome<bool> {
        let can_bridge = {
            let view = self.view();
            !view.is_dry(next)
                && view.frog.state.gait.facing == direction
                && view.atlas.standing.stock >= Building::Bridge.price()
        };
        if can_bridge {
            match self.build_ahead(Building::Bridge).await {
                Ok(()) | Err(Setback::TimedOut) => {}
                Err(setback) => return Err(setback),
            }
        }
        Ok(self.view().is_free_land(next))
    }

    async fn wait_for_a_gap(&self, path: &Path, period: Ticks, is_towing: bool) -> Outcome {
        let mut tiles = vec![self.view().tile()];
        for (_, tile) in path.iter().rev().take(LONGEST_CROSSING) {
            tiles.push(*tile);
            if !self.view().country.has_lane(*tile) {
                break;
            }
        }
        // A wheel cuts the tongue as it would kill the frog, and the load trails a hop behind.
        let tail = if is_towing { period } else { GLANCE };
        let gait = Gait { period, tail };
        let _waiting = self.begin(Activity::WaitingForTraffic);
        self.wait_until(TRAFFIC_PATIENCE, |view| {
            let is_safe = tiles.len() == 2 && !view.country.has_lane(tiles[1]);
            is_safe || crossing::should_hop(&view.country, view.now, &tiles, gait)
        })
        .await
    }

    /// Keeps off a bridge while a crocodile is by it. Once on it, a frog is safest running.
    async fn wait_for_crocodiles(&self, path: &Path) -> Outcome {
        let ahead = || path.iter().rev().map(|(_, tile)| *tile);
        let _waiting = self.begin(Activity::WaitingForTraffic);
        let is_clear = |view: &View| {
            let mut bridge = ahead().take_while(|tile| view.is_exposed(*tile));
            view.is_exposed(view.tile()) || !bridge.any(|tile| view.is_prowled(tile))
        };
        match self.wait_until(CROCODILE_PATIENCE, is_clear).await {
            // One that has settled there may wait for ever, and a death costs less than that.
            Err(Setback::TimedOut) => Ok(()),
            outcome => outcome,
        }
    }

    /// One hop with a load, which ends when the load has followed. Whether the rope lets the frog
    /// hop is not predicted, so it waits to be told.
    async fn tug(&self, direction: Direction, next: Tile) -> Outcome {
        let (from, deadline) = (self.view().tile(), self.now() + SNAG_TIME);
        while self.view().tile() == from && self.now() < deadline {
            let tick = self.now();
            self.hop(direction).await?;
            self.confirm(tick).await?;
            self.find_feet().await?;
            let load = self.view().held().ok_or(Setback::LostHold)?;
            if self.view().has_parted_from_leader(load.handle) {
                return Err(Setback::Gone);
            }
        }
        let has_followed = |view: &View| {
            (view.held()).is_none_or(|load| load.position.distance(next.centre()) < TRAILING)
        };
        self.wait_until(SNAG_TIME, has_followed).await
    }
}

impl View {
    /// The pond to travel to on the way to `place`, if any is worth it.
    pub(super) fn shortcut_to(&self, place: Tile) -> Option<Tile> {
        let pond = self.nearest_pond(place)?;
        (hops_between(pond, place) + TRAVEL_HOPS < hops_between(self.tile(), place)).then_some(pond)
    }

    /// As the crow hops, by the map if that is quicker.
    pub(super) fn hops_to(&self, place: Tile) -> u32 {
        match self.shortcut_to(place) {
            Some(pond) => hops_between(pond, place) + TRAVEL_HOPS,
            None => hops_between(self.tile(), place),
        }
    }

    pub(super) fn nearest_pond(&self, place: Tile) -> Option<Tile> {
        (self.atlas.ponds.keys().copied()).min_by_key(|pond| hops_between(*pond, place))
    }

    /// Whether a swimming creature can get at a frog there.
    fn is_exposed(&self, tile: Tile) -> bool {
        self.map().ground(tile).terrain.is_wet() && self.first_on::<Dam>(tile).is_none()
    }

    /// Whether the front half of a creature that is in no lane is there.
    fn is_prowled(&self, tile: Tile) -> bool {
        (self.props_with::<Deadly>(tile.rect().inflate(SHYNESS))).any(|creature| {
            matches!(creature.handle, PropId::Thing(_))
                && creature.shape().distance(tile.centre()) < SHYNESS
                && creature.shape().local(tile.centre()).x > 0.0
        })
    }
}
