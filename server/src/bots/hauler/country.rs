//! What every client works out from the seed: the ground, the lanes and the footbridges.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bevy::platform::collections::HashSet;
use tugpond_shared::map::Map;
use tugpond_shared::session::LandscapeCache;
use tugpond_shared::traffic::{LaneClock, Traffic};
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{self, Land, Seed, WORLD_TILES};

pub(super) struct Country {
    pub(super) land: Arc<Land>,
    pub(super) map: Map,
    pub(super) traffic: Traffic,
    footbridges: HashSet<Tile>,
    /// For each row, whether a lane runs along it.
    lanes: Vec<bool>,
}

impl Country {
    pub(super) fn new(seed: Seed, clock: LaneClock) -> Country {
        let land = Arc::new(Land::new(seed));
        let traffic = land.traffic(clock);
        Country {
            map: wilds::map(land.clone()),
            footbridges: land.footbridges().collect(),
            lanes: (0..WORLD_TILES)
                .map(|row| traffic.runs_through(Tile::new(0, row)))
                .collect(),
            traffic,
            land,
        }
    }

    /// In a new world. It may have been taken down since.
    pub(super) fn has_footbridge(&self, tile: Tile) -> bool {
        self.footbridges.contains(&tile)
    }

    pub(super) fn has_lane(&self, tile: Tile) -> bool {
        usize::try_from(tile.y).is_ok_and(|row| self.lanes.get(row) == Some(&true))
    }
}

/// Haulers that share one keep one map between them. It holds only what follows from the seed, so
/// they learn nothing from each other through it.
#[derive(Clone, Default)]
pub struct CountryCache {
    pub(super) landscapes: LandscapeCache,
    last: Rc<RefCell<Option<Rc<Country>>>>,
}

impl CountryCache {
    pub(super) fn get(&self, seed: Seed, clock: LaneClock) -> Rc<Country> {
        let mut last = self.last.borrow_mut();
        last.take_if(|last| (last.land.seed(), last.traffic.clock()) != (seed, clock));
        (last.get_or_insert_with(|| Rc::new(Country::new(seed, clock)))).clone()
    }
}
