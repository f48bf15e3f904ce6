//! What a tick has to tell the water and the players.

use bevy::math::Vec2;

use crate::effect::{Effect, EffectKind};
use crate::state::PlayerId;
use crate::units::Point;
use crate::water::Splash;

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct TickEvents {
    pub effects: Vec<Effect>,
    pub splashes: Vec<Splash>,
}

impl TickEvents {
    pub fn effect(&mut self, kind: EffectKind, at: Vec2, by: impl Into<Option<PlayerId>>) {
        self.effects.push(Effect {
            kind,
            at: Point::nearest(at),
            by: by.into(),
        });
    }
}
