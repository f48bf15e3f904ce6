//! The page that shows this installation's key, for a player to give to a host.

use bevy::prelude::*;
use tugpond_shared::key::{KeyFileError, PublicKey};

use crate::base::messages::Toast;
use crate::base::own_key::OwnKey;
use crate::platform::clipboard;
use crate::ui::menu::{Element, PageStyle, Sheet, back_button, button};

const GROUP_CHARS: usize = 7;
const GROUPS_IN_A_LINE: usize = 4;
const ABOUT: &str = "Servers know you by this, whatever your name. It is safe to share: a host \
    needs it to let you into a private game, or to make you a moderator.";
const IF_DAMAGED: &str = "Restore the file from a backup if you can. A new key is a new player \
    to every server, with none of your hauls, records or roles.";

pub(super) fn page(world: &World) -> Sheet {
    let sheet = Sheet::new(PageStyle::Narrow, "Your key");
    match &world.resource::<OwnKey>().0 {
        Ok(key) => {
            let key = key.public();
            (sheet.with_all(lines(key)))
                .with(Element::Small(ABOUT.into()))
                .with(button("Copy", move |world| copy(world, key)))
        }
        Err(error) => {
            let is_damaged = matches!(error, KeyFileError::Damaged(_));
            (sheet.with(Element::Text(format!("You have none: {error}."))))
                .with_all(is_damaged.then(|| Element::Small(IF_DAMAGED.into())))
                .with(button("Try again", |world| {
                    world.insert_resource(OwnKey::load(world.resource()));
                }))
                .with_all(is_damaged.then(|| button("Make a new key", replace)))
        }
    }
    .with(back_button())
}

/// In groups, to be read aloud or compared.
pub(super) fn lines(key: PublicKey) -> Vec<Element> {
    let characters = Vec::from_iter(key.to_string().chars());
    let groups = Vec::from_iter(characters.chunks(GROUP_CHARS).map(String::from_iter));
    (groups.chunks(GROUPS_IN_A_LINE))
        .map(|line| Element::Text(line.join(" ")))
        .collect()
}

fn copy(world: &mut World, key: PublicKey) {
    let copied = clipboard::copy(world, key.to_string());
    world.write_message(Toast(String::from(if copied {
        "Your key is on the clipboard."
    } else {
        "There is no clipboard here. The command \"tugpond key\" prints your key."
    })));
}

fn replace(world: &mut World) {
    match OwnKey::replace(world.resource()) {
        Ok(key) => world.insert_resource(key),
        Err(error) => {
            world.write_message(Toast(format!(
                "Could not set the damaged key aside: {error}"
            )));
        }
    }
}
