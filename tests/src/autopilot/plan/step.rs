//! The steps of a plan.

use tugpond_shared::units::{Direction, Ticks, Tile};

use super::cue::{Cue, Subject};
use super::words::{direction, seconds, split_at};
use crate::autopilot::route::Goal;

#[derive(Clone, Debug)]
pub(in crate::autopilot) struct Step {
    /// As it was written.
    pub(in crate::autopilot) text: String,
    pub(in crate::autopilot) action: Action,
}

#[derive(Clone, Debug)]
pub(in crate::autopilot) enum Action {
    Go(Goal, Option<Direction>),
    GoTogether(Goal),
    Tow(Tile),
    Hop(Direction, u32),
    Press(Direction),
    Face(Direction),
    HopOut(Option<Direction>),
    Stomp,
    StompUntil(Cue),
    /// Once, or until the cue.
    StompTogether(Option<Cue>),
    Tongue(Subject),
    ReelUntil(Cue),
    LetGo,
    Pause(Ticks),
    WaitUntil(Cue),
    When(Cue, Box<Action>),
    Say(String),
    Meet,
    Expect(Cue),
    Repeat(u32, Vec<Step>),
    RepeatUntil(Cue, Vec<Step>),
    Focus,
    AllowHarm(bool),
    Patience(Ticks),
    Look,
}

impl Step {
    /// Reads steps that are separated by commas. A `repeat` takes in all that follow it.
    pub(super) fn parse_all(text: &str) -> Result<Vec<Step>, String> {
        let mut sentences = text.split(',').map(str::trim).filter(|it| !it.is_empty());
        Step::parse_rest(&mut sentences)
    }

    fn parse_rest(sentences: &mut dyn Iterator<Item = &str>) -> Result<Vec<Step>, String> {
        let mut steps = Vec::new();
        while let Some(text) = sentences.next() {
            let words: Vec<&str> = text.split_whitespace().collect();
            let mut action = Action::parse(&words).ok_or_else(|| format!("{text:?} is no step"))?;
            if let Action::Repeat(_, body) | Action::RepeatUntil(_, body) = &mut action {
                *body = Step::parse_rest(sentences)?;
                if body.is_empty() {
                    return Err(format!("{text:?} needs steps after it, on the same line"));
                }
            }
            let text = text.to_owned();
            steps.push(Step { text, action });
        }
        Ok(steps)
    }
}

impl Action {
    fn parse(words: &[&str]) -> Option<Action> {
        if let Some((action, cue)) = split_at(words, "when") {
            let action = Box::new(Action::parse(action)?);
            let is_loop = matches!(*action, Action::Repeat(..) | Action::RepeatUntil(..));
            return (!is_loop).then_some(Action::When(Cue::parse(cue)?, action));
        }
        Some(match *words {
            ["go", "together", x, y] => Action::GoTogether(goal(x, y)?),
            ["go", x, y] => Action::Go(goal(x, y)?, None),
            ["go", x, y, "facing", way] => Action::Go(goal(x, y)?, Some(direction(way)?)),
            ["tow", "to", x, y] => Action::Tow(Tile::new(x.parse().ok()?, y.parse().ok()?)),
            ["press", way] => Action::Press(direction(way)?),
            ["face", way] => Action::Face(direction(way)?),
            ["hop", "out"] => Action::HopOut(None),
            ["hop", "out", way] => Action::HopOut(Some(direction(way)?)),
            ["stomp" | "brace"] => Action::Stomp,
            ["stomp", "until", ref cue @ ..] => Action::StompUntil(Cue::parse(cue)?),
            ["stomp", "together"] => Action::StompTogether(None),
            ["stomp", "together", "until", ref cue @ ..] => {
                Action::StompTogether(Some(Cue::parse(cue)?))
            }
            ["tongue", ref target @ ..] => Action::Tongue(Subject::parse(target)?),
            ["reel", time] => Action::ReelUntil(Cue::After(seconds(time)?)),
            ["reel", "until", ref cue @ ..] => Action::ReelUntil(Cue::parse(cue)?),
            ["let", "go"] => Action::LetGo,
            ["wait", "for", name] => Action::WaitUntil(Cue::Heard(name.to_owned())),
            ["wait" | "hold", "until", ref cue @ ..] => Action::WaitUntil(Cue::parse(cue)?),
            ["wait" | "hold", time] => Action::Pause(seconds(time)?),
            ["say", name] => Action::Say(name.to_owned()),
            ["meet"] => Action::Meet,
            ["expect", ref cue @ ..] => Action::Expect(Cue::parse(cue)?),
            ["repeat", "until", ref cue @ ..] => Action::RepeatUntil(Cue::parse(cue)?, Vec::new()),
            ["repeat", count] => Action::Repeat(count.parse().ok()?, Vec::new()),
            ["focus"] => Action::Focus,
            [verb @ ("allow" | "forbid"), "harm"] => Action::AllowHarm(verb == "allow"),
            ["patience", time] => Action::Patience(seconds(time)?),
            ["look"] => Action::Look,
            [way] => Action::Hop(direction(way)?, 1),
            [way, count] => Action::Hop(direction(way)?, count.parse().ok()?),
            _ => return None,
        })
    }

    /// Whether it begins by pressing something, as opposed to waiting or talking.
    pub(in crate::autopilot) fn needs_keys(&self) -> bool {
        !matches!(
            self,
            Action::Pause(_)
                | Action::WaitUntil(_)
                | Action::When(..)
                | Action::Say(_)
                | Action::Meet
                | Action::Expect(_)
                | Action::AllowHarm(_)
                | Action::Patience(_)
                | Action::Look
        )
    }
}

fn goal(x: &str, y: &str) -> Option<Goal> {
    Some(match x {
        "row" => Goal::Row(y.parse().ok()?),
        "column" => Goal::Column(y.parse().ok()?),
        _ => Goal::Tile(Tile::new(x.parse().ok()?, y.parse().ok()?)),
    })
}
