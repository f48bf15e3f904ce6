//! No two players on a server can be taken for each other.

use tugpond_shared::link::{ClientLink, Conditions, LinkState};
use tugpond_shared::message::{Announcement, Request};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::session::SessionOptions;
use tugpond_shared::text::PlayerName;
use tugpond_tests::stepper::{ClientId, Stepper};

use super::{SEAT, meadow};

pub(super) fn join_as(stepper: &mut Stepper, link: ClientLink, name: &str) -> ClientId {
    let client = stepper.add(link, SessionOptions::default(), 0);
    let name = PlayerName::new(name);
    (stepper[client].session).request(Request::TakeSeat { seat: SEAT, name });
    stepper.run_until(10.0, "a seat", |stepper| {
        stepper[client].session.is_seated()
    });
    client
}

fn crowd(wanted: &[&str]) -> Stepper {
    let mut stepper = meadow();
    for name in wanted {
        let link = stepper.server.connect_local();
        join_as(&mut stepper, link, name);
    }
    stepper
}

pub(super) fn names(stepper: &Stepper) -> Vec<String> {
    (stepper
        .server
        .players()
        .map(|player| player.name.to_string()))
    .collect()
}

fn rename(stepper: &mut Stepper, client: ClientId, name: &str) {
    let name = PlayerName::new(name);
    (stepper[client].session).request(Request::Rename { seat: SEAT, name });
}

#[test]
fn a_name_like_another_gets_a_number() {
    for (first, second) in [
        ("Ada", "Ada"),
        ("Ada", "aDA"),
        ("Ada", "A\u{200d}da"),
        ("Ada", "Ada\u{fe0f}\u{3164}\u{2800}"),
        ("Ada", "\u{410}d\u{430}"),
        ("Ada", "Ａｄａ"),
        ("Ada", "𝐀𝐝𝐚"),
        ("Bill", "BiII"),
        ("Mr Toad", "Mr  Toad"),
        ("José", "Jose\u{301}"),
        ("Нина", "нина"),
        ("カエル", "力エル"),
    ] {
        assert_eq!(
            names(&crowd(&[first, second])),
            [first, &format!("{second} 2")]
        );
    }
}

#[test]
fn names_in_any_script_stay_as_they_are() {
    let wanted = [
        "青蛙",
        "青娃",
        "かえる",
        "カエル",
        "개구리",
        "ضفدع",
        "علي",
        "عمر",
        "علی\u{200c}رضا",
        "मेंढक",
        "Ian",
        "Lan",
        "José",
        "Jose",
        "🐸",
        "🐢",
        "👨\u{200d}👩\u{200d}👧",
        "3 amigos",
    ];
    assert_eq!(names(&crowd(&wanted)), wanted);
}

#[test]
fn a_name_is_never_invisible_too_long_a_number_or_an_address() {
    let long = "Abcdefghijklmnopqrst";
    let given = names(&crowd(&[
        "",
        "\u{3164}\u{200d}",
        "Frog 2",
        "7",
        "192.0.2.1",
        long,
        long,
    ]));
    let shortened = "Abcdefghijklmnopqr 2";
    assert_eq!(
        given,
        [
            "Frog",
            "Frog 2",
            "Frog 3",
            "Frog 7",
            "Frog 192.0.2.1",
            long,
            shortened
        ]
    );
    let many = names(&crowd(&["Frog"; 14]));
    assert_eq!(std::collections::BTreeSet::from_iter(&many).len(), 14);
}

#[test]
fn typed_text_finds_the_longest_name_that_it_begins_with() {
    let stepper = crowd(&["Ada", "\u{410}da", "Mr", "Mr Toad", "\"Mr\""]);
    for (text, number, rest) in [
        ("ada too fast", 1, "too fast"),
        ("Ada 2 too fast", 2, "too fast"),
        ("\"Ada\" 2 warnings", 1, "2 warnings"),
        ("mr toad", 4, ""),
        ("Mr  Mole", 3, "Mole"),
        ("\"Mr\"", 5, ""),
        ("2 Ada", 2, "Ada"),
    ] {
        let (player, after) = stepper.server.find_player(text).unwrap();
        assert_eq!((player.id.0 + 1, after), (number, rest), "{text}");
    }
    for text in ["", "0", "6", "Mole", "\u{200d}"] {
        assert_eq!(stepper.server.find_player(text), None, "{text}");
    }
}

#[test]
fn a_new_name_reaches_new_and_released_clients_and_frees_the_old_one() {
    let mut stepper = meadow();
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let ada = join_as(&mut stepper, link, "Ada");
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let old = stepper.add(link, SessionOptions::default(), 1);
    stepper[old].session.link_mut().offer_protocol(Protocol::V1);
    stepper.run(3.0);
    for (wanted, given) in [("Жабка", "Жабка"), ("frog 1.0", "frog 1.0 2")] {
        rename(&mut stepper, ada, wanted);
        stepper.run(2.0);
        for client in [ada, old] {
            let first = stepper[client].scene().players.values().next().unwrap();
            assert_eq!(first.name.as_str(), given);
        }
    }
    let is_explained = |heard: &Announcement| matches!(heard, Announcement::Notice(text) if text.as_str().ends_with("you are frog 1.0 2."));
    assert!(stepper[ada].announcements().any(is_explained));
    let link = stepper.server.connect_local();
    join_as(&mut stepper, link, "Ada");
    assert_eq!(names(&stepper)[2], "Ada");
}

#[test]
fn renaming_is_rationed_and_outlasts_an_outage() {
    let mut stepper = meadow();
    let ada = stepper.join_remote(1, Conditions::PERFECT);
    (0..20).for_each(|number| rename(&mut stepper, ada, &format!("Ada {number}")));
    stepper.run(1.0);
    assert_eq!(names(&stepper), ["Ada 7"]);
    stepper[ada].session.link_mut().change_address();
    stepper.run_until(10.0, "the link is lost", |stepper| {
        *stepper[ada].session.link().state() != LinkState::Connected
    });
    rename(&mut stepper, ada, "Bo");
    stepper.run(5.0);
    assert_eq!(names(&stepper), ["Bo"]);
}
