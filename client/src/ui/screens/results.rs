//! The page that follows a local level's banner.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::units::Ticks;

use super::pause::leave;
use super::{arcade, options, player_list, resume_with};
use crate::base::progress::stopwatch;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::play::{CurrentGame, Outcome, Verdict, next_level, restart};
use crate::ui::menu::{Look, Menus, PageStyle, Sheet, button, link};

/// Long enough to enjoy the moment, and to stop pressing buttons.
const BANNER_TIME: Duration = Duration::from_millis(1800);
const MAX_PLAYERS_LISTED: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        open_after_banner
            .after(ClientSystems::Session)
            .before(ClientSystems::Ui)
            .run_if(in_state(Screen::Playing)),
    );
}

fn open_after_banner(time: Res<Time<Real>>, outcome: If<Res<Outcome>>, mut menus: ResMut<Menus>) {
    let outcome = **outcome;
    if !menus.is_open() && time.elapsed() >= outcome.at + BANNER_TIME {
        menus.open(move |world: &World| page(world, outcome));
    }
}

fn page(world: &World, outcome: Outcome) -> Sheet {
    let is_trial = world
        .get_resource::<CurrentGame>()
        .is_some_and(CurrentGame::is_trial);
    let score = Look::Figure("icon_star", outcome.score.0.to_string());
    let again = |name: &str| button(name, resume_with(restart));
    let way_out = button(if is_trial { "Editor" } else { "Menu" }, leave).focused_first(is_trial);
    let unrecorded = (outcome.assisted && !is_trial)
        .then(|| Look::Small("With assists on, no time or score is kept.".into()));
    let sheet = match outcome.verdict {
        Verdict::Complete {
            time,
            record,
            is_best,
            levels_left,
        } => {
            let is_finale = levels_left == Some(0);
            Sheet::new(
                PageStyle::Narrow,
                if is_finale {
                    "Everyone is home!"
                } else {
                    "Level complete!"
                },
            )
            .row([
                Look::Figure("icon_clock", stopwatch(time)).into(),
                score.into(),
            ])
            .with_all(compare(record, is_best).map(Look::Text))
            .with_all(is_finale.then(|| {
                Look::Text("That was the last pond. The Wilds are waiting for you.".into())
            }))
            .with_all(shares(world))
            .with_all(unrecorded)
            .with_all(
                levels_left
                    .filter(|left| *left > 0)
                    .map(|_| button("Next level", resume_with(next_level))),
            )
            .row([
                again("Play again"),
                way_out.focused_first(is_trial || is_finale),
            ])
        }
        Verdict::OutOfLives => Sheet::new(PageStyle::Narrow, "Game over")
            .with(Look::Figure("frog_flat", "Out of frogs".into()))
            .with(again("Try again"))
            .row([link("Assists", options::assists_page), way_out]),
        Verdict::ArcadeOver(place) => Sheet::new(
            PageStyle::Narrow,
            if place == Some(0) {
                "New high score!"
            } else {
                "Game over"
            },
        )
        .with(score)
        .with_all(arcade::high_scores(world, place))
        .with_all(unrecorded)
        .row([again("Play again"), way_out]),
    };
    // The stomp button is also Back, and may still be getting pressed.
    sheet.on_back(move |world| {
        if is_trial {
            leave(world);
        }
    })
}

fn compare(record: Option<Ticks>, is_best: bool) -> Option<String> {
    match (record.map(stopwatch), is_best) {
        (Some(record), true) => Some(format!("A new best time! It was {record}.")),
        (Some(record), false) => Some(format!("Your best time is {record}.")),
        (None, _) => None,
    }
}

fn shares(world: &World) -> Vec<Look> {
    let players = player_list::ranking(world);
    let listed = players
        .iter()
        .take(MAX_PLAYERS_LISTED)
        .filter(|_| players.len() > 1);
    listed
        .map(|(_, entry)| Look::Entry(entry.name.to_string(), entry.score.0.to_string()))
        .collect()
}
