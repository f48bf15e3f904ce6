//! The single words of a plan: numbers, places, directions and links.

use std::fmt::Debug;

use bevy::math::Vec2;
use tugpond_shared::level::Place;
use tugpond_shared::machine::Link;
use tugpond_shared::units::{Direction, TILE, Ticks};

pub(super) fn seconds(word: &str) -> Option<Ticks> {
    let seconds = word.strip_suffix('s')?.parse().ok();
    seconds.map(Ticks::from_seconds)
}

/// In world units.
pub(super) fn tiles(word: &str) -> Option<f32> {
    Some(word.parse::<f32>().ok()? * TILE)
}

pub(super) fn place(x: &str, y: &str) -> Option<Vec2> {
    Some(Place(x.parse().ok()?, y.parse().ok()?).position())
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    named(word, Direction::ALL)
}

pub(super) fn link(word: &str) -> Option<Link> {
    named(word, Link::ALL)
}

fn named<T: Debug>(word: &str, all: impl IntoIterator<Item = T>) -> Option<T> {
    (all.into_iter()).find(|one| format!("{one:?}").eq_ignore_ascii_case(word))
}

/// The words before and after the first `separator`.
pub(super) fn split_at<'a, 'b>(
    words: &'a [&'b str],
    separator: &str,
) -> Option<(&'a [&'b str], &'a [&'b str])> {
    let index = words.iter().position(|word| *word == separator)?;
    Some((&words[..index], &words[index + 1..]))
}
