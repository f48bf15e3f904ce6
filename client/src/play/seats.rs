//! Keeps the session's seats in step with who is sitting here, and passes on what they do.

use bevy::prelude::*;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::text::PlayerName;

use super::{PlaySystems, SendRequest};
use crate::base::cli::Flags;
use crate::base::current_scene::ActiveSession;
use crate::base::settings::Settings;
use crate::platform::input::{Controls, Place, Seating};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (claim_seats, pass_on).chain().in_set(PlaySystems::Prepare),
    );
}

pub(crate) fn own_name(world: &World) -> PlayerName {
    chosen_name(world.resource(), world.resource()).clone()
}

fn chosen_name<'a>(flags: &'a Flags, settings: &'a Settings) -> &'a PlayerName {
    flags.name.as_ref().unwrap_or(&settings.name)
}

/// The others on the couch are "Ada 2" to "Ada 4".
fn seat_name(name: &PlayerName, seat: Seat) -> PlayerName {
    if seat.index() == 0 {
        return name.clone();
    }
    let stem: String = name
        .as_str()
        .chars()
        .take(PlayerName::MAX_CHARS - 2)
        .collect();
    PlayerName::new(&format!("{stem} {}", seat.index() + 1))
}

/// `claimed` holds, for each seat that the server has been asked for, whether it allows pulling.
fn claim_seats(
    seating: Res<Seating>,
    flags: Res<Flags>,
    settings: Res<Settings>,
    mut session: ResMut<ActiveSession>,
    mut claimed: Local<[Option<bool>; 4]>,
) {
    if session.is_added() {
        *claimed = default();
    }
    for (seat, claimed) in Seat::ALL.into_iter().zip(claimed.iter_mut()) {
        let wanted = (seating.place(seat) != Place::Empty).then_some(settings.allow_pulling);
        if wanted == *claimed {
            continue;
        }
        if claimed.is_none() {
            session.0.request(Request::TakeSeat {
                seat,
                name: seat_name(chosen_name(&flags, &settings), seat),
            });
        }
        session.0.request(match wanted {
            Some(allow) => Request::AllowPulling { seat, allow },
            None => Request::LeaveSeat { seat },
        });
        *claimed = wanted;
    }
}

fn pass_on(
    mut requests: MessageReader<SendRequest>,
    seating: Res<Seating>,
    controls: Res<Controls>,
    mut session: ResMut<ActiveSession>,
) {
    for SendRequest(request) in requests.read() {
        session.0.request(request.clone());
    }
    for seat in seating.seats() {
        session.0.press(seat, controls.seat(seat).frog_input());
    }
}
