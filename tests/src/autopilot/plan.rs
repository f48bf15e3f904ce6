//! A level's solution in words, one step a line. `docs/solutions.md` lists them.

use std::str::FromStr;

use tugpond_shared::level::Place;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Direction, Ticks};

use super::route::Goal;

#[derive(Clone, Debug)]
pub struct Plan {
    /// Each with its line, from 1.
    pub(super) steps: Vec<(usize, Step)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Go(Goal),
    Hop(Direction, u32),
    Stomp,
    /// Waits until a thing of this kind is the highlighted target, and sticks to it.
    Tongue(Kind),
    LetGo,
    Pause(Ticks),
    Until(Activity, Cue),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Activity {
    Waiting,
    Reeling,
    Stomping,
}

/// Something that a player can see.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cue {
    /// The frog's tongue holds nothing.
    Free,
    Swimming,
    /// A thing of this kind is within so many tiles of the place.
    Near(Kind, Place, f32),
    /// No vehicle will cross this column for so long, between the two rows.
    Clear {
        column: i32,
        rows: [i32; 2],
        time: Ticks,
    },
}

/// Tells whether a thing is of one kind.
pub(super) type Kind = fn(ThingState) -> bool;

impl FromStr for Plan {
    type Err = String;

    fn from_str(text: &str) -> Result<Plan, String> {
        let mut steps = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let code = line.split_once('#').map_or(line, |(code, _)| code);
            for sentence in code.split(',').filter(|words| !words.trim().is_empty()) {
                let words: Vec<&str> = sentence.split_whitespace().collect();
                let step = step(&words)
                    .ok_or_else(|| format!("line {number}: {:?} is no step", sentence.trim()))?;
                steps.push((number, step));
            }
        }
        Ok(Plan { steps })
    }
}

fn step(words: &[&str]) -> Option<Step> {
    let go = |column, row: &str| {
        Some(Step::Go(Goal {
            column,
            row: row.parse().ok()?,
        }))
    };
    Some(match *words {
        ["go", "row", row] => go(None, row)?,
        ["go", column, row] => go(Some(column.parse().ok()?), row)?,
        ["stomp"] => Step::Stomp,
        ["tongue", target] => Step::Tongue(kind(target)?),
        ["let", "go"] => Step::LetGo,
        ["wait", time] => Step::Pause(seconds(time)?),
        ["wait", "until", ref rest @ ..] => Step::Until(Activity::Waiting, cue(rest)?),
        ["reel", "until", ref rest @ ..] => Step::Until(Activity::Reeling, cue(rest)?),
        ["stomp", "until", ref rest @ ..] => Step::Until(Activity::Stomping, cue(rest)?),
        [way] => Step::Hop(direction(way)?, 1),
        [way, count] => Step::Hop(direction(way)?, count.parse().ok()?),
        _ => return None,
    })
}

fn cue(words: &[&str]) -> Option<Cue> {
    Some(match *words {
        ["free"] => Cue::Free,
        ["swimming"] => Cue::Swimming,
        [thing, "within", tiles, "of", x, y] => {
            let place = Place(x.parse().ok()?, y.parse().ok()?);
            Cue::Near(kind(thing)?, place, tiles.parse().ok()?)
        }
        ["column", column, "rows", low, high, "clear", time] => Cue::Clear {
            column: column.parse().ok()?,
            rows: [low.parse().ok()?, high.parse().ok()?],
            time: seconds(time)?,
        },
        _ => return None,
    })
}

fn seconds(word: &str) -> Option<Ticks> {
    word.strip_suffix('s')?
        .parse()
        .ok()
        .map(Ticks::from_seconds)
}

fn direction(word: &str) -> Option<Direction> {
    let is_named = |way: &Direction| format!("{way:?}").eq_ignore_ascii_case(word);
    Direction::ALL.into_iter().find(is_named)
}

fn kind(word: &str) -> Option<Kind> {
    Some(match word {
        "box" => |state| state == ThingState::StoneBox,
        "crocodile" => |state| matches!(state, ThingState::Crocodile { .. }),
        "frog" => |state| matches!(state, ThingState::Frog(_)),
        "nugget" => |state| matches!(state, ThingState::Nugget { .. }),
        "pad" => |state| matches!(state, ThingState::Pad { .. }),
        "post" => |state| state == ThingState::Post,
        "raft" => |state| matches!(state, ThingState::Raft { .. }),
        "snake" => |state| matches!(state, ThingState::Snake { .. }),
        _ => return None,
    })
}
