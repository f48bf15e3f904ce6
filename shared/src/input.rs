//! What one player does in one tick.

use serde::{Deserialize, Serialize};

use crate::units::{Angle, Direction};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// A direction pressed in this tick.
    pub hop: Option<Direction>,
    /// Stomp pressed in this tick.
    pub stomp: bool,
    /// Whether the tongue button is down. The server tells taps from holds.
    pub tongue: bool,
    /// Where a mouse or stick aims the tongue. Without it, the frog aims where it faces.
    pub aim: Option<Angle>,
}

impl Input {
    /// One input in which everything is pressed that is in this one or in `later`.
    pub fn then(self, later: Input) -> Input {
        Input {
            hop: later.hop.or(self.hop),
            stomp: later.stomp || self.stomp,
            tongue: later.tongue || self.tongue,
            aim: later.aim,
        }
    }

    /// What to assume for a tick whose input has not arrived: what was held stays held.
    pub fn held(self) -> Input {
        Input {
            hop: None,
            stomp: false,
            ..self
        }
    }
}
