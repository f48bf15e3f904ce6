//! The confetti that falls over the whole window for a win.

use bevy::prelude::*;
use tugpond_shared::outfit::Colour;
use tugpond_shared::party::PartyStage;

use super::PartyScreen;
use super::motion::Motion;
use super::view::PartyView;
use crate::draw::outfit;
use crate::ui::widgets::Icon;

const PIECES: usize = 96;

#[derive(PartialEq)]
pub(super) struct Confetti {
    /// How long a piece takes to fall, at the least.
    seconds: f32,
}

impl PartyScreen for Confetti {
    const LAYER: i32 = 11;

    fn read(party: &PartyView) -> Option<Confetti> {
        let status = party.status;
        let seconds = match status.stage {
            PartyStage::RoundOver if party.clock.is_cheering() => {
                status.result.as_ref()?.winners.first().map(|_| 1.0)
            }
            PartyStage::Podium => status.champions().next().map(|_| 3.5),
            _ => None,
        };
        seconds.map(|seconds| Confetti { seconds })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        for colour in Colour::ALL.iter().cycle().take(PIECES) {
            let layout = Node {
                position_type: PositionType::Absolute,
                left: px(0),
                top: px(0),
                width: px(fastrand::u8(14..22)),
                ..default()
            };
            let fall = Motion::Fall {
                across: fastrand::f32(),
                delay: 0.6 * self.seconds * fastrand::f32(),
                seconds: self.seconds * (1.2 + 0.5 * fastrand::f32()),
            };
            let tint = ImageNode::default().with_color(outfit::colour(*colour));
            view.spawn((Icon("confetto"), tint, layout, fall));
        }
    }
}
