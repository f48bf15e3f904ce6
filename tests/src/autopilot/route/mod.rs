//! Finds hops through the lanes that a person could make too.
//!
//! Three frogs are walked with the same presses, one early, one on time and one late. A route
//! counts only if all of them arrive, so it has a quarter of a second to spare at every hop.

mod convoy;
mod distances;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use bevy::math::{Rect, Vec2};
use tugpond_shared::hop::{Footfall, Gait};
use tugpond_shared::input::Input;
use tugpond_shared::machine::Barrier;
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::move_rules::MoveRules;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, Point, TILE, Tick, Ticks, Tile};

pub(super) use self::convoy::Convoy;
pub(super) use self::distances::{Distances, Footing};
use super::view::View;

/// How long the early, the punctual and the late frog wait before they begin.
const DELAYS: [Ticks; 3] = [Ticks(0), Ticks(8), Ticks(16)];
/// Four hops a second is a comfortable pace for a thumb.
pub(super) const HOP_PACE: Ticks = Ticks(15);
const PAUSE: Ticks = Ticks(5);
/// How much longer than the bare hops a route may take.
const HORIZON: Ticks = Ticks::from_seconds(20.0);
/// Frogs this few world units apart are the same to the search.
const GRAIN: f32 = 8.0;
/// The search gives up after it has gone on from this many places and times.
const MAX_EXPANSIONS: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Tile(Tile),
    Row(i32),
    Column(i32),
}

impl Goal {
    pub(super) fn contains(self, tile: Tile) -> bool {
        match self {
            Goal::Tile(goal) => tile == goal,
            Goal::Row(row) => tile.y == row,
            Goal::Column(column) => tile.x == column,
        }
    }
}

/// A level in which only the lanes move, and barriers that are on their way.
pub(super) struct Course<'a> {
    view: &'a View,
    fixtures: Vec<Prop>,
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    position: Point,
    gait: Gait,
    tick: Tick,
}

impl Walker {
    /// A rope that strains now is taken to have come along by the first hop.
    pub(super) fn new(position: Point, mut gait: Gait, tick: Tick) -> Walker {
        gait.strain = None;
        Walker {
            position,
            gait,
            tick,
        }
    }

    fn tile(self) -> Tile {
        Tile::containing(self.position.vector())
    }
}

/// One hop or pause of a route, and where it should leave the frog.
pub(super) struct Stride {
    pub(super) press: Option<Direction>,
    pub(super) time: Ticks,
    pub(super) end: Point,
}

struct Node {
    walkers: [Walker; 3],
    elapsed: Ticks,
    hops: u32,
    /// The node before this one, and the press that led from it.
    from: Option<(usize, Option<Direction>)>,
}

impl Course<'_> {
    pub(super) fn of(view: &View) -> Course<'_> {
        let is_fixture =
            |prop: &Prop| !matches!(prop.state, ThingState::Frog(_) | ThingState::Rope(_));
        Course {
            view,
            fixtures: view.things.iter().copied().filter(is_fixture).collect(),
        }
    }

    pub(super) fn with_barriers_open(mut self) -> Self {
        let states = self.fixtures.iter_mut().map(|prop| &mut prop.state);
        for barrier in states.filter_map(ThingState::barrier_mut) {
            *barrier = Barrier::at_rest(barrier.link, true);
        }
        self
    }

    fn fixtures_after(&self, time: Ticks) -> impl Iterator<Item = Prop> {
        self.fixtures.iter().map(move |prop| after(*prop, time))
    }

    pub(super) fn at(&self, tick: Tick) -> Instant<'_> {
        Instant { course: self, tick }
    }

    /// The way to `goal`, if hops alone lead there.
    pub(super) fn route(&self, start: Walker, goal: Goal) -> Option<Vec<Stride>> {
        let distances = Distances::new(self, start.tile(), goal, Footing::Any);
        let horizon = HORIZON.0 + distances.hops_from(start.tile())? * HOP_PACE.0;
        let [early, punctual, late] = DELAYS.map(|delay| self.walk(start, None, delay));
        let mut nodes = vec![Node {
            walkers: [early?, punctual?, late?],
            elapsed: Ticks(0),
            hops: 0,
            from: None,
        }];
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut seen = HashSet::new();
        while let Some(Reverse((_, _, index))) = open.pop() {
            let Node {
                walkers,
                elapsed,
                hops,
                ..
            } = nodes[index];
            if walkers.iter().all(|frog| goal.contains(frog.tile())) {
                return Some(strides_to(index, &nodes));
            }
            if seen.len() >= MAX_EXPANSIONS {
                break;
            }
            let place = (walkers[1].position.vector() / GRAIN).as_ivec2();
            if elapsed.0 > horizon || !seen.insert((elapsed, place)) {
                continue;
            }
            for press in Direction::ALL.map(Some).into_iter().chain([None]) {
                let time = duration(press);
                let [Some(early), Some(punctual), Some(late)] =
                    walkers.map(|frog| self.walk(frog, press, time))
                else {
                    continue;
                };
                let Some(hops_left) = distances.hops_from(punctual.tile()) else {
                    continue;
                };
                let node = Node {
                    walkers: [early, punctual, late],
                    elapsed: Ticks(elapsed.0 + time.0),
                    hops: hops + u32::from(press.is_some()),
                    from: Some((index, press)),
                };
                let arrival = node.elapsed.0 + hops_left * HOP_PACE.0;
                open.push(Reverse((arrival, node.hops, nodes.len())));
                nodes.push(node);
            }
        }
        None
    }

    /// The frog `time` after `press`, unless it has come to harm, bumped or shoved anything.
    fn walk(&self, mut frog: Walker, mut press: Option<Direction>, time: Ticks) -> Option<Walker> {
        for _ in 0..time.0 {
            frog.tick = frog.tick + Ticks(1);
            let around = self.at(frog.tick);
            let input = Input {
                hop: press.take(),
                ..Input::default()
            };
            let footfall = frog.gait.step(&mut frog.position, input, &around);
            let is_clean = matches!(footfall, None | Some(Footfall::TookOff | Footfall::Landed));
            if !is_clean || around.is_deadly(frog.position.vector()) {
                return None;
            }
        }
        Some(frog)
    }
}

fn duration(press: Option<Direction>) -> Ticks {
    if press.is_some() { HOP_PACE } else { PAUSE }
}

fn strides_to(last: usize, nodes: &[Node]) -> Vec<Stride> {
    let way_back = std::iter::successors(Some(&nodes[last]), |node| Some(&nodes[node.from?.0]));
    let strides = way_back.map(|node| Stride {
        press: node.from.and_then(|(_, press)| press),
        time: node.from.map_or(DELAYS[1], |(_, press)| duration(press)),
        end: node.walkers[1].position,
    });
    let mut strides: Vec<_> = strides.collect();
    strides.reverse();
    strides
}

fn after(mut prop: Prop, time: Ticks) -> Prop {
    if let Some(barrier) = prop.state.barrier_mut() {
        *barrier = barrier.after(time);
    }
    prop
}

pub(super) struct Instant<'a> {
    course: &'a Course<'a>,
    tick: Tick,
}

impl Instant<'_> {
    fn time_ahead(&self) -> Ticks {
        self.tick.since(self.course.view.tick)
    }

    /// Warier than the rules: the front half of a crocodile counts as jaws, open or shut.
    fn is_deadly(&self, point: Vec2) -> bool {
        let bites = |prop: Prop| match prop.state {
            ThingState::Snake { .. } => prop.touches_frog_at(point),
            ThingState::Crocodile { .. } => {
                prop.supports(point) && prop.shape().local(point).x > 0.0
            }
            _ => false,
        };
        let nearby = Rect::from_center_half_size(point, Vec2::splat(TILE / 4.0));
        self.map().terrain_at(point) == Terrain::Wall
            || self.is_under_wheels(point)
            || self.props_near(nearby).any(bites)
    }
}

impl Surroundings for Instant<'_> {
    fn map(&self) -> &Map {
        &self.course.view.map
    }

    fn move_rules(&self) -> MoveRules {
        self.course.view.rules
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Lane(item) => self.course.view.traffic.item(item, self.tick),
            PropId::Thing(_) => {
                let mut fixtures = self.course.fixtures_after(self.time_ahead());
                fixtures.find(|prop| prop.handle == handle)
            }
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let (within_reach, time) = (area.inflate(ThingState::MAX_REACH), self.time_ahead());
        (self.course.fixtures.iter())
            .filter(move |prop| within_reach.contains(prop.position))
            .map(move |prop| after(*prop, time))
            .chain(self.course.view.traffic.items_in(area, self.tick))
    }
}
