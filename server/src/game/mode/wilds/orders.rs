//! Building and travelling, as asked for from a player's menus.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::units::{Ticks, Tile};
use tugpond_shared::wilds::{Building, MAX_OBJECTS, Order};

use super::residents::seat_at;
use super::treasury::Treasury;
use super::{Wilds, notify, persistence, site};
use crate::game::frog::{Frog, Life};
use crate::game::world::{Outbox, SpatialQuery};

/// Long enough for the tongue to let go of its cargo.
const TRAVEL_TIME: Ticks = Ticks::from_seconds(0.25);

/// What a frog's player last asked for, until it is done or refused.
#[derive(Component)]
pub(super) struct Ordered(Order);

/// In another mode it does nothing.
pub(in crate::game) fn order(mut frog: EntityWorldMut, order: Order) {
    if frog.world().contains_resource::<Wilds>() {
        frog.insert(Ordered(order));
    }
}

pub(super) fn obey(
    mut commands: Commands,
    around: SpatialQuery,
    mut wilds: ResMut<Wilds>,
    mut treasury: ResMut<Treasury>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(Entity, &Ordered, &mut Frog, &mut Life, &Position)>,
    states: Query<&Replicated>,
) {
    for (entity, &Ordered(order), mut frog, mut life, position) in &mut frogs {
        commands.entity(entity).remove::<Ordered>();
        match order {
            Order::Travel(pond) if wilds.atlas.ponds.contains_key(&pond) => {
                if frog.is_in_play() {
                    life.retire(&mut frog, **around.now + TRAVEL_TIME);
                }
                life.comeback = Some(seat_at(pond, frog.player));
            }
            Order::Travel(_) => notify(&mut outbox, frog.player, "Nobody has found a pond there."),
            Order::Build(_) if !frog.is_in_play() => {}
            Order::Build(building) => {
                let site = building.site(Tile::containing(position.0), frog.gait.facing);
                if let Err(refusal) = permit(building, site, &around, &treasury, &states) {
                    notify(&mut outbox, frog.player, &refusal);
                    continue;
                }
                treasury.ledger.banked -= building.price();
                treasury.ledger.spent += building.price();
                persistence::spawn(&mut commands, site.centre(), building.state());
                wilds.note([(site, building.state())].into_iter());
                outbox.effect(EffectKind::Built, site.centre(), frog.player);
                // Other orders wait for the next tick, in which they can see this building.
                return;
            }
        }
    }
}

fn permit(
    building: Building,
    site: Tile,
    around: &SpatialQuery,
    treasury: &Treasury,
    states: &Query<&Replicated>,
) -> Result<(), String> {
    let (name, price, stock) = (building.name(), building.price(), treasury.ledger.banked);
    if stock < price {
        return Err(format!(
            "A {name} takes {price} metal, and the stock has {stock}."
        ));
    }
    site::check(building, site, around).map_err(|flaw| format!("A {name} {flaw}."))?;
    if persistence::count(states) >= MAX_OBJECTS {
        return Err(format!(
            "The world is full: it holds {MAX_OBJECTS} things, so nothing more can be built."
        ));
    }
    Ok(())
}
