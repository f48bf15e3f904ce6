//! The pieces that several of the screens share.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::Side;
use tugpond_shared::units::TICKS_PER_SECOND;

use super::view::Entrant;
use crate::base::current_scene::CurrentScene;
use crate::draw::outfit;
use crate::draw::side::SideStyle;
use crate::ui::scale::MustFit;
use crate::ui::widgets::{CREAM, INK, Icon, card, column, icon, key_cap, label, row, tinted};

const BUNTING_SIZE: Vec2 = Vec2::new(240.0, 56.0);
/// Enough for the widest window.
const BUNTING_LENGTHS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, count_down.before(UiSystems::Prepare));
}

/// Text that shows the seconds left in the stage, without its screen being made again.
#[derive(Component)]
pub(super) struct SecondsLeft;

fn count_down(current: CurrentScene, mut texts: Query<&mut Text, With<SecondsLeft>>) {
    let left = (current.party().zip(current.scene()))
        .and_then(|(party, scene)| party.time_left(scene.now.tick));
    for mut text in &mut texts {
        let seconds = left.map_or(0, |left| left.0.div_ceil(TICKS_PER_SECOND));
        text.set_if_neq(Text(seconds.to_string()));
    }
}

/// Covers the window, whatever the padding of its parent.
pub(super) fn whole_window() -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(0),
        right: px(0),
        top: px(0),
        bottom: px(0),
        ..default()
    }
}

/// A column in the middle of the screen, with `headroom` pixels for what juts out of its top.
pub(super) fn centred_page(headroom: f32) -> impl Bundle {
    let layout = Node {
        margin: auto().vertical(),
        padding: px(headroom).top(),
        flex_shrink: 0.0,
        ..column(12.0)
    };
    (MustFit, layout)
}

/// Dims the arena, and hangs bunting along the top.
pub(super) fn backdrop() -> impl Bundle {
    let length = || {
        let layout = Node {
            width: px(BUNTING_SIZE.x),
            height: px(BUNTING_SIZE.y),
            margin: px(-8).top(),
            flex_shrink: 0.0,
            ..default()
        };
        (Icon("icon_bunting"), layout)
    };
    (
        Node {
            justify_content: JustifyContent::Center,
            ..whole_window()
        },
        BackgroundColor(INK.with_alpha(0.55)),
        Children::spawn(SpawnIter((0..BUNTING_LENGTHS).map(move |_| length()))),
    )
}

/// Takes a node out of the flow, and centres it on a point of its parent, in percent.
pub(super) fn pinned(left: f32, top: f32, node: impl Bundle) -> impl Bundle {
    let anchor = Node {
        position_type: PositionType::Absolute,
        left: percent(left),
        top: percent(top),
        width: px(0),
        height: px(0),
        ..row(0.0)
    };
    (anchor, children![node])
}

/// A frog that faces the player, in its hat.
pub(super) fn frog(Outfit { colour, hat }: Outfit, size: f32, is_cheering: bool) -> impl Bundle {
    let hat = outfit::hat(hat).map(|hat| pinned(50.0, 2.0, icon(hat, 0.5 * size)));
    (
        icon(outfit::front(colour, is_cheering), size),
        Children::spawn(SpawnIter(hat.into_iter())),
    )
}

/// Large pale text with a shadow.
pub(super) fn headline(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    let shadow = TextShadow {
        offset: Vec2::new(0.0, size / 14.0),
        color: if colour == INK { Color::NONE } else { INK },
    };
    (tinted(text, size, colour), TextLayout::no_wrap(), shadow)
}

/// A name that shrinks to fit `width`.
pub(super) fn name(entrant: &Entrant, size: f32, width: f32, colour: Color) -> impl Bundle + use<> {
    /// Of an average bold letter, as a share of the text's size.
    const LETTER_WIDTH: f32 = 0.68;
    let name = entrant.name.to_string();
    let fitting = width / (LETTER_WIDTH * name.chars().count().max(1) as f32);
    (
        tinted(name, size.min(fitting.floor()), colour),
        TextLayout::no_wrap(),
    )
}

/// The fill of a card that belongs to a side, or to none.
pub(super) fn wash(side: Option<Side>) -> Color {
    side.map_or(CREAM, |side| SideStyle::of(side).wash.into())
}

/// A cream strip that holds prompts.
pub(super) fn strip() -> impl Bundle {
    let layout = Node {
        min_height: px(44),
        padding: UiRect::axes(px(16), px(4)),
        ..row(6.0)
    };
    card(layout, 22.0, CREAM)
}

/// Buttons, and what they do.
pub(super) fn spawn_prompt(
    parent: &mut ChildSpawnerCommands,
    buttons: &[impl AsRef<str>],
    purpose: &str,
    size: f32,
) {
    for button in buttons {
        parent.spawn(key_cap(button.as_ref(), size - 2.0));
    }
    parent.spawn((label(purpose.to_owned(), size), TextLayout::no_wrap()));
}

/// "`words` 5", counting down.
pub(super) fn spawn_deadline(parent: &mut ChildSpawnerCommands, words: &'static str) {
    parent.spawn(icon("icon_clock", 24.0));
    parent.spawn(label(words, 17.0));
    let steady = Node {
        min_width: px(24),
        ..default()
    };
    parent.spawn((SecondsLeft, label("", 17.0), steady));
}
