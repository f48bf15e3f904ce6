//! Ropes in the world: tied to things, pulling on them, rippling the water and cut by wheels.

mod lead;
mod pinch;
mod pull;
mod replicate;
mod wear;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::rope::{Grip, Rope, RopeEnd, RopeMark, RopeSpec};
use tugpond_shared::state::PropId;
use tugpond_shared::traffic::LaneItemId;

pub(super) use self::lead::Lead;
use super::schedule::{GameSystems, Step};
use super::world::publish;

/// World units above the ground at which ropes are held.
const HOLD_HEIGHT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pinch::pinch);
    app.add_systems(
        Step,
        (pinch::hold_fast, pull::share_out_masses, pull::pull)
            .chain()
            .in_set(GameSystems::Pull),
    );
    app.add_systems(
        Step,
        (wear::cut_by_wheels, wear::ripple)
            .chain()
            .in_set(GameSystems::RopeWear),
    );
    app.add_systems(
        Step,
        (replicate::replicate, publish)
            .chain()
            .in_set(GameSystems::RopeStates),
    );
}

/// What one end of a rope is fixed to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tie {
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

/// A rope and what it is tied to. It is despawned when either end is gone.
#[derive(Component)]
#[require(Position)]
pub(super) struct TiedRope {
    pub(super) rope: Rope,
    pub(super) is_tongue: bool,
    ties: [Tie; 2],
    /// Newtons on each end in this tick.
    forces: [Vec2; 2],
    tugged: Option<LaneItemId>,
    /// Each gate that has shut on it, and where.
    pinches: Vec<(Entity, RopeMark)>,
    /// Where gates and tongues hold it in this tick.
    grips: Vec<Grip>,
    /// The centres of the posts that it presses on in this tick.
    wraps: Vec<Vec2>,
}

impl Tie {
    pub(super) fn centre_of(handle: PropId) -> Tie {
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
    pub(super) fn new(ends: [(Tie, Vec2); 2], length: f32) -> TiedRope {
        let places = ends.map(|(_, position)| RopeEnd {
            position,
            height: HOLD_HEIGHT,
            ..default()
        });
        TiedRope {
            rope: Rope::new(RopeSpec::TONGUE, &places, length),
            ties: ends.map(|(tie, _)| tie),
            is_tongue: false,
            forces: [Vec2::ZERO; 2],
            tugged: None,
            pinches: Vec::new(),
            grips: Vec::new(),
            wraps: Vec::new(),
        }
    }

    pub(super) fn ties(&self) -> [Tie; 2] {
        self.ties
    }

    /// What each end is tied to, unless that is a peg.
    pub(super) fn ends(&self) -> [Option<PropId>; 2] {
        self.ties.map(Tie::handle)
    }

    /// Each thing that it is tied to, with the newtons that it pulls on it and what is at the other end.
    pub(super) fn pulls(&self) -> impl Iterator<Item = (PropId, Vec2, Option<PropId>)> {
        let (ends, forces) = (self.ends(), self.forces);
        (0..2).filter_map(move |side| Some((ends[side]?, forces[side], ends[1 - side])))
    }

    /// A lane item that this rope pulls on hard enough to take it from its lane.
    pub(super) fn tugged_lane_item(&self) -> Option<LaneItemId> {
        self.tugged
    }

    pub(super) fn retie(&mut self, old: PropId, new: PropId) {
        for tie in &mut self.ties {
            if let Tie::To { handle, .. } = tie
                && *handle == old
            {
                *handle = new;
            }
        }
    }

    /// In newtons.
    fn tension(&self) -> f32 {
        self.forces[0].length().max(self.forces[1].length())
    }
}
