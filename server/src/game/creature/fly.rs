//! Flies are a bonus, caught by tongue or by landing on them.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Snack};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::status::Score;
use tugpond_shared::units::TILE;

use crate::game::frog::{Frog, SnackCaught};
use crate::game::team::Scored;
use crate::game::world::{Outbox, SpatialQuery};

const FLY_POINTS: Score = Score(200);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(eat);
}

pub(super) fn land_on_flies(
    mut commands: Commands,
    around: SpatialQuery,
    frogs: Query<(Entity, &Frog, &Position)>,
) {
    for (frog, _, position) in frogs.iter().filter(|(_, frog, _)| frog.is_standing()) {
        let reach = Rect::from_center_half_size(position.0, Vec2::splat(TILE / 4.0));
        for snack in
            (around.things_with::<Snack>(reach)).filter_map(|fly| around.entity(fly.handle))
        {
            commands.trigger(SnackCaught { frog, snack });
        }
    }
}

fn eat(
    caught: On<SnackCaught>,
    mut commands: Commands,
    mut outbox: ResMut<Outbox>,
    places: Query<&Position>,
    frogs: Query<&Frog>,
) {
    // Two frogs may reach it in one tick, and only the first finds it still there.
    let (Ok(position), Ok(frog)) = (places.get(caught.snack), frogs.get(caught.frog)) else {
        return;
    };
    outbox.effect(EffectKind::FlyEaten, position.0, frog.player);
    commands.entity(caught.snack).despawn();
    commands.trigger(Scored {
        entity: caught.frog,
        points: FLY_POINTS,
    });
}
