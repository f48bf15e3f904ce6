//! Lanes of vehicles, logs and animals. They are a function of the tick, so they cost no
//! bandwidth, and a client draws them at the very tick at which the server will judge its frog.

mod lane;
mod pattern;

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{BVec2, Rect, Vec2};
use serde::{Deserialize, Serialize};

use self::lane::Orientation;
pub use self::lane::{Lane, OrientedLane};
pub use self::pattern::{Pattern, PatternError};
use crate::state::PropId;
pub use crate::state::{LaneId, LaneItemId};
use crate::surroundings::Prop;
use crate::units::{Point, TILE, Tick, Tile};
use crate::water::Splash;

/// Each lane stirs the water once in this many ticks.
const WAKE_INTERVAL: u64 = 12;
const WAKE_RADIUS_CELLS: u8 = 3;
const WAKE_STRENGTH: i16 = 14;
/// A lane of at least this many tiles a second is a race, whose wakes can swamp a loaded pad.
const RACE_SPEED: f32 = 5.0;
const RACE_WAKE_RADIUS_CELLS: u8 = 7;
const RACE_WAKE_STRENGTH: i16 = 260;

/// Turns server ticks into lane time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneClock {
    pub epoch: Tick,
    /// 100 is the speed that the level states. Arcade rounds go faster.
    pub pace_percent: u16,
}

impl LaneClock {
    pub fn starting(epoch: Tick) -> LaneClock {
        LaneClock {
            epoch,
            pace_percent: 100,
        }
    }
}

/// A tick, or for drawing a moment between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Moment {
    pub tick: Tick,
    /// From 0 to 1, on towards the next tick.
    pub fraction: f32,
}

impl From<Tick> for Moment {
    fn from(tick: Tick) -> Moment {
        Moment {
            tick,
            fraction: 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Traffic {
    clock: LaneClock,
    lanes: Vec<OrientedLane>,
    by_line: BTreeMap<(Orientation, i32), Vec<LaneId>>,
    /// Items that have left their lanes and are ordinary things now.
    taken: BTreeSet<LaneItemId>,
}

impl Traffic {
    /// Lanes that all run along rows.
    pub fn new(lanes: Vec<Lane>, clock: LaneClock) -> Traffic {
        Traffic::oriented(lanes.into_iter().map(OrientedLane::from).collect(), clock)
    }

    /// Each lane's [`LaneId`] is its index.
    pub fn oriented(lanes: Vec<OrientedLane>, clock: LaneClock) -> Traffic {
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        for (lane, id) in lanes.iter().zip(0..=u16::MAX) {
            by_line.entry(lane.line()).or_default().push(LaneId(id));
        }
        Traffic {
            clock,
            lanes,
            by_line,
            taken: BTreeSet::new(),
        }
    }

    pub(crate) fn replace(&mut self, id: LaneId, lane: impl Into<OrientedLane>) {
        let lane = lane.into();
        let Some(old) = self.lanes.get_mut(usize::from(id.0)) else {
            return;
        };
        (self.by_line.entry(old.line()).or_default()).retain(|other| *other != id);
        let ids = self.by_line.entry(lane.line()).or_default();
        ids.insert(ids.partition_point(|other| *other < id), id);
        *old = lane;
    }

    pub fn clock(&self) -> LaneClock {
        self.clock
    }

    pub fn set_taken(&mut self, item: LaneItemId, taken: bool) {
        if taken {
            self.taken.insert(item);
        } else {
            self.taken.remove(&item);
        }
    }

    pub fn item(&self, item: LaneItemId, when: impl Into<Moment>) -> Option<Prop> {
        self.scheduled(item, when)
            .filter(|_| !self.taken.contains(&item))
    }

    /// Where the item would be, even if it has been taken from its lane.
    pub fn scheduled(&self, item: LaneItemId, when: impl Into<Moment>) -> Option<Prop> {
        let (position, state) = self
            .lane(item.lane)?
            .item(item.index, self.lane_ticks(when.into()))?;
        Some(Prop {
            handle: PropId::Lane(item),
            position: Point::nearest(position).vector(),
            state,
        })
    }

    /// World units a second.
    pub fn velocity(&self, lane: LaneId) -> Vec2 {
        self.lane(lane).map_or(Vec2::ZERO, |oriented| {
            let speed = oriented.lane.speed * TILE * self.pace() as f32;
            oriented.orientation.transpose(Vec2::X * speed)
        })
    }

    /// Whether any lane runs through `tile`.
    pub fn runs_through(&self, tile: Tile) -> bool {
        self.axes_at(tile).any()
    }

    /// Whether a lane runs through `tile` along its row (`x`), and along its column (`y`).
    pub fn axes_at(&self, tile: Tile) -> BVec2 {
        let lines = [
            ((Orientation::Row, tile.y), tile.x),
            ((Orientation::Column, tile.x), tile.y),
        ];
        BVec2::from_array(lines.map(|(line, along)| {
            let ids = self.by_line.get(&line).into_iter().flatten();
            ids.filter_map(|id| self.lane(*id))
                .any(|oriented| oriented.lane.columns.contains(&along))
        }))
    }

    /// The items that touch `area`, in a fixed order.
    pub fn items_in(&self, area: Rect, when: impl Into<Moment>) -> impl Iterator<Item = Prop> {
        let when = when.into();
        self.lanes_in(area)
            .flat_map(move |id| self.lane_items_in(id, area, when))
    }

    /// The splashes that swimming items make in `tick`. The area includes only its lower and left
    /// edges, so areas that tile the world give each splash once.
    pub fn wakes(&self, area: Rect, tick: Tick) -> impl Iterator<Item = Splash> {
        let lane_tick = u64::from(tick.since(self.clock.epoch).0);
        self.lanes_in(area)
            .filter(move |id| (lane_tick + u64::from(id.0)).is_multiple_of(WAKE_INTERVAL))
            .flat_map(move |id| {
                let astern = -self.velocity(id).normalize_or_zero();
                self.lane_items_in(id, area.inflate(TILE), tick.into())
                    .filter(move |item| item.state.carries() && astern != Vec2::ZERO)
                    .map(move |item| item.position + astern * item.shape().half_size.x)
                    .filter(move |stern| stern.cmpge(area.min).all() && stern.cmplt(area.max).all())
                    .map(move |stern| self.wake(id, stern))
            })
    }

    fn wake(&self, lane: LaneId, stern: Vec2) -> Splash {
        let is_race = self
            .lane(lane)
            .is_some_and(|oriented| oriented.lane.speed.abs() >= RACE_SPEED);
        let (radius, strength) = if is_race {
            (RACE_WAKE_RADIUS_CELLS, RACE_WAKE_STRENGTH)
        } else {
            (WAKE_RADIUS_CELLS, WAKE_STRENGTH)
        };
        Splash {
            at: Point::nearest(stern),
            radius,
            strength,
        }
    }

    fn lanes_in(&self, area: Rect) -> impl Iterator<Item = LaneId> {
        let (low, high) = (Tile::containing(area.min), Tile::containing(area.max));
        let lines = |orientation, first: i32, last: i32| {
            (self.by_line).range((orientation, first)..=(orientation, last.max(first)))
        };
        lines(Orientation::Row, low.y, high.y)
            .chain(lines(Orientation::Column, low.x, high.x))
            .flat_map(|(_, ids)| ids.iter().copied())
    }

    fn lane_items_in(&self, lane: LaneId, area: Rect, when: Moment) -> impl Iterator<Item = Prop> {
        let oriented = &self.lanes[usize::from(lane.0)];
        let [start, end] = [area.min, area.max].map(|at| oriented.orientation.transpose(at).x);
        let indices = oriented.lane.indices(start..end, self.lane_ticks(when));
        indices.filter_map(move |index| {
            self.item(
                LaneItemId {
                    lane,
                    index: index.try_into().ok()?,
                },
                when,
            )
        })
    }

    fn lane(&self, id: LaneId) -> Option<&OrientedLane> {
        self.lanes.get(usize::from(id.0))
    }

    fn pace(&self) -> f64 {
        f64::from(self.clock.pace_percent) / 100.0
    }

    fn lane_ticks(&self, when: Moment) -> f64 {
        (when.tick.0.saturating_sub(self.clock.epoch.0) as f64 + f64::from(when.fraction))
            * self.pace()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_lane(speed: f32) -> Traffic {
        let pattern = "b..cccc.====...".parse().unwrap();
        Traffic::new(
            vec![Lane {
                row: 2,
                columns: 3..40,
                speed,
                pattern,
            }],
            LaneClock::starting(Tick(5)),
        )
    }

    #[test]
    fn an_area_finds_what_a_search_of_every_item_finds() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let traffic = one_lane(dice.f32() * 8.0 - 4.0);
            let tick = Tick(dice.u64(..2_000));
            let area = Rect::from_center_half_size(
                Vec2::new(200.0 + dice.f32() * 1_300.0, 100.0),
                Vec2::new(dice.f32() * 70.0, 5.0),
            );
            let touches = |item: &Prop| !item.shape().bounds().intersect(area).is_empty();
            let every = (-100..100).filter_map(|index| {
                traffic.item(
                    LaneItemId {
                        lane: LaneId(0),
                        index,
                    },
                    tick,
                )
            });
            assert!(
                traffic
                    .items_in(area, tick)
                    .filter(touches)
                    .eq(every.filter(touches))
            );
        }
    }

    #[test]
    fn a_column_lane_is_a_row_lane_mirrored_in_the_diagonal() {
        let mirror = |vector: Vec2| Vec2::new(vector.y, vector.x);
        let mut dice = fastrand::Rng::with_seed(2);
        let mut wakes = 0;
        for _ in 0..300 {
            let row = one_lane(dice.f32() * 12.0 - 6.0);
            let Lane { speed, pattern, .. } = row.lanes[0].lane.clone();
            let lanes = vec![OrientedLane::column(2, 3..40, speed, pattern)];
            let column = Traffic::oriented(lanes, row.clock());
            let tick = Tick(dice.u64(..2_000));
            let area = Rect::new(dice.f32() * 800.0, 70.0, 800.0 + dice.f32() * 900.0, 130.0);
            let mirrored = Rect::from_corners(mirror(area.min), mirror(area.max));

            assert_eq!(column.velocity(LaneId(0)), mirror(row.velocity(LaneId(0))));
            let upright: Vec<_> = column.items_in(mirrored, tick).collect();
            assert_eq!(upright.len(), row.items_in(area, tick).count());
            for (flat, upright) in row.items_in(area, tick).zip(upright) {
                assert_eq!(upright.position, mirror(flat.position));
                let heading = mirror(flat.shape().heading);
                assert!(upright.shape().heading.abs_diff_eq(heading, 1e-5));
            }
            let sterns = row.wakes(area, tick).map(|wake| mirror(wake.at.vector()));
            assert!(sterns.eq(column.wakes(mirrored, tick).map(|wake| wake.at.vector())));
            wakes += column.wakes(mirrored, tick).count();
            assert!(column.runs_through(Tile::new(2, 3)) && !column.runs_through(Tile::new(3, 2)));
        }
        assert!(wakes > 0);
    }

    #[test]
    fn items_move_evenly_after_a_year() {
        let (traffic, tick) = (one_lane(1.5), Tick(60 * 3600 * 24 * 365));
        let area = Rect::new(400.0, 90.0, 1_200.0, 110.0);
        let item = traffic.items_in(area, tick).next().unwrap();
        let next = traffic
            .items_in(area.inflate(5.0), Tick(tick.0 + 1))
            .find(|next| next.handle == item.handle)
            .unwrap();
        assert_eq!(next.position - item.position, Vec2::X);
    }

    #[test]
    fn a_bad_pattern_says_what_is_wrong() {
        let error = |text: &str| text.parse::<Pattern>().unwrap_err();
        assert_eq!(error(""), PatternError::Length);
        assert_eq!(error("..x"), PatternError::Unknown('x'));
        assert_eq!(
            error("ccc."),
            PatternError::Partial {
                symbol: 'c',
                tiles: 2
            }
        );
        assert_eq!(error("========="), PatternError::TooLong('='));
    }
}
