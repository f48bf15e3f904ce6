//! The replicated state of machines: switches that sense weight, pull or waves, and the barriers
//! that they move.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::units::Ticks;

/// Joins switches to barriers. Each is drawn in its own colour and with its own symbol.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Reflect,
)]
#[non_exhaustive]
pub enum Link {
    #[default]
    Red,
    Blue,
    Yellow,
    Green,
    Purple,
    Orange,
    White,
    Pink,
}

impl Link {
    pub const ALL: [Link; 8] = [
        Self::Red,
        Self::Blue,
        Self::Yellow,
        Self::Green,
        Self::Purple,
        Self::Orange,
        Self::White,
        Self::Pink,
    ];
}

/// How near a machine is to switching, in steps coarse enough that a tremble sends nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gauge(u8);

impl Gauge {
    const STEPS: u8 = 16;

    /// Rounds down, so that only a fraction of 1 or more shows as full.
    pub fn new(fraction: f32) -> Gauge {
        Gauge((fraction.clamp(0.0, 1.0) * f32::from(Self::STEPS)) as u8)
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.0.min(Self::STEPS)) / f32::from(Self::STEPS)
    }
}

/// A plate, a pull ring or a bell buoy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Switch {
    pub link: Link,
    pub is_on: bool,
    /// While it is off, its load against what it needs. While it is on, the time that it has left.
    pub gauge: Gauge,
}

impl Switch {
    pub fn off(link: Link) -> Switch {
        Switch {
            link,
            is_on: false,
            gauge: Gauge::default(),
        }
    }
}

/// A gate, a drawbridge or a sluice. A drawbridge is open when it is down and can be crossed.
///
/// Once it has begun to move it always finishes, and only then does `is_open` change. So a client
/// knows [`Barrier::TRAVEL`] ahead what a hop will meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Barrier {
    pub link: Link,
    pub is_open: bool,
    /// How near its switches are to moving it.
    pub gauge: Gauge,
    /// Ticks until `is_open` changes, or 0 at rest.
    travel_left: u8,
}

impl Barrier {
    /// Longer than a client on the bad link predicts ahead.
    pub const TRAVEL: Ticks = Ticks(24);

    pub fn at_rest(link: Link, is_open: bool) -> Barrier {
        Barrier {
            link,
            is_open,
            gauge: Gauge::default(),
            travel_left: 0,
        }
    }

    pub fn is_moving(self) -> bool {
        self.travel_left > 0
    }

    /// Sets it on its way to the other position, unless it is moving already.
    pub fn start_moving(&mut self) {
        if !self.is_moving() {
            self.travel_left = Self::TRAVEL.0 as u8;
        }
    }

    /// How it will be after `time`, if nothing sets it moving anew.
    pub fn after(self, time: Ticks) -> Barrier {
        let travel_left = u32::from(self.travel_left).saturating_sub(time.0) as u8;
        Barrier {
            is_open: self.is_open != (self.is_moving() && travel_left == 0),
            travel_left,
            ..self
        }
    }

    /// For drawing: from 0, shut, to 1, wide open.
    pub fn openness(self) -> f32 {
        let left = (f32::from(self.travel_left) / Self::TRAVEL.0 as f32).min(1.0);
        match (self.is_open, self.is_moving()) {
            (true, false) => 1.0,
            (false, false) => 0.0,
            (true, true) => left,
            (false, true) => 1.0 - left,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_barrier_changes_only_at_the_end_of_its_travel() {
        let mut gate = Barrier::at_rest(Link::Red, false);
        assert_eq!(gate.after(Ticks(100)), gate);
        gate.start_moving();
        let nearly = gate.after(Ticks(Barrier::TRAVEL.0 - 1));
        assert!(!nearly.is_open && nearly.openness() > 0.9);
        assert_eq!(nearly.after(Ticks(1)), Barrier::at_rest(Link::Red, true));
        assert_eq!(gate.after(Ticks(100)), Barrier::at_rest(Link::Red, true));
    }
}
