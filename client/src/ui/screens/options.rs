//! The pages of settings.

use bevy::prelude::*;
use tugpond_shared::text::PlayerName;

use super::keys;
use crate::base::cli::{Flags, parse_name};
use crate::base::settings::{Percent, Quality, Settings};
use crate::play::own_name;
use crate::ui::menu::{Look, PageStyle, Prompt, Sheet, Widget, back_button, link, toggle};

const VOLUME_STEP: i32 = 10;
const ABOUT_ASSISTS: &str = "For games on this machine. Levels still count as finished, \
    but no best time or high score is kept.";

pub(super) fn page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Settings")
        .with(name_entry(world))
        .with(link("Picture", picture_page))
        .with(link("Sound", sound_page))
        .with(link("Controls", keys::page))
        .with(link("Assists", assists_page))
        .with(back_button())
}

pub(super) fn name_entry(world: &World) -> Widget {
    let name = own_name(world);
    Look::Entry("Your name".into(), name.to_string()).on_confirm(move |world| {
        Prompt::new("Your name", PlayerName::MAX_CHARS, |world, text| {
            if let Ok(name) = parse_name(text) {
                world.resource_mut::<Flags>().name = None;
                world.resource_mut::<Settings>().name = name;
            }
        })
        .starting_with(name.as_str())
        .open(world);
    })
}

/// An on-off widget for the setting that `field` picks.
pub(super) fn switch(world: &World, name: &str, field: fn(&mut Settings) -> &mut bool) -> Widget {
    let is_on = *field(&mut world.resource::<Settings>().clone());
    toggle(name, is_on, move |world, on| {
        *field(&mut world.resource_mut::<Settings>()) = on
    })
}

fn picture_page(world: &World) -> Sheet {
    const QUALITIES: [Quality; 3] = [Quality::Auto, Quality::High, Quality::Low];
    let quality = world.resource::<Settings>().quality;
    let choice =
        Look::Choice("Quality".into(), format!("{quality:?}")).on_adjust(move |world, step| {
            let index = (quality as i32 + step).rem_euclid(QUALITIES.len() as i32);
            world.resource_mut::<Settings>().quality = QUALITIES[index as usize];
        });
    Sheet::new(PageStyle::Narrow, "Picture")
        .with(choice)
        .with(switch(world, "Retro colours", |settings| {
            &mut settings.retro
        }))
        .with(switch(world, "Fullscreen (F11)", |settings| {
            &mut settings.fullscreen
        }))
        .with(switch(world, "Vsync", |settings| &mut settings.vsync))
        .with(back_button())
}

fn sound_page(world: &World) -> Sheet {
    let volume = |name: &str, field: fn(&mut Settings) -> &mut Percent| {
        let level = *field(&mut world.resource::<Settings>().clone());
        Look::Meter(name.into(), level.fraction()).on_adjust(move |world, step| {
            *field(&mut world.resource_mut::<Settings>()) = level.plus(step * VOLUME_STEP)
        })
    };
    Sheet::new(PageStyle::Narrow, "Sound")
        .with(volume("Everything", |settings| {
            &mut settings.volumes.master
        }))
        .with(volume("Effects", |settings| &mut settings.volumes.effects))
        .with(volume("Music", |settings| &mut settings.volumes.music))
        .with(volume("Ambience", |settings| {
            &mut settings.volumes.ambience
        }))
        .with(back_button())
}

pub(super) fn assists_page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Assists")
        .with(switch(world, "Unlimited lives", |settings| {
            &mut settings.assists.unlimited_lives
        }))
        .with(switch(world, "No timer", |settings| {
            &mut settings.assists.no_timer
        }))
        .with(switch(world, "Slow motion", |settings| {
            &mut settings.assists.slow_motion
        }))
        .with(Look::Small(ABOUT_ASSISTS.into()))
        .with(back_button())
}
