//! Cues: things that a player can see or hear, and wait for.

use bevy::math::{Rect, Vec2};
use tugpond_shared::machine::Link;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};

use super::Role;
use super::words::{direction, link, place, seconds, split_at, tiles};
use crate::autopilot::kind::Kind;

#[derive(Clone, Debug)]
pub(in crate::autopilot) enum Cue {
    Either(Box<[Cue; 2]>),
    Both(Box<[Cue; 2]>),
    Not(Box<Cue>),
    /// Something that fits the subject passes the test.
    Is(Subject, Test),
    /// Every switch of the link is on.
    LinkOn(Link),
    /// Every barrier of the link is open, or every one is shut.
    LinkOpen(Link, bool),
    /// No lane item will touch the area for so long.
    Clear(Rect, Ticks),
    /// The tongue would stick to this.
    Target(Subject),
    /// A hop this way would land on something.
    Footing(Direction),
    Heard(String),
    /// So long has passed since the wait began.
    After(Ticks),
    Banked(u16),
}

/// Picks out things.
#[derive(Clone, Copy, Debug)]
pub(in crate::autopilot) enum Subject {
    Me,
    Friend,
    Frog(Role),
    /// What my tongue is stuck to.
    Load,
    /// Any of this kind, or the one at this place.
    Kind(Kind, Option<Vec2>),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::autopilot) enum Test {
    /// Within so many world units of the place.
    Near(Vec2, f32),
    NearTo(Subject, f32),
    /// Past the line through this point, in this direction.
    Beyond(Vec2, Direction),
    Still,
    Moving(Direction),
    Swimming,
    Skimming,
    Dazed,
    Standing,
    Riding,
    Braced,
    Holding,
    /// A rope that is tied to it is taut.
    Taut,
    On,
    Open,
}

impl Cue {
    pub(super) fn parse(words: &[&str]) -> Option<Cue> {
        let pair = |(first, second)| Some(Box::new([Cue::parse(first)?, Cue::parse(second)?]));
        if let Some(halves) = split_at(words, "or") {
            return pair(halves).map(Cue::Either);
        }
        if let Some(halves) = split_at(words, "and") {
            return pair(halves).map(Cue::Both);
        }
        let not = |cue| Cue::Not(Box::new(cue));
        Some(match *words {
            ["not", ref rest @ ..] => not(Cue::parse(rest)?),
            ["heard", name] => Cue::Heard(name.to_owned()),
            ["after", time] => Cue::After(seconds(time)?),
            ["banked", count] => Cue::Banked(count.parse().ok()?),
            ["footing", way] => Cue::Footing(direction(way)?),
            ["target", ref rest @ ..] => Cue::Target(Subject::parse(rest)?),
            ["column", x, "rows", low, high, "clear", time] => clear([x, low, x, high], time)?,
            ["row", y, "columns", low, high, "clear", time] => clear([low, y, high, y], time)?,
            ["area", left, low, right, high, "clear", time] => {
                clear([left, low, right, high], time)?
            }
            [colour, state] if link(colour).is_some() => match state {
                "on" => Cue::LinkOn(link(colour)?),
                "off" => not(Cue::LinkOn(link(colour)?)),
                "open" | "shut" => Cue::LinkOpen(link(colour)?, state == "open"),
                _ => return None,
            },
            _ => (0..words.len()).find_map(|length| {
                let subject = match &words[..length] {
                    [] => Subject::Me,
                    subject => Subject::parse(subject)?,
                };
                let is = |test| Cue::Is(subject, test);
                Some(match &words[length..] {
                    ["free"] => not(is(Test::Holding)),
                    ["slack"] => not(is(Test::Taut)),
                    ["off"] => not(is(Test::On)),
                    ["shut"] => not(is(Test::Open)),
                    test => is(Test::parse(test)?),
                })
            })?,
        })
    }

    /// The signals that it listens for.
    pub(in crate::autopilot) fn signals(&self) -> Vec<&str> {
        match self {
            Cue::Heard(name) => vec![name],
            Cue::Either(pair) | Cue::Both(pair) => pair.iter().flat_map(Cue::signals).collect(),
            _ => Vec::new(),
        }
    }
}

fn clear([left, low, right, high]: [&str; 4], time: &str) -> Option<Cue> {
    let centre = |x: &str, y: &str| Some(Tile::new(x.parse().ok()?, y.parse().ok()?).centre());
    let area = Rect::from_corners(centre(left, low)?, centre(right, high)?);
    Some(Cue::Clear(area.inflate(TILE / 4.0), seconds(time)?))
}

impl Subject {
    pub(super) fn parse(words: &[&str]) -> Option<Subject> {
        Some(match *words {
            ["me"] => Subject::Me,
            ["friend"] => Subject::Friend,
            ["load"] => Subject::Load,
            ["frog", number] => Subject::Frog(Role::parse(number)?),
            [kind] => Subject::Kind(Kind::named(kind)?, None),
            [kind, "at", x, y] => Subject::Kind(Kind::named(kind)?, Some(place(x, y)?)),
            _ => return None,
        })
    }
}

impl Test {
    fn parse(words: &[&str]) -> Option<Test> {
        Some(match *words {
            ["at", x, y] => Test::Near(place(x, y)?, TILE / 2.0),
            ["within", radius, "of", x, y] if place(x, y).is_some() => {
                Test::Near(place(x, y)?, tiles(radius)?)
            }
            ["within", radius, "of", ref other @ ..] => {
                Test::NearTo(Subject::parse(other)?, tiles(radius)?)
            }
            ["above", y] => Test::Beyond(place("0", y)?, Direction::Up),
            ["below", y] => Test::Beyond(place("0", y)?, Direction::Down),
            [side @ ("left" | "right"), "of", x] => Test::Beyond(place(x, "0")?, direction(side)?),
            ["moving", way] => Test::Moving(direction(way)?),
            ["still"] => Test::Still,
            ["swimming"] => Test::Swimming,
            ["skimming"] => Test::Skimming,
            ["dazed"] => Test::Dazed,
            ["standing"] => Test::Standing,
            ["riding"] => Test::Riding,
            ["braced"] => Test::Braced,
            ["holding"] => Test::Holding,
            ["taut"] => Test::Taut,
            ["on"] => Test::On,
            ["open"] => Test::Open,
            _ => return None,
        })
    }
}
