//! Players come and go. Those who have banked something are remembered by name.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Tile;

use super::Wilds;
use crate::game::frog::{Frog, Life};
use crate::game::team::{Points, Scored};
use crate::save_format::Resident;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(credit_haul).add_observer(remember_home);
}

#[derive(Resource)]
pub(super) struct Residents(BTreeMap<PlayerName, Resident>);

impl Residents {
    pub(super) fn new(known: BTreeMap<PlayerName, Resident>) -> Residents {
        Residents(known)
    }
}

/// Where four frogs sit in a pond.
pub(super) fn seats_at(pond: Tile) -> [Tile; 4] {
    [(1, 0), (0, 1), (0, -1), (-1, 0)].map(|(x, y)| Tile::new(pond.x + x, pond.y + y))
}

pub(super) fn seat_at(pond: Tile, player: PlayerId) -> Tile {
    let seats = seats_at(pond);
    seats[usize::from(player.0) % seats.len()]
}

/// Recognises the frogs that have just joined, or all of them in a world that has just opened.
pub(super) fn welcome(
    residents: Res<Residents>,
    mut frogs: Query<(Ref<Frog>, &Name, &mut Points, &mut Position)>,
) {
    for (frog, name, mut points, mut position) in &mut frogs {
        if !frog.is_added() && !residents.is_added() {
            continue;
        }
        if let Some(resident) = residents.0.get(&PlayerName::new(name)) {
            points.0 = resident.haul;
            position.0 = seat_at(resident.home, frog.player).centre();
        }
    }
}

pub(super) fn choose_comebacks(wilds: Res<Wilds>, mut frogs: Query<(&Frog, &mut Life, &Position)>) {
    for (frog, mut life, position) in &mut frogs {
        if !frog.is_in_play() && life.comeback.is_none() {
            life.comeback = Some(seat_at(
                wilds.nearest_pond(Tile::containing(position.0)),
                frog.player,
            ));
        }
    }
}

fn credit_haul(
    scored: On<Scored>,
    world: Option<Res<Wilds>>,
    residents: Option<ResMut<Residents>>,
    frogs: Query<(&Name, &Position)>,
) {
    if let (Some(wilds), Some(mut residents), Ok((name, position))) =
        (world, residents, frogs.get(scored.entity))
    {
        let home = wilds.nearest_pond(Tile::containing(position.0));
        let resident = residents
            .0
            .entry(PlayerName::new(name))
            .or_insert(Resident {
                haul: Score(0),
                home,
            });
        resident.haul.0 = resident.haul.0.saturating_add(scored.points.0);
    }
}

fn remember_home(
    left: On<Remove, Frog>,
    world: Option<Res<Wilds>>,
    residents: Option<ResMut<Residents>>,
    frogs: Query<(&Name, &Position)>,
) {
    if let (Some(wilds), Some(mut residents), Ok(frog)) = (world, residents, frogs.get(left.entity))
    {
        move_home(&mut residents.0, &wilds, frog);
    }
}

fn move_home(
    residents: &mut BTreeMap<PlayerName, Resident>,
    wilds: &Wilds,
    (name, position): (&Name, &Position),
) {
    if let Some(resident) = residents.get_mut(&PlayerName::new(name)) {
        resident.home = wilds.nearest_pond(Tile::containing(position.0));
    }
}

/// As if everyone left now.
pub(super) fn capture(world: &World, wilds: &Wilds) -> BTreeMap<PlayerName, Resident> {
    let mut residents = world.resource::<Residents>().0.clone();
    if let Some(mut frogs) = world.try_query_filtered::<(&Name, &Position), With<Frog>>() {
        frogs
            .iter(world)
            .for_each(|frog| move_home(&mut residents, wilds, frog));
    }
    residents
}
