//! Level select: the campaign, and the player's own levels to play or edit.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tugpond_shared::level::{self, NamedLevel};

use super::{edit, options, start};
use crate::base::folders::Folders;
use crate::base::messages::Toast;
use crate::base::plan::Plan;
use crate::base::progress::{Progress, stopwatch};
use crate::play::{BuiltInLevels, own_level_key};
use crate::ui::menu::{self, Element, PageStyle, Prompt, Sheet, Widget, back_button, button, link};

/// A player who is stuck may leave this many levels unfinished and go on.
const SKIPS: usize = 1;
const MAX_FILE_NAME_CHARS: usize = 32;
/// What each level of the campaign is about, in order.
const PICTURES: [&str; 12] = [
    "car_1",
    "bay",
    "post",
    "turtle_1",
    "box",
    "pad_flower",
    "log_middle",
    "nugget_1",
    "checkpoint_on",
    "stepping_stone",
    "crocodile_open",
    "nugget_3",
];

pub(super) fn campaign_page(world: &World) -> Sheet {
    let (levels, progress) = (
        &world.resource::<BuiltInLevels>().campaign,
        world.resource::<Progress>(),
    );
    let next = levels
        .iter()
        .rposition(|named| progress.has_finished(&named.id))
        .map_or(0, |last| last + 1);
    let tiles = levels
        .iter()
        .enumerate()
        .map(|(index, NamedLevel { id, level })| {
            let is_finished = progress.has_finished(id);
            let is_open = index <= next + SKIPS;
            let tile = Element::Tile {
                picture: if is_open {
                    PICTURES[index % PICTURES.len()]
                } else {
                    "icon_lock"
                },
                badge: is_finished.then_some("icon_check"),
                name: format!("{}. {}", index + 1, level.settings.name),
                note: progress
                    .best_time(id)
                    .map(|best| format!("Best {}", stopwatch(best)))
                    .unwrap_or_default(),
            };
            if !is_open {
                return tile.into();
            }
            let id = id.clone();
            tile.on_confirm(move |world| start(world, Plan::Level(id.clone())))
                .focused_first(index == next)
        });
    Sheet::new(PageStyle::Wide, "Campaign").grid(4, tiles).row([
        button("My levels", open_for_playing),
        link("Assists", options::assists_page),
        back_button(),
    ])
}

pub(super) fn open_for_playing(world: &mut World) {
    let files = own_levels(world, |world, file| {
        start(world, Plan::Level(file.to_string_lossy().into()))
    });
    let note = match files.is_empty() {
        true => {
            "Levels that you make in the editor, or keep from a server, appear here.".to_owned()
        }
        false => world.resource::<Folders>().levels().display().to_string(),
    };
    menu::open(world, move |world: &World| {
        Sheet::new(PageStyle::Narrow, "My levels")
            .with(Element::Small(note.clone()))
            .list(world, files.clone())
            .with(back_button())
    });
}

pub(super) fn open_for_editing(world: &mut World) {
    let files = own_levels(world, edit);
    menu::open(world, move |world: &World| {
        Sheet::new(PageStyle::Narrow, "Level editor")
            .with(Element::Small(
                "The editor is worked with a mouse and a keyboard.".into(),
            ))
            .list(world, files.clone())
            .row([button("New level", ask_for_new_level), back_button()])
    });
}

fn ask_for_new_level(world: &mut World) {
    Prompt::new("Name the level", MAX_FILE_NAME_CHARS, |world, name| {
        let folder = world.resource::<Folders>().levels();
        match std::fs::create_dir_all(&folder) {
            Ok(()) => edit(
                world,
                folder.join(format!("{}.toml", file_name(name, "my-level"))),
            ),
            Err(error) => {
                world.write_message(Toast(format!(
                    "Could not create {}: {error}",
                    folder.display()
                )));
            }
        }
    })
    .open(world);
}

/// A broken level is listed too, so that choosing it can say what is wrong.
fn own_levels(world: &World, choose: fn(&mut World, PathBuf)) -> Vec<Widget> {
    let entry = |file: PathBuf| {
        let element = match level::load(&file, None) {
            Ok(NamedLevel { id, level }) => {
                let best = world.resource::<Progress>().best_time(&own_level_key(&id));
                Element::Entry(level.settings.name, best.map_or(id, stopwatch))
            }
            Err(_) => Element::Entry(shown_name(&file), "broken".into()),
        };
        element.on_confirm(move |world| choose(world, file.clone()))
    };
    level::files_in(&world.resource::<Folders>().levels())
        .into_iter()
        .map(entry)
        .collect()
}

pub(super) fn shown_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// What was typed, as a name that is safe in any file system and stays in its folder.
pub(super) fn file_name(typed: &str, fallback: &str) -> String {
    let words: Vec<&str> = typed
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-").to_lowercase();
    // Windows keeps these names for devices, whatever follows the dot.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&name.trim_end_matches(char::is_numeric));
    match (name.is_empty(), is_device) {
        (true, _) => fallback.into(),
        (_, true) => format!("{name}-{fallback}"),
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_name_cannot_leave_its_folder() {
        assert_eq!(file_name("../Zoë's  Pond/", "pond"), "zoë-s-pond");
        assert_eq!(file_name(" .. ", "pond"), "pond");
        assert_eq!(file_name("COM1", "pond"), "com1-pond");
    }
}
