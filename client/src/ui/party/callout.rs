//! The big words that count a round in and mark its turns.

use bevy::prelude::*;
use tugpond_shared::party::{PartyStage, PartyStatus};
use tugpond_shared::units::{TICKS_PER_SECOND, Ticks};

use super::motion::Motion;
use super::pieces::headline;
use super::view::PartyView;
use super::{GameStyle, PartyScreen};
use crate::draw::side::SideStyle;
use crate::ui::widgets::{CREAM, GOLD, INK, LEAF, RED, card, icon, row};

const GO_TIME: Ticks = Ticks::from_seconds(0.7);
const NEWS_TIME: Ticks = Ticks::from_seconds(1.6);

#[derive(PartialEq)]
pub(super) enum Callout {
    /// In the middle, while nothing moves yet.
    Count(String),
    /// High up, out of the way of play.
    News {
        words: &'static str,
        picture: &'static str,
        fill: Color,
    },
}

impl PartyScreen for Callout {
    const LAYER: i32 = 11;

    fn read(party: &PartyView) -> Option<Callout> {
        let (status, now) = (party.status, party.scene.now.tick);
        let (age, left) = (now.since(status.since), status.time_left(now)?);
        let news = |words, picture, fill| {
            Some(Callout::News {
                words,
                picture,
                fill,
            })
        };
        match status.stage {
            PartyStage::Countdown => {
                let seconds = left.0.div_ceil(TICKS_PER_SECOND).max(1);
                Some(Callout::Count(seconds.to_string()))
            }
            PartyStage::Playing if age < GO_TIME => Some(Callout::Count("Go!".into())),
            PartyStage::SuddenDeath if age < NEWS_TIME => news("Sudden death!", "pow", RED),
            _ if status.is_final_stretch(now)
                && left.0 + NEWS_TIME.0 > PartyStatus::FINAL_STRETCH.0 =>
            {
                news("Double points!", "icon_star", LEAF)
            }
            PartyStage::Playing => {
                let style = SideStyle::of(party.fresh_score?.side?);
                news(
                    GameStyle::of(status.game).shout?,
                    style.badge,
                    style.fill.into(),
                )
            }
            _ => None,
        }
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        match self {
            Self::Count(words) => {
                let disc = Node {
                    margin: auto().vertical(),
                    min_width: px(130),
                    height: px(130),
                    padding: px(24).horizontal(),
                    ..row(0.0)
                };
                let fill = if words.len() > 1 { LEAF } else { GOLD };
                view.spawn((card(disc, 65.0, fill), Motion::Pop))
                    .with_child(headline(words.clone(), 84.0, CREAM));
            }
            &Self::News {
                words,
                picture,
                fill,
            } => {
                let ribbon = Node {
                    margin: px(80).top(),
                    padding: UiRect::axes(px(22), px(4)),
                    ..row(14.0)
                };
                view.spawn((
                    card(ribbon, 40.0, fill),
                    Motion::Pop,
                    children![
                        icon(picture, 44.0),
                        headline(
                            words,
                            40.0,
                            if fill.luminance() > 0.5 { INK } else { CREAM }
                        ),
                        icon(picture, 44.0)
                    ],
                ));
            }
        }
    }
}
