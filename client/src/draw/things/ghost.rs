//! The frogs of a run that is being raced: pale, see-through, and under the real ones.

use bevy::prelude::*;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;

use super::rope;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::outfit::Skin;
use crate::draw::stamp::Stamp;

const OPACITY: f32 = 0.75;
const BLEACHING: f32 = 0.5;

pub(in crate::draw) fn draw(canvas: &mut Canvas, ghost: &GameScene) {
    let pale = |stamp: Stamp| stamp.bleached(BLEACHING).faded(OPACITY);
    for tongue in ghost.ropes.iter().filter(|rope| rope.is_tongue) {
        rope::draw_bare(canvas, tongue, pale(Stamp::new("tongue", Vec2::ZERO)));
    }
    for prop in &ghost.props {
        if let ThingState::Frog(frog) = prop.state
            && frog.condition.is_present()
        {
            let skin = Skin::of(Outfit::default_for(frog.player).colour);
            let sprite = if frog.is_standing() {
                skin.sit
            } else {
                skin.hop
            };
            let stamp = Stamp::new(sprite, prop.position).heading(frog.gait.facing.vector());
            canvas.stamp(Layer::Frogs, pale(stamp));
        }
    }
}
