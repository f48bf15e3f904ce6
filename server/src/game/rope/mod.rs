//! Ropes in the world: tied to things, pulling on them, rippling the water and cut by wheels.

mod look;
mod pull;
mod tether;
mod tongue;
mod wear;

use bevy::prelude::*;
use tugpond_shared::rope::{Rope, RopeEnd, RopeSpec};
use tugpond_shared::state::PropId;
use tugpond_shared::traffic::LaneItemId;

pub(super) use self::tongue::Tongue;
use super::schedule::{GameSystems, Step};
use super::world::{Position, publish};

/// World units above the ground at which ropes are held.
const HOLD_HEIGHT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        (pull::share_out_masses, pull::pull)
            .chain()
            .in_set(GameSystems::Pull),
    );
    app.add_systems(
        Step,
        (
            tongue::flick,
            tongue::reel,
            tether::tie_pairs,
            wear::cut_by_wheels,
            wear::ripple,
            tongue::show,
            look::show,
            publish,
        )
            .chain()
            .in_set(GameSystems::Tongues),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tie {
    To { handle: PropId, offset: Vec2 },
    Peg(Vec2),
}

/// A rope and what it is tied to. It is despawned when either end is gone.
#[derive(Component)]
#[require(Position)]
pub(super) struct Line {
    rope: Rope,
    ties: [Tie; 2],
    is_tongue: bool,
    /// Newtons on each end in this tick.
    forces: [Vec2; 2],
    tugged: Option<LaneItemId>,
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
            Tie::To { handle, .. } => Some(handle),
            Tie::Peg(_) => None,
        }
    }
}

impl Line {
    /// Each end is a tie and where that is now. `length` is in world units.
    pub(super) fn new(ends: [(Tie, Vec2); 2], length: f32) -> Line {
        let places = ends.map(|(_, position)| RopeEnd {
            position,
            height: HOLD_HEIGHT,
            ..default()
        });
        Line {
            rope: Rope::new(RopeSpec::TONGUE, &places, length),
            ties: ends.map(|(tie, _)| tie),
            is_tongue: false,
            forces: [Vec2::ZERO; 2],
            tugged: None,
        }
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
