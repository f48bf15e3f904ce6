//! What a snapshot says about each thing: just what drawing and prediction need.
//! These enums cross the wire, so they grow only by adding at the end.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::hop::Gait;
pub use crate::released::state::*;
use crate::shape::Shape;
use crate::traffic::LaneItemId;
use crate::units::{Angle, Point, TILE};

/// Names a thing for as long as it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(pub u32);

/// Names a player on one server. The lowest free number is used, from 0, so it also gives the
/// frog its colour and the number on its badge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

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
    /// On its own feet: the only condition in which it hops, and in which it is predicted.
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

    pub fn heading(&self) -> Angle {
        match *self {
            Self::Vehicle { heading, .. }
            | Self::Log { heading, .. }
            | Self::Turtles { heading, .. }
            | Self::Crocodile { heading, .. }
            | Self::Snake { heading }
            | Self::Pad { heading, .. }
            | Self::Raft { heading, .. } => heading,
            _ => Angle(0),
        }
    }

    pub fn shape(&self, centre: Vec2) -> Shape {
        let circle = |diameter: f32| (diameter, diameter, diameter / 2.0);
        let (length, width, corner_radius) = match *self {
            Self::Frog(_) | Self::Nugget { .. } => circle(26.0),
            Self::Rope(_) | Self::LaneGap(_) => circle(0.0),
            Self::Vehicle {
                kind: VehicleKind::Bike,
                ..
            } => (36.0, 18.0, 8.0),
            Self::Vehicle {
                kind: VehicleKind::Car,
                ..
            } => (60.0, 30.0, 8.0),
            Self::Vehicle {
                kind: VehicleKind::Lorry,
                ..
            } => (116.0, 32.0, 6.0),
            Self::Log { tiles, .. } | Self::Turtles { count: tiles, .. } => {
                (f32::from(tiles) * TILE, 34.0, 10.0)
            }
            Self::Crocodile { .. } => (3.0 * TILE, 32.0, 14.0),
            Self::Snake { .. } => (64.0, 16.0, 8.0),
            Self::Fly | Self::Post => circle(20.0),
            Self::Pad { .. } => circle(44.0),
            Self::Raft { .. } => (72.0, 72.0, 18.0),
            Self::StoneBox | Self::SteppingStone | Self::Bridge => (38.0, 38.0, 6.0),
            Self::Bay { .. } | Self::Checkpoint { .. } | Self::Deposit { .. } => circle(TILE),
            Self::MotherLode => circle(64.0),
            Self::HomePond => circle(110.0),
        };
        Shape {
            centre,
            heading: self.heading().vector(),
            half_size: Vec2::new(length, width) / 2.0,
            corner_radius,
        }
    }

    /// Whether a frog can ride it right now.
    pub fn carries(&self) -> bool {
        match *self {
            Self::Log { .. } | Self::Crocodile { .. } => true,
            Self::Turtles { dive, .. } => dive != Dive::Under,
            Self::Pad { load, .. } | Self::Raft { load, .. } => load != Self::SWAMPED,
            _ => false,
        }
    }

    /// Whether it turns its tile of water into somewhere to stand.
    pub fn is_floor(&self) -> bool {
        matches!(self, Self::SteppingStone | Self::Bridge)
    }

    /// Whether it keeps frogs off its tile.
    pub fn is_solid(&self) -> bool {
        matches!(
            self,
            Self::Post | Self::StoneBox | Self::Bay { filled_by: Some(_) }
        )
    }
}
