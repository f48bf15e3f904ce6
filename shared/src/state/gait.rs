//! The state of a frog's legs. `hop.rs` advances it.

use serde::{Deserialize, Serialize};

use super::PropId;
use crate::units::{Angle, Direction, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gait {
    pub facing: Direction,
    pub ride: Option<Ride>,
    pub hop: Option<Hop>,
    /// The one press that waits for the landing.
    pub queued: Option<Direction>,
    /// Set by a stomp, until the next hop.
    pub braced: bool,
    /// Which way a rope pulls, while it pulls too hard to hop against.
    pub strain: Option<Angle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ride {
    pub carrier: PropId,
    /// From the carrier's centre, along the world's axes.
    pub offset: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hop {
    /// Ticks flown, below `HOP_TICKS`.
    pub elapsed: u8,
    /// The whole way from take-off to landing.
    pub stride: Point,
}
