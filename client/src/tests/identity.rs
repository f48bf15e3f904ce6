//! Names, keys, and servers that are not what they were.

use std::fs;

use bevy::prelude::*;
use tempfile::TempDir;
use tugpond_shared::key::{PublicKey, SecretKey};
use tugpond_shared::link::Password;
use tugpond_shared::text::PlayerName;

use super::Couch;
use super::online::{host, join, run_until};
use crate::base::cli::Flags;
use crate::base::known_servers::KnownServers;
use crate::base::own_key::OwnKey;
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::play::Passwords;

const NAME_QUESTION: &str = "What should the other players call you?";
const DOUBT: &str = "Is this the right pond?";

impl Couch {
    fn at_a_terminal(home: TempDir, flags: &str) -> Couch {
        let mut couch = Couch::at(home, flags);
        couch.app.world_mut().resource_mut::<Flags>().is_typed = true;
        couch
    }

    fn own_key(&self) -> Option<PublicKey> {
        (self.world().resource::<OwnKey>().get()).map(|key| key.public())
    }

    fn names(&self) -> Vec<&str> {
        (self
            .scene()
            .players
            .values()
            .map(|entry| entry.name.as_str()))
        .collect()
    }

    fn known_key(&self, address: &str) -> Option<PublicKey> {
        self.world().resource::<KnownServers>().key(address)
    }
}

fn is_playing(_: &mut Couch, guest: &mut Couch) -> bool {
    guest.screen() == Screen::Playing
}

#[test]
fn a_name_is_asked_for_once_and_a_new_one_shows_at_once() {
    let (mut host, address) = host(None);
    let flags = format!("--join {address}");
    let mut guest = Couch::at_a_terminal(tempfile::tempdir().unwrap(), &flags);
    run_until(&mut host, &mut guest, |_, guest| guest.shows(NAME_QUESTION));
    guest.type_line("Ada");
    run_until(&mut host, &mut guest, |host, _| {
        host.names() == ["Frog", "Ada"]
    });
    guest.app.world_mut().resource_mut::<Settings>().name = PlayerName::new("Bo");
    run_until(&mut host, &mut guest, |host, _| {
        host.names() == ["Frog", "Bo"]
    });

    let key = guest.own_key();
    let mut guest = Couch::at_a_terminal(guest.home, &flags);
    run_until(&mut host, &mut guest, is_playing);
    assert!(key.is_some() && guest.own_key() == key);
}

#[test]
fn the_menu_asks_for_a_name_and_a_script_that_joins_is_not_held_up() {
    let (mut host, address) = host(None);
    let scripted = join(&mut host, &format!("--join {address}"));
    assert_eq!(scripted.names(), ["Frog", "Frog 2"]);

    let mut guest = Couch::at(scripted.home, "");
    guest.run(5);
    guest.choose("Join a game");
    guest.choose(&address.to_string());
    run_until(&mut host, &mut guest, |_, guest| guest.shows(NAME_QUESTION));
    guest.type_line("");
    run_until(&mut host, &mut guest, is_playing);
    assert!(guest.world().resource::<Settings>().has_own_name());
}

#[test]
fn a_servers_key_is_remembered_and_a_change_needs_the_players_word() {
    let (mut host, address) = host(None);
    let (flags, address) = (format!("--join {address}"), address.to_string());
    let mut guest = join(&mut host, &flags);
    assert_eq!(guest.known_key(&address), host.own_key());

    let before = Some(SecretKey::generate().public());
    (guest.app.world_mut().resource_mut::<KnownServers>()).remember(&address, before);
    guest.run(1);
    let mut guest = Couch::at(guest.home, &flags);
    run_until(&mut host, &mut guest, |_, guest| guest.shows(DOUBT));
    guest.tap(KeyCode::Enter);
    assert_eq!(
        (guest.screen(), guest.known_key(&address)),
        (Screen::Menu, before)
    );

    let mut guest = Couch::at(guest.home, &flags);
    run_until(&mut host, &mut guest, |_, guest| guest.shows(DOUBT));
    guest.choose("Join anyway");
    run_until(&mut host, &mut guest, is_playing);
    assert_eq!(guest.known_key(&address), host.own_key());
}

#[test]
fn a_password_that_the_server_does_not_ask_for_stops_the_join() {
    let (mut host, address) = host(None);
    let mut guest = Couch::new(&format!("--join {address}"));
    (guest.app).insert_resource(Passwords::new(Some(Password::new("lily"))));
    run_until(&mut host, &mut guest, |_, guest| {
        guest.shows("asks for none")
    });
    assert_eq!(host.names(), ["Frog"]);
    guest.choose("Join anyway");
    run_until(&mut host, &mut guest, is_playing);
}

#[test]
fn a_damaged_key_is_replaced_only_when_the_player_says_so() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("key.toml"), "half").unwrap();
    let mut couch = Couch::at(home, "");
    couch.run(5);
    assert_eq!(couch.own_key(), None);
    for words in ["Settings", "Your key", "Make a new key"] {
        couch.choose(words);
    }
    let key = couch.own_key().unwrap().to_string();
    assert!(couch.shows(&key[..7]));
    let kept = fs::read(couch.home.path().join("key.damaged-1.toml"));
    assert_eq!(kept.unwrap(), b"half");
}
