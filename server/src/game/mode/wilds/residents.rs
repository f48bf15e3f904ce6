//! Players come and go. Those who have banked something are remembered: by key, or by name if they
//! have none.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::identity::Identity;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Tile;

use super::Wilds;
use crate::game::frog::{Frog, Life, Owner};
use crate::game::team::{Points, Scored};
use crate::save_format::{Claimed, Resident};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(credit_haul).add_observer(remember_home);
}

#[derive(Resource)]
pub(super) struct Residents(BTreeMap<Identity, Resident>);

impl Residents {
    pub(super) fn new(known: BTreeMap<PlayerName, Resident>) -> Residents {
        let by_name = |(name, resident)| (Identity::Name(name), resident);
        Residents(known.into_iter().map(by_name).collect())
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

/// Gives a resident that is known by name to the first key that brings the name. A key that has a
/// haul of its own takes no other, and nobody's is taken while they are playing.
pub(super) fn claim(
    mut residents: ResMut<Residents>,
    mut frogs: Query<(Ref<Owner>, &mut Points)>,
    owners: Query<&Owner>,
) {
    for (owner, mut points) in &mut frogs {
        if !(owner.is_changed() || residents.is_added())
            || residents.0.contains_key(&owner.identity)
            || owner.identity.key().is_none()
        {
            continue;
        }
        let by_name = Identity::Name(owner.wanted_name.clone());
        if owners.iter().all(|other| other.identity != by_name)
            && let Some(resident) = residents.0.remove(&by_name)
        {
            let (name, key) = (&owner.wanted_name, &owner.identity);
            tracing::info!(%key, "the haul of {name} goes by key from now on");
            residents.0.insert(owner.identity.clone(), resident);
            points.0 = resident.haul;
        }
    }
}

/// Recognises the frogs that have just joined, or all of them in a world that has just opened.
pub(super) fn welcome(
    residents: Res<Residents>,
    mut frogs: Query<(Ref<Frog>, &Owner, &mut Points, &mut Position)>,
) {
    for (frog, owner, mut points, mut position) in &mut frogs {
        if !frog.is_added() && !residents.is_added() {
            continue;
        }
        if let Some(resident) = residents.0.get(&owner.identity) {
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
    frogs: Query<(&Owner, &Position)>,
) {
    if let (Some(wilds), Some(mut residents), Ok((owner, position))) =
        (world, residents, frogs.get(scored.entity))
    {
        let home = wilds.nearest_pond(Tile::containing(position.0));
        let resident = residents
            .0
            .entry(owner.identity.clone())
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
    frogs: Query<(&Owner, &Position)>,
) {
    if let (Some(wilds), Some(mut residents), Ok(frog)) = (world, residents, frogs.get(left.entity))
    {
        move_home(&mut residents.0, &wilds, frog);
    }
}

fn move_home(
    residents: &mut BTreeMap<Identity, Resident>,
    wilds: &Wilds,
    (owner, position): (&Owner, &Position),
) {
    if let Some(resident) = residents.get_mut(&owner.identity) {
        resident.home = wilds.nearest_pond(Tile::containing(position.0));
    }
}

/// For a world that has just been loaded.
pub(in crate::game) fn restore_claimed(world: &mut World, claimed: &Claimed) {
    if let Some(mut residents) = world.get_resource_mut::<Residents>() {
        for (&(key, seat), resident) in claimed {
            residents.0.insert(Identity::Key(key, seat), *resident);
        }
    }
}

pub(super) fn capture_by_name(world: &World) -> BTreeMap<PlayerName, Resident> {
    let by_name = |(identity, resident)| match identity {
        Identity::Name(name) => Some((name, resident)),
        Identity::Key(..) => None,
    };
    capture(world).into_iter().filter_map(by_name).collect()
}

pub(in crate::game) fn capture_claimed(world: &World) -> Claimed {
    let by_key = |(identity, resident)| match identity {
        Identity::Key(key, seat) => Some(((key, seat), resident)),
        Identity::Name(_) => None,
    };
    capture(world).into_iter().filter_map(by_key).collect()
}

/// As if everyone left now.
fn capture(world: &World) -> BTreeMap<Identity, Resident> {
    let wilds = world.resource();
    let mut residents = world.resource::<Residents>().0.clone();
    if let Some(mut frogs) = world.try_query_filtered::<(&Owner, &Position), With<Frog>>() {
        frogs
            .iter(world)
            .for_each(|frog| move_home(&mut residents, wilds, frog));
    }
    residents
}
