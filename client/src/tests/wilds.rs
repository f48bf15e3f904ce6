use GamepadButton::{DPadDown, DPadRight, East, North, Select, South};
use bevy::prelude::*;
use tugpond_server::game::{Game, GameSetup, Program};
use tugpond_server::save::{Lasting, Ledger, SavedWorld, WorldSettings, WorldStore};
use tugpond_shared::message::Seat;
use tugpond_shared::units::{Point, Tile};
use tugpond_shared::wilds::{START, Seed};

use super::{ARRIVE, Couch, SETTLE};
use crate::draw::camera::{SeatCamera, Views};
use crate::platform::assets::Sprites;

/// In sight of the start.
const OTHER_POND: Tile = Tile::new(START.x + 20, START.y);

/// A player with a pad, in a world of two ponds with 50 metal in stock.
fn with_pad() -> (Couch, Entity) {
    let home = tempfile::tempdir().unwrap();
    let dir = home.path().join("world");
    let world = SavedWorld {
        seed: Seed(1),
        ledger: Ledger {
            mined: 50,
            banked: 50,
            ..default()
        },
        lode_banked: 0,
        objects: Vec::from(
            [START, OTHER_POND].map(|pond| (Point::nearest(pond.centre()), Lasting::HomePond)),
        ),
        explored: default(),
        residents: default(),
    };
    let (mut store, _) = WorldStore::open(&WorldSettings::new(&dir)).unwrap();
    let game = Game::new(GameSetup::new(Program::Wilds(world.into())));
    store.save(&game).unwrap();
    drop(store);

    let mut couch = Couch::at(home, &format!("--wilds {}", dir.display()));
    (couch.app.add_plugins(crate::ui::wilds::plugin))
        .init_resource::<Sprites>()
        .init_resource::<Views>()
        .init_resource::<Assets<Image>>();
    couch.app.world_mut().spawn(SeatCamera(Seat::ALL[0]));
    couch.run(ARRIVE);
    let pad = couch.plug_new();
    couch.press(pad, South);
    (couch, pad)
}

fn build_a_box(couch: &mut Couch, pad: Entity) {
    for button in [DPadRight, DPadRight, North, DPadRight, DPadRight] {
        couch.press(pad, button);
    }
    assert!(couch.shows("Stone box") && couch.shows("[A] build"));
    couch.press(pad, South);
}

#[test]
fn a_pad_builds_from_the_menu_and_its_frog_sits_still_meanwhile() {
    let (mut couch, pad) = with_pad();
    build_a_box(&mut couch, pad);
    assert!(couch.shows("40 metal") && !couch.shows("Stone box"));
    assert_eq!(couch.tiles(), [[START.x + 3, START.y]]);
}

#[test]
fn a_pad_takes_down_what_is_in_front_for_half_its_metal() {
    let (mut couch, pad) = with_pad();
    build_a_box(&mut couch, pad);
    for button in [North, DPadRight, DPadRight, DPadRight] {
        couch.press(pad, button);
    }
    assert!(couch.shows("[A] take down the stone box, for 5 metal"));
    couch.press(pad, South);
    couch.press(pad, North);
    assert!(couch.shows("45 metal") && couch.shows("Face something that was built"));
}

#[test]
fn a_stick_pans_the_map_to_a_pond_twice_as_fast_when_it_is_zoomed_out() {
    // At the first scale, four frames leave the start nearer to the sight.
    let trials = [
        (&[Select][..], 4, START),
        (&[Select], 8, OTHER_POND),
        (&[Select, East], 4, OTHER_POND),
    ];
    for (presses, frames, pond) in trials {
        let (mut couch, pad) = with_pad();
        presses.iter().for_each(|button| couch.press(pad, *button));
        couch.lean(pad, GamepadAxis::LeftStickX, 1.0);
        couch.run(frames - 1);
        couch.lean(pad, GamepadAxis::LeftStickX, 0.0);
        couch.press(pad, South);
        couch.run(3 * SETTLE);
        assert_eq!(couch.tiles(), [[pond.x + 1, pond.y]]);
    }
}

#[test]
fn a_game_that_ends_without_a_last_frame_is_saved() {
    let (mut couch, pad) = with_pad();
    build_a_box(&mut couch, pad);
    couch.app.world_mut().clear_all();
    let settings = WorldSettings::new(couch.home.path().join("world"));
    let (_, Program::Wilds(saved)) = WorldStore::open(&settings).unwrap() else {
        panic!("a folder holds an open world");
    };
    assert_eq!(saved.ledger.spent, 10);
}

#[test]
fn a_pad_calls_for_help_from_the_second_row_of_the_menu() {
    let (mut couch, pad) = with_pad();
    for button in [
        North, DPadDown, DPadRight, DPadRight, DPadRight, DPadRight, South,
    ] {
        couch.press(pad, button);
    }
    couch.run(60);
    assert!(couch.shows("Your call is out"));
}
