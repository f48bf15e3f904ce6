//! What a key does for a player on a server.

use std::net::UdpSocket;
use std::time::Duration;

use tugpond_shared::identity::Identity;
use tugpond_shared::key::SecretKey;
use tugpond_shared::link::{ClientLink, Dial, Ending, Farewell};
use tugpond_shared::message::Seat;
use tugpond_shared::session::{SessionEnd, SessionOptions, SessionState};
use tugpond_shared::text::{ChatLine, PlayerName};
use tugpond_tests::stepper::{ClientId, Stepper};

use super::meadow;
use super::names::{join_as, names};

fn link_from(stepper: &Stepper, key: &SecretKey, host: u8) -> ClientLink {
    let network = stepper.network().seen_from([192, 0, 2, host].into());
    let mut link = ClientLink::dial(Dial::memory(&network));
    link.identify(key.clone());
    link
}

fn farewell(stepper: &Stepper, client: ClientId) -> Option<&Farewell> {
    match stepper[client].session.state() {
        SessionState::Ended(SessionEnd::Link(Ending::Told(farewell))) => Some(farewell),
        _ => None,
    }
}

#[test]
fn each_seat_of_a_key_is_someone_and_a_keyless_player_goes_by_name() {
    let (mut stepper, key) = (meadow(), SecretKey::generate());
    stepper.join(link_from(&stepper, &key, 1), 2);
    let link = stepper.server.connect_local();
    join_as(&mut stepper, link, "frog 0.0");
    let found =
        (stepper.server.players()).map(|it| stepper.server.identity(it.id).unwrap().clone());
    let expected = [
        Identity::Key(key.public(), Seat::ALL[0]),
        Identity::Key(key.public(), Seat::ALL[1]),
        Identity::Name(PlayerName::new("frog 0.0")),
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn a_game_that_crashed_gets_its_name_back_from_its_held_seat() {
    let (mut stepper, key) = (meadow(), SecretKey::generate());
    let link = link_from(&stepper, &key, 1);
    let crashed = join_as(&mut stepper, link, "Ada");
    stepper[crashed].is_frozen = true;
    stepper.run(6.0);
    for key in [&SecretKey::generate(), &key] {
        let link = link_from(&stepper, key, 1);
        join_as(&mut stepper, link, "Ada");
    }
    assert_eq!(names(&stepper), ["Ada", "Ada 2"]);
    let ada = stepper.server.find_player("Ada").unwrap().0;
    assert!(ada.connection.is_some());
}

#[test]
fn a_ban_made_in_the_game_holds_by_key_and_address_until_it_runs_out() {
    let mut stepper = meadow();
    let [toad, moderator, fresh] = [(); 3].map(|()| SecretKey::generate());
    stepper.server.set_moderators([moderator.public()].into());
    stepper.join(link_from(&stepper, &toad, 1), 1);
    let player = stepper.server.players().next().unwrap();
    let (connection, span) = (player.connection.unwrap(), Some(Duration::from_secs(30)));
    assert!(!stepper.server.is_moderator(connection));
    (stepper.server).ban(connection, player.name, span, ChatLine::new("rude"));
    for (key, host, is_banned) in [(&toad, 2, true), (&fresh, 1, true), (&moderator, 1, false)] {
        let client = stepper.add(link_from(&stepper, key, host), SessionOptions::default(), 1);
        stepper.run(1.0);
        assert_eq!(
            matches!(farewell(&stepper, client), Some(Farewell::Banned(_))),
            is_banned
        );
    }
    stepper.run(30.0);
    stepper.join(link_from(&stepper, &toad, 1), 1);
}

/// The relay makes each end take the other for the first release.
#[test]
fn a_handshake_that_is_cut_down_on_the_way_does_not_become_protocol_1() {
    /// The magic, the nonce and the length of the message.
    const HEADER_BYTES: usize = 14;

    let mut stepper = meadow();
    let server = stepper
        .server
        .listen("127.0.0.1:0".parse().unwrap())
        .unwrap();
    let relay = UdpSocket::bind("127.0.0.1:0").unwrap();
    relay.set_nonblocking(true).unwrap();
    let link = ClientLink::dial(Dial::host(relay.local_addr().unwrap().to_string()));
    let client = stepper.add(link, SessionOptions::default(), 1);
    let (mut buffer, mut caller) = ([0; 2000], None);
    for _ in 0..240 {
        stepper.step();
        while let Ok((length, from)) = relay.recv_from(&mut buffer) {
            let datagram = &mut buffer[..length];
            if from == server {
                relay.send_to(datagram, caller.unwrap()).unwrap();
                continue;
            }
            if datagram.starts_with(b"\xffTUG") {
                let message_bytes = usize::from(datagram[HEADER_BYTES - 2]);
                datagram[HEADER_BYTES + message_bytes..].fill(0);
            }
            caller = Some(from);
            relay.send_to(datagram, server).unwrap();
        }
    }
    assert_eq!(farewell(&stepper, client), Some(&Farewell::tampered()));
    assert_eq!(stepper.server.players().count(), 0);
}
