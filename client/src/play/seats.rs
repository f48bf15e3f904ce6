//! Keeps the session's seats in step with who is sitting here, and passes on what they do.

use std::mem;

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::outfit::Outfit;
use tugpond_shared::state::Condition;
use tugpond_shared::text::PlayerName;

use super::{PlaySystems, SeatWish, SecondFrog, SendRequest};
use crate::base::action::Action;
use crate::base::cli::Flags;
use crate::base::current_scene::{ActiveSession, Announced, Happened};
use crate::base::settings::Settings;
use crate::platform::input::{Controls, MenuState, Place, Seating};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow_second_frog, claim_seats, send_input)
            .chain()
            .in_set(PlaySystems::Prepare),
    );
}

pub(crate) fn own_name(world: &World) -> PlayerName {
    chosen_name(world.resource(), world.resource()).clone()
}

pub(super) fn chosen_name<'a>(flags: &'a Flags, settings: &'a Settings) -> &'a PlayerName {
    flags.name.as_ref().unwrap_or(&settings.name)
}

fn follow_second_frog(
    session: Res<ActiveSession>,
    seating: Res<Seating>,
    mut announced: MessageReader<Announced>,
    mut happened: MessageReader<Happened>,
    mut second: ResMut<SecondFrog>,
) {
    second.follow(session.0.scene(), &seating);
    let levels = announced
        .read()
        .filter(|announced| announced.is_new_level());
    let rewinds = happened
        .read()
        .filter(|Happened(effect)| effect.kind == EffectKind::Rewound);
    if levels.count() + rewinds.count() > 0 {
        second.forget_habits();
    }
}

/// What the server has been told of a seat.
#[derive(Default)]
pub(super) struct Claim {
    name: PlayerName,
    allows_pulling: Option<bool>,
    outfit: Option<Outfit>,
}

pub(super) fn claim_seats(
    seating: Res<Seating>,
    second: Res<SecondFrog>,
    menus: Res<MenuState>,
    flags: Res<Flags>,
    settings: Res<Settings>,
    mut session: ResMut<ActiveSession>,
    mut wish: ResMut<SeatWish>,
    mut claims: Local<[Option<Claim>; Seat::ALL.len()]>,
) {
    let is_watching = session.0.is_spectating();
    if session.is_added() || is_watching {
        *claims = default();
    }
    if !mem::take(&mut wish.0) && is_watching {
        return;
    }
    let session = &mut session.0;
    for (seat, claim) in Seat::ALL.into_iter().zip(claims.iter_mut()) {
        if seating.place(seat) == Place::Empty && second.spare_seat() != Some(seat) {
            if claim.take().is_some() {
                session.request(Request::LeaveSeat { seat });
            }
            continue;
        }
        let name = settings.seat_name(seat, chosen_name(&flags, &settings));
        let claim = claim.get_or_insert_with(|| {
            let name = name.clone();
            session.request(Request::TakeSeat {
                seat,
                name: name.clone(),
            });
            Claim { name, ..default() }
        });
        if claim.name != name {
            claim.name = name.clone();
            session.request(Request::Rename { seat, name });
        }
        let allow = settings.allow_pulling;
        if claim.allows_pulling.replace(allow) != Some(allow) {
            session.request(Request::AllowPulling { seat, allow });
        }
        // Only the outfit that is settled on is sent, not each that is tried on in the menu.
        let view = session
            .scene()
            .and_then(|scene| scene.seat(seat))
            .filter(|_| !menus.is_open);
        if let Some(outfit) = view.map(|view| settings.outfit(seat, view.player))
            && claim.outfit.replace(outfit) != Some(outfit)
        {
            session.request(Request::Dress { seat, outfit });
        }
    }
}

fn send_input(
    mut requests: MessageReader<SendRequest>,
    seating: Res<Seating>,
    controls: Res<Controls>,
    mut second: ResMut<SecondFrog>,
    mut session: ResMut<ActiveSession>,
) {
    for SendRequest(request) in requests.read() {
        session.0.request(request.clone());
    }
    for seat in seating.seats() {
        let buttons = controls.seat(seat);
        let keys = buttons.frog_input();
        let active = second.active();
        match second.share(keys, buttons.just_pressed(Action::Swap)) {
            Some(inputs) => {
                for (seat, mut input) in inputs {
                    // A dazed frog that stomped along with its rescuer would give up.
                    input.stomp &= Some(seat) == active || !is_dazed(&session, seat);
                    session.0.press(seat, input);
                }
            }
            None => session.0.press(seat, keys),
        }
    }
}

fn is_dazed(session: &ActiveSession, seat: Seat) -> bool {
    let frog = (session.0.scene()).and_then(|scene| scene.frog(scene.seat(seat)?));
    frog.is_some_and(|frog| matches!(frog.condition, Condition::Dazed { .. }))
}
