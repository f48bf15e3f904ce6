//! Whose haul is whose.

use tugpond_server::save::{WorldSettings, WorldStore};
use tugpond_shared::identity::Identity;
use tugpond_shared::text::PlayerName;

use super::building::{FORMAT_2, folder_with, open};
use super::{Outing, keyed};

/// It has one resident, by this name, who has hauled 600.
const FORMAT_1: &[u8] = include_bytes!("../../samples/wilds-1.save");
const NAME: &str = "Жабка";

fn keyless() -> Identity {
    Identity::Name(PlayerName::new(NAME))
}

/// Joins, reads the score and leaves.
fn haul(outing: &mut Outing, identity: Identity, name: &str) -> u32 {
    let player = outing.join_as(identity, name);
    let score = outing.game.player(player).unwrap().status.score;
    outing.game.remove_player(player);
    score.0
}

#[test]
fn a_haul_goes_to_the_first_key_that_brings_its_name_and_then_follows_that_key() {
    let folder = folder_with(FORMAT_1);
    let (mut store, mut outing) = open(folder.path());
    assert_eq!(haul(&mut outing, keyless(), NAME), 600);
    assert_eq!(haul(&mut outing, keyed(2, 0), "Other"), 0);
    assert_eq!(haul(&mut outing, keyed(1, 1), NAME), 600);
    store.save(&outing.game).unwrap();
    drop(store);

    let (_store, mut reopened) = open(folder.path());
    for outing in [&mut outing, &mut reopened] {
        for latecomer in [keyless(), keyed(2, 1), keyed(1, 0)] {
            assert_eq!(haul(outing, latecomer, NAME), 0);
        }
        assert_eq!(haul(outing, keyed(1, 1), "Renamed"), 600);
    }
}

#[test]
fn a_haul_is_not_taken_from_someone_who_is_playing_but_may_be_by_renaming_later() {
    let folder = folder_with(FORMAT_1);
    let (_store, mut outing) = open(folder.path());
    let released = outing.join_as(keyless(), NAME);
    let newcomer = outing.join_as(keyed(1, 0), NAME);
    outing.game.remove_player(released);
    outing.wait(2);
    let score = |outing: &Outing| outing.game.player(newcomer).unwrap().status.score.0;
    assert_eq!(score(&outing), 0);
    (outing.game).identify(newcomer, keyed(1, 0), PlayerName::new(NAME));
    outing.wait(2);
    assert_eq!(score(&outing), 600);
}

#[test]
fn the_hauls_of_format_2_open_and_outlast_a_program_that_never_asks_for_them() {
    let folder = folder_with(FORMAT_2);
    let settings = WorldSettings::new(folder.path());
    let (mut store, program) = WorldStore::open(&settings).unwrap();
    store.save(&Outing::new(program).game).unwrap();
    drop(store);
    assert_eq!(haul(&mut open(folder.path()).1, keyed(1, 0), "Ada"), 600);
}
