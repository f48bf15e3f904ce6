//! Players run the server: by vote, or as moderators.

use tugpond_server::{AllowedVotes, LevelPool, RoomSettings};
use tugpond_shared::key::SecretKey;
use tugpond_shared::link::{ClientLink, Conditions, Dial};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::session::{Session, SessionState};
use tugpond_shared::status::Mode;
use tugpond_shared::units::Tick;
use tugpond_tests::stepper::{ClientId, Stepper};

use super::{meadow, say, was_told};

/// A machine at an address of its own for each of `seats`, on the bad link.
fn room<const N: usize>(seats: [usize; N]) -> (Stepper, [ClientId; N]) {
    let (mut stepper, mut settings) = (meadow(), RoomSettings::default());
    (settings.pool, settings.idle_limit) = (LevelPool::built_in(), None);
    stepper.server.set_room_settings(settings);
    let mut host = 0;
    let clients = seats.map(|seats| {
        host += 1;
        stepper.join(link_from(&stepper, host), seats)
    });
    (stepper, clients)
}

fn link_from(stepper: &Stepper, host: u8) -> ClientLink {
    ClientLink::dial(Dial {
        conditions: Conditions::BAD,
        seed: host.into(),
        ..Dial::memory(&stepper.network().seen_from([192, 0, 2, host].into()))
    })
}

fn began(stepper: &Stepper) -> Tick {
    stepper.game().traffic().clock().epoch
}

fn has_left(stepper: &Stepper, client: ClientId) -> bool {
    matches!(stepper[client].session.state(), SessionState::Ended(_))
}

#[test]
fn a_lone_players_vote_passes_at_once_and_can_choose_a_mode() {
    let (mut stepper, [ada]) = room([2]);
    say(&mut stepper, ada, "/help");
    assert!(was_told(&stepper, ada, "/restart"));
    for (line, mode) in [
        ("/mode party", Mode::Party),
        ("/level marsh", Mode::Together),
    ] {
        say(&mut stepper, ada, line);
        assert_eq!(stepper.game().mode(), mode);
    }
    assert_eq!(stepper.server.players().count(), 2);
}

#[test]
fn four_seats_of_one_machine_do_not_outvote_two_others() {
    let (mut stepper, [couch, bo, cy]) = room([4, 1, 1]);
    let before = began(&stepper);
    say(&mut stepper, couch, "/restart");
    assert_eq!(
        stepper[bo]
            .session
            .room()
            .poll
            .as_ref()
            .unwrap()
            .count
            .voices,
        3
    );
    say(&mut stepper, bo, "/no");
    say(&mut stepper, cy, "/no");
    assert_eq!(
        (began(&stepper), &stepper[bo].session.room().poll),
        (before, &None)
    );

    say(&mut stepper, couch, "/restart");
    assert!(was_told(&stepper, couch, "before calling another vote"));
    say(&mut stepper, bo, "/restart");
    say(&mut stepper, cy, "/yes");
    assert!(began(&stepper) > before);
}

#[test]
fn many_connections_from_one_address_have_one_voice() {
    let (mut stepper, [ada, _]) = room([1, 1]);
    let puppets = [0; 3].map(|_| stepper.join(link_from(&stepper, 1), 1));
    let before = began(&stepper);
    say(&mut stepper, ada, "/restart");
    puppets
        .into_iter()
        .for_each(|puppet| say(&mut stepper, puppet, "/yes"));
    stepper.run(25.0);
    assert_eq!(began(&stepper), before);
}

#[test]
fn a_player_who_is_voted_out_cannot_come_straight_back() {
    let (mut stepper, [ada, bo, wrecker]) = room([1, 1, 1]);
    say(&mut stepper, ada, "/kick Frog 2.0");
    say(&mut stepper, bo, "/yes");
    stepper.run(1.0);
    assert!(has_left(&stepper, wrecker));
    let again = stepper.add(link_from(&stepper, 3), Default::default(), 1);
    stepper.run(4.0);
    assert!(has_left(&stepper, again));
    assert_eq!(stepper.server.players().count(), 2);
}

#[test]
fn the_host_says_which_votes_there_are() {
    let (mut stepper, [ada]) = room([1]);
    let mut settings = RoomSettings::default();
    settings.votes = AllowedVotes::NONE;
    stepper.server.set_room_settings(settings);
    let before = began(&stepper);
    say(&mut stepper, ada, "/restart");
    assert!(was_told(&stepper, ada, "does not allow"));
    assert_eq!(began(&stepper), before);
}

#[test]
fn a_released_client_is_told_before_a_vote_turns_it_out() {
    let (mut stepper, [ada, bo]) = room([1, 1]);
    let old = stepper.add(link_from(&stepper, 9), Default::default(), 1);
    let session: &mut Session = &mut stepper[old].session;
    session.link_mut().offer_protocol(Protocol::V1);
    stepper.run(3.0);
    say(&mut stepper, ada, "/level millpond");
    assert!(
        stepper[bo]
            .session
            .room()
            .poll
            .as_ref()
            .unwrap()
            .warning
            .is_some()
    );
    say(&mut stepper, bo, "/yes");
    assert!(was_told(&stepper, old, "you are about to leave"));
    assert!(!has_left(&stepper, old));
    stepper.run(8.0);
    assert!(has_left(&stepper, old));
    assert_eq!(stepper.game().mode(), Mode::Together);
}

#[test]
fn a_moderator_needs_no_vote_to_mute_change_level_and_ban() {
    let (mut stepper, [pest, bo]) = room([1, 1]);
    let (key, mut link) = (SecretKey::generate(), link_from(&stepper, 7));
    stepper.server.set_moderators([key.public()].into());
    link.identify(key);
    let moderator = stepper.join(link, 1);

    say(&mut stepper, bo, "/mute Frog 0.0");
    say(&mut stepper, pest, "heard");
    say(&mut stepper, moderator, "/mute Frog 0.0");
    say(&mut stepper, pest, "unheard");
    let chat = format!("{:?}", Vec::from_iter(stepper[bo].announcements()));
    assert!(
        chat.contains("heard") && !chat.contains("unheard"),
        "{chat}"
    );

    say(&mut stepper, moderator, "/mode arcade");
    assert_eq!(stepper.game().mode(), Mode::Arcade);
    say(&mut stepper, moderator, "/ban Frog 0.0 1h spam");
    assert!(has_left(&stepper, pest));
    assert_eq!(stepper.server.take_ban_orders().len(), 1);
}
