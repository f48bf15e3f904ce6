//! A meter that fills while somebody holds the button for going back to the checkpoint.

use bevy::prelude::*;

use super::{Readout, over_the_window};
use crate::base::schedule::ClientSystems;
use crate::play::CheckpointHold;
use crate::ui::widgets::{CREAM, LEAF, card, column, icon, label, meter, row};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<HoldMeter>)
        .add_systems(Update, follow_hold.in_set(ClientSystems::Ui));
}

#[derive(Component, Default, PartialEq)]
struct HoldMeter(Option<f32>);

fn follow_hold(hold: Res<CheckpointHold>, mut meter: Single<&mut HoldMeter>) {
    meter.set_if_neq(HoldMeter(hold.progress()));
}

impl Readout for HoldMeter {
    const LAYER: i32 = 21;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let Some(progress) = self.0 else {
            return;
        };
        let layout = Node {
            margin: px(110).top(),
            padding: UiRect::axes(px(18), px(10)),
            ..row(12.0)
        };
        view.spawn((
            card(layout, 20.0, CREAM),
            children![
                icon("checkpoint_on", 44.0),
                (
                    column(6.0),
                    children![
                        label("Hold to go back to the checkpoint", 17.0),
                        meter(progress, LEAF, 300.0)
                    ]
                )
            ],
        ));
    }
}
