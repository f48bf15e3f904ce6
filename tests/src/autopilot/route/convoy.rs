//! Times the hops of a tethered pair over land, so that no wheel meets a frog or their rope.

use std::collections::{BTreeMap, VecDeque};

use tugpond_shared::units::{Direction, TILE, Tick, Ticks, Tile};

use super::{Course, DELAYS, Distances, Footing, Goal, HOP_PACE};
use crate::autopilot::keyboard::SWAP_TIME;
use crate::autopilot::plan::Role;

/// How far ahead it looks for a gap.
const HORIZON: Ticks = Ticks::from_seconds(40.0);
/// The lanes are looked at once in this many ticks.
const SAMPLING: usize = 3;
/// Frogs that take turns keep this much of the tether slack, in world units.
const SLACK: f32 = 0.4 * TILE;

#[derive(Clone, Debug)]
pub(in crate::autopilot) struct Convoy {
    /// In the order in which they are made.
    pub(in crate::autopilot) hops: Vec<TimedHop>,
    pub(in crate::autopilot) end: Tick,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::autopilot) struct TimedHop {
    pub(in crate::autopilot) role: Role,
    pub(in crate::autopilot) way: Direction,
    pub(in crate::autopilot) at: Tick,
}

struct Member {
    role: Role,
    /// Where it has been, ending with where it is.
    trail: Vec<Tile>,
    ahead: VecDeque<Direction>,
}

impl Member {
    fn tile(&self) -> Tile {
        self.trail[self.trail.len() - 1]
    }
}

impl Convoy {
    /// With `takes_turns` only one frog hops at a time, beginning with the first.
    pub(in crate::autopilot) fn plan(
        course: &Course,
        pair: [(Role, Tile); 2],
        goal: Goal,
        tether: f32,
        takes_turns: bool,
    ) -> Option<Convoy> {
        let [first, second] = pair.map(|(role, tile)| {
            let path = Distances::new(course, tile, goal, Footing::Dry).path_from(tile)?;
            Some(Member {
                role,
                trail: vec![tile],
                ahead: path.into(),
            })
        });
        let mut members = [first?, second?];
        // Times count from tick 0 until a gap is found.
        let (mut now, mut hops, mut active) = (Tick(0), Vec::new(), 0);
        let mut occupied = BTreeMap::<Tile, (Tick, Tick)>::new();
        while members.iter().any(|member| !member.ahead.is_empty()) {
            let began = now;
            let mut covered = covered_tiles(&members, tether);
            if takes_turns && !may_hop(&members, active, tether) {
                active = 1 - active;
                may_hop(&members, active, tether).then_some(())?;
                now = now + SWAP_TIME;
            }
            for (index, member) in members.iter_mut().enumerate() {
                if (index == active || !takes_turns)
                    && let Some(way) = member.ahead.pop_front()
                {
                    member.trail.push(member.tile().neighbour(way));
                    let role = member.role;
                    hops.push(TimedHop { role, way, at: now });
                }
            }
            now = now + HOP_PACE;
            covered.extend(covered_tiles(&members, tether));
            for tile in covered {
                occupied.entry(tile).or_insert((began, now)).1 = now;
            }
        }

        let (view, margin) = (course.view, DELAYS[1]);
        occupied.retain(|tile, _| view.traffic.runs_through(*tile));
        let from = |start: Tick, time: Tick| start + time.since(Tick(0));
        let is_clear = |start: &Tick| {
            occupied.iter().all(|(tile, (first, last))| {
                let span = (from(*start, *first) - margin).0..=(from(*start, *last) + margin).0;
                span.step_by(SAMPLING).all(|tick| {
                    let area = tile.rect().inflate(-TILE / 4.0);
                    (view.traffic.items_in(area, Tick(tick))).all(|item| item.state.carries())
                })
            })
        };
        let waits = (margin.0..HORIZON.0).step_by(SAMPLING);
        let start = waits.map(|wait| view.tick + Ticks(wait)).find(is_clear)?;
        for hop in &mut hops {
            hop.at = from(start, hop.at);
        }
        let end = from(start, now);
        Some(Convoy { hops, end })
    }
}

fn may_hop(members: &[Member; 2], index: usize, tether: f32) -> bool {
    let (member, other) = (&members[index], members[1 - index].tile().centre());
    let apart = |tile: Tile| tile.centre().distance(other);
    member.ahead.front().is_some_and(|way| {
        let after = apart(member.tile().neighbour(*way));
        tether == 0.0 || after <= (tether - SLACK).max(apart(member.tile()))
    })
}

/// The tiles under the frogs, between them, and under the slack that drags behind them.
fn covered_tiles([first, second]: &[Member; 2], tether: f32) -> Vec<Tile> {
    const SAMPLES: u8 = 24;
    let [from, to] = [first, second].map(|member| member.tile().centre());
    let slack = ((tether - from.distance(to)) / 2.0 / TILE).ceil() as usize;
    let between = (0..=SAMPLES)
        .filter(|_| tether > 0.0)
        .map(|sample| Tile::containing(from.lerp(to, f32::from(sample) / f32::from(SAMPLES))));
    let trails = [first, second].map(|member| member.trail.iter().rev().take(slack + 1).copied());
    between.chain(trails.into_iter().flatten()).collect()
}
