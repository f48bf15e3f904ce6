//! A bad link feels local.

use std::time::Duration;

use tugpond_server::bots::Habit;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::input::Input;
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::session::{SessionEvent, SessionOptions};
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::units::Direction::{Left, Right, Up};
use tugpond_shared::units::{TICK_DURATION, TILE, Tile};
use tugpond_tests::stepper::{Client, Stepper, game_of};
use tugpond_tests::trials::{BUSY_LEVEL, bytes, crossings, hops, water};

use super::{SEAT, hop, meadow};

const HOP_SPEED: f32 = TILE / HOP_TICKS as f32;

fn played(client: &Client, kind: EffectKind) -> usize {
    let is_it = |event: &&SessionEvent| matches!(event, SessionEvent::Happened(effect) if effect.kind == kind);
    client.events.iter().filter(is_it).count()
}

#[test]
fn the_own_frog_answers_on_the_next_frame_at_any_latency() {
    for round_trip in [0, 150, 900].map(Duration::from_millis) {
        let mut stepper = meadow();
        let client = stepper.join_remote(
            1,
            Conditions {
                round_trip,
                ..Conditions::PERFECT
            },
        );
        stepper.run(4.0);
        let before = stepper[client].first_seat().position;
        stepper[client].session.press(SEAT, hop(Right));
        stepper.step();
        assert_eq!(played(&stepper[client], EffectKind::Hop), 1);
        stepper.step();
        assert!(stepper[client].first_seat().position.x >= before.x + HOP_SPEED);
        assert_eq!(stepper.player(client).position, before);

        stepper.run(2.0);
        assert_eq!(stepper.player(client).position.x, before.x + TILE);
        assert_eq!(stepper[client].session.stats().misses, 0);
    }
}

#[test]
fn every_press_counts_however_slow_the_frames_are() {
    for ticks_a_frame in [2, 3, 7, 12, 20, 45] {
        let mut stepper = meadow();
        let round_trip = Duration::from_millis(80);
        let link = ClientLink::dial(stepper.dial(Conditions {
            round_trip,
            ..Conditions::PERFECT
        }));
        let client = stepper.add(link, SessionOptions::default(), 1);
        stepper[client].is_frozen = true;
        let mut play_frames = |frames, input| {
            stepper[client].session.press(SEAT, input);
            for _ in 0..frames {
                stepper[client]
                    .session
                    .update(TICK_DURATION * ticks_a_frame);
                (0..ticks_a_frame).for_each(|_| stepper.step());
            }
        };
        play_frames(12 + 60 / ticks_a_frame, Input::default());
        (0..5).for_each(|_| play_frames(1 + 20 / ticks_a_frame, hop(Right)));
        play_frames(3 + 30 / ticks_a_frame, Input::default());
        let tile = Tile::containing(stepper.player(client).position);
        assert_eq!(tile, Tile::new(7, 1), "{ticks_a_frame} ticks a frame");
    }
}

#[test]
fn each_hop_sounds_once_on_every_screen_and_others_see_it_smoothly() {
    let mut stepper = meadow();
    let [hopper, watcher] = [0, 1].map(|_| stepper.join_remote(1, Conditions::BAD));
    stepper.run(3.0);
    let frog = stepper[hopper].first_seat().frog;
    let seen = |stepper: &Stepper| {
        let props = &stepper[watcher].scene().props;
        props
            .iter()
            .find(|prop| prop.handle == frog)
            .unwrap()
            .position
    };
    let mut jerks = 0;
    for direction in [Right, Left].repeat(20) {
        stepper[hopper].session.press(SEAT, hop(direction));
        for _ in 0..20 {
            let before = seen(&stepper);
            stepper.step();
            jerks += u32::from(seen(&stepper).distance(before) > 1.5 * HOP_SPEED);
        }
    }
    stepper.run(1.5);
    assert!(jerks <= 2, "{jerks} jerks");
    assert_eq!(
        [hopper, watcher].map(|client| played(&stepper[client], EffectKind::Hop)),
        [40, 40]
    );
}

#[test]
fn a_correction_is_counted_and_faded_out() {
    let mut stepper = meadow();
    let client = stepper.join_remote(1, Conditions::PERFECT);
    stepper.run(2.0);
    let start = stepper[client].first_seat().position;
    stepper[client]
        .session
        .link_mut()
        .set_conditions(Conditions::OUTAGE);
    stepper[client].session.press(SEAT, hop(Right));
    stepper.run(0.8);
    assert_eq!(stepper[client].first_seat().position.x, start.x + TILE);

    stepper[client]
        .session
        .link_mut()
        .set_conditions(Conditions::PERFECT);
    for _ in 0..60 {
        let before = stepper[client].first_seat().position;
        stepper.step();
        assert!(stepper[client].first_seat().position.distance(before) < TILE / 3.0);
    }
    assert!(stepper[client].first_seat().position.distance(start) < 0.1);
    assert_eq!(stepper[client].session.stats().misses, 1);
}

#[test]
fn a_pushed_box_keeps_ahead_of_the_frog_on_the_screen() {
    let mut stepper = meadow();
    let client = stepper.join_remote(1, Conditions::BAD);
    stepper.run(3.0);
    stepper[client].session.press(SEAT, hop(Up));
    let mut last = 0.0;
    for _ in 0..90 {
        stepper.step();
        let scene = stepper[client].scene();
        let stone = scene
            .props
            .iter()
            .find(|prop| prop.state == ThingState::StoneBox)
            .unwrap();
        assert!(matches!(stone.handle, PropId::Thing(_)));
        assert!(stone.position.y - scene.seats[0].position.y > 0.75 * TILE);
        assert!(stone.position.y >= std::mem::replace(&mut last, stone.position.y) - 1.0);
    }
    assert_eq!(last, Tile::new(2, 3).centre().y);
}

#[test]
fn the_interpolation_delay_follows_the_jitter() {
    let delay = |jitter| {
        let mut stepper = meadow();
        let (round_trip, jitter) = (Duration::from_millis(200), Duration::from_millis(jitter));
        let client = stepper.join_remote(
            1,
            Conditions {
                round_trip,
                jitter,
                ..Conditions::PERFECT
            },
        );
        stepper.run(5.0);
        let delays = (0..60).map(|_| {
            stepper.step();
            stepper[client].session.stats().interpolation_delay
        });
        delays.sum::<Duration>() / 60
    };
    let (steady, jittery) = (delay(0), delay(150));
    assert!(steady < Duration::from_millis(60), "{steady:?}");
    assert!(jittery > steady + Duration::from_millis(25), "{jittery:?}");
}

#[test]
fn a_fast_clock_gains_no_hops() {
    let mut stepper = meadow();
    let cheat = stepper.join_remote(1, Conditions::PERFECT);
    stepper[cheat].is_frozen = true;
    let mut hops = 0;
    for _ in 0..400 {
        stepper.step();
        for _ in 0..2 {
            stepper[cheat]
                .session
                .update_piloted(TICK_DURATION, |turn| {
                    Some(hop(if turn.frog.position.vector().x < 6.0 * TILE {
                        Right
                    } else {
                        Left
                    }))
                });
        }
        hops += stepper
            .game()
            .effects()
            .iter()
            .filter(|effect| effect.kind == EffectKind::Hop)
            .count();
    }
    assert!(
        (10..=400 / usize::from(HOP_TICKS)).contains(&hops),
        "{hops}"
    );
}

#[test]
fn a_drawn_tongue_starts_at_the_drawn_frog() {
    let mut stepper = Stepper::playing(game_of(BUSY_LEVEL));
    let client = stepper.join_remote(1, Conditions::BAD);
    stepper[client].autoplay(1, Habit::Stays);
    let mut frames_with_tongue = 0;
    for _ in 0..1200 {
        stepper.step();
        let scene = stepper[client].scene();
        for rope in &scene.ropes {
            assert!(rope.points[0].truncate().distance(scene.seats[0].position) < 0.01);
            frames_with_tongue += 1;
        }
    }
    assert!(frames_with_tongue > 30);
}

#[test]
fn a_gap_that_looks_safe_is_safe_only_thanks_to_prediction() {
    assert_eq!(crossings::measure(true, 100).unfair_deaths, 0);
    assert!(crossings::measure(false, 30).unfair_deaths > 10);
}

#[test]
fn hardly_any_hop_is_mispredicted() {
    let hops = hops::measure(60.0);
    assert!(
        hops.predicted > 300 && hops.missed * 100 <= hops.predicted,
        "{hops:?}"
    );
}

#[test]
fn a_late_joiner_soon_has_the_same_water() {
    let error = water::measure(Conditions::BAD, 0, 2.0);
    assert!(error.overall <= 0.10, "{error:?}");
}

#[test]
fn a_busy_level_stays_within_its_bytes() {
    let rates = bytes::measure(8.0);
    assert!(rates.down <= 6_000.0 && rates.up <= 6_000.0, "{rates:?}");
}
