//! The page that follows the banner at the end of a level or an Arcade run.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::level::Coop;
use tugpond_shared::status::{Summary, Tally};

use super::keep_level::keep_button;
use super::pause::leave;
use super::{arcade, options, player_list, resume_with, scene, wardrobe};
use crate::base::medals::{Medals, TimeMedal};
use crate::base::progress::{minutes, stopwatch};
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::play::{CurrentGame, Finish, LocalServer, Outcome, Verdict, next_level, restart};
use crate::ui::menu::{Element, Menus, PageStyle, Sheet, Widget, button, link};

/// Long enough to enjoy the moment, and to stop pressing buttons.
const BANNER_TIME: Duration = Duration::from_millis(1800);
const MAX_PLAYERS_LISTED: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        follow_outcome
            .after(ClientSystems::Session)
            .before(ClientSystems::Ui)
            .run_if(in_state(Screen::Playing)),
    );
}

/// A guest's page also closes when the server moves on.
fn follow_outcome(time: Res<Time<Real>>, outcome: Option<Res<Outcome>>, mut menus: ResMut<Menus>) {
    match outcome {
        Some(outcome) if !menus.is_open() && time.elapsed() >= outcome.at + BANNER_TIME => {
            menus.open(page)
        }
        None if menus.is_showing(page) => menus.close(),
        _ => {}
    }
}

fn page(world: &World) -> Sheet {
    let Some(outcome) = world.get_resource::<Outcome>() else {
        return Sheet::default();
    };
    let is_playtest = world
        .get_resource::<CurrentGame>()
        .is_some_and(CurrentGame::is_playtest);
    let score = Element::Figure("icon_star", outcome.score.0.to_string());
    let (sheet, levels_left) = match &outcome.verdict {
        Verdict::Complete(finish) => {
            let is_finale = finish.levels_left == Some(0);
            let sheet = Sheet::new(
                PageStyle::Narrow,
                if is_finale {
                    "Everyone is home!"
                } else {
                    "Level complete!"
                },
            )
            .row([
                Element::Figure("icon_clock", stopwatch(finish.time)).into(),
                score.into(),
            ])
            .with_all(against_record(finish))
            .with_all(is_finale.then(|| {
                Element::Text("That was the last lesson. Together is waiting for you.".into())
            }))
            .with_all(player_scores(world));
            (sheet, finish.levels_left)
        }
        Verdict::EveryoneHome {
            finish,
            coop,
            summary,
            medals,
            new_hat,
        } => {
            let hat = new_hat.map(|hat| {
                link(
                    &format!("New to wear: {}", wardrobe::hat_name(hat)),
                    wardrobe::page,
                )
            });
            let sheet = Sheet::new(PageStyle::Narrow, "Everyone is home!")
                .row(medal_figures(finish, summary, *medals))
                .with_all(next_medal(coop, *medals))
                .with_all(against_record(finish))
                .with_all(awards(world, summary))
                .with_all(hat);
            (sheet, finish.levels_left)
        }
        Verdict::OutOfLives => {
            let sheet = Sheet::new(PageStyle::Narrow, "Game over")
                .with(Element::Figure("frog_flat", "Out of frogs".into()));
            (sheet, None)
        }
        Verdict::ArcadeOver(place) => {
            let table = world
                .contains_resource::<LocalServer>()
                .then(|| arcade::high_scores(world, *place));
            let players = player_scores(world);
            let heading = (table.is_some() && !players.is_empty())
                .then(|| Element::Small("High scores".into()));
            let sheet = Sheet::new(
                PageStyle::Narrow,
                if *place == Some(0) {
                    "New high score!"
                } else {
                    "Game over"
                },
            )
            .with(score)
            .with_all(players)
            .with_all(heading)
            .with_all(table.into_iter().flatten());
            (sheet, None)
        }
    };
    let rank = world
        .get_resource::<CurrentGame>()
        .and_then(|game| game.rank);
    let sheet = (sheet.with_all(rank.map(|rank| Element::Text(rank.to_string())))).with_all(
        options::ghost_choice(world).filter(|_| world.contains_resource::<LocalServer>()),
    );
    let is_out_of_lives = matches!(outcome.verdict, Verdict::OutOfLives);
    let sheet = sheet.with_all(
        (outcome.assisted && !is_playtest && !is_out_of_lives)
            .then(|| Element::Small("With assists on, no time or score is kept.".into())),
    );
    let again = |name: &str| button(name, resume_with(restart));
    let way_out =
        button(if is_playtest { "Editor" } else { "Menu" }, leave).focused_first(is_playtest);
    let sheet = if !world.contains_resource::<LocalServer>() {
        let close = |world: &mut World| drop(world.remove_resource::<Outcome>());
        let buttons = [button("Close", close).focused_first(true)]
            .into_iter()
            .chain(keep_button(world));
        sheet
            .with(Element::Small("The host chooses what comes next.".into()))
            .row(buttons)
    } else if is_out_of_lives {
        sheet
            .with(again("Try again").focused_first(true))
            .row([link("Assists", options::assists_page), way_out])
    } else if levels_left > Some(0) {
        let next = button("Next level", resume_with(next_level)).focused_first(true);
        sheet.with(next).row([again("Play again"), way_out])
    } else {
        let is_done = is_playtest || levels_left.is_some();
        sheet.row([
            again("Play again").focused_first(!is_done),
            way_out.focused_first(is_done),
        ])
    };
    // The stomp button is also Back, and may still be getting pressed.
    sheet.on_back(move |world| {
        if is_playtest {
            leave(world);
        }
    })
}

fn against_record(finish: &Finish) -> Option<Element> {
    let record = stopwatch(finish.record?);
    Some(Element::Text(match finish.is_best {
        true => format!("A new best time! It was {record}."),
        false => format!("Your best time is {record}."),
    }))
}

fn medal_figures(
    finish: &Finish,
    summary: &Summary,
    medals: Medals,
) -> impl Iterator<Item = Widget> {
    let time = Element::Figure(
        medals.time.map_or("medal_none", TimeMedal::sprite),
        stopwatch(finish.time),
    );
    let flies = (summary.flies.needed > 0).then(|| {
        let count = format!("{}/{} flies", summary.flies.done, summary.flies.needed);
        Element::Figure(
            if medals.flies {
                "medal_flies"
            } else {
                "medal_none"
            },
            count,
        )
    });
    [time].into_iter().chain(flies).map(Widget::from)
}

fn next_medal(coop: &Coop, medals: Medals) -> Option<Element> {
    let (won, next) = match medals.time? {
        TimeMedal::Bronze => (TimeMedal::Bronze, TimeMedal::Silver),
        TimeMedal::Silver => (TimeMedal::Silver, TimeMedal::Gold),
        TimeMedal::Gold => return Some(Element::Small("Gold! There is no better medal.".into())),
    };
    Some(Element::Small(format!(
        "{won:?}. {next:?} takes {} or less.",
        minutes(next.limit(coop)?)
    )))
}

/// Who did the most of each thing that was done at all.
fn awards(world: &World, summary: &Summary) -> impl Iterator<Item = Element> {
    let kinds: [(&str, &str, fn(&Tally) -> u32); 3] = [
        ("Rescued most", "×", |tally| tally.rescues),
        ("Hauled most", " m", |tally| tally.hauled),
        ("Fell in most", "×", |tally| tally.falls),
    ];
    kinds.into_iter().filter_map(|(title, unit, count)| {
        let most = summary
            .players
            .iter()
            .map(|(_, tally)| count(tally))
            .max()
            .filter(|most| *most > 0)?;
        let leaders = summary
            .players
            .iter()
            .filter(|(_, tally)| count(tally) == most);
        let players = &scene(world)?.players;
        let names: Vec<&str> = leaders
            .filter_map(|(player, _)| Some(players.get(player)?.name.as_str()))
            .collect();
        let who = match names[..] {
            [] => return None,
            [one] => one.into(),
            [one, other] if one.len() + other.len() < 20 => format!("{one} and {other}"),
            [one, ..] => format!("{one} +{}", names.len() - 1),
        };
        Some(Element::Entry(
            title.into(),
            format!("{who} · {most}{unit}"),
        ))
    })
}

/// The best first, with a way to the whole list if they do not all fit.
fn player_scores(world: &World) -> Vec<Widget> {
    let players = player_list::ranking(world);
    let listed = players
        .iter()
        .take(MAX_PLAYERS_LISTED)
        .filter(|_| players.len() > 1);
    let rest = (players.len() > MAX_PLAYERS_LISTED)
        .then(|| link("Everyone's score", player_list::players_page));
    listed
        .map(|(_, entry)| Element::Entry(entry.name.to_string(), entry.score.0.to_string()).into())
        .chain(rest)
        .collect()
}
