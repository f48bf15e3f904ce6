//! The part of a mode's rules that a client needs, to predict its frogs and highlight their targets.

use crate::state::{Condition, Fate};
use crate::status::Mode;
use crate::units::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveRules {
    pub has_tongue: bool,
    pub has_stomp: bool,
    /// Water kills at once, with no time to be saved.
    pub water_kills: bool,
    /// Hopping into a wall or a filled bay kills.
    pub walls_kill: bool,
    /// A frog that is hit or drowns lies dazed instead of dying.
    pub harm_dazes: bool,
    /// Frogs swing and are flung, tongues grab ropes, and ropes sweep floating cargo along.
    pub has_lively_ropes: bool,
    /// A swimmer beside a bank can hop out.
    pub has_low_banks: bool,
    /// Any frog may pull any other, whatever their players allow.
    pub anyone_may_pull: bool,
    /// A stomp that comes sooner after the last one only braces.
    pub stomp_interval: Ticks,
    /// How long it takes to get back the wind that a wave costs.
    pub stomp_rest: Ticks,
    /// A remote player's stomp counts as made with the friend's that it was meant to go with.
    pub shares_beats: bool,
    /// With nothing in front of it, a tongue takes a target in any direction.
    pub aims_all_round: bool,
}

impl MoveRules {
    pub(crate) const CLASSIC: MoveRules = MoveRules {
        has_tongue: true,
        has_stomp: true,
        water_kills: false,
        walls_kill: false,
        harm_dazes: false,
        has_lively_ropes: false,
        has_low_banks: false,
        anyone_may_pull: false,
        stomp_interval: Ticks::from_seconds(0.2),
        stomp_rest: Ticks(0),
        shares_beats: true,
        aims_all_round: false,
    };

    /// The condition in which `fate` leaves a frog.
    pub fn knocked_out(self, fate: Fate) -> Condition {
        // One that was swept into a wall has nowhere to lie.
        if self.harm_dazes && fate != Fate::SweptAway {
            Condition::Dazed { left: u8::MAX }
        } else {
            Condition::Dead(fate)
        }
    }
}

impl Mode {
    pub fn move_rules(self) -> MoveRules {
        match self {
            Self::Campaign | Self::Wilds => MoveRules::CLASSIC,
            Self::Arcade => MoveRules {
                has_tongue: false,
                has_stomp: false,
                water_kills: true,
                walls_kill: true,
                ..MoveRules::CLASSIC
            },
            Self::Party => MoveRules {
                stomp_interval: Ticks::from_seconds(0.6),
                // Or stomping without pause would be as good as choosing the moment.
                stomp_rest: Ticks::from_seconds(2.5),
                shares_beats: false,
                // Keys turn a frog only by hopping, which would put them far behind a mouse.
                aims_all_round: true,
                has_lively_ropes: true,
                has_low_banks: true,
                anyone_may_pull: true,
                ..MoveRules::CLASSIC
            },
            Self::Together => MoveRules {
                harm_dazes: true,
                has_lively_ropes: true,
                has_low_banks: true,
                anyone_may_pull: true,
                ..MoveRules::CLASSIC
            },
        }
    }
}
