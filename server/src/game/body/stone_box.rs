//! Stone boxes: pushed a tile at a time or towed freely, until they sink into stepping stones.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::Tile;
use tugpond_shared::water::Splash;

use super::{Body, Support};
use crate::game::world::{Dormant, Outbox, SpatialQuery};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_sliding);
}

#[derive(Component, Default)]
pub(super) struct StoneBox {
    /// Where a push is taking it, and in how many ticks.
    sliding: Option<(Tile, u8)>,
}

/// A frog has hopped into this box.
#[derive(EntityEvent)]
pub(in crate::game) struct Shoved {
    pub(in crate::game) entity: Entity,
    pub(in crate::game) to: Tile,
}

/// A box has become the stepping stone `stone`. Triggered just before the box is despawned.
#[derive(EntityEvent)]
pub(in crate::game) struct BoxSank {
    pub(in crate::game) entity: Entity,
    pub(in crate::game) stone: Entity,
}

pub(in crate::game) fn stone_box(position: Vec2) -> impl Bundle {
    (
        Position(position),
        Replicated(ThingState::StoneBox),
        StoneBox::default(),
        Body::default(),
    )
}

fn start_sliding(shoved: On<Shoved>, mut boxes: Query<(&mut StoneBox, &mut Body)>) {
    if let Ok((mut stone, mut body)) = boxes.get_mut(shoved.entity) {
        // The frog has flown its first tick already, and the two arrive together.
        stone.sliding = Some((shoved.to, HOP_TICKS - 1));
        body.support = Support::Planted;
    }
}

pub(super) fn slide(mut boxes: Query<(&mut StoneBox, &mut Body, &mut Position), Without<Dormant>>) {
    for (mut stone, mut body, mut position) in &mut boxes {
        let Some((to, ticks)) = stone.sliding else {
            continue;
        };
        position.0 = position.lerp(to.centre(), 1.0 / f32::from(ticks));
        stone.sliding = (ticks > 1).then_some((to, ticks - 1));
        if stone.sliding.is_none() {
            body.support = Support::Loose;
        }
    }
}

pub(super) fn sink(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    boxes: Query<(Entity, &StoneBox, &Body, &Position), Without<Dormant>>,
) {
    let mut filled = Vec::new();
    for (entity, stone, _, position) in boxes.iter().filter(|(_, _, body, _)| !body.is_dozing()) {
        let tile = Tile::containing(position.0);
        if stone.sliding.is_some() || around.is_dry(tile) || filled.contains(&tile) {
            continue;
        }
        filled.push(tile);
        let stone = (
            Position(tile.centre()),
            Replicated(ThingState::SteppingStone),
        );
        let stone = commands.spawn(stone).id();
        (commands.entity(entity))
            .trigger(move |entity| BoxSank { entity, stone })
            .despawn();
        outbox.effect(EffectKind::Sank, tile.centre(), None);
        outbox.splashes.push(Splash::stomp(tile.centre()));
    }
}
