//! The link is the only difference between local and online play.

use std::net::Ipv4Addr;
use std::thread;
use std::time::Duration;

use tugpond_shared::input::Input;
use tugpond_shared::link::{ClientLink, Conditions, Dial, ServerName, query_status};
use tugpond_shared::units::Direction::{Left, Right, Up};
use tugpond_shared::units::{Angle, TICK_DURATION, Tick, Ticks, Tile};
use tugpond_tests::stepper::{ClientId, Stepper, game_of};

use super::{MEADOW, hop};

/// Late enough for any client to have joined.
const START: Tick = Tick(256);

/// Pushes the box into the pond, stomps, and reels the pad in.
fn script(tick: Tick) -> Input {
    match tick.since(START).0 {
        60 | 80 => hop(Up),
        100 | 105 | 130 => hop(Right),
        150 => hop(Left),
        170 => Input {
            stomp: true,
            ..Input::default()
        },
        // A shot goes to what the screen has highlighted, so the aim comes first.
        age @ 195..230 => Input {
            tongue: age >= 200,
            aim: Some(Angle(64)),
            ..Input::default()
        },
        _ => Input::default(),
    }
}

fn outcome(mut stepper: Stepper, client: ClientId) -> u64 {
    stepper.run_until(5.0, "the start", |stepper| stepper.game().tick() == START);
    stepper.server.game_mut().restart();
    stepper[client].pilot = Box::new(|turn| Some(script(turn.tick)));
    stepper.run_until(6.0, "the end", |stepper| {
        stepper.game().tick() == START + Ticks(300)
    });
    assert_eq!(
        Tile::containing(stepper.player(client).position),
        Tile::new(4, 3)
    );
    assert_eq!(stepper.game().live_ropes(), 1);
    assert!(stepper.game().water().awake_cells() > 0);
    stepper.game().state_hash()
}

fn over_udp() -> u64 {
    let mut stepper = Stepper::playing(game_of(MEADOW));
    let address = stepper
        .server
        .listen((Ipv4Addr::LOCALHOST, 0).into())
        .unwrap();
    let link = ClientLink::dial(Dial::host(address.to_string()));
    let client = stepper.join(link, 1);
    outcome(stepper, client)
}

#[test]
fn the_same_inputs_give_the_same_outcome_over_every_link() {
    let mut local = Stepper::playing(game_of(MEADOW));
    let client = local.join_local(1);
    let expected = outcome(local, client);
    assert_eq!(over_udp(), expected);

    let mut remote = Stepper::playing(game_of(MEADOW));
    let client = remote.join_remote(1, Conditions::BAD);
    assert_eq!(outcome(remote, client), expected);
}

#[test]
fn in_local_play_a_press_shows_in_its_own_frame_and_is_applied_on_the_next_tick() {
    for frame in [TICK_DURATION, Duration::from_millis(110)] {
        let mut stepper = Stepper::playing(game_of(MEADOW));
        let client = stepper.join_local(1);
        stepper.run(2.0);
        let before = stepper.player(client).position;
        let seat = stepper[client].first_seat().seat;
        stepper[client].session.press(seat, hop(Right));
        stepper.server.advance(frame);
        stepper[client].session.update(frame);
        assert_eq!(stepper[client].session.stats().hops, 1);
        stepper.step();
        assert!(stepper.player(client).position.x > before.x);
        assert!(stepper[client].first_seat().position.x > before.x);
    }
}

#[test]
fn a_query_that_waits_for_an_idle_server_gets_its_present_name() {
    let mut server = Stepper::playing(game_of(MEADOW)).server;
    let address = server.listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    server.set_name(ServerName::new("Millpond"));
    let patience = Duration::from_secs(30);
    let query = thread::spawn(move || query_status(&address.to_string(), patience));
    server.link().wait(patience);
    while !query.is_finished() {
        server.advance(TICK_DURATION);
    }
    assert_eq!(query.join().unwrap().unwrap().name.as_str(), "Millpond");
}
