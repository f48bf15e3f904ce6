//! Tongue, reel and stomp answer at once across a link, and do what the screen promised.

use std::time::Duration;

use bevy::math::{IRect, Vec2};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::highlight::Highlight;
use tugpond_shared::input::Input;
use tugpond_shared::level;
use tugpond_shared::link::{Channel, Conditions};
use tugpond_shared::message::{PlayerAction, RecentInputs, Request, Sight, Stamp, Ticket};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::session::SessionEvent;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction, TICK_DURATION, TILE, Ticks, Tile};
use tugpond_shared::water::Water;
use tugpond_tests::autopilot::Connection;
use tugpond_tests::stepper::{ClientId, Stepper, game_of};
use tugpond_tests::trials::{verbs, water};

use super::{SEAT, hop};

/// Two frogs side by side on the bank of a lake, the first with a post in reach and one far beyond it.
const LAKESIDE: &str = r#"
version = 1
map = """
~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~
................
................
................
................
"""
objects = [
    { kind = "start", at = [6, 3] },
    { kind = "start", at = [8, 3] },
    { kind = "post", at = [6, 6] },
    { kind = "post", at = [6, 9] },
    { kind = "bay", at = [15, 0] },
]
"#;
const SLOW: Conditions = Conditions {
    round_trip: Duration::from_millis(200),
    ..Conditions::PERFECT
};
const TONGUE: Input = Input {
    hop: None,
    stomp: false,
    tongue: true,
    aim: None,
};
const STOMP: Input = Input {
    stomp: true,
    tongue: false,
    ..TONGUE
};

fn two_by_the_lake() -> (Stepper, [ClientId; 2]) {
    let mut stepper = Stepper::playing(game_of(LAKESIDE));
    let clients = [0, 1].map(|_| stepper.join_remote(1, SLOW));
    stepper.run(4.0);
    (stepper, clients)
}

fn tap(stepper: &mut Stepper, client: ClientId, input: Input) {
    stepper[client].session.press(SEAT, input);
    stepper.step();
    stepper[client].session.press(SEAT, Input::default());
}

fn heard(stepper: &Stepper, client: ClientId, kind: EffectKind) -> usize {
    let is_it = |event: &&SessionEvent| matches!(event, SessionEvent::Happened(effect) if effect.kind == kind);
    stepper[client].events.iter().filter(is_it).count()
}

fn held(stepper: &Stepper, index: usize) -> Option<PropId> {
    let player = stepper.server.players().nth(index)?.id;
    match stepper
        .game()
        .thing(stepper.game().player(player)?.frog)?
        .state
    {
        ThingState::Frog(frog) => frog.tongue,
        _ => None,
    }
}

fn heights(water: &Water) -> Vec<f32> {
    let mut cells = vec![[0.0; 2]; 160 * 100];
    water.read(IRect::new(0, 0, 160, 100), &mut cells);
    cells.iter().map(|[height, _]| *height).collect()
}

/// The RMS difference between two waters, over the RMS of the first.
fn difference(truth: &[f32], other: &[f32]) -> f32 {
    let errors: f32 = truth.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum();
    (errors / truth.iter().map(|height| height * height).sum::<f32>()).sqrt()
}

/// The lake, `seconds` after so many of the frogs have stomped in one tick of local play.
fn rings(frogs: usize, seconds: f32) -> Vec<f32> {
    let mut stepper = Stepper::playing(game_of(LAKESIDE));
    let clients = [0, 1].map(|_| stepper.join_local(1));
    stepper.run(1.0);
    (clients[..frogs].iter()).for_each(|client| stepper[*client].session.press(SEAT, STOMP));
    stepper.run_until(1.0, "they stomp", |stepper| {
        !stepper.game().splashes().is_empty()
    });
    stepper.run(seconds);
    heights(stepper.game().water())
}

#[test]
fn the_tongue_sticks_in_the_frame_of_the_press_and_stays_the_only_one() {
    let (mut stepper, [client, _]) = two_by_the_lake();
    let post = stepper[client].first_seat().target.unwrap();
    tap(&mut stepper, client, TONGUE);
    assert_eq!(held(&stepper, 0), None);
    for _ in 0..90 {
        let [tongue] = &stepper[client].scene().ropes[..] else {
            panic!("{:?}", stepper[client].scene().ropes);
        };
        assert!(
            tongue
                .points
                .last()
                .unwrap()
                .truncate()
                .distance(post.position)
                < 0.1
        );
        stepper.step();
    }
    assert_eq!(held(&stepper, 0), Some(post.handle));
    assert_eq!(heard(&stepper, client, EffectKind::TongueStuck), 1);
}

#[test]
fn an_own_ring_begins_at_once_and_is_not_doubled() {
    let (mut stepper, [client, _]) = two_by_the_lake();
    tap(&mut stepper, client, STOMP);
    stepper.run(1.5);
    let error = difference(&rings(1, 1.5), &heights(&stepper[client].scene().water));
    assert!(error < 0.05, "{error}");
}

#[test]
fn a_stomp_on_the_beat_of_a_friends_makes_one_wave_on_both_screens_and_on_the_server() {
    let (mut stepper, [first, second]) = two_by_the_lake();
    tap(&mut stepper, first, STOMP);
    let (mut steps, mut server_steps) = (0, None);
    // For each screen and for the server, the water so many ticks after the first ring began there.
    let (age, mut waters, mut answered) = (Ticks::from_seconds(1.5).0, Vec::new(), None);
    while waters.len() < 3 {
        stepper.step();
        steps += 1;
        if !stepper.game().splashes().is_empty() {
            server_steps.get_or_insert(steps);
        }
        if answered.is_none() && heard(&stepper, second, EffectKind::Stomp) == 1 {
            answered = Some(steps);
            stepper[second].session.press(SEAT, STOMP);
        }
        let places = [
            (Some(0), &stepper[first].scene().water),
            (server_steps, stepper.game().water()),
            (answered, &stepper[second].scene().water),
        ];
        let ripe = places
            .into_iter()
            .filter(|(began, _)| began.is_some_and(|began| steps == began + age));
        waters.extend(ripe.map(|(_, water)| heights(water)));
        assert!(steps < 300);
    }
    assert!(answered > Some(20), "{answered:?}");
    let errors: Vec<f32> = waters
        .iter()
        .map(|water| difference(&rings(2, 1.5), water))
        .collect();
    assert!(errors.iter().all(|error| *error < 0.15), "{errors:?}");
}

#[test]
fn a_friend_who_is_highlighted_is_caught_though_already_out_of_reach() {
    let (mut stepper, [client, friend]) = two_by_the_lake();
    (stepper[friend].session).request(Request::AllowPulling {
        seat: SEAT,
        allow: true,
    });
    tap(&mut stepper, client, hop(Direction::Right));
    stepper.run(1.0);
    let frog = stepper.player(friend).frog;
    stepper[friend].pilot =
        Box::new(|turn| turn.tick.0.is_multiple_of(9).then(|| hop(Direction::Right)));
    stepper.run_until(3.0, "the friend is seen three tiles off", |stepper| {
        let seat = stepper[client].first_seat();
        (seat.target).is_some_and(|it| {
            it.handle == PropId::Thing(frog) && it.position.x > seat.position.x + 3.25 * TILE
        })
    });
    tap(&mut stepper, client, TONGUE);
    stepper.run_until(1.0, "it is caught", |stepper| {
        held(stepper, 0) == Some(PropId::Thing(frog))
    });
    let gap = stepper
        .player(friend)
        .position
        .distance(stepper.player(client).position);
    assert!(gap > 5.0 * TILE, "{gap}");
}

#[test]
fn a_load_that_a_friend_pulls_too_moves_smoothly_and_ends_where_the_server_has_it() {
    let objects = r#"{ kind = "start", at = [3, 1] }, { kind = "start", at = [10, 1] },
        { kind = "nugget", at = [6.5, 1], density = 60 }, { kind = "home_pond", at = [14, 2] },"#;
    let level = LAKESIDE.replace("objects = [", &format!("objects = [{objects}"));
    let mut stepper = Stepper::playing(game_of(&level));
    let clients = [0, 1].map(|_| stepper.join_remote(1, Conditions::BAD));
    stepper.run(3.0);
    let start = stepper.game().tick();
    for (client, (way, turn)) in clients.into_iter().zip([(Vec2::X, 0), (Vec2::NEG_X, 1)]) {
        // They brace, and then take turns to reel.
        stepper[client].pilot = Box::new(move |now| {
            let age = now.tick.since(start).0;
            Some(Input {
                stomp: age == 25,
                tongue: (30..34).contains(&age)
                    || ((60..180).contains(&age) && age / 30 % 2 == turn),
                aim: Some(Angle::of(way)),
                hop: None,
            })
        });
    }
    let drawn = |stepper: &Stepper| {
        let mut props = stepper[clients[0]].scene().props.iter();
        *props
            .find(|prop| matches!(prop.state, ThingState::Nugget { .. }))
            .unwrap()
    };
    let path = Vec::from_iter((0..400).map(|_| {
        stepper.step();
        drawn(&stepper).position
    }));
    let strides = Vec::from_iter(path.array_windows().map(|[from, to]| from.distance(*to)));
    let nugget = drawn(&stepper);
    assert_eq!(
        [0, 1].map(|index| held(&stepper, index)),
        [Some(nugget.handle); 2]
    );
    // It has most of a tile to go before both tongues are taut.
    assert!(strides.iter().sum::<f32>() > TILE / 2.0);
    assert!(
        strides.iter().all(|stride| *stride < TILE / 8.0),
        "{strides:?}"
    );
    let PropId::Thing(id) = nugget.handle else {
        unreachable!()
    };
    assert!(
        stepper
            .game()
            .thing(id)
            .unwrap()
            .position
            .vector()
            .distance(nugget.position)
            < 2.0
    );
}

#[test]
fn a_client_can_claim_nothing_that_was_out_of_reach() {
    for (row, is_honoured) in [(6, true), (9, false)] {
        let mut stepper = Stepper::playing(game_of(LAKESIDE));
        let mut link = stepper.server.connect_local();
        link.offer_protocol(Protocol::V2);
        let mut things = stepper.game().things_in(stepper.game().map().bounds());
        let post = things.find(|(_, it)| {
            it.state == ThingState::Post && Tile::containing(it.position.vector()).y == row
        });
        let post = PropId::Thing(post.unwrap().0);
        drop(things);
        let name = PlayerName::new("Ada");
        for request in [
            Request::Greet(Ticket(2)),
            Request::TakeSeat { seat: SEAT, name },
        ] {
            link.send(
                Channel::Reliable,
                link.protocol().encode_request(&request).unwrap(),
            );
        }
        stepper.run(1.0);

        let tick = stepper.game().tick() + Ticks(3);
        let mut sight = Sight::default();
        (sight.lag, sight.shots) = (Ticks(u32::MAX), vec![(SEAT, tick, Highlight::Thing(post))]);
        let action = PlayerAction {
            stamp: Stamp::at(TICK_DURATION),
            receipt: None,
            tick,
            seats: vec![(SEAT, RecentInputs::new([TONGUE].into_iter()))],
        };
        link.send(
            Channel::Unreliable,
            link.protocol().encode_action_with(&action, Some(&sight)),
        );
        stepper.run(0.1);
        assert_eq!(held(&stepper, 0), is_honoured.then_some(post), "row {row}");
    }
}

#[test]
fn patches_leave_the_wakes_of_the_wilds_alone() {
    let error = water::in_the_wilds(0, 20.0);
    assert!(error.overall < 0.019, "{error:?}");
}

#[test]
fn every_coop_level_is_won_on_the_bad_link_from_the_screens_alone() {
    let mut levels = level::together();
    let verbs = verbs::measure(&levels, Connection::BadLink, 0..1);
    // A plan does not recover from a mishap, so it may be tried again with other losses.
    let mut failures = verbs.failures.clone();
    for seed in 1..3 {
        levels.retain(|named| {
            failures
                .iter()
                .any(|failure| failure.starts_with(&named.id))
        });
        failures = verbs::measure(&levels, Connection::BadLink, seed..seed + 1).failures;
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(verbs.tongue_delay_ms.get() < 34.0, "{verbs:?}");
    assert!(verbs.stomp_delay_ms.get() < 34.0, "{verbs:?}");
    assert!(verbs.reel_error_tiles() < 0.25, "{verbs:?}");
    assert!(verbs.wrong_targets.get() < 0.01, "{verbs:?}");
    assert!(verbs.mispredicted_hops.get() < 0.03, "{verbs:?}");
}
