//! What the seats' buttons, and clicks in the lobby, ask of a party while no round is being played.

use bevy::prelude::*;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::party::{Member, PartyRequest, PartyStage, PartyStatus, Side};
use tugpond_shared::units::Direction;

use crate::base::action::Action;
use crate::base::current_scene::{ActiveSession, CurrentScene};
use crate::base::messages::UiSound;
use crate::base::party::StageClock;
use crate::base::schedule::ClientSystems;
use crate::platform::input::{Controls, InputSystems, SeatControls, Seating};
use crate::play::SendRequest;
use crate::ui::menu::Menus;
use crate::ui::screens::party::{bots_page, games_page};

/// The choices of team, from left to right.
const TEAMS: [Option<Side>; 3] = [Some(Side::Sun), None, Some(Side::Moon)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow_lobby, act.run_if(resource_exists::<ActiveSession>))
            .chain()
            .after(InputSystems::Seats)
            .in_set(ClientSystems::Input),
    );
}

/// A node that presses a seat's button when it is clicked.
#[derive(Component, Clone, Copy)]
#[require(Button)]
pub(super) struct Presses(pub(super) Seat, pub(super) Action);

/// The lobby gathers players, and takes its pages with it when it ends.
fn follow_lobby(current: CurrentScene, mut seating: ResMut<Seating>, mut menus: ResMut<Menus>) {
    let is_lobby = (current.party()).is_some_and(|party| party.stage == PartyStage::Lobby);
    seating.bypass_change_detection().is_gathering = is_lobby;
    if !is_lobby && (menus.is_showing(bots_page) || menus.is_showing(games_page)) {
        menus.close();
    }
}

fn act(
    current: CurrentScene,
    clock: Res<StageClock>,
    controls: Res<Controls>,
    mouse: Res<ButtonInput<MouseButton>>,
    clickable: Query<(&Presses, &Interaction)>,
    mut seating: ResMut<Seating>,
    mut menus: ResMut<Menus>,
    mut requests: MessageWriter<SendRequest>,
    mut sounds: MessageWriter<UiSound>,
) {
    let Some(party) = (current.party()).filter(|_| clock.takes_presses() && !menus.has_input())
    else {
        return;
    };
    let is_leading = current.leader_seat().is_some();
    for (seat, action) in presses(party, &controls, &mouse, &clickable) {
        let Some(member) = current.seat(seat).and_then(|own| party.member(own.player)) else {
            continue;
        };
        if let Some((request, sound)) = request_for(action, party.stage, member, is_leading) {
            requests.write(SendRequest(Request::Party { seat, request }));
            sounds.write(sound);
        } else if party.stage == PartyStage::Lobby {
            match action {
                Action::Up if is_leading && !menus.is_open() => menus.open(bots_page),
                Action::Down if is_leading && !menus.is_open() => menus.open(games_page),
                Action::Stomp if seating.seats().count() > 1 => seating.vacate(seat),
                _ => continue,
            }
            sounds.write(UiSound::Confirm);
        }
    }
}

/// The left mouse button is also a tongue, but in the lobby it does only what is under it.
fn presses(
    party: &PartyStatus,
    controls: &Controls,
    mouse: &ButtonInput<MouseButton>,
    clickable: &Query<(&Presses, &Interaction)>,
) -> Vec<(Seat, Action)> {
    let clicked = (clickable.iter())
        .find(|(_, interaction)| **interaction == Interaction::Pressed)
        .map(|(Presses(seat, action), _)| (*seat, *action));
    if mouse.just_pressed(MouseButton::Left)
        && (clicked.is_some() || party.stage == PartyStage::Lobby)
    {
        return clicked.into_iter().collect();
    }
    let seats = Seat::ALL.into_iter();
    (seats.filter_map(|seat| Some((seat, fresh_press(controls.seat(seat))?)))).collect()
}

/// It goes by the frog's input, which leaves out the press that took the seat or chose an emote.
fn fresh_press(controls: &SeatControls) -> Option<Action> {
    let input = controls.frog_input();
    let held = [
        input.tongue.then_some(Action::Tongue),
        input.stomp.then_some(Action::Stomp),
        input.hop.map(Action::hop),
    ];
    (held.into_iter().flatten()).find(|action| controls.just_pressed(*action))
}

fn request_for(
    action: Action,
    stage: PartyStage,
    member: &Member,
    is_leading: bool,
) -> Option<(PartyRequest, UiSound)> {
    use PartyStage::{Lobby, Podium};
    Some(match (action, stage) {
        (Action::Tongue, _) if !member.is_ready => (PartyRequest::Ready(true), UiSound::Confirm),
        (Action::Tongue | Action::Stomp, Lobby) if member.is_ready => {
            (PartyRequest::Ready(false), UiSound::Back)
        }
        (Action::Stomp, Podium) if is_leading => (PartyRequest::BackToLobby, UiSound::Back),
        (Action::Left, Lobby) => (choose(member.choice, Direction::Left)?, UiSound::Move),
        (Action::Right, Lobby) => (choose(member.choice, Direction::Right)?, UiSound::Move),
        _ => return None,
    })
}

fn choose(choice: Option<Side>, way: Direction) -> Option<PartyRequest> {
    let index = TEAMS.iter().position(|team| *team == choice)?;
    let next = TEAMS.get(index.checked_add_signed(way.vector().x as isize)?)?;
    Some(PartyRequest::ChooseSide(*next))
}
