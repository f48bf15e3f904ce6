//! The games. Each is a plugin that prepares its arena, runs its systems and awards points.

mod heist;
mod polo;
mod sumo;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sumo::plugin, heist::plugin, polo::plugin));
}
