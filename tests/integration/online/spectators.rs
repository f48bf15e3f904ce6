//! Watching with no seat, by choice or for being idle.

use std::time::Duration;

use tugpond_server::RoomSettings;
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::message::Request;
use tugpond_shared::room::WhyWatching;
use tugpond_shared::session::{SessionOptions, SessionState};
use tugpond_shared::state::ThingState;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction;
use tugpond_tests::stepper::{ClientId, Stepper};

use super::{SEAT, assert_can_play, hop, meadow, say};

fn watch(stepper: &mut Stepper, name: &str) -> ClientId {
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let client = stepper.add(link, SessionOptions::default(), 0);
    stepper[client].session.spectate(PlayerName::new(name));
    stepper.run(3.0);
    client
}

fn configure(stepper: &mut Stepper, change: impl FnOnce(&mut RoomSettings)) {
    let mut settings = RoomSettings::default();
    change(&mut settings);
    stepper.server.set_room_settings(settings);
}

#[test]
fn a_spectator_sees_the_game_on_a_full_server_and_takes_a_seat_that_falls_free() {
    let mut stepper = meadow();
    stepper.server.set_max_players(1);
    let ada = stepper.join_remote(1, Conditions::BAD);
    let spectator = watch(&mut stepper, "Bo");
    assert_can_play(&mut stepper, ada);
    let scene = stepper[spectator].scene();
    let frog = (scene.props.iter()).find(|prop| matches!(prop.state, ThingState::Frog(_)));
    assert_eq!(frog.unwrap().position, stepper.player(ada).position);
    assert!(scene.seats.is_empty());

    say(&mut stepper, spectator, "/play");
    assert!(stepper[spectator].session.room().watching.is_some());
    stepper[ada].session.leave();
    stepper.run(2.0);
    let name = PlayerName::new("Bo");
    (stepper[spectator].session).request(Request::TakeSeat { seat: SEAT, name });
    stepper.run(3.0);
    assert_can_play(&mut stepper, spectator);
    assert_eq!(stepper.server.spectators().count(), 0);
}

#[test]
fn spectators_have_a_limit_of_their_own() {
    let mut stepper = meadow();
    configure(&mut stepper, |settings| settings.max_spectators = 1);
    let [first, second] = ["Ada", "Bo"].map(|name| watch(&mut stepper, name));
    assert_eq!(*stepper[first].session.state(), SessionState::Playing);
    assert!(matches!(
        stepper[second].session.state(),
        SessionState::Ended(_)
    ));
    let player = stepper.join_remote(1, Conditions::PERFECT);
    assert_can_play(&mut stepper, player);
}

#[test]
fn an_idle_player_is_warned_becomes_a_spectator_and_frees_the_seat() {
    let mut stepper = meadow();
    configure(&mut stepper, |settings| {
        settings.idle_limit = Some(Duration::from_secs(10))
    });
    stepper.server.set_max_players(2);
    let [idler, busy] = [0, 1].map(|_| stepper.join_remote(1, Conditions::BAD));
    stepper[busy].pilot =
        Box::new(|turn| turn.tick.0.is_multiple_of(60).then(|| hop(Direction::Down)));
    stepper.run_until(10.0, "a warning", |stepper| {
        stepper[idler].session.room().idle_time_left.is_some()
    });
    stepper.run(7.0);
    let watching = stepper[idler].session.room().watching;
    assert!(
        matches!(watching, Some((_, WhyWatching::Idle))),
        "{watching:?}"
    );
    stepper.join_remote(1, Conditions::BAD);
    assert!(stepper[busy].session.is_seated());
}
