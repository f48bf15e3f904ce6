//! Levels of format 2: nobody has lives, and the level is won when every frog is home.

mod checkpoint;
mod home;
mod save_point;
mod tally;

use bevy::prelude::*;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::status::Mode;

use self::checkpoint::Checkpoints;
pub(in crate::game) use self::checkpoint::ask_to_go_back;
use self::home::AtHome;
use self::tally::Tallies;
use super::add_mode_systems;
use crate::game::level::{self, Terms, Unloaded};
use crate::game::team::{Team, clear_points};
use crate::game::world::{Rules, Tying, is_playing};
use crate::script::Run;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tally::plugin).add_observer(unload);
    let systems = (
        checkpoint::go_back,
        checkpoint::reach,
        home::count_frogs,
        tally::count_falls,
        tally::measure_hauls,
        tally::summarise,
    );
    add_mode_systems(app, Mode::Together, systems.run_if(is_playing));
}

pub(in crate::game) fn load(world: &mut World, named: &NamedLevel, place: u32, seed: u64) {
    let settings = &named.level.settings;
    let rules = Rules {
        moves: Mode::Together.move_rules(),
        lives_each: None,
        timer: level::timer(settings),
        tether: level::tether(settings, Tying::AtCheckpoints),
        is_crossing: false,
        sends_every_frog: true,
    };
    let terms = Terms {
        mode: Mode::Together,
        rules,
        teams: vec![Team::needing(home::LEAST_FROGS, settings.nuggets)],
        round: place,
        seed,
        pace_percent: 100,
        recorded_frogs: Run::MAX_FROGS,
    };
    clear_points(world);
    level::load(world, named, terms);
    let (checkpoints, tallies) = (Checkpoints::starting(world), Tallies::starting(world));
    world.insert_resource(checkpoints);
    world.insert_resource(tallies);
    world.init_resource::<AtHome>();
}

fn unload(_: On<Unloaded>, mut commands: Commands) {
    commands.remove_resource::<Checkpoints>();
    commands.remove_resource::<Tallies>();
    commands.remove_resource::<AtHome>();
}
