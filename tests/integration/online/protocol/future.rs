//! Messages as a later version might write them, built here from the documented format.

use bevy::math::Vec2;
use serde::Serialize;
use tugpond_shared::codec;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::hop::Gait;
use tugpond_shared::link::Channel;
use tugpond_shared::message::{
    Announcement, PackedInput, RecentInputs, Request, SeatStatus, Ticket,
};
use tugpond_shared::protocol::Protocol::V2;
use tugpond_shared::session::{SessionEvent, SessionState};
use tugpond_shared::state::{Condition, PlayerId, PropId, ThingId, ThingState};
use tugpond_shared::status::{PlayerStatus, Zoom};
use tugpond_shared::text::{PlayerName, Sentence};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::{Direction, Point, TICK_DURATION, Tick};

use crate::online::impostor::Impostor;
use crate::online::{MEADOW, SEAT, hop, meadow};

/// A variant, or a field's tag, that this version does not have.
const NEW: u8 = 200;
const AT: Point = Point { x: 1600, y: 1600 };
/// As two signed LEB128 numbers.
const AT_BYTES: [u8; 4] = [0x80, 0x19, 0x80, 0x19];
const FROG: u32 = 1;
const THING: u32 = 2;

/// A short value's bytes, without the codec's format byte.
fn value(value: impl Serialize) -> Vec<u8> {
    let bytes = codec::encode(&value);
    assert_eq!(bytes[0], 0, "too long to be left unpacked");
    bytes[1..].to_vec()
}

fn field(tag: impl Into<u32>, parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [value((tag.into(), body.len())), body].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    field(0u8, parts)[1..].to_vec()
}

fn message(parts: &[Vec<u8>]) -> Vec<u8> {
    [vec![0], parts.concat()].concat()
}

fn new_field() -> Vec<u8> {
    field(NEW, &[value("from the future")])
}

fn level(mode: Vec<u8>, stage: Vec<u8>) -> Vec<u8> {
    let header = value((0u8, LaneClock::starting(Tick(0)), Zoom::default(), 1u32));
    message(&[
        header,
        field(0u8, &[mode]),
        field(1u8, &[stage]),
        new_field(),
    ])
}

fn meadow_stage() -> Vec<u8> {
    [value((0u8, MEADOW.len())), MEADOW.into()].concat()
}

/// A client that has been sent `levels` levels of a mode from the future.
fn client_after(levels: u8) -> Impostor {
    let mut server = Impostor::new(V2, true);
    for _ in 0..levels {
        server.send(Channel::Reliable, level(value((NEW, 7u8)), meadow_stage()));
        server.step();
    }
    server
}

impl Impostor {
    /// Sends a snapshot with these fields, and checks that it is acknowledged.
    #[track_caller]
    fn deliver(&mut self, tick: u64, level: u8, fields: &[Vec<u8>]) {
        let header = value((tick, level, true));
        self.send(
            Channel::Unreliable,
            message(&[header, new_field(), fields.concat()]),
        );
        self.step();
        let action = V2
            .decode_action(self.last_action.as_ref().unwrap())
            .unwrap();
        assert!(
            action
                .receipt
                .is_some_and(|receipt| receipt.covers(Tick(tick)))
        );
    }

    /// Sends these updates, and then as many empty snapshots as it takes for them to be drawn.
    #[track_caller]
    fn update(&mut self, tick: u64, updates: &[Vec<u8>]) {
        self.deliver(tick, 1, &[field(2u8, updates)]);
        (1..5).for_each(|later| self.deliver(tick + later, 1, &[]));
    }

    fn drawn(&self, id: u32) -> Option<(Vec2, ThingState)> {
        let mut props = self.session.scene()?.props.iter();
        let prop = props.find(|prop| prop.handle == PropId::Thing(ThingId(id)))?;
        Some((prop.position, prop.state))
    }
}

/// `step` is from the id before it in the list, or for the first from 0.
fn whole(step: u32, components: &[Vec<u8>]) -> Vec<u8> {
    [vec![2 * step as u8, 1], AT_BYTES.into(), sized(components)].concat()
}

/// One unit to the right of where it was ten ticks before.
fn moved(step: u32, components: &[Vec<u8>]) -> Vec<u8> {
    [vec![2 * step as u8, 10 << 3 | 2, 32, 0], sized(components)].concat()
}

fn state(state: impl Serialize) -> Vec<u8> {
    field(0u8, &[value(state)])
}

#[test]
fn an_unknown_state_is_acknowledged_unseen_and_serves_as_a_baseline() {
    let mut server = client_after(1);
    let neighbour = whole(
        3 - THING,
        &[new_field(), state((ThingState::Post, "a later field"))],
    );
    server.update(10, &[whole(THING, &[state((NEW, 1u8, 2u8))]), neighbour]);
    assert_eq!(server.drawn(THING), None);
    assert_eq!(server.drawn(3), Some((AT.vector(), ThingState::Post)));

    server.update(20, &[moved(THING, &[new_field()])]);
    server.update(30, &[moved(THING, &[state(ThingState::Fly)])]);
    assert_eq!(
        server.drawn(THING),
        Some((AT.vector() + 2.0 * Vec2::X, ThingState::Fly))
    );

    let new_kind_of_vehicle = (2u8, NEW, 0u8);
    server.update(40, &[moved(THING, &[state(new_kind_of_vehicle)])]);
    assert_eq!(server.drawn(THING), None);
}

#[test]
fn a_stand_in_ahead_of_an_unknown_state_is_shown() {
    let mut server = client_after(1);
    server.update(10, &[whole(THING, &[state(ThingState::Post), state(NEW)])]);
    assert_eq!(server.drawn(THING), Some((AT.vector(), ThingState::Post)));
}

#[test]
fn a_frog_in_an_unknown_condition_keeps_its_seat_under_an_unknown_phase() {
    let mut server = client_after(1);
    let seat = SeatStatus {
        seat: SEAT,
        player: PlayerId(5),
        frog: ThingId(FROG),
        status: PlayerStatus::default(),
    };
    let team = value((Some(3u16), [0u8; 5]));
    let hud = field(
        1u8,
        &[
            team,
            field(0u8, &[value(NEW)]),
            field(1u8, &[value((seat, 9u8))]),
            new_field(),
        ],
    );
    server.deliver(9, 1, &[hud]);
    let frog = (0u8, PlayerId(5), Gait::default(), NEW, "its details");
    server.update(10, &[whole(FROG, &[state(frog)])]);

    let scene = server.session.scene().unwrap();
    assert_eq!(
        (scene.team.lives, scene.seats[0].position),
        (Some(3), AT.vector())
    );
    assert_eq!(
        scene.frog(&scene.seats[0]).unwrap().condition,
        Condition::Skidding
    );
}

#[test]
fn an_unknown_effect_leaves_its_neighbours_alone() {
    let mut server = client_after(1);
    let known = Effect {
        kind: EffectKind::Dug,
        at: AT,
        by: None,
    };
    let effect = |kind| [sized(&[kind]), AT_BYTES.into(), vec![0]].concat();
    let effects = [
        effect(value((NEW, "its details"))),
        effect(value(known.kind)),
    ];
    server.deliver(10, 1, &[field(3u8, &[value(0u8), effects.concat()])]);
    server.update(11, &[]);
    let mut events = server.session.take_events();
    events.retain(|event| matches!(event, SessionEvent::Happened(_)));
    assert_eq!(events, [SessionEvent::Happened(known)]);
}

#[test]
fn unknown_announcements_and_modes_leave_the_level_serial_right() {
    let mut server = client_after(3);
    server.session.take_events();
    let notice = Announcement::Notice(Sentence::new("Still here"));
    let new_emote = (8u8, PlayerId(0), NEW);
    for announcement in [
        value((NEW, "news")),
        value(new_emote),
        value((&notice, "a later field")),
    ] {
        server.send(Channel::Reliable, message(&[announcement]));
    }
    server.deliver(10, 3, &[]);
    let mut events = server.session.take_events();
    events.retain(|event| matches!(event, SessionEvent::Announced(_)));
    assert_eq!(events, [SessionEvent::Announced(notice)]);
}

#[test]
fn a_level_of_an_unknown_kind_asks_the_player_to_update() {
    let mut server = client_after(1);
    server.send(Channel::Reliable, level(value(0u8), value((NEW, 1u8))));
    server.step();
    let SessionState::Ended(end) = server.session.state() else {
        panic!("{:?}", server.session.state());
    };
    assert!(end.to_string().contains("update the game"), "{end}");
}

#[test]
fn a_server_skips_unknown_requests_and_inputs_without_complaint() {
    let mut stepper = meadow();
    let mut link = stepper.server.connect_local();
    link.offer_protocol(V2);
    let take_seat = Request::TakeSeat {
        seat: SEAT,
        name: PlayerName::new("Ann"),
    };
    let requests = [
        value((Request::Greet(Ticket(1)), "a later field")),
        value((NEW, "a new request")),
        value((3u8, SEAT, NEW)),
        value(take_seat),
    ];
    for request in requests {
        link.send(Channel::Reliable, message(&[request]));
    }
    stepper.run(1.0);
    let player = stepper.server.players().next().expect("it is seated").id;
    let before = stepper.game().player(player).unwrap().position;

    let inputs = RecentInputs(vec![(1, PackedInput::from(hop(Direction::Right)))]);
    let header = value((0u16, None::<u8>, stepper.game().tick().0 + 1));
    let seat = field(0u8, &[value((SEAT, inputs, "what it aims at"))]);
    link.send(Channel::Unreliable, message(&[header, new_field(), seat]));
    stepper.server.advance(10 * TICK_DURATION);
    assert!(stepper.game().player(player).unwrap().position.x > before.x);
    assert_eq!(stepper.server.link().counters().bad_messages, 0);

    link.send(Channel::Reliable, message(&[value(0u8)]));
    stepper.step();
    assert_eq!(
        stepper.server.link().counters().bad_messages,
        1,
        "a request that is cut short"
    );
}
