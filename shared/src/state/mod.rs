//! What a snapshot says about each thing: just what drawing and prediction need.
//! These enums cross the wire, so they grow only by adding at the end.

mod arena;
pub(crate) mod gait;
mod works;

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

pub use self::arena::{Lily, Side};
use self::gait::Gait;
pub use self::works::{Ropeway, Seam, SeamKind, Wheel};
use crate::machine::{Barrier, Switch};
pub use crate::released::state::*;
use crate::units::{Angle, Point, TILE, Ticks};

/// Names a thing for as long as it exists.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ThingId(pub u32);

/// Names a player on one server. The lowest free number is used, from 0, so it also gives the
/// frog its colour and the number on its badge.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u16);

/// A lane, by its place among the level's lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LaneId(pub u16);

/// One of the items that pass along a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LaneItemId {
    pub lane: LaneId,
    pub index: i32,
}

/// Names anything that can be seen: a replicated thing, or an item that follows from the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PropId {
    Thing(ThingId),
    Lane(LaneItemId),
}

/// The worth of metal, which is also its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Density(pub u8);

/// One replicated thing at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thing {
    pub position: Point,
    pub state: ThingState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ThingState {
    Frog(FrogState),
    /// Its thing's position is that of its first end.
    Rope(RopeState),
    Vehicle {
        kind: VehicleKind,
        heading: Angle,
    },
    Log {
        tiles: u8,
        heading: Angle,
    },
    Turtles {
        count: u8,
        heading: Angle,
        dive: Dive,
    },
    Crocodile {
        heading: Angle,
        jaws_open: bool,
    },
    Snake {
        heading: Angle,
    },
    Fly,
    /// `load` runs from 0, riding high, to 255, swamped and under water for the moment.
    Pad {
        heading: Angle,
        load: u8,
    },
    Raft {
        heading: Angle,
        load: u8,
    },
    Post,
    StoneBox,
    /// A sunken box: it can be stood on, and it is a dam to the water.
    SteppingStone,
    Nugget {
        density: Density,
        afloat: bool,
    },
    Bay {
        filled_by: Option<PlayerId>,
    },
    /// Where nuggets are banked.
    HomePond,
    Checkpoint {
        reached: bool,
    },
    /// Unseen: marks where an item would be that has left its lane.
    LaneGap(LaneItemId),
    Deposit {
        density: Density,
    },
    Bridge,
    /// The goal of the open world: a deposit that never runs out.
    MotherLode,
    Plate(Switch),
    PullRing(Switch),
    Bell(Switch),
    Gate(Barrier),
    Drawbridge(Barrier),
    Sluice(Barrier),
    Lily(Lily),
    /// Only waves move it.
    Ball,
    /// The goal that `side` defends. It is `tiles` wide, and its mouth faces `heading`.
    Net {
        side: Side,
        tiles: u8,
        heading: Angle,
    },
    /// Where one side banks nuggets.
    TeamPond(Side),
    Seam(Seam),
    /// One tile of an islet.
    Rock,
    /// The stump of an old post, which nobody built.
    Pile,
    Wheel(Wheel),
    Ropeway(Ropeway),
    /// The far end of a ropeway.
    Pulley {
        is_running: bool,
    },
    /// A nugget on its way along a ropeway, whose cable is `height` world units up there.
    Bucket {
        density: Density,
        height: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum VehicleKind {
    Bike,
    Car,
    Lorry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Dive {
    Up,
    Warning,
    Under,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FrogState {
    pub player: PlayerId,
    pub gait: Gait,
    pub condition: Condition,
    /// What its tongue is stuck to.
    pub tongue: Option<PropId>,
    /// Whether frogs from other machines may pull it.
    pub pullable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    /// On its own feet: the only condition in which it hops.
    Afoot,
    /// Dragged along by a rope.
    Skidding,
    /// `breath` runs down from 255 to 0.
    Swimming {
        breath: u8,
    },
    Dead(Fate),
    /// Out of play for a moment and not drawn: it has just filled a bay, or its seat is held.
    Away,
    /// Lying helpless until a friend touches it. When `left` has run down from 255 to 0, it goes
    /// back to the checkpoint.
    Dazed {
        left: u8,
    },
    /// Planing over the water, in a swing or a fling.
    Skimming,
}

impl Condition {
    /// Whether the frog can act, and can come to harm.
    pub fn is_in_play(self) -> bool {
        match self {
            Self::Afoot | Self::Skidding | Self::Swimming { .. } | Self::Skimming => true,
            Self::Dead(_) | Self::Away | Self::Dazed { .. } => false,
        }
    }

    /// Whether the frog's body is in the world, to be pulled and to weigh on things.
    pub fn is_present(self) -> bool {
        self.is_in_play() || self.needs_rescue()
    }

    /// Whether the frog is waiting for a friend to save it.
    pub fn needs_rescue(self) -> bool {
        matches!(self, Self::Swimming { .. } | Self::Dazed { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    RunOver,
    Drowned,
    Bitten,
    SweptAway,
    Crashed,
    OutOfTime,
}

/// Control points in a rope's state, evenly spaced from one end to the other.
pub const ROPE_POINTS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RopeState {
    /// A frog's tongue, with the frog at its first end, or else a length of line.
    pub is_tongue: bool,
    /// What each end is tied to, so that it can be pinned to where that is drawn.
    pub ends: [Option<PropId>; 2],
    pub points: [RopePoint; ROPE_POINTS],
    /// From 0, slack, to 255, as taut as it gets.
    pub tension: u8,
}

/// Whole world units from the rope's first end, and above the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RopePoint {
    pub x: i16,
    pub y: i16,
    pub height: u8,
}

impl ThingState {
    /// No shape reaches farther than this from its centre, in world units.
    pub const MAX_REACH: f32 = 4.5 * TILE;
    /// The longest log or string of turtles.
    pub const MAX_TILES: u8 = 8;
    /// The load at which a pad or raft is under water.
    pub const SWAMPED: u8 = u8::MAX;

    /// That of a plate, a pull ring or a bell.
    pub fn switch(mut self) -> Option<Switch> {
        self.switch_mut().copied()
    }

    pub fn switch_mut(&mut self) -> Option<&mut Switch> {
        match self {
            Self::Plate(switch) | Self::PullRing(switch) | Self::Bell(switch) => Some(switch),
            _ => None,
        }
    }

    /// That of a gate, a drawbridge or a sluice.
    pub fn barrier(mut self) -> Option<Barrier> {
        self.barrier_mut().copied()
    }

    pub fn barrier_mut(&mut self) -> Option<&mut Barrier> {
        match self {
            Self::Gate(barrier) | Self::Drawbridge(barrier) | Self::Sluice(barrier) => {
                Some(barrier)
            }
            _ => None,
        }
    }

    /// How it will be after `time`, as far as that is certain: a barrier finishes its travel, and a
    /// lily its sinking.
    pub fn after(mut self, time: Ticks) -> ThingState {
        if let Some(barrier) = self.barrier_mut() {
            *barrier = barrier.after(time);
        }
        if let Self::Lily(lily) = &mut self {
            *lily = lily.after(time);
        }
        self
    }
}
