//! What a seat can be played with.

use bevy::prelude::*;

use crate::base::action::KeySet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keys(KeySet),
    Pad(Entity),
}

impl Device {
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }
}
