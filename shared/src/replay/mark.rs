//! The moments that a timeline points out.

use serde::{Deserialize, Serialize};

use crate::effect::EffectKind;
use crate::message::Announcement;
use crate::party::PartyStage;
use crate::units::Ticks;

/// Stored in replays, so it grows only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MarkKind {
    Accident,
    Rescue,
    Checkpoint,
    /// A bay was filled, something was brought home, or a party's round was won.
    Goal,
    /// The level was completed in this time.
    Finish(Ticks),
}

impl MarkKind {
    pub(super) fn of_effect(kind: EffectKind) -> Option<MarkKind> {
        match kind {
            EffectKind::Died(_) => Some(Self::Accident),
            EffectKind::Rescued => Some(Self::Rescue),
            EffectKind::CheckpointReached => Some(Self::Checkpoint),
            EffectKind::BayFilled | EffectKind::Banked(_) => Some(Self::Goal),
            _ => None,
        }
    }

    pub(super) fn of_announcement(announcement: &Announcement) -> Option<MarkKind> {
        match announcement {
            Announcement::LevelComplete { time, .. } => Some(Self::Finish(*time)),
            Announcement::LodeWon => Some(Self::Goal),
            Announcement::Party(party) if party.stage == PartyStage::RoundOver => Some(Self::Goal),
            _ => None,
        }
    }
}
