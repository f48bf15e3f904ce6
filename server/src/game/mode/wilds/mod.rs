//! The rules of the open world: metal is dug, banked and spent on machines and on a chain of
//! ponds that leads to the mother lode.

pub(in crate::game) mod builders;
mod calls;
mod chain;
mod digging;
mod exploring;
mod orders;
mod persistence;
mod quest;
pub(in crate::game) mod residents;
mod ropeway;
mod seams;
mod site;
mod treasury;
mod way_out;
mod wheel;

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::message::{Announcement, Stage};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::{Mode, Zoom};
use tugpond_shared::text::Sentence;
use tugpond_shared::wilds::{Atlas, Journal, Land, Lode, News};

pub(in crate::game) use self::orders::order;
pub(in crate::game) use self::persistence::capture;
use self::quest::Quest;
use self::residents::Residents;
use self::treasury::Treasury;
use super::add_mode_systems;
use crate::game::level::{self, Terms, Unloaded};
use crate::game::schedule::run_once;
use crate::game::team::{Team, clear_points};
use crate::game::world::{ActiveRegions, Landscape, Outbox, Rules, ViewZoom, publish};
use crate::save_format::SavedWorld;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        builders::plugin,
        digging::plugin,
        quest::plugin,
        residents::plugin,
        ropeway::plugin,
        treasury::plugin,
    ));
    app.add_observer(unload);
    let systems = (
        residents::claim,
        residents::welcome,
        way_out::free_the_penned,
        orders::obey,
        digging::dig,
        publish,
        digging::hand_over,
        seams::regrow,
        seams::keep_watch,
        wheel::turn,
        ropeway::systems(),
        exploring::explore,
        calls::tell_calls,
        exploring::tell_whereabouts,
        residents::choose_comebacks,
        quest::review_quota,
        quest::reveal_next_lode,
        quest::report_standing,
        spread_news,
    );
    add_mode_systems(app, Mode::Wilds, systems);
}

pub(in crate::game) fn load(world: &mut World, saved: &SavedWorld) {
    let (mode, seed) = (Mode::Wilds, saved.seed);
    let rules = Rules {
        moves: mode.move_rules(),
        lives_each: None,
        timer: None,
        tether: None,
        is_crossing: false,
        sends_every_frog: false,
    };
    let terms = Terms {
        mode,
        rules,
        teams: vec![Team::default()],
        round: 1,
        seed: seed.0,
        pace_percent: 100,
        recorded_frogs: 0,
    };
    clear_points(world);
    let clock = level::begin(
        world,
        mode.name(),
        Stage::Wilds { seed },
        Zoom::default(),
        terms,
    );
    let land = Arc::new(Land::new(seed));
    world.insert_resource(Landscape {
        traffic: land.traffic(clock),
        map: tugpond_shared::wilds::map(land.clone()),
    });
    world.insert_resource(ActiveRegions::Regions(Vec::new()));
    world.insert_resource(ViewZoom::default());
    run_once(world, persistence::restore, (saved, land));
    level::gather_frogs(world);
}

/// What a client that arrives now must be told of the world so far. In another mode, nothing.
pub(in crate::game) fn briefing(world: &World) -> Vec<News> {
    (world.get_resource::<Wilds>()).map_or_else(Vec::new, Wilds::retell)
}

fn unload(_: On<Unloaded>, mut commands: Commands) {
    commands.remove_resource::<Wilds>();
    commands.remove_resource::<Treasury>();
    commands.remove_resource::<Quest>();
    commands.remove_resource::<Residents>();
}

/// Exists while the game is in the open world.
#[derive(Resource)]
struct Wilds {
    land: Arc<Land>,
    lode: Lode,
    /// As the clients have them, once they have heard `untold`.
    atlas: Atlas,
    journal: Journal,
    untold: Vec<News>,
}

impl Wilds {
    fn new(land: Arc<Land>, lode: Lode) -> Wilds {
        let mut wilds = Wilds {
            land,
            lode,
            atlas: Atlas::default(),
            journal: Journal::default(),
            untold: Vec::new(),
        };
        wilds.learn(News::Lode(lode));
        wilds
    }

    /// The news that tells a client all of it.
    fn retell(&self) -> Vec<News> {
        [self.atlas.retell(), self.journal.retell()].concat()
    }

    fn learn(&mut self, news: News) {
        self.atlas.apply(&news);
        self.journal.apply(&news);
        self.untold.push(news);
    }
}

fn spread_news(mut wilds: ResMut<Wilds>, mut outbox: ResMut<Outbox>) {
    for news in wilds.untold.drain(..) {
        outbox.announce(Announcement::Wilds(news));
    }
}

fn notify(outbox: &mut Outbox, player: impl Into<Option<PlayerId>>, words: &str) {
    let notice = Announcement::Notice(Sentence::new(words));
    outbox.announcements.push((player.into(), notice));
}
