//! Ropes in the world, tied to things.

use bevy::ecs::component::Component;
use bevy::math::Vec2;

use crate::component::Position;
use crate::rope::{Grip, Rope, RopeEnd, RopeMark, RopeSpec};
use crate::state::{LaneItemId, PropId, ROPE_POINTS, RopePoint, RopeState};
use crate::units::Tile;

/// World units above the ground at which ropes are held.
pub(super) const HOLD_HEIGHT: f32 = 10.0;
/// Newtons at which a rope looks as taut as it gets.
const FULL_TENSION: f32 = 150.0;
/// Tension is told in steps this coarse, so that a rope which only trembles sends nothing.
const TENSION_STEP: u8 = 15;

/// What one end of a rope is fixed to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    To {
        handle: PropId,
        offset: Vec2,
    },
    Peg(Vec2),
    /// A point along another rope.
    OnRope {
        handle: PropId,
        mark: RopeMark,
    },
}

/// A rope and what it is tied to.
#[derive(Component)]
#[require(Position)]
pub struct TiedRope {
    pub rope: Rope,
    pub is_tongue: bool,
    pub(super) ties: [Tie; 2],
    /// Newtons on each end in this tick.
    pub(super) forces: [Vec2; 2],
    pub(super) tugged: Option<LaneItemId>,
    /// Each gate that has shut on it, and where.
    pub(super) pinches: Vec<(Tile, RopeMark)>,
    /// Where gates and tongues hold it in this tick.
    pub(super) grips: Vec<Grip>,
    /// The centres of the posts that it presses on in this tick.
    pub(super) wraps: Vec<Vec2>,
}

impl Tie {
    pub fn centre_of(handle: PropId) -> Tie {
        Tie::To {
            handle,
            offset: Vec2::ZERO,
        }
    }

    fn handle(self) -> Option<PropId> {
        match self {
            Tie::To { handle, .. } | Tie::OnRope { handle, .. } => Some(handle),
            Tie::Peg(_) => None,
        }
    }
}

impl TiedRope {
    /// Each end is a tie and where that is now. `length` is in world units.
    pub fn new(ends: [(Tie, Vec2); 2], length: f32) -> TiedRope {
        let places = ends.map(|(_, position)| RopeEnd {
            position,
            height: HOLD_HEIGHT,
            ..RopeEnd::default()
        });
        let rope = Rope::new(RopeSpec::TONGUE, &places, length);
        TiedRope::tying(rope, ends.map(|(tie, _)| tie))
    }

    pub(super) fn tying(rope: Rope, ties: [Tie; 2]) -> TiedRope {
        TiedRope {
            rope,
            ties,
            is_tongue: false,
            forces: [Vec2::ZERO; 2],
            tugged: None,
            pinches: Vec::new(),
            grips: Vec::new(),
            wraps: Vec::new(),
        }
    }

    pub fn ties(&self) -> [Tie; 2] {
        self.ties
    }

    /// What each end is tied to, unless that is a peg.
    pub fn ends(&self) -> [Option<PropId>; 2] {
        self.ties.map(Tie::handle)
    }

    /// Each thing that it is tied to, with the newtons that it pulls on it and what is at the other end.
    pub fn pulls(&self) -> impl Iterator<Item = (PropId, Vec2, Option<PropId>)> {
        let (ends, forces) = (self.ends(), self.forces);
        (0..2).filter_map(move |side| Some((ends[side]?, forces[side], ends[1 - side])))
    }

    /// A lane item that this rope pulls on hard enough to take it from its lane.
    pub fn tugged_lane_item(&self) -> Option<LaneItemId> {
        self.tugged
    }

    pub fn retie(&mut self, old: PropId, new: PropId) {
        for tie in &mut self.ties {
            if let Tie::To { handle, .. } = tie
                && *handle == old
            {
                *handle = new;
            }
        }
    }

    /// If it runs through the gate that has just shut at `gate`, it is held fast there until that
    /// opens. Gives the point that is held.
    pub fn pinch(&mut self, gate: Vec2) -> Option<Vec2> {
        let (mark, tile) = (self.rope.mark_near(gate), Tile::containing(gate));
        let point = self.rope.at_mark(mark)?.position;
        (Tile::containing(point) == tile).then(|| {
            self.pinches.push((tile, mark));
            point
        })
    }

    /// The position of its first end, and the few points that travel in a snapshot.
    pub fn replicated(&self) -> (Vec2, RopeState) {
        let last = self.rope.points().len() - 1;
        let origin = self.rope.point(0).truncate().round();
        let control_point = |index: usize| {
            let along = (index * last) as f32 / (ROPE_POINTS - 1) as f32;
            let [before, after] = [0, 1].map(|on| self.rope.point((along as usize + on).min(last)));
            let point = (before.lerp(after, along.fract()) - origin.extend(0.0)).round();
            RopePoint {
                x: point.x as i16,
                y: point.y as i16,
                height: point.z as u8,
            }
        };
        let newtons = self.forces[0].length().max(self.forces[1].length());
        let tension = (newtons / FULL_TENSION * f32::from(u8::MAX)) as u8;
        let state = RopeState {
            is_tongue: self.is_tongue,
            ends: self.ends(),
            points: std::array::from_fn(control_point),
            tension: tension - tension % TENSION_STEP,
        };
        (origin, state)
    }
}
