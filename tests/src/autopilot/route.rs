//! Finds hops through the lanes that a person could make too.
//!
//! Three frogs are walked with the same presses, one early, one on time and one late. A route
//! counts only if all of them arrive, so it has a quarter of a second to spare at every hop.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use bevy::math::{Rect, Vec2};
use tugpond_server::game::Game;
use tugpond_shared::hop::{Footfall, Gait};
use tugpond_shared::input::Input;
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::{Direction, Point, TILE, Tick, Ticks, Tile};

/// How long the early, the punctual and the late frog wait before they begin.
const DELAYS: [Ticks; 3] = [Ticks(0), Ticks(8), Ticks(16)];
/// Four hops a second is a comfortable pace for a thumb.
pub(super) const HOP_PACE: Ticks = Ticks(15);
const PAUSE: Ticks = Ticks(5);
const HORIZON: Ticks = Ticks::from_seconds(20.0);
/// Frogs this few world units apart are the same to the search.
const GRAIN: f32 = 8.0;

/// A tile, or with no column anywhere in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    pub(super) column: Option<i32>,
    pub(super) row: i32,
}

impl Goal {
    fn hops_from(self, position: Point) -> u32 {
        let Tile { x, y } = Tile::containing(position.vector());
        self.column.unwrap_or(x).abs_diff(x) + self.row.abs_diff(y)
    }
}

/// A level in which only the lanes move.
pub(super) struct Course<'a> {
    map: &'a Map,
    traffic: &'a Traffic,
    fixtures: Vec<Prop>,
}

#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub(super) position: Point,
    pub(super) gait: Gait,
    pub(super) tick: Tick,
}

struct Node {
    walkers: [Walker; 3],
    elapsed: Ticks,
    hops: u32,
    /// The node before this one, and the press that led from it.
    from: Option<(usize, Option<Direction>)>,
}

impl Course<'_> {
    pub(super) fn of(game: &Game) -> Course<'_> {
        let things = game.things_in(game.map().bounds());
        let fixtures = things.map(|(id, thing)| Prop {
            handle: PropId::Thing(id),
            position: thing.position.vector(),
            state: thing.state,
        });
        Course {
            map: game.map(),
            traffic: game.traffic(),
            fixtures: fixtures.collect(),
        }
    }

    pub(super) fn at(&self, tick: Tick) -> Instant<'_> {
        Instant { course: self, tick }
    }

    /// The input for each tick on the way to `goal`, if hops alone lead there.
    pub(super) fn route(&self, start: Walker, goal: Goal) -> Option<Vec<Input>> {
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
            if walkers
                .iter()
                .all(|frog| goal.hops_from(frog.position) == 0)
            {
                return Some(inputs_to(index, &nodes));
            }
            let place = (walkers[1].position.vector() / GRAIN).as_ivec2();
            if elapsed > HORIZON || !seen.insert((elapsed, place)) {
                continue;
            }
            for press in Direction::ALL.map(Some).into_iter().chain([None]) {
                let time = duration(press);
                let [Some(early), Some(punctual), Some(late)] =
                    walkers.map(|frog| self.walk(frog, press, time))
                else {
                    continue;
                };
                let node = Node {
                    walkers: [early, punctual, late],
                    elapsed: Ticks(elapsed.0 + time.0),
                    hops: hops + u32::from(press.is_some()),
                    from: Some((index, press)),
                };
                let arrival = node.elapsed.0 + goal.hops_from(punctual.position) * HOP_PACE.0;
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

fn inputs_to(mut index: usize, nodes: &[Node]) -> Vec<Input> {
    let idle = |ticks: u32| std::iter::repeat_n(Input::default(), ticks as usize);
    let mut inputs = Vec::new();
    while let Some((before, hop)) = nodes[index].from {
        inputs.extend(idle(duration(hop).0 - 1));
        inputs.push(Input {
            hop,
            ..Input::default()
        });
        index = before;
    }
    inputs.extend(idle(DELAYS[1].0));
    inputs.reverse();
    inputs
}

pub(super) struct Instant<'a> {
    course: &'a Course<'a>,
    tick: Tick,
}

impl Instant<'_> {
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
        self.course.map
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        let mut fixtures = self.course.fixtures.iter().copied();
        match handle {
            PropId::Lane(item) => self.course.traffic.item(item, self.tick),
            PropId::Thing(_) => fixtures.find(|prop| prop.handle == handle),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let within_reach = area.inflate(ThingState::MAX_REACH);
        let fixtures = self.course.fixtures.iter().copied();
        fixtures
            .filter(move |prop| within_reach.contains(prop.position))
            .chain(self.course.traffic.items_in(area, self.tick))
    }
}
