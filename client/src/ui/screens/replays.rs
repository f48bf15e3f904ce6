//! The recordings that this machine has kept: its last games, and its best runs.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::replay::{Replay, ReplayFolder};
use tugpond_shared::units::Ticks;

use super::levels::shown_name;
use crate::base::folders::Folders;
use crate::base::plan::WatchReplay;
use crate::base::progress::minutes;
use crate::ui::menu::{self, Element, PageStyle, Sheet, back_button, button};

pub(super) fn open(world: &mut World) {
    let files = ReplayFolder::files_in(&world.resource::<Folders>().replays());
    let entries = Vec::from_iter(files.into_iter().rev().map(|file| {
        describe(file, |replay| {
            let age = replay.made().elapsed().unwrap_or_default();
            format!(
                "{} · {}",
                minutes(Ticks::from_seconds(replay.duration().as_secs_f32())),
                ago(age)
            )
        })
    }));
    menu::open(world, move |world: &World| {
        page(
            world,
            "Replays",
            &entries,
            "Your last ten games will be here.",
        )
        .row([button("Best runs", open_best_runs), back_button()])
    });
}

fn open_best_runs(world: &mut World) {
    let files = fs::read_dir(world.resource::<Folders>().best_runs())
        .into_iter()
        .flatten()
        .flatten();
    let time = |replay: &Replay| {
        replay
            .finish_time()
            .map(|time| time.stopwatch())
            .unwrap_or_default()
    };
    let mut entries = Vec::from_iter(files.map(|file| describe(file.path(), time)));
    entries.sort();
    menu::open(world, move |world: &World| {
        page(
            world,
            "Best runs",
            &entries,
            "The run behind each of your best times will be here.",
        )
        .with(back_button())
    });
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    title: String,
    note: String,
    file: PathBuf,
}

/// One that cannot be read is listed too, and says why when it is chosen.
fn describe(file: PathBuf, note: impl Fn(&Replay) -> String) -> Entry {
    let (title, note) = match Replay::open(&file) {
        Ok(replay) => (replay.chapters()[0].title().to_owned(), note(&replay)),
        Err(_) => (shown_name(&file), "Unreadable".into()),
    };
    Entry { title, note, file }
}

fn page(world: &World, title: &str, entries: &[Entry], if_empty: &str) -> Sheet {
    let widgets = entries.iter().map(|Entry { title, note, file }| {
        let file = file.clone();
        Element::Entry(title.clone(), note.clone())
            .on_confirm(move |world| _ = world.write_message(WatchReplay(file.clone())))
    });
    Sheet::new(PageStyle::Wide, title)
        .with_all(entries.is_empty().then(|| Element::Text(if_empty.into())))
        .list(world, widgets)
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
