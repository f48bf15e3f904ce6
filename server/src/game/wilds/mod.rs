//! The rules of the open world: metal is dug, banked and spent on a chain of ponds that leads to
//! the mother lode.

mod chain;
mod digging;
mod exploring;
mod lasting;
mod orders;
mod residents;
mod site;
mod treasury;

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::Sentence;
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{Atlas, News, Seed};

pub(super) use self::lasting::{capture, restore};
pub(super) use self::orders::Ordered;
use super::schedule::{GameSystems, Step};
use super::world::{Outbox, publish};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((digging::plugin, residents::plugin, treasury::plugin));
    app.add_systems(
        Step,
        (
            residents::welcome,
            orders::obey,
            digging::dig,
            publish,
            digging::hand_over,
            exploring::explore,
            exploring::tell_whereabouts,
            residents::choose_comebacks,
            treasury::report_standing,
            spread_news,
        )
            .chain()
            .run_if(resource_exists::<Wilds>)
            .in_set(GameSystems::Wilds),
    );
}

/// Exists while the game is in the open world.
#[derive(Resource)]
pub(super) struct Wilds {
    seed: Seed,
    lode: Tile,
    /// As the clients have it, once they have heard `untold`.
    atlas: Atlas,
    untold: Vec<News>,
}

impl Wilds {
    pub(super) fn retell(&self) -> Vec<News> {
        self.atlas.retell()
    }

    fn learn(&mut self, news: News) {
        self.atlas.apply(&news);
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
