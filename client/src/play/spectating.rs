//! Watching a game on a server with no seat, and getting into it.

use bevy::prelude::*;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::room::{Viewpoint, WhyWatching};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Point;

use super::seats::{chosen_name, claim_seats};
use super::{CurrentGame, PlaySystems, SecondFrog, own_name};
use crate::base::action::Action;
use crate::base::cli::Flags;
use crate::base::current_scene::ActiveSession;
use crate::base::plan::Plan;
use crate::base::settings::Settings;
use crate::base::spectator::Spectator;
use crate::platform::input::{AnyPress, Controls, MenuState};

pub(super) fn plugin(app: &mut App) {
    let watches = app.world().resource::<Flags>().spectate;
    app.insert_resource(JoinAs { watches })
        .init_resource::<SeatWish>()
        .add_systems(
            Update,
            (
                join_to_watch.run_if(resource_added::<ActiveSession>),
                follow_role,
                pass_on_name,
                ask_for_seats,
            )
                .chain()
                .before(claim_seats)
                .in_set(PlaySystems::Prepare),
        );
}

/// How the next server is joined.
#[derive(Resource)]
pub(crate) struct JoinAs {
    pub(crate) watches: bool,
}

/// Set to ask once for seats for everyone at this machine, while it watches.
#[derive(Resource, Default)]
pub(crate) struct SeatWish(pub(crate) bool);

/// Gives up this machine's seats, if the server has room for another spectator.
pub(crate) fn spectate(world: &mut World) {
    let name = own_name(world);
    if let Some(mut session) = world.get_resource_mut::<ActiveSession>() {
        session.0.spectate(name);
    }
}

fn join_to_watch(world: &mut World) {
    world.insert_resource(SeatWish::default());
    let is_guest = matches!(world.resource::<CurrentGame>().start.plan, Plan::Join(_));
    if is_guest && world.resource::<JoinAs>().watches {
        spectate(world);
    }
}

/// The camera stays a spectator's until a frog has arrived, so that the view never goes blank.
fn follow_role(
    mut commands: Commands,
    mut session: ResMut<ActiveSession>,
    mut second: ResMut<SecondFrog>,
    mut join_as: ResMut<JoinAs>,
    spectator: Option<Res<Spectator>>,
) {
    let session = &mut session.0;
    match (spectator, session.room().watching) {
        (None, Some(_)) => {
            commands.init_resource::<Spectator>();
            *second = SecondFrog::default();
            join_as.watches = false;
        }
        (Some(spectator), Some(_)) => session.look_at(match spectator.followed() {
            Some(player) => Viewpoint::Player(player),
            None => Viewpoint::Place(Point::nearest(spectator.centre())),
        }),
        (Some(_), None) if session.is_seated() => commands.remove_resource::<Spectator>(),
        (_, None) => {}
    }
}

fn pass_on_name(
    flags: Res<Flags>,
    settings: Res<Settings>,
    mut session: ResMut<ActiveSession>,
    mut known: Local<PlayerName>,
) {
    let name = chosen_name(&flags, &settings);
    if *known != *name {
        *known = name.clone();
        if session.0.room().watching.is_some() {
            let (seat, name) = (Seat::ALL[0], name.clone());
            session.0.request(Request::Rename { seat, name });
        }
    }
}

/// Somebody who did not choose to watch should not have to find the right button.
fn ask_for_seats(
    session: Res<ActiveSession>,
    controls: Res<Controls>,
    menus: Res<MenuState>,
    any: AnyPress,
    mut wish: ResMut<SeatWish>,
) {
    wish.0 |= match session.0.room().watching {
        Some((_, WhyWatching::Idle)) => any.just_pressed() && !menus.has_input,
        Some(_) => {
            (Seat::ALL.into_iter()).any(|seat| controls.seat(seat).just_pressed(Action::Tongue))
        }
        None => false,
    };
}
