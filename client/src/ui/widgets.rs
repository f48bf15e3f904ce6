//! The palette and the pieces that the menus and the HUD are made of.

use bevy::prelude::*;
use tugpond_shared::outfit::Outfit;

use super::bidi;
use crate::draw::outfit;
use tugpond_shared::party::PartyGame;

use crate::platform::assets::{Fonts, Sprites};

pub(crate) const INK: Color = Color::srgb_u8(0x2b, 0x2d, 0x42);
pub(crate) const FADED_INK: Color = Color::srgb_u8(0x6b, 0x6a, 0x78);
pub(crate) const CREAM: Color = Color::srgb_u8(0xff, 0xf8, 0xe3);
pub(crate) const SAND: Color = Color::srgb_u8(0xee, 0xd9, 0xa0);
pub(crate) const GOLD: Color = Color::srgb_u8(0xff, 0xd4, 0x47);
pub(crate) const RED: Color = Color::srgb_u8(0xf2, 0x54, 0x5b);
pub(crate) const LEAF: Color = Color::srgb_u8(0x45, 0xb0, 0x70);
pub(crate) const DARK_LEAF: Color = Color::srgb_u8(0x17, 0x52, 0x3f);
/// Behind pale text that lies straight over the world.
pub(crate) const SHADE: Color = Color::srgba_u8(0x1b, 0x22, 0x33, 0xd8);

pub(crate) const TEXT_SIZE: f32 = 19.0;
pub(crate) const CARD_BORDER: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (show_icons, embolden).before(bevy::ui::UiSystems::Prepare),
    );
}

/// The name of the sprite that a node shows.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(ImageNode)]
pub(crate) struct Icon(pub(crate) &'static str);

#[derive(Component)]
struct Bold;

/// A cream card with an ink outline. Its children make a column.
pub(crate) fn panel() -> impl Bundle {
    card(
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(16), px(10)),
            row_gap: px(6),
            ..default()
        },
        16.0,
        CREAM,
    )
}

/// Gives `layout` a fill, rounded corners, an outline and a shadow.
pub(crate) fn card(layout: Node, radius: f32, fill: Color) -> impl Bundle {
    (
        Node {
            border: px(CARD_BORDER).all(),
            border_radius: BorderRadius::all(px(radius)),
            ..layout
        },
        BackgroundColor(fill),
        BorderColor::all(INK),
        BoxShadow::new(INK.with_alpha(0.35), px(0), px(4), px(0), px(1)),
    )
}

/// The title of a page. `place` gives its position.
pub(crate) fn ribbon(title: String, place: Node) -> impl Bundle {
    let layout = Node {
        align_items: AlignItems::Center,
        column_gap: px(12),
        padding: UiRect::axes(px(26), px(6)),
        ..place
    };
    let shadow = TextShadow {
        offset: Vec2::new(0.0, 2.0),
        color: DARK_LEAF,
    };
    (
        card(layout, 28.0, LEAF),
        children![
            icon("flower_1", 26.0),
            (tinted(title, 27.0, CREAM), shadow),
            icon("flower_1", 26.0)
        ],
    )
}

/// A title that straddles the top edge of its card.
pub(crate) fn ribbon_on_top(title: String) -> impl Bundle {
    let place = Node {
        position_type: PositionType::Absolute,
        top: px(-28),
        ..default()
    };
    ribbon(title, place)
}

pub(crate) fn label(text: impl Into<String>, size: f32) -> impl Bundle {
    tinted(text.into(), size, INK)
}

pub(crate) fn tinted(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (
        Bold,
        Text(bidi::left_to_right(text.into())),
        TextFont::from_font_size(size),
        TextColor(colour),
    )
}

pub(crate) fn centred() -> TextLayout {
    TextLayout::new(Justify::Center, LineBreak::WordOrCharacter)
}

pub(crate) fn icon(name: &'static str, size: f32) -> impl Bundle {
    (
        Icon(name),
        Node {
            width: px(size),
            height: px(size),
            flex_shrink: 0.0,
            ..default()
        },
    )
}

/// A sitting frog in its colour and hat, on a dark disc.
pub(crate) fn portrait(Outfit { colour, hat }: Outfit, size: f32) -> impl Bundle {
    let disc = Node {
        border_radius: BorderRadius::MAX,
        flex_shrink: 0.0,
        ..row(0.0)
    };
    let upright = UiTransform::from_rotation(Rot2::degrees(-90.0));
    let on_head = Node {
        position_type: PositionType::Absolute,
        top: px(-0.32 * size),
        ..default()
    };
    let hat = outfit::hat(hat).map(|hat| (on_head, children![icon(hat, 0.6 * size)]));
    (
        disc,
        BackgroundColor(DARK_LEAF),
        Children::spawn((
            Spawn((icon(outfit::portrait(colour), size), upright)),
            SpawnIter(hat.into_iter()),
        )),
    )
}

/// A button's name, drawn as a key.
pub(crate) fn key_cap(name: &str, size: f32) -> impl Bundle + use<> {
    (
        Node {
            // Whole pixels add up exactly. With fractions, a card as wide as its row may wrap the last item.
            min_width: px((size * 1.6).round()),
            justify_content: JustifyContent::Center,
            padding: UiRect::axes(px((size * 0.35).round()), px(1)),
            border: UiRect {
                bottom: px(4),
                ..px(2).all()
            },
            border_radius: BorderRadius::all(px(6)),
            flex_shrink: 0.0,
            ..default()
        },
        BackgroundColor(GOLD),
        BorderColor::all(INK),
        children![label(name.to_owned(), size)],
    )
}

/// A bar that is `fraction` full.
pub(crate) fn meter(fraction: f32, colour: Color, width: f32) -> impl Bundle {
    let fill = Node {
        width: percent(fraction.clamp(0.0, 1.0) * 100.0),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    (
        Node {
            width: px(width),
            height: px(15),
            border: px(2).all(),
            border_radius: BorderRadius::MAX,
            ..default()
        },
        BackgroundColor(SAND),
        BorderColor::all(INK),
        children![(fill, BackgroundColor(colour))],
    )
}

/// A rounded backing for a line or two of text.
pub(crate) fn pill() -> Node {
    Node {
        padding: UiRect::axes(px(12), px(5)),
        border_radius: BorderRadius::all(px(14)),
        ..default()
    }
}

pub(crate) fn row(gap: f32) -> Node {
    Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        column_gap: px(gap),
        ..default()
    }
}

pub(crate) fn column(gap: f32) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        row_gap: px(gap),
        ..row(0.0)
    }
}

/// A column that covers its whole view.
pub(crate) fn cover(justify_content: JustifyContent) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        padding: px(12).all(),
        justify_content,
        ..column(8.0)
    }
}

fn show_icons(sprites: Res<Sprites>, mut icons: Query<(&Icon, &mut ImageNode), Changed<Icon>>) {
    for (icon, mut node) in &mut icons {
        node.image = sprites.get(icon.0).image;
    }
}

fn embolden(fonts: Res<Fonts>, mut texts: Query<&mut TextFont, Added<Bold>>) {
    for mut text in &mut texts {
        text.font = fonts.bold.clone().into();
        // For the letters that come from the system's fonts.
        text.weight = FontWeight::BOLD;
    }
}

pub(crate) fn game_icon(game: PartyGame) -> &'static str {
    match game {
        PartyGame::Sumo => "pad_flower",
        PartyGame::Heist => "nugget_3",
        PartyGame::Polo => "ball",
    }
}
