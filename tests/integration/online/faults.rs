//! Outages, stalls and counters that wrap.

use std::time::Duration;

use tugpond_server::bots::Bot;
use tugpond_server::game::GameSetup;
use tugpond_shared::link::{ClientLink, Conditions, Ending, Farewell};
use tugpond_shared::message::Announcement;
use tugpond_shared::session::{SessionEnd, SessionEvent, SessionOptions, SessionState};
use tugpond_shared::units::{Direction, TICK_DURATION, Tick, Ticks};
use tugpond_tests::stepper::{ClientId, Stepper, game_of};

use super::{MEADOW, SEAT, assert_can_play, hop, meadow};

fn joined(seats: usize) -> (Stepper, ClientId) {
    let mut stepper = meadow();
    let client = stepper.join_remote(seats, Conditions::BAD);
    stepper.run(2.0);
    (stepper, client)
}

fn black_out(stepper: &mut Stepper, client: ClientId, seconds: f32) {
    stepper[client]
        .session
        .link_mut()
        .set_conditions(Conditions::OUTAGE);
    stepper.run(seconds);
    stepper[client]
        .session
        .link_mut()
        .set_conditions(Conditions::BAD);
}

#[test]
fn a_long_frame_at_any_step_of_joining_is_not_blamed_on_the_server() {
    const FRAME: Duration = Duration::from_secs(7);
    for steps_before in 1..8 {
        let mut stepper = meadow();
        let link = ClientLink::dial(stepper.dial(Conditions::PERFECT));
        let client = stepper.add(link, SessionOptions::default(), 1);
        (0..steps_before).for_each(|_| stepper.step());
        stepper[client].is_frozen = true;
        stepper.run(FRAME.as_secs_f32());
        stepper[client].is_frozen = false;
        stepper[client].session.update(FRAME);
        stepper.run_until(15.0, "the client plays", |stepper| {
            *stepper[client].session.state() == SessionState::Playing
        });
    }
}

#[test]
fn a_three_second_outage_heals_on_the_same_connection() {
    let (mut stepper, client) = joined(1);
    let before: Vec<_> = stepper.server.players().collect();
    black_out(&mut stepper, client, 3.0);
    assert_eq!(*stepper[client].session.state(), SessionState::Reconnecting);
    stepper.run(0.5);
    assert_eq!(*stepper[client].session.state(), SessionState::Playing);
    assert_eq!(stepper.server.players().collect::<Vec<_>>(), before);
    assert_can_play(&mut stepper, client);
}

#[test]
fn after_a_long_outage_a_client_gets_its_seats_back_as_they_were() {
    let (mut stepper, client) = joined(2);
    let witness = stepper.join_local(1);
    stepper[client].session.press(SEAT, hop(Direction::Down));
    stepper.run(1.0);
    let before = stepper.player(client);

    black_out(&mut stepper, client, 55.0);
    assert_eq!(stepper.server.status().players, 1);
    assert_eq!(
        stepper
            .server
            .players()
            .filter(|player| player.connection.is_none())
            .count(),
        2
    );
    stepper.run_until(4.0, "it is back", |stepper| {
        stepper[client].session.is_seated()
    });
    stepper.run(2.0);
    assert_eq!(stepper.server.status().players, 3);
    assert_eq!(stepper.player(client), before);
    assert_eq!(
        stepper[client].scene().players,
        stepper[witness].scene().players
    );
    let levels = stepper[client]
        .announcements()
        .filter(|news| matches!(news, Announcement::LoadedNewLevel(_)));
    assert_eq!(levels.count(), 1);
    assert_can_play(&mut stepper, client);
}

#[test]
fn a_client_whose_address_changes_keeps_its_frog() {
    let (mut stepper, client) = joined(1);
    let before = stepper.player(client);
    stepper[client].session.link_mut().change_address();
    stepper.run(10.0);
    assert_eq!(stepper.player(client), before);
    assert_eq!(stepper.server.players().count(), 1);
    assert_can_play(&mut stepper, client);
}

#[test]
fn after_a_minute_both_sides_give_up() {
    let (mut stepper, client) = joined(1);
    black_out(&mut stepper, client, 66.0);
    let ended = SessionState::Ended(SessionEnd::Link(Ending::Lost));
    assert_eq!(
        stepper[client].events.last(),
        Some(&SessionEvent::StateChanged(ended))
    );
    assert_eq!(stepper.server.players().count(), 0);
}

#[test]
fn a_bot_comes_back_too() {
    let mut stepper = meadow();
    let mut bot = Bot::new(stepper.dial(Conditions::BAD), 1);
    let mut run = |bot: &mut Bot, conditions, seconds| {
        bot.session_mut().link_mut().set_conditions(conditions);
        for _ in 0..Ticks::from_seconds(seconds).0 {
            stepper.step();
            bot.update(TICK_DURATION);
        }
        (
            bot.is_seated(),
            stepper.server.players().count(),
            bot.session().stats().hops,
        )
    };
    assert!(matches!(
        run(&mut bot, Conditions::BAD, 3.0),
        (true, 1, 1..)
    ));
    let (is_seated, _, hops) = run(&mut bot, Conditions::OUTAGE, 8.0);
    assert!(!is_seated);
    assert!(matches!(run(&mut bot, Conditions::BAD, 6.0), (true, 1, more) if more > hops));
}

#[test]
fn a_shutdown_reaches_the_player_within_two_seconds() {
    let (mut stepper, client) = joined(1);
    stepper.server.shutdown();
    let told = SessionState::Ended(SessionEnd::Link(Ending::Told(Farewell::ShuttingDown)));
    stepper.run_until(2.0, "it is told", |stepper| {
        *stepper[client].session.state() == told
    });
}

#[test]
fn a_stalled_server_drops_the_time_that_it_cannot_make_up() {
    let (mut stepper, client) = joined(1);
    let before = stepper.game().tick();
    (0..180).for_each(|_| stepper.step_clients());
    stepper.server.advance(Duration::from_secs(3));
    assert_eq!(stepper.game().tick().since(before), Ticks(15));
    stepper.step();
    assert_eq!(stepper.game().tick().since(before), Ticks(16));
    stepper.run(1.0);
    assert_can_play(&mut stepper, client);
}

#[test]
fn a_stalled_client_skips_to_the_present() {
    let (mut stepper, client) = joined(1);
    stepper[client].is_frozen = true;
    stepper.run(3.0);
    stepper[client].session.update(Duration::from_secs(3));
    stepper[client].is_frozen = false;
    stepper.run(0.5);
    assert!(stepper[client].scene().now.tick > stepper.game().tick());
    assert!(
        stepper
            .game()
            .tick()
            .since(stepper[client].session.water_tick().unwrap())
            < Ticks(20)
    );
    assert_can_play(&mut stepper, client);
}

#[test]
fn play_goes_on_where_narrower_ticks_would_wrap() {
    for bits in [16, 32, 40] {
        let wrap = Tick(1 << bits);
        let mut stepper = Stepper::playing(GameSetup {
            first_tick: wrap - Ticks(240),
            ..game_of(MEADOW)
        });
        let client = stepper.join_remote(1, Conditions::BAD);
        stepper.run_until(4.0, "the wrap is near", |stepper| {
            stepper.game().tick() + Ticks(16) == wrap
        });
        assert_can_play(&mut stepper, client);
        assert_eq!(stepper[client].session.stats().misses, 0);
    }
}

#[test]
fn play_goes_on_across_the_wrap_of_time_stamps_and_level_serials() {
    let (mut stepper, client) = joined(1);
    for _ in 0..300 {
        stepper.server.game_mut().restart();
        stepper.run(0.2);
    }
    while stepper.game().tick() < Tick(70 * 60) {
        stepper.run(1.0);
        assert_can_play(&mut stepper, client);
    }
}

#[test]
fn an_empty_server_stands_still_and_wakes_for_the_next_player() {
    let (mut stepper, client) = joined(1);
    stepper[client].session.leave();
    stepper.run_until(0.5, "it idles", |stepper| stepper.server.is_idle());
    let tick = stepper.game().tick();
    stepper.run(5.0);
    assert_eq!(stepper.game().tick(), tick);
    let next = stepper.join_remote(1, Conditions::PERFECT);
    assert!(stepper.game().tick().since(tick) < Ticks(15));
    assert_can_play(&mut stepper, next);
}
