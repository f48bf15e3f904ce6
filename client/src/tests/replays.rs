//! Games are recorded, watched again and raced.

use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::replay::ReplayFolder;
use tugpond_shared::session::Playback;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::Tile;

use super::{ARRIVE, Couch};
use crate::base::current_scene::{ActivePlayback, Ghost};
use crate::base::folders::Folders;
use crate::base::screen::Screen;
use crate::base::settings::{GhostChoice, Settings};
use crate::play::{LeaveGame, restart};

fn frog_tile(playback: &Playback) -> [i32; 2] {
    let mut props = playback.scene().unwrap().props.iter();
    let frog = props.find(|prop| matches!(prop.state, ThingState::Frog(_)));
    Tile::containing(frog.unwrap().position).into()
}

impl Couch {
    /// It waits for eight seconds, and then hops into the bay.
    fn having_won() -> Couch {
        let mut couch = Couch::started("--level MEADOW");
        couch.run(420);
        (0..3).for_each(|_| couch.tap(KeyCode::KeyW));
        couch.run(150);
        couch
    }

    fn leave(&mut self) {
        self.send(LeaveGame);
        self.run(ARRIVE);
    }

    fn playback(&self) -> &Playback {
        &self.world().resource::<ActivePlayback>().0
    }

    /// A ghost is loaded on another thread.
    fn wait_for_ghost(&mut self) {
        for _ in 0..400 {
            self.run(1);
            if self.world().contains_resource::<Ghost>() {
                return;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("no ghost came");
    }
}

#[test]
fn a_game_is_played_back_from_the_menu_with_pause_speed_and_seeking() {
    let mut couch = Couch::having_won();
    couch.leave();
    couch.choose("Replays");
    couch.choose("Meadow");
    assert_eq!(couch.screen(), Screen::Playing);
    couch.tap(KeyCode::Space);
    let paused_at = couch.playback().position();
    couch.run(30);
    assert_eq!(couch.playback().position(), paused_at);
    couch.tap(KeyCode::ArrowRight);
    assert_eq!(
        couch.playback().position(),
        paused_at + Duration::from_secs(5)
    );
    assert_eq!(frog_tile(couch.playback()), [1, 1]);

    couch.tap(KeyCode::ArrowUp);
    couch.tap(KeyCode::Space);
    couch.run(180);
    assert!(couch.playback().is_at_end());
    couch.tap(KeyCode::Escape);
    assert_eq!(couch.screen(), Screen::Menu);
}

#[test]
fn only_the_last_ten_games_are_kept() {
    let mut couch = Couch::started("");
    for _ in 0..12 {
        couch.choose("Arcade");
        couch.choose("Play");
        couch.leave();
    }
    let folder = couch.world().resource::<Folders>().replays();
    assert_eq!(ReplayFolder::files_in(&folder).len(), 10);
}

#[test]
fn a_file_that_is_no_replay_gets_a_message() {
    let mut couch = Couch::started("--replay MEADOW");
    assert_eq!(couch.screen(), Screen::Menu);
    assert!(couch.shows("not a Tugpond replay"));
}

#[test]
fn the_ghost_of_the_best_run_sets_out_when_that_run_did() {
    let mut couch = Couch::having_won();
    let file =
        (couch.world().resource::<Folders>()).best_run(couch.scene().level.as_ref().unwrap());
    let is_written = (0..400).any(|_| {
        thread::sleep(Duration::from_millis(50));
        file.exists()
    });
    assert!(is_written);
    couch.app.world_mut().resource_mut::<Settings>().ghost = GhostChoice::BestRun;
    restart(couch.app.world_mut());
    couch.run(2);
    couch.wait_for_ghost();
    let epoch = couch.scene().traffic.clock().epoch;
    for (ticks, tile) in [(470, [1, 1]), (494, [1, 2]), (510, [1, 3])] {
        couch.run(ticks - couch.scene().now.tick.since(epoch).0);
        assert_eq!(
            frog_tile(&couch.world().resource::<Ghost>().0),
            tile,
            "{ticks}"
        );
    }
}

#[test]
fn the_ghost_of_the_solution_crosses_while_the_player_sits() {
    let mut couch = Couch::new("--level 1");
    couch.app.world_mut().resource_mut::<Settings>().ghost = GhostChoice::Solution;
    couch.wait_for_ghost();
    let rows = (0..300).map(|_| {
        couch.run(1);
        frog_tile(&couch.world().resource::<Ghost>().0)[1]
    });
    assert!(rows.max().unwrap() > couch.tiles()[0][1] + 3);
}
