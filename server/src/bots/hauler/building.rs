//! Putting things up. They go in front of the frog, which turns only by hopping.

use bevy::math::{Rect, Vec2};
use tugpond_shared::component::Structure;
use tugpond_shared::map::Terrain;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};
use tugpond_shared::wilds::{Building, Order, pace, tiles_between};

use super::paths::{Goal, hops_between, opposite};
use super::pilot::{Outcome, Pilot, Setback};
use super::timesheet::Activity;
use super::view::{Footing, View};

/// What a player takes to pick a card from the menu.
const MENU_TIME: Ticks = Ticks::from_seconds(0.5);
const ANSWER_TIME: Ticks = Ticks::from_seconds(0.7);
/// Tiles from any other pond.
const POND_SPACING: f32 = 10.0;

impl Pilot {
    /// Fails with [`Setback::TimedOut`] if it is refused.
    pub(super) async fn build_ahead(&self, building: Building) -> Outcome {
        let _building = self.begin(Activity::Building);
        self.wait(MENU_TIME).await?;
        let site = {
            let view = self.view();
            building.site(view.tile(), view.frog.state.gait.facing)
        };
        // Somebody else may have been quicker. A pond counts once the map has it too.
        let stands = |view: &View| {
            if building == Building::HomePond {
                return view.atlas.ponds.contains_key(&site);
            }
            (view.props_near(site.rect())).any(|thing| {
                Building::of(thing.state) == Some(building)
                    && thing.position.distance(site.centre()) < TILE * 0.75
            })
        };
        // A pond that does not extend the chain has to be asked for twice.
        for _ in 0..2 {
            if !stands(&self.view()) {
                self.order(Order::Build(building));
            }
            match self.wait_until(ANSWER_TIME, stands).await {
                Err(Setback::TimedOut) => {}
                outcome => return outcome,
            }
        }
        Err(Setback::TimedOut)
    }

    /// Walks up to `site` from whichever side is nearest.
    pub(super) async fn build_at(&self, building: Building, site: Tile) -> Outcome {
        let facing = self.view().run_up(building, site).ok_or(Setback::NoWay)?;
        self.build_facing(building, site, facing).await
    }

    pub(super) async fn build_facing(
        &self,
        building: Building,
        site: Tile,
        facing: Direction,
    ) -> Outcome {
        let _building = self.begin(Activity::Building);
        let [from, _] = last_hop(building, site, facing);
        self.walk(&Goal::at(from)).await?;
        self.hop(facing).await?;
        self.build_ahead(building).await
    }
}

/// The two ends of the hop that leaves a frog ready to build on `site`.
fn last_hop(building: Building, site: Tile, facing: Direction) -> [Tile; 2] {
    let stand = building.site(site, opposite(facing));
    [stand.neighbour(opposite(facing)), stand]
}

impl View {
    /// The best way to face in building on `site`.
    pub(super) fn run_up(&self, building: Building, site: Tile) -> Option<Direction> {
        (Direction::ALL.into_iter())
            .filter(|facing| self.has_run_up(building, site, *facing))
            .min_by_key(|facing| {
                let [from, _] = last_hop(building, site, *facing);
                // It is on a road for only a moment, but that means waiting for a gap.
                (self.country.has_lane(from), hops_between(from, self.tile()))
            })
    }

    pub(super) fn has_run_up(&self, building: Building, site: Tile, facing: Direction) -> bool {
        let [from, stand] = last_hop(building, site, facing);
        [from, stand].map(|tile| self.footing(tile)) == [Footing::Firm; 2]
            && !self.country.has_lane(stand)
    }

    pub(super) fn has_room_for_post(&self, site: Tile) -> bool {
        self.map().ground(site).terrain == Terrain::Grass
            && !self.country.has_lane(site)
            && self.first_on::<Structure>(site).is_none()
            && self.run_up(Building::Post, site).is_some()
    }

    /// As far as can be told from here.
    pub(super) fn has_room_for_pond(&self, site: Tile) -> bool {
        let square =
            |tiles: f32| Rect::from_center_half_size(site.centre(), Vec2::splat(tiles * TILE));
        let terrain = |tile| self.map().ground(tile).terrain;
        Tile::covering(square(1.0)).all(|tile| terrain(tile) == Terrain::Grass)
            && Tile::covering(square(2.0)).all(|tile| !self.country.has_lane(tile))
            && self
                .seams_within(pace::POND_CLEARANCE, site)
                .next()
                .is_none()
            && self
                .props_with::<Structure>(square(1.5))
                .all(|thing| thing.shape().bounds().intersect(square(1.5)).is_empty())
            && (self.atlas.ponds.keys()).all(|pond| tiles_between(*pond, site) >= POND_SPACING)
            && self.run_up(Building::HomePond, site).is_some()
    }
}

/// The tiles round `centre`, ring by ring out to `radius`.
pub(super) fn rings(centre: Tile, radius: i32) -> impl Iterator<Item = Tile> + Clone {
    (0..=radius).flat_map(move |ring| {
        (-ring..=ring).flat_map(move |y| {
            let step = if y.abs() == ring {
                1
            } else {
                2 * ring as usize
            };
            ((-ring..=ring).step_by(step)).map(move |x| Tile::new(centre.x + x, centre.y + y))
        })
    })
}
