//! The saved worlds of the Wilds.

use std::fs;
use std::path::PathBuf;

use bevy::prelude::*;

use super::levels::{file_name, shown_name};
use super::start;
use crate::base::folders::Folders;
use crate::base::plan::Plan;
use crate::ui::menu::{self, Element, PageStyle, Prompt, Sheet, back_button, button};

const MAX_NAME_CHARS: usize = 24;

pub(super) fn open(world: &mut World) {
    let entries = fs::read_dir(world.resource::<Folders>().worlds())
        .into_iter()
        .flatten()
        .flatten();
    let mut saved: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    saved.sort();
    menu::open(world, move |world: &World| {
        let resume = saved.iter().cloned().map(|folder| {
            Element::Entry(shown_name(&folder), "Resume".into())
                .on_confirm(move |world| start(world, Plan::Wilds(folder.clone())))
        });
        let suggestion = format!("world-{}", saved.len() + 1);
        Sheet::new(PageStyle::Narrow, "The Wilds")
            .with(Element::Text("An open world of lakes, roads and metal. Dig it up, haul it home and build your way out.".into()))
            .list(world, resume)
            .row([button("New world", move |world| ask_for_name(world, &suggestion)), back_button()])
    });
}

fn ask_for_name(world: &mut World, suggestion: &str) {
    Prompt::new("Name the world", MAX_NAME_CHARS, |world, name| {
        let folder = world
            .resource::<Folders>()
            .worlds()
            .join(file_name(name, "world"));
        start(world, Plan::Wilds(folder));
    })
    .starting_with(suggestion)
    .open(world);
}
