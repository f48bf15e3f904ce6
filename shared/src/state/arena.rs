//! The state of what only Party's arenas have.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::units::Ticks;

/// One of the two teams of a game with sides.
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
pub enum Side {
    #[default]
    Sun,
    Moon,
}

impl Side {
    pub const ALL: [Side; 2] = [Self::Sun, Self::Moon];

    /// Its place in [`Side::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Side {
        Self::ALL[1 - self.index()]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sun => "Sun",
            Self::Moon => "Moon",
        }
    }
}

/// A rooted lily pad, which is dry footing until it has sunk. Once it has begun to sink it always
/// finishes, so a client knows what a hop will meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lily {
    /// Ticks since it began to sink, or 0 while it is firm.
    sinking: u8,
}

impl Lily {
    /// How long it gives warning.
    pub const SINKING_TIME: Ticks = Ticks::from_seconds(2.0);

    pub fn start_sinking(&mut self) {
        self.sinking = self.sinking.max(1);
    }

    pub fn is_firm(self) -> bool {
        self.sinking == 0
    }

    pub fn is_under(self) -> bool {
        u32::from(self.sinking) >= Self::SINKING_TIME.0
    }

    /// For drawing: from 0, firm, to 1, under water.
    pub fn sunk_share(self) -> f32 {
        (f32::from(self.sinking) / Self::SINKING_TIME.0 as f32).min(1.0)
    }

    pub fn after(self, time: Ticks) -> Lily {
        let sinking = match u32::from(self.sinking) {
            0 => 0,
            so_far => so_far.saturating_add(time.0).min(Self::SINKING_TIME.0) as u8,
        };
        Lily { sinking }
    }
}
