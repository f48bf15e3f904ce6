//! Who gets a seat, and what it may do.

use tugpond_server::ServerSetup;
use tugpond_shared::link::{ClientLink, Conditions, Ending, Farewell};
use tugpond_shared::message::{Announcement, Emote, Request, Seat};
use tugpond_shared::session::{SessionEnd, SessionEvent, SessionOptions, SessionState};
use tugpond_shared::text::{ChatLine, PlayerName, Sentence};
use tugpond_shared::units::Direction;
use tugpond_tests::stepper::{Client, Stepper, game_of};

use super::{MEADOW, SEAT, assert_can_play, hop, meadow};

fn with_room_for(max_players: u16) -> Stepper {
    Stepper::new(ServerSetup {
        max_players,
        ..ServerSetup::new(game_of(MEADOW))
    })
}

fn told(farewell: Farewell) -> SessionState {
    SessionState::Ended(SessionEnd::Link(Ending::Told(farewell)))
}

fn heard(client: &Client, is_it: fn(&Announcement) -> bool) -> usize {
    client
        .announcements()
        .filter(|announcement| is_it(announcement))
        .count()
}

#[test]
fn a_full_server_says_so_within_two_seconds() {
    let mut stepper = with_room_for(1);
    let first = stepper.join_remote(1, Conditions::BAD);
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let second = stepper.add(link, SessionOptions::default(), 1);
    stepper.run_until(2.0, "it is told", |stepper| {
        *stepper[second].session.state() == told(Farewell::Full)
    });
    assert!(
        !stepper[second]
            .events
            .contains(&SessionEvent::StateChanged(SessionState::Playing))
    );

    let (seat, name) = (Seat::ALL[1], PlayerName::new("Guest"));
    stepper[first]
        .session
        .request(Request::TakeSeat { seat, name });
    stepper.run(2.0);
    assert_eq!(
        heard(&stepper[first], |news| matches!(
            news,
            Announcement::Notice(_)
        )),
        1
    );
    assert_can_play(&mut stepper, first);
}

#[test]
fn a_killed_client_never_blocks_the_next_join() {
    for seconds_dead in [0.0, 2.0, 20.0] {
        let mut stepper = with_room_for(1);
        let killed = stepper.join_remote(1, Conditions::PERFECT);
        stepper[killed].is_frozen = true;
        stepper.run(seconds_dead);
        let next = stepper.join_remote(1, Conditions::PERFECT);
        stepper.run(0.5);
        assert_eq!(stepper.server.players().count(), 1);
        assert_can_play(&mut stepper, next);
    }
}

#[test]
fn everyone_sees_players_come_and_go() {
    let motd = Some(Sentence::new("Mind the lorries."));
    let mut stepper = Stepper::new(ServerSetup {
        motd: motd.clone(),
        ..ServerSetup::new(game_of(MEADOW))
    });
    let host = stepper.join_local(1);
    let guests = stepper.join_remote(2, Conditions::BAD);
    stepper.run(1.0);
    assert_eq!(stepper[host].scene().players.len(), 3);
    assert_eq!(
        stepper[guests].scene().players,
        stepper[host].scene().players
    );
    assert!(
        stepper[guests]
            .announcements()
            .any(|news| Some(news) == motd.clone().map(Announcement::Notice).as_ref())
    );

    stepper[guests]
        .session
        .request(Request::LeaveSeat { seat: SEAT });
    stepper.run(1.5);
    assert_eq!(stepper[guests].first_seat().seat, Seat::ALL[1]);
    assert_eq!(stepper[host].scene().players.len(), 2);

    let (player, farewell) = (
        stepper[guests].first_seat().player,
        Farewell::Kicked(Sentence::new("rude")),
    );
    assert!(stepper.server.kick(player, farewell.clone()));
    assert!(!stepper.server.kick(player, farewell.clone()));
    stepper.run(1.5);
    assert_eq!(*stepper[guests].session.state(), told(farewell));
    assert_eq!(stepper[host].scene().players.len(), 1);
}

#[test]
fn a_client_acts_only_for_its_own_seats() {
    let mut stepper = meadow();
    let victim = stepper.join_local(2);
    let meddler = stepper.join_local(1);
    let before = stepper[victim].scene().seats.clone();
    let seat = Seat::ALL[1];
    let session = &mut stepper[meddler].session;
    session.press(seat, hop(Direction::Down));
    session.press(SEAT, hop(Direction::Down));
    session.request(Request::Chat {
        seat,
        text: ChatLine::new("I am a toad"),
    });
    session.request(Request::LeaveSeat { seat });
    stepper.run(1.0);
    assert_eq!(stepper[victim].scene().seats, before);
    assert_eq!(
        heard(&stepper[victim], |news| matches!(
            news,
            Announcement::Chat { .. }
        )),
        0
    );
}

#[test]
fn chat_and_emotes_are_limited_in_rate() {
    let mut stepper = meadow();
    let [talker, listener] = [0, 1].map(|_| stepper.join_remote(1, Conditions::PERFECT));
    let talk = |stepper: &mut Stepper| {
        for _ in 0..20 {
            let session = &mut stepper[talker].session;
            session.request(Request::Chat {
                seat: SEAT,
                text: ChatLine::new("ribbit"),
            });
            session.request(Request::Emote {
                seat: SEAT,
                emote: Emote::Hello,
            });
        }
        stepper.run(2.1);
        (
            heard(&stepper[listener], |news| {
                matches!(news, Announcement::Chat { .. })
            }),
            heard(&stepper[listener], |news| {
                matches!(news, Announcement::Emote { .. })
            }),
        )
    };
    assert_eq!([talk(&mut stepper), talk(&mut stepper)], [(5, 4), (6, 6)]);
    assert_eq!(
        heard(&stepper[talker], |news| matches!(
            news,
            Announcement::Notice(_)
        )),
        34
    );
}

#[test]
fn a_flood_of_requests_costs_only_its_sender() {
    let mut stepper = meadow();
    let [bystander, flooder] = [0, 1].map(|_| stepper.join_remote(1, Conditions::PERFECT));
    for _ in 0..1000 {
        stepper[flooder].session.request(Request::AllowPulling {
            seat: SEAT,
            allow: true,
        });
    }
    stepper.run(2.0);
    assert!(matches!(
        stepper[flooder].session.state(),
        SessionState::Ended(_)
    ));
    assert_can_play(&mut stepper, bystander);
}
