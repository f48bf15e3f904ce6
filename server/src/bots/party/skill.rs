//! What sets the three strengths apart. All play by the same tactics.

use tugpond_shared::party::Strength;
use tugpond_shared::units::Ticks;

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// How late it notices all but its own frog and the lanes.
    pub(super) reaction: Ticks,
    /// The least time from one hop to the next. A held key gives 9 ticks.
    pub(super) hop_time: Ticks,
    /// The least time between two thoughts while it sits.
    pub(super) glance: Ticks,
    /// The most radians by which a shot is off.
    pub(super) aim_error: f32,
    /// The chance that one thought overlooks a danger.
    pub(super) lapses: f32,
    /// From 0 to 1: how much its choices are whim rather than judgement.
    pub(super) sloppiness: f32,
}

impl Skill {
    pub(super) fn of(strength: Strength) -> Skill {
        match strength {
            Strength::Easy => Skill {
                reaction: Ticks(30),
                hop_time: Ticks(19),
                glance: Ticks(14),
                aim_error: 0.6,
                lapses: 0.3,
                sloppiness: 0.8,
            },
            Strength::Medium => Skill {
                reaction: Ticks(20),
                hop_time: Ticks(13),
                glance: Ticks(8),
                aim_error: 0.3,
                lapses: 0.1,
                sloppiness: 0.4,
            },
            Strength::Hard => Skill {
                reaction: Ticks(13),
                hop_time: Ticks(9),
                glance: Ticks(4),
                aim_error: 0.1,
                lapses: 0.01,
                sloppiness: 0.1,
            },
        }
    }
}
