//! Building, taking down, calling and travelling, as asked for from a player's menus.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::identity::Identity;
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, Tick, Ticks, Tile};
use tugpond_shared::wilds::{Building, MAX_OBJECTS, Order};

use super::builders::Built;
use super::calls::{Calling, arrival_beside};
use super::residents::seat_at;
use super::treasury::Treasury;
use super::{Wilds, notify, persistence, site};
use crate::game::frog::{Frog, Life, Owner, Roster};
use crate::game::world::{Outbox, SpatialQuery};
use crate::save_format::Builder;

/// Long enough for the tongue to let go of its cargo.
const TRAVEL_TIME: Ticks = Ticks::from_seconds(0.25);
const MAX_WAITING_ORDERS: usize = 8;
/// A pond that was warned against is built if it is asked for again within this time.
const CONFIRMATION_TIME: Ticks = Ticks::from_seconds(20.0);

/// What a frog's player has asked for, oldest first.
#[derive(Component, Default)]
pub(super) struct Orders {
    waiting: VecDeque<Order>,
    /// The site of the last pond that the player was warned against, and when.
    warned: Option<(Tile, Tick)>,
}

/// In another mode it does nothing.
pub(in crate::game) fn order(mut frog: EntityWorldMut, order: Order) {
    if !frog.world().contains_resource::<Wilds>() {
        return;
    }
    let mut orders = frog.entry::<Orders>().or_default().into_mut();
    if orders.waiting.len() < MAX_WAITING_ORDERS {
        orders.waiting.push_back(order);
    } else if let Some(&player) = frog.get::<PlayerId>() {
        notify(
            &mut frog.resource_mut(),
            player,
            "Too many orders at once: that one was dropped.",
        );
    }
}

#[derive(SystemParam)]
pub(super) struct Works<'w, 's> {
    commands: Commands<'w, 's>,
    around: SpatialQuery<'w>,
    wilds: ResMut<'w, Wilds>,
    treasury: ResMut<'w, Treasury>,
    outbox: ResMut<'w, Outbox>,
    states: Query<'w, 's, &'static Replicated>,
    built: Query<'w, 's, &'static Built>,
    roster: Res<'w, Roster>,
    callers: Query<'w, 's, &'static Position, With<Calling>>,
}

/// Who gives an order, and from where.
struct Worker {
    player: PlayerId,
    name: PlayerName,
    identity: Identity,
    tile: Tile,
    facing: Direction,
}

pub(super) fn obey(
    mut works: Works,
    mut frogs: Query<(
        Entity,
        &mut Orders,
        &mut Frog,
        &mut Life,
        &Position,
        &Name,
        &Owner,
    )>,
) {
    for (entity, mut orders, mut frog, mut life, position, name, owner) in &mut frogs {
        let Some(order) = orders.waiting.pop_front() else {
            continue;
        };
        let worker = Worker {
            player: frog.player,
            name: PlayerName::new(name),
            identity: owner.identity.clone(),
            tile: Tile::containing(position.0),
            facing: frog.gait.facing,
        };
        let now = **works.around.now;
        let is_in_play = frog.is_in_play();
        let travel = |to: Tile| {
            if is_in_play {
                life.retire(&mut frog, now + TRAVEL_TIME);
            }
            life.comeback = Some(to);
        };
        let outcome = match order {
            Order::Travel(pond) => works.way_to_pond(pond, &worker).map(travel),
            Order::Answer(caller) => works.way_to_caller(caller, &worker).map(travel),
            Order::Call => {
                works.commands.entity(entity).insert(Calling { since: now });
                Ok(())
            }
            Order::Build(_) | Order::TakeDown if !is_in_play => {
                Err("Wait until your frog is back.".to_owned())
            }
            Order::Build(building) => works.build(building, &worker, &mut orders.warned),
            Order::TakeDown => works.take_down(&worker),
        };
        match outcome {
            // Other orders wait for the next tick, in which they can see what has changed.
            Ok(()) if matches!(order, Order::Build(_) | Order::TakeDown) => return,
            Ok(()) => {}
            Err(refusal) => notify(&mut works.outbox, worker.player, &refusal),
        }
    }
}

impl Works<'_, '_> {
    fn way_to_pond(&self, pond: Tile, worker: &Worker) -> Result<Tile, String> {
        (self.wilds.atlas.ponds.contains_key(&pond))
            .then(|| seat_at(pond, worker.player))
            .ok_or_else(|| "Nobody has found a pond there.".into())
    }

    fn way_to_caller(&self, caller: PlayerId, worker: &Worker) -> Result<Tile, String> {
        if caller == worker.player {
            return Err("That call is your own.".into());
        }
        let position = (self.roster.frog(caller))
            .and_then(|frog| self.callers.get(frog).ok())
            .ok_or("That call for help is over.")?;
        arrival_beside(position.0, &self.around)
            .ok_or_else(|| "There is nowhere to stand near that call.".into())
    }

    fn build(
        &mut self,
        building: Building,
        worker: &Worker,
        warned: &mut Option<(Tile, Tick)>,
    ) -> Result<(), String> {
        let (what, price, stock) = (
            building.name(),
            building.price(),
            self.treasury.ledger.banked,
        );
        let (site, now) = (building.site(worker.tile, worker.facing), **self.around.now);
        if stock < price {
            return Err(format!(
                "A {what} takes {price} metal, and the stock has {stock}."
            ));
        }
        let state = site::check(building, site, worker.facing, &self.wilds, &self.around)
            .map_err(|flaw| format!("A {what} {flaw}."))?;
        if persistence::count(self.states) >= MAX_OBJECTS {
            return Err(format!(
                "The world is full: it holds {MAX_OBJECTS} things, so nothing more can be built."
            ));
        }
        let is_confirmed = (warned.take())
            .is_some_and(|(tile, when)| tile == site && now.since(when) < CONFIRMATION_TIME);
        if let Some(doubt) =
            site::doubt(building, site, &self.wilds, &self.around).filter(|_| !is_confirmed)
        {
            *warned = Some((site, now));
            return Err(format!(
                "A {what} here {doubt}. Build again to spend {price} metal on it anyway."
            ));
        }

        self.treasury.ledger.banked -= price;
        self.treasury.ledger.spent += price;
        let by = Some(Builder {
            name: worker.name.clone(),
            identity: worker.identity.clone(),
        });
        persistence::spawn(&mut self.commands, site.centre(), state).insert(Built { by });
        self.wilds.note([(site, state)].into_iter());
        self.outbox
            .effect(EffectKind::Built, site.centre(), worker.player);
        tracing::info!(x = site.x, y = site.y, "{} built a {what}", worker.name);
        Ok(())
    }

    fn take_down(&mut self, worker: &Worker) -> Result<(), String> {
        let near = self
            .around
            .props_near(worker.tile.neighbour(worker.facing).rect());
        let (building, thing, entity) = Building::ahead_of(worker.tile, worker.facing, near)
            .and_then(|(building, thing)| {
                Some((building, thing, self.around.entity(thing.handle)?))
            })
            .ok_or("There is nothing built in front of you to take down.")?;
        let (built, site) = (
            self.built.get(entity).ok(),
            Tile::containing(thing.position),
        );
        let is_pulley = |prop: Prop| matches!(prop.state, ThingState::Pulley { .. });
        if building == Building::Post && self.around.props_on(site).any(is_pulley) {
            return Err(
                "A ropeway ends at this post. Take it down first, at its other end.".into(),
            );
        }
        // Of all that can be built, only ponds also come with the world.
        if building == Building::HomePond {
            built.ok_or("This pond was here before anyone, and stays.")?;
            self.wilds.remove_pond(site);
        }
        let builder = built
            .and_then(|built| built.by.as_ref())
            .map(|builder| builder.name.as_str());
        tracing::info!(
            x = site.x,
            y = site.y,
            builder,
            "{} took down a {}",
            worker.name,
            building.name()
        );
        self.commands.entity(entity).despawn();
        self.treasury.refund(building.refund());
        self.outbox
            .effect(EffectKind::Built, thing.position, worker.player);
        Ok(())
    }
}
