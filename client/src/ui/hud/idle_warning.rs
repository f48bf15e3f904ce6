//! The warning that comes before an idle player is made a spectator.

use bevy::prelude::*;

use super::{Readout, over_the_window};
use crate::base::current_scene::ActiveSession;
use crate::base::schedule::ClientSystems;
use crate::ui::widgets::{GOLD, card, column, icon, label, row};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<IdleWarning>)
        .add_systems(Update, follow_warning.in_set(ClientSystems::Ui));
}

/// The seconds left.
#[derive(Component, Default, PartialEq)]
struct IdleWarning(Option<u64>);

fn follow_warning(session: Option<Res<ActiveSession>>, mut warning: Single<&mut IdleWarning>) {
    let time_left = session.and_then(|session| session.0.room().idle_time_left);
    warning.set_if_neq(IdleWarning(
        time_left.map(|left| left.as_secs_f32().ceil() as u64),
    ));
}

impl Readout for IdleWarning {
    const LAYER: i32 = 110;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let Some(seconds) = self.0 else {
            return;
        };
        let layout = Node {
            margin: px(90).top(),
            padding: UiRect::axes(px(22), px(12)),
            ..row(14.0)
        };
        let advice = format!("Press any button within {seconds} s to keep your seat.");
        view.spawn((
            card(layout, 22.0, GOLD),
            children![
                icon("icon_clock", 48.0),
                (
                    column(4.0),
                    children![label("Still there?", 24.0), label(advice, 16.0)]
                )
            ],
        ));
    }
}
