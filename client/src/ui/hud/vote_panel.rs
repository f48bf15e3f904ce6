//! The vote that is under way: what it asks, how it stands, the buttons, and then its result.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::room::{Ballot, Count, Outcome, Part, Poll, RoomNews};
use tugpond_shared::text::Sentence;

use super::overlays::Overlay;
use super::{Readout, over_the_window};
use crate::base::action::Action;
use crate::base::current_scene::{ActiveSession, Announced};
use crate::base::messages::UiSound;
use crate::base::schedule::ClientSystems;
use crate::platform::input::{BallotButtons, Controls, Seating};
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, INK, LEAF, RED, SAND, card, centred, column, icon, key_cap, label,
    row, tinted,
};

const WIDTH: f32 = 270.0;
const RESULT_TIME: Duration = Duration::from_millis(2500);
/// Among more voices than this, each pip stands for several.
const MAX_PIPS: u16 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<VotePanel>)
        .add_systems(Update, follow_poll.in_set(ClientSystems::Ui));
}

#[derive(Component, Default, PartialEq)]
enum VotePanel {
    #[default]
    Hidden,
    Open {
        poll: Poll,
        seconds_left: u64,
        yes_buttons: Vec<String>,
        no_buttons: Vec<String>,
    },
    Closed(Outcome, Sentence),
}

fn follow_poll(
    time: Res<Time<Real>>,
    session: Option<Res<ActiveSession>>,
    buttons: BallotButtons,
    controls: Res<Controls>,
    seating: Res<Seating>,
    mut announced: MessageReader<Announced>,
    mut sounds: MessageWriter<UiSound>,
    mut panel: Single<&mut VotePanel>,
    mut result: Local<Option<(Outcome, Sentence, Duration)>>,
) {
    for Announced(announcement) in announced.read() {
        match announcement {
            Announcement::Room(RoomNews::PollOpened { poll, .. })
                if poll.part == Part::Undecided =>
            {
                sounds.write(UiSound::Confirm);
            }
            Announcement::Room(RoomNews::PollClosed { question, outcome }) => {
                *result = Some((*outcome, question.clone(), time.elapsed() + RESULT_TIME));
            }
            _ => {}
        }
    }
    result.take_if(|(.., until)| *until <= time.elapsed() || session.is_none());
    let room = session.as_ref().map(|session| session.0.room());
    let open = room.and_then(|room| {
        let poll = room.poll.clone()?;
        let mut yes_buttons = buttons.labels(Ballot::Yes);
        if poll.is_for_checkpoint {
            let own = seating
                .seats()
                .map(|seat| controls.seat(seat).label(Action::Checkpoint));
            yes_buttons.splice(..0, own.take(1).map(String::from));
        }
        Some(VotePanel::Open {
            poll,
            seconds_left: room.poll_time_left.as_secs_f32().ceil() as u64,
            yes_buttons,
            no_buttons: buttons.labels(Ballot::No),
        })
    });
    let closed =
        (result.clone()).map(|(outcome, question, _)| VotePanel::Closed(outcome, question));
    panel.set_if_neq(open.or(closed).unwrap_or_default());
}

impl Readout for VotePanel {
    const LAYER: i32 = 22;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let layout = Node {
            align_self: AlignSelf::Start,
            margin: px(200).top(),
            width: px(WIDTH),
            padding: UiRect::axes(px(12), px(10)),
            ..column(7.0)
        };
        match self {
            Self::Hidden => {}
            Self::Closed(outcome, question) => {
                let colour = match outcome {
                    Outcome::Passed => DARK_LEAF,
                    Outcome::Failed => RED,
                    Outcome::Dropped => FADED_INK,
                };
                view.spawn((
                    Overlay,
                    card(layout, 18.0, CREAM),
                    children![
                        tinted(outcome.headline(), 21.0, colour),
                        (label(question.to_string(), 15.0), centred())
                    ],
                ));
            }
            Self::Open {
                poll,
                seconds_left,
                yes_buttons,
                no_buttons,
            } => {
                view.spawn((Overlay, card(layout, 18.0, CREAM)))
                    .with_children(|panel| {
                        spawn_question(panel, poll);
                        panel
                            .spawn(row(4.0))
                            .with_children(|line| spawn_pips(line, poll.count));
                        panel.spawn(standing(poll, *seconds_left));
                        if poll.part != Part::Onlooker {
                            panel.spawn(row(10.0)).with_children(|line| {
                                spawn_answer(line, Ballot::Yes, yes_buttons, poll.part);
                                spawn_answer(line, Ballot::No, no_buttons, poll.part);
                            });
                        }
                    });
            }
        }
    }
}

fn spawn_question(panel: &mut ChildSpawnerCommands, poll: &Poll) {
    panel.spawn((
        tinted(format!("{} asks", poll.caller), 14.0, FADED_INK),
        centred(),
    ));
    panel.spawn((label(format!("{}?", poll.question), 20.0), centred()));
    if let Some(warning) = &poll.warning {
        panel.spawn((tinted(warning.to_string(), 13.0, RED), centred()));
    }
}

/// Yeses fill from the left and noes from the right, so they differ by more than colour.
fn spawn_pips(line: &mut ChildSpawnerCommands, count: Count) {
    let pips = u32::from(count.voices.min(MAX_PIPS));
    let share = |votes: u16| (u32::from(votes) * pips).div_ceil(count.voices.max(1).into());
    for pip in 0..pips {
        let fill = match pip {
            _ if pip < share(count.yes) => LEAF,
            _ if pip + share(count.no) >= pips => RED,
            _ => SAND,
        };
        let disc = Node {
            width: px(16),
            height: px(16),
            border: px(2).all(),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        line.spawn((disc, BackgroundColor(fill), BorderColor::all(INK)));
    }
}

fn standing(poll: &Poll, seconds_left: u64) -> impl Bundle + use<> {
    let words = match poll.passes_unopposed && poll.count.no == 0 {
        true => format!("In {seconds_left} s, unless anyone says no"),
        false => {
            let (yes, majority) = (poll.count.yes, poll.count.majority());
            format!("{yes} of {majority} needed · {seconds_left} s")
        }
    };
    (
        row(4.0),
        children![icon("icon_clock", 18.0), label(words, 13.0)],
    )
}

fn spawn_answer(line: &mut ChildSpawnerCommands, ballot: Ballot, buttons: &[String], part: Part) {
    let (word, colour) = match ballot {
        Ballot::Yes => ("Yes", LEAF),
        Ballot::No => ("No", RED),
    };
    let (fill, ink) = match part == Part::Voted(ballot) {
        true => (colour, CREAM),
        false => (Color::NONE, INK),
    };
    let layout = Node {
        flex_wrap: FlexWrap::Wrap,
        padding: UiRect::axes(px(7), px(4)),
        border_radius: BorderRadius::all(px(10)),
        ..row(4.0)
    };
    line.spawn((layout, BackgroundColor(fill)))
        .with_children(|answer| {
            for button in buttons {
                answer.spawn(key_cap(button, 13.0));
            }
            answer.spawn(tinted(word, 17.0, ink));
        });
}
