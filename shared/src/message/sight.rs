//! What a predicting client says of its screen with each action. Protocol 1 has no room for it.

use super::Seat;
use crate::highlight::Highlight;
use crate::units::{Tick, Ticks};

/// A client that sends it is sent the motion of the frogs and ropes near its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// How far behind its own frogs it draws the others.
    pub lag: Ticks,
    /// Each recent press of a tongue button, and what was highlighted then.
    pub shots: Vec<(Seat, Tick, Highlight)>,
}
