//! Flies are a bonus, caught by tongue or by landing on them.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Score;
use tugpond_shared::units::TILE;

use crate::game::flow::Scored;
use crate::game::frog::Frog;
use crate::game::world::{Around, Outbox, Position};

const FLY_POINTS: Score = Score(200);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(eat);
}

#[derive(Event)]
pub(in crate::game) struct FlyCaught {
    pub(in crate::game) frog: Entity,
    pub(in crate::game) fly: Entity,
}

pub(super) fn land_on_flies(
    mut commands: Commands,
    around: Around,
    frogs: Query<(Entity, &Frog, &Position)>,
) {
    for (frog, _, position) in frogs.iter().filter(|(_, frog, _)| frog.is_standing()) {
        let flies = around
            .within(TILE / 4.0, position.0)
            .filter(|prop| prop.state == ThingState::Fly);
        for fly in flies.filter_map(|fly| around.entity(fly.handle)) {
            commands.trigger(FlyCaught { frog, fly });
        }
    }
}

fn eat(
    caught: On<FlyCaught>,
    mut commands: Commands,
    mut outbox: ResMut<Outbox>,
    places: Query<&Position>,
    frogs: Query<&Frog>,
) {
    // Two frogs may reach it in one tick, and only the first finds it still there.
    let (Ok(position), Ok(frog)) = (places.get(caught.fly), frogs.get(caught.frog)) else {
        return;
    };
    outbox.effect(EffectKind::FlyEaten, position.0, frog.player);
    commands.entity(caught.fly).despawn();
    commands.trigger(Scored {
        entity: caught.frog,
        points: FLY_POINTS,
    });
}
