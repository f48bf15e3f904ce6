//! Over loopback. The clocks are manual, and loopback delivers as it is sent.

use std::net::{SocketAddr, UdpSocket};
use std::thread;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use tugpond_shared::link::Password;
use tugpond_shared::message::Announcement;
use tugpond_shared::units::TICK_DURATION;

use super::{ARRIVE, Couch};
use crate::base::current_scene::Announced;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::play::{CurrentGame, Hosting, LeaveGame};

const PATIENCE: u32 = 6000;

#[derive(Resource, Default)]
struct Heard(Vec<String>);

pub(super) fn host(password: Option<&str>) -> (Couch, SocketAddr) {
    host_level("MEADOW", password)
}

pub(super) fn host_level(level: &str, password: Option<&str>) -> (Couch, SocketAddr) {
    let mut couch = Couch::new(&format!("--level {level} --host 127.0.0.1:0"));
    couch.app.world_mut().resource_mut::<Hosting>().password = password.map(Password::new);
    let listen = |mut announced: MessageReader<Announced>, mut heard: ResMut<Heard>| {
        for announcement in announced.read() {
            if let Announcement::Chat { text, .. } = &announcement.0 {
                heard.0.push(text.to_string());
            }
        }
    };
    couch
        .app
        .init_resource::<Heard>()
        .add_systems(Update, listen.in_set(ClientSystems::Ui));
    couch.run(ARRIVE);
    let address = couch.world().resource::<CurrentGame>().listening.unwrap();
    (couch, address)
}

#[track_caller]
pub(super) fn run_until(
    host: &mut Couch,
    guest: &mut Couch,
    mut is_done: impl FnMut(&mut Couch, &mut Couch) -> bool,
) {
    let happened = (0..PATIENCE).any(|_| {
        host.run(1);
        guest.run(1);
        is_done(host, guest)
    });
    assert!(happened);
}

pub(super) fn join(host: &mut Couch, flags: &str) -> Couch {
    let mut guest = Couch::new(flags);
    run_until(host, &mut guest, |_, guest| {
        guest.screen() == Screen::Playing && !guest.seats().is_empty()
    });
    guest
}

#[test]
fn a_split_screen_joins_a_hosted_game_and_is_told_when_it_ends() {
    let (mut host, address) = host(None);
    let mut guest = join(
        &mut host,
        &format!("--players 2 --name Ada --join {address} --simulate-link"),
    );
    run_until(&mut host, &mut guest, |host, _| {
        host.scene().players.len() == 3
    });
    let names: Vec<_> = host
        .scene()
        .players
        .values()
        .map(|entry| entry.name.as_str())
        .collect();
    assert_eq!(names, ["Frog", "Ada", "Ada 2"]);
    assert_eq!(
        guest.world().resource::<Settings>().recent_servers,
        [address.to_string()]
    );
    host.send(LeaveGame);
    run_until(&mut host, &mut guest, |_, guest| guest.shows("Oh, bother"));
    assert_eq!(guest.screen(), Screen::Menu);
}

#[test]
fn the_password_is_asked_for_until_it_is_right() {
    let (mut host, address) = host(Some("lily"));
    let mut guest = Couch::new(&format!("--join {address}"));
    for attempt in ["reed", "lily"] {
        run_until(&mut host, &mut guest, |_, guest| guest.shows("Password"));
        guest.type_line(attempt);
    }
    run_until(&mut host, &mut guest, |_, guest| {
        guest.screen() == Screen::Playing
    });
}

#[test]
fn chat_arrives_until_its_sender_is_muted() {
    let (mut host, address) = host(None);
    let mut guest = join(&mut host, &format!("--join {address}"));
    let mut say = |host: &mut Couch, line| {
        guest.tap(KeyCode::KeyT);
        guest.type_line(line);
        let mut frames = 0..120;
        run_until(host, &mut guest, |_, _| frames.next().is_none());
    };
    say(&mut host, "ква");
    for key in [KeyCode::Tab, KeyCode::ArrowDown, KeyCode::Enter] {
        host.tap(key);
    }
    host.choose("Muted for me");
    host.choose("Back");
    assert!(host.shows("muted"));
    say(&mut host, "unheard");
    assert_eq!(host.world().resource::<Heard>().0, ["ква"]);
    assert_eq!(host.tiles(), [[1, 1]]);
    assert_eq!(guest.tiles(), [[4, 1]]);
}

#[test]
fn a_silent_server_and_a_port_in_use_lead_back_to_the_menu() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    for (flag, words) in [("--join", "No server answered"), ("--host", "in use")] {
        let mut couch = Couch::new(&format!("{flag} {address}"));
        couch.run(600);
        assert!(couch.shows(words), "{flag}");
        assert_eq!(couch.screen(), Screen::Menu);
    }
}

#[test]
fn a_hosted_game_goes_on_while_its_window_draws_nothing() {
    /// Runs frames on the system's clock.
    fn wait_for(couch: &mut Couch, is_done: impl Fn(&Couch) -> bool) {
        let happened = (0..PATIENCE).any(|_| {
            thread::sleep(TICK_DURATION);
            couch.run(1);
            is_done(couch)
        });
        assert!(happened);
    }
    let (mut host, address) = host(None);
    let mut guest = Couch::new(&format!("--join {address}"));
    for couch in [&mut host, &mut guest] {
        couch
            .app
            .insert_resource(TimeUpdateStrategy::Automatic)
            .update();
    }
    wait_for(&mut guest, |guest| {
        guest.screen() == Screen::Playing && !guest.seats().is_empty()
    });
    let hidden_since = host.tick();
    wait_for(&mut guest, |guest| {
        guest.scene().now.tick.since(hidden_since).0 > 60
    });
    guest.tap(KeyCode::KeyW);
    wait_for(&mut guest, |guest| guest.tiles() == [[4, 2]]);

    wait_for(&mut host, |host| host.scene().players.len() == 2);
    host.tap(KeyCode::KeyD);
    wait_for(&mut host, |host| host.tiles() == [[2, 1]]);
    host.send(LeaveGame);
    host.run(1);
    UdpSocket::bind(address).expect("the port is free again");
}
