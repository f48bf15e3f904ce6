//! The Arcade's table of high scores.

use bevy::prelude::*;

use super::start;
use crate::base::plan::Plan;
use crate::base::progress::Progress;
use crate::ui::menu::{Element, PageStyle, Sheet, back_button, button};

pub(super) fn page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Arcade")
        .with(Element::Text(
            "The classic crossing: hops only, and faster every round.".into(),
        ))
        .with_all(high_scores(world, None))
        .row([
            button("Play", |world| start(world, Plan::Arcade)),
            back_button(),
        ])
}

/// A star marks the entry at `newest`.
pub(super) fn high_scores(world: &World, newest: Option<usize>) -> Vec<Element> {
    let scores = world.resource::<Progress>().high_scores();
    if scores.is_empty() {
        return vec![Element::Small("No high scores yet.".into())];
    }
    let rows = scores.iter().enumerate().map(|(place, entry)| {
        let friends = if entry.players > 1 {
            format!(" +{}", entry.players - 1)
        } else {
            String::new()
        };
        let star = if newest == Some(place) { " ★" } else { "" };
        Element::Entry(
            format!("{}. {}{friends}{star}", place + 1, entry.name),
            format!("{} · round {}", entry.score.0, entry.round),
        )
    });
    rows.collect()
}
