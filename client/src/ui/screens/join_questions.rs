//! What a player is asked on the way into a server: a name, a password, and whether to trust it.

use bevy::prelude::*;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::Password;
use tugpond_shared::text::PlayerName;

use super::{own_key, wardrobe};
use crate::base::cli::parse_name;
use crate::base::known_servers::KnownServers;
use crate::base::plan::{Plan, StartGame};
use crate::play::{GameFailure, JoinAs, NameWanted, Passwords, Remedy, own_name};
use crate::ui::menu::{self, Element, PageStyle, Prompt, Sheet, button};

pub(super) const MAX_PASSWORD_CHARS: usize = 256;

const IF_KEY_DIFFERS: &str = "Its host may have set it up afresh, or someone may be posing as it. \
    The host can tell you its key, with the command \"key\".";
const IF_KEY_IS_GONE: &str = "Its host may have gone back to an older Tugpond, or someone may be \
    posing as it. It would know you only by name.";
const IF_OPEN: &str = "Its host may have taken the password off, or someone may be posing as it. \
    Your password has not been sent.";

pub(super) fn ask_for_name(world: &mut World) {
    let Some(NameWanted(start)) = world.remove_resource() else {
        return;
    };
    Prompt::new("Your name", PlayerName::MAX_CHARS, move |world, text| {
        let name = parse_name(text).unwrap_or_else(|_| own_name(world));
        wardrobe::set_own_name(world, name);
        world.write_message(start.clone());
    })
    .note("What should the other players call you? You can change it in Settings.")
    .open(world);
}

pub(super) fn explain_failure(world: &mut World) {
    let Some(GameFailure { sentence, remedy }) = world.remove_resource() else {
        return;
    };
    match remedy {
        Some((Remedy::Watch, start)) if !world.resource::<JoinAs>().watches => {
            menu::open(world, move |_: &World| full_page(&sentence, start.clone()));
        }
        None | Some((Remedy::Watch, _)) => menu::open(world, move |_: &World| {
            Sheet::new(PageStyle::Narrow, "Oh, bother")
                .with(Element::Text(sentence.clone()))
                .with(button("OK", menu::close))
        }),
        Some((Remedy::GivePassword, start)) => {
            Prompt::new("Password", MAX_PASSWORD_CHARS, move |world, password| {
                (world.resource_mut::<Passwords>()).try_again_with(Some(Password::new(password)));
                world.write_message(start.clone());
            })
            .note(sentence)
            .secret()
            .open(world);
        }
        Some((Remedy::AcceptKey(key), start)) => {
            menu::open(world, move |_: &World| {
                changed_key_page(&sentence, key, start.clone())
            });
        }
        Some((Remedy::JoinWithoutPassword, start)) => menu::open(world, move |_: &World| {
            with_choice(doubt(&sentence, IF_OPEN), start.clone(), |world| {
                world.resource_mut::<Passwords>().try_again_with(None);
            })
        }),
    }
}

fn full_page(sentence: &str, start: StartGame) -> Sheet {
    let watch = button("Watch instead", move |world| {
        menu::close(world);
        world.resource_mut::<JoinAs>().watches = true;
        world.resource_mut::<Passwords>().try_again();
        world.write_message(start.clone());
    });
    Sheet::new(PageStyle::Narrow, "Oh, bother")
        .with(Element::Text(sentence.into()))
        .row([button("OK", menu::close), watch])
}

fn changed_key_page(sentence: &str, key: Option<PublicKey>, start: StartGame) -> Sheet {
    let sheet = doubt(sentence, key.map_or(IF_KEY_IS_GONE, |_| IF_KEY_DIFFERS))
        .with_all(key.into_iter().flat_map(own_key::lines));
    let plan = start.plan.clone();
    with_choice(sheet, start, move |world| {
        if let Plan::Join(address) = &plan {
            world.resource_mut::<KnownServers>().remember(address, key);
        }
        world.resource_mut::<Passwords>().try_again();
    })
}

fn doubt(sentence: &str, advice: &str) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Is this the right pond?")
        .with(Element::Text(sentence.into()))
        .with(Element::Small(advice.into()))
}

/// Staying out comes first, so that a hasty press does not wave the warning away.
fn with_choice(
    sheet: Sheet,
    start: StartGame,
    accept: impl Fn(&mut World) + Send + Sync + 'static,
) -> Sheet {
    sheet.row([
        button("Stay out", menu::close).focused_first(true),
        button("Join anyway", move |world| {
            menu::close(world);
            accept(world);
            world.write_message(start.clone());
        }),
    ])
}
