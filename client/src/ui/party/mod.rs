//! Party's screens, from the lobby to the podium. Each lies over the arena while its stage is on.

mod callout;
mod confetti;
mod demo;
mod game_style;
mod lobby;
mod motion;
mod pieces;
mod podium;
mod presses;
mod round_result;
mod rule_card;
mod score_bar;
mod scoreboard;
mod view;
mod waiting;

use bevy::prelude::*;

use self::game_style::GameStyle;
use self::view::PartyView;
use super::hud::{Readout, over_the_window};
use crate::base::schedule::ClientSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        (view::plugin, presses::plugin, motion::plugin),
        (demo::plugin, pieces::plugin),
        show::<lobby::Lobby>,
        show::<rule_card::RuleCard>,
        show::<score_bar::ScoreBar>,
        show::<callout::Callout>,
        show::<round_result::RoundBanner>,
        show::<scoreboard::Scoreboard>,
        show::<podium::Podium>,
        show::<confetti::Confetti>,
        show::<waiting::WaitingNotice>,
    ));
}

/// The facts behind one of the screens. Its nodes are made again whenever they change.
trait PartyScreen: PartialEq + Send + Sync + Sized + 'static {
    /// Under emotes, chat and menus.
    const LAYER: i32 = 10;

    /// `None` while it is not to be seen.
    fn read(party: &PartyView) -> Option<Self>;

    fn draw(&self, view: &mut ChildSpawnerCommands);
}

#[derive(Component, PartialEq)]
struct Shown<T: PartyScreen>(Option<T>);

impl<T: PartyScreen> Default for Shown<T> {
    fn default() -> Shown<T> {
        Shown(None)
    }
}

impl<T: PartyScreen> Readout for Shown<T> {
    const LAYER: i32 = T::LAYER;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if let Some(screen) = &self.0 {
            screen.draw(view);
        }
    }
}

fn show<T: PartyScreen>(app: &mut App) {
    let read = |source: view::PartySource, mut shown: Single<&mut Shown<T>>| {
        shown.set_if_neq(Shown(source.view().as_ref().and_then(T::read)));
    };
    app.add_plugins(over_the_window::<Shown<T>>)
        .add_systems(Update, read.in_set(ClientSystems::Ui));
}
