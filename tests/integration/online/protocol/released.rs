//! Today's client and server, each with a peer that speaks only protocol 1. `make compat` does the
//! same with the released binaries.

use tugpond_server::game::{GameSetup, Program};
use tugpond_shared::codec::{self, Limit};
use tugpond_shared::level::{Level, NamedLevel};
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::message::{Announcement, Request};
use tugpond_shared::outfit::{Colour, Hat, Outfit};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::session::{SessionEvent, SessionOptions, SessionState};
use tugpond_shared::status::Mode;
use tugpond_shared::text::PlayerName;
use tugpond_tests::stepper::{ClientId, Stepper};

use crate::online::impostor::Impostor;
use crate::online::{MEADOW, SEAT, assert_can_play, meadow};

const TOGETHER: &str = r#"
version = 2
frogs = 1
map = '''
........
........
........
........
'''
objects = [{ kind = "start", at = [0, 0] }, { kind = "home_pond", at = [6, 2] }]
"#;

const DRESS: Request = Request::Dress {
    seat: SEAT,
    outfit: Outfit {
        colour: Colour::Teal,
        hat: Hat::Top,
    },
};

fn add_released(stepper: &mut Stepper) -> ClientId {
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let client = stepper.add(link, SessionOptions::default(), 1);
    stepper[client]
        .session
        .link_mut()
        .offer_protocol(Protocol::V1);
    stepper.run(3.0);
    client
}

#[track_caller]
fn assert_told_to_update(stepper: &Stepper, client: ClientId) {
    let SessionState::Ended(end) = stepper[client].session.state() else {
        panic!("{:?}", stepper[client].session.state());
    };
    assert!(end.to_string().contains("update the game"), "{end}");
}

#[test]
fn a_released_client_plays_beside_a_new_one_and_hears_nothing_new() {
    let mut stepper = meadow();
    let new = stepper.join_remote(1, Conditions::BAD);
    let old = add_released(&mut stepper);
    stepper[new].session.request(DRESS);
    for (client, protocol) in [(new, Protocol::V2), (old, Protocol::V1)] {
        assert_can_play(&mut stepper, client);
        assert_eq!(stepper[client].session.link_mut().protocol(), protocol);
        let has_heard = (stepper[client].announcements())
            .any(|announcement| matches!(announcement, Announcement::Dressed { .. }));
        assert_eq!(has_heard, client == new);
    }
    assert_eq!(stepper.server.link().counters().bad_messages, 0);
}

#[test]
fn a_released_client_is_told_to_update_when_it_meets_a_together_level() {
    let levels = [MEADOW, TOGETHER].map(|toml| NamedLevel {
        id: "test".to_owned(),
        level: Level::parse(toml).unwrap(),
    });
    let mut stepper = Stepper::playing(GameSetup::new(Program::Levels {
        levels: levels.into(),
        first: 0,
    }));
    let new = stepper.join_remote(1, Conditions::BAD);
    let present = add_released(&mut stepper);
    assert!(stepper[present].session.is_seated());
    stepper.server.game_mut().next_level();
    let latecomer = add_released(&mut stepper);
    for old in [present, latecomer] {
        assert_told_to_update(&stepper, old);
    }
    assert_eq!(stepper[present].scene().mode, Mode::Campaign);
    assert!(stepper[latecomer].session.scene().is_none());
    assert_eq!(stepper[new].scene().mode, Mode::Together);
    assert_eq!(stepper[new].scene().players.len(), 1);
    assert_can_play(&mut stepper, new);
}

#[test]
fn a_released_server_is_sent_nothing_new_and_the_player_is_told_why() {
    let mut server = Impostor::new(Protocol::V1, false);
    let take_seat = Request::TakeSeat {
        seat: SEAT,
        name: PlayerName::new("Ann"),
    };
    for request in [
        DRESS,
        Request::BackToCheckpoint { seat: SEAT },
        take_seat.clone(),
    ] {
        server.session.request(request);
    }
    (0..10).for_each(|_| server.step());
    let requests =
        (server.requests.iter()).map(|bytes| codec::decode(bytes, Limit::Packet).unwrap());
    let after_greeting: Vec<Request> = requests
        .filter(|request| !matches!(request, Request::Greet(_) | Request::LeaveSeat { .. }))
        .collect();
    assert_eq!(after_greeting, [take_seat]);
    let notices = server.session.take_events().into_iter().filter(|event| {
        matches!(event, SessionEvent::Announced(Announcement::Notice(text)) if text.as_str().contains("too old"))
    });
    assert_eq!(notices.count(), 1);
}
