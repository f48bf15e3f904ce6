use KeyCode::{ArrowDown, ArrowRight, ArrowUp, Enter, Escape, KeyD, KeyI, KeyW};
use bevy::prelude::*;

use super::{ARRIVE, Couch};
use crate::base::progress::Progress;
use crate::base::screen::Screen;
use crate::base::settings::Settings;

#[test]
fn two_players_share_the_keyboard() {
    let mut couch = Couch::started("--level MEADOW --players 2");
    couch.tap(KeyD);
    couch.tap(ArrowUp);
    assert_eq!(couch.tiles(), [[2, 1], [4, 2]]);
}

#[test]
fn the_arrows_serve_a_lone_player_until_a_friend_drops_in_on_them() {
    let mut couch = Couch::started("--level MEADOW");
    couch.tap(ArrowRight);
    couch.tap(Enter);
    couch.run(ARRIVE);
    couch.tap(ArrowRight);
    assert_eq!(couch.tiles(), [[2, 1], [5, 1]]);
}

#[test]
fn the_pause_menu_stops_the_game_and_keeps_its_presses() {
    let mut couch = Couch::started("--level MEADOW");
    couch.tap(Escape);
    let paused_at = couch.tick();
    couch.tap(ArrowDown);
    couch.tap(KeyW);
    assert_eq!(couch.tick(), paused_at);
    couch.tap(Enter);
    assert!(couch.tick() > paused_at);
    assert_eq!(couch.tiles(), [[1, 1]]);
}

#[test]
fn a_rebound_key_works_in_the_next_run() {
    let mut couch = Couch::started("");
    // Settings, Controls, and the first binding.
    for key in [
        ArrowUp, Enter, ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter, Enter,
    ] {
        couch.tap(key);
    }
    assert!(couch.shows("Press the new key"));
    couch.tap(KeyI);
    let mut couch = Couch::at(couch.home, "--level MEADOW");
    couch.run(ARRIVE);
    couch.tap(KeyW);
    couch.tap(KeyI);
    assert_eq!(couch.tiles(), [[1, 2]]);
}

#[test]
fn slow_motion_slows_the_game_and_keeps_no_time() {
    let mut couch = Couch::started("--level MEADOW");
    couch
        .app
        .world_mut()
        .resource_mut::<Settings>()
        .assists
        .slow_motion = true;
    let before = couch.tick();
    couch.run(100);
    assert!((59..=61).contains(&couch.tick().since(before).0));
    couch
        .app
        .world_mut()
        .resource_mut::<Settings>()
        .assists
        .slow_motion = false;
    (0..3).for_each(|_| couch.tap(KeyW));
    let progress = couch.world().resource::<Progress>();
    assert!(progress.has_finished("own/meadow"));
    assert_eq!(progress.best_time("own/meadow"), None);
}

#[test]
fn an_arcade_run_ends_on_the_table_of_high_scores() {
    let mut couch = Couch::started("--arcade --name Ada");
    for _ in 0..400 {
        if !couch.shows("high score") {
            couch.tap(KeyW);
        }
    }
    assert!(couch.shows("1. Ada"));
    couch.tap(ArrowRight);
    couch.tap(Enter);
    assert_eq!(couch.screen(), Screen::Menu);
    assert_eq!(couch.world().resource::<Progress>().high_scores().len(), 1);
}

#[test]
fn an_unknown_level_is_explained_on_the_menu() {
    let mut couch = Couch::started("--level nowhere");
    assert!(couch.shows("no level or file named \"nowhere\""));
    couch.tap(Enter);
    assert!(couch.shows("Quit"));
}

#[test]
fn arcade_results_name_each_player_with_their_score() {
    let mut couch = Couch::started("--arcade --players 2 --name Ada");
    for key in [KeyW, ArrowUp].into_iter().cycle().take(800) {
        if !couch.shows("High scores") {
            couch.tap(key);
        }
    }
    let players: Vec<_> = couch.scene().players.values().cloned().collect();
    assert_eq!(players.len(), 2);
    for player in players {
        assert!(player.score.0 > 0);
        assert!(couch.shows(player.name.as_str()) && couch.shows(&player.score.0.to_string()));
    }
}
