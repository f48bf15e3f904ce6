//! Turns the top page's sheet into UI nodes.

use bevy::prelude::*;
use tugpond_shared::units::Direction;

use super::focus::StepArrow;
use super::{Element, Menus, PageStyle, Prompt, Sheet, Slot, Widget, map};
use crate::ui::scale::MustFit;
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, GOLD, INK, Icon, LEAF, SAND, TEXT_SIZE, card, centred, column,
    cover, icon, label, meter, portrait, ribbon_on_top, row, tinted,
};

/// The sheet that these nodes were made from.
#[derive(Component)]
pub(super) struct Drawn(Sheet);

/// Rocks gently, as if afloat.
#[derive(Component)]
pub(super) struct Swaying;

pub(super) fn redraw(
    mut commands: Commands,
    menus: Res<Menus>,
    drawn: Query<(Entity, &Drawn)>,
    fields: Query<Entity, With<Prompt>>,
) {
    let wanted = menus.stack.last().map(|top| &top.sheet);
    if let Ok((root, drawn)) = drawn.single() {
        if wanted.is_some_and(|sheet| sheet.looks_like(&drawn.0)) {
            return;
        }
        // A field outlives the nodes round it, so that it keeps its text, cursor and focus.
        for field in &fields {
            commands.entity(field).remove::<ChildOf>();
        }
        commands.entity(root).despawn();
    }
    let Some(sheet) = wanted else {
        return;
    };
    let (place, dimming) = match sheet.style {
        PageStyle::Title => (JustifyContent::Center, 0.0),
        PageStyle::Strip => (JustifyContent::End, 0.0),
        PageStyle::Narrow | PageStyle::Wide => (JustifyContent::Center, 0.45),
    };
    commands
        .spawn((
            Drawn(sheet.clone()),
            cover(place),
            BackgroundColor(INK.with_alpha(dimming)),
            GlobalZIndex(100),
        ))
        .with_children(|root| {
            let page = Node {
                flex_shrink: 0.0,
                ..column(8.0)
            };
            root.spawn((MustFit, page))
                .with_children(|page| spawn_frame(page, sheet));
        });
}

fn spawn_frame(root: &mut ChildSpawnerCommands, sheet: &Sheet) {
    let board = |width: f32, padding: UiRect| Node {
        width: px(width),
        padding,
        ..column(8.0)
    };
    let roomy = UiRect {
        top: px(40),
        ..px(22).all()
    };
    let mut frame = match sheet.style {
        PageStyle::Title => {
            root.spawn((
                Icon("logo"),
                Swaying,
                Node {
                    width: px(600),
                    height: px(200),
                    margin: px(14).bottom(),
                    ..default()
                },
            ));
            root.spawn(Node {
                row_gap: px(11),
                ..board(440.0, UiRect::ZERO)
            })
        }
        PageStyle::Narrow => root.spawn(card(board(560.0, roomy), 26.0, CREAM)),
        PageStyle::Wide => root.spawn(card(board(920.0, roomy), 26.0, CREAM)),
        PageStyle::Strip => root.spawn(card(board(560.0, px(10).all()), 18.0, CREAM)),
    };
    frame.with_children(|frame| {
        if matches!(sheet.style, PageStyle::Narrow | PageStyle::Wide) {
            frame.spawn(ribbon_on_top(sheet.title.clone()));
        }
        for (index, widgets) in sheet.rows.iter().enumerate() {
            if widgets
                .iter()
                .all(|widget| widget.element.map_position().is_some())
            {
                map::spawn(frame, index, widgets);
                continue;
            }
            frame
                .spawn(Node {
                    width: percent(100),
                    ..row(8.0)
                })
                .with_children(|line| {
                    for (column, widget) in widgets.iter().enumerate() {
                        spawn_widget(line, widget, Slot { row: index, column }, sheet.style);
                    }
                });
        }
    });
}

fn spawn_widget(line: &mut ChildSpawnerCommands, widget: &Widget, slot: Slot, style: PageStyle) {
    let share = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        ..row(8.0)
    };
    let padded = |x: f32, y: f32| Node {
        padding: UiRect::axes(px(x), px(y)),
        overflow: Overflow::clip_x(),
        ..share.clone()
    };
    let (size, height) = if style == PageStyle::Title {
        (23.0, 9.0)
    } else {
        (TEXT_SIZE, 5.0)
    };
    let mut node = match &widget.element {
        Element::Text(_) | Element::Small(_) | Element::Figure(..) | Element::Portrait(_) => {
            line.spawn(share.clone())
        }
        Element::Field { .. } => line.spawn(card(
            Node {
                justify_content: JustifyContent::Start,
                ..padded(12.0, 8.0)
            },
            8.0,
            Color::WHITE,
        )),
        Element::Tile { .. } => line.spawn(card(
            Node {
                flex_direction: FlexDirection::Column,
                height: px(132),
                row_gap: px(2),
                ..padded(6.0, 4.0)
            },
            16.0,
            SAND,
        )),
        Element::Key(_) => line.spawn(card(padded(0.0, 4.0), 8.0, CREAM)),
        Element::Entry(..) if !widget.is_live() => line.spawn(padded(14.0, 2.0)),
        _ => line.spawn(card(padded(14.0, height), 22.0, CREAM)),
    };
    if widget.is_live() {
        node.insert((slot, Button));
    }
    node.with_children(|inside| spawn_contents(inside, &widget.element, slot, size));
}

fn spawn_contents(inside: &mut ChildSpawnerCommands, element: &Element, slot: Slot, size: f32) {
    let name = |text: &String| {
        (
            label(text.clone(), size),
            TextLayout::no_wrap(),
            Node {
                flex_grow: 1.0,
                min_width: px(0),
                ..default()
            },
        )
    };
    match element {
        Element::Text(text) => {
            inside.spawn((label(text.clone(), size), centred()));
        }
        Element::Small(text) => {
            inside.spawn((tinted(text.clone(), 15.0, FADED_INK), centred()));
        }
        Element::Figure(picture, text) => {
            inside.spawn(icon(picture, 44.0));
            inside.spawn(label(text.clone(), 32.0));
        }
        Element::Portrait(outfit) => {
            inside.spawn((
                Node {
                    margin: UiRect::vertical(px(6)).with_top(px(26)),
                    ..default()
                },
                children![portrait(*outfit, 130.0)],
            ));
        }
        // The map draws its own.
        Element::MapStop { .. } | Element::MapLabel { .. } => {}
        Element::Button(text) => {
            inside.spawn((label(text.clone(), size), TextLayout::no_wrap()));
        }
        Element::Key(key) => {
            inside.spawn(label(if *key == ' ' { '␣' } else { *key }, size));
        }
        Element::Field { field, mask } => {
            let parent = inside.target_entity();
            inside.commands().entity(*field).insert(ChildOf(parent));
            if let Some(mask) = mask {
                let over = Node {
                    position_type: PositionType::Absolute,
                    left: px(12),
                    ..default()
                };
                inside.spawn((
                    label(format!("{mask}▏"), size),
                    TextLayout::no_wrap(),
                    over,
                    Pickable::IGNORE,
                ));
            }
        }
        Element::Entry(text, value) => {
            inside.spawn(name(text));
            inside.spawn((
                tinted(value.clone(), size, DARK_LEAF),
                TextLayout::no_wrap(),
            ));
        }
        Element::Choice(text, value) => {
            inside.spawn(name(text));
            let value = (
                tinted(value.clone(), size, DARK_LEAF),
                TextLayout::no_wrap(),
            );
            let holder = Node {
                min_width: px(110),
                flex_shrink: 0.0,
                ..row(0.0)
            };
            between_arrows(inside, slot, (holder, children![value]));
        }
        Element::Meter(text, fraction) => {
            inside.spawn(name(text));
            between_arrows(inside, slot, meter(*fraction, LEAF, 130.0));
        }
        Element::Tile {
            picture,
            badge,
            name,
            note,
        } => {
            inside.spawn((
                Icon(picture),
                Node {
                    height: px(54),
                    ..default()
                },
            ));
            inside.spawn((label(name.clone(), 16.0), centred()));
            inside.spawn((tinted(note.clone(), 14.0, DARK_LEAF), centred()));
            if let Some(badge) = badge {
                let corner = Node {
                    position_type: PositionType::Absolute,
                    top: px(6),
                    right: px(6),
                    ..default()
                };
                inside.spawn((corner, children![icon(badge, 28.0)]));
            }
        }
    }
}

fn between_arrows(inside: &mut ChildSpawnerCommands, slot: Slot, value: impl Bundle) {
    let arrow = |direction, glyph| {
        (
            StepArrow(direction),
            slot,
            Button,
            tinted(glyph, TEXT_SIZE, INK),
        )
    };
    inside.spawn(arrow(Direction::Left, "◀"));
    inside.spawn(value);
    inside.spawn(arrow(Direction::Right, "▶"));
}

pub(super) fn show_focus(
    menus: Res<Menus>,
    mut widgets: Query<(&Slot, &mut BackgroundColor, &mut UiTransform), Without<StepArrow>>,
) {
    let focus = menus.stack.last().and_then(|top| top.focus);
    for (slot, mut fill, mut transform) in &mut widgets {
        let (colour, lift) = if focus == Some(*slot) {
            (GOLD, -2.0)
        } else {
            (Color::srgb_u8(0xff, 0xfd, 0xf6), 0.0)
        };
        fill.set_if_neq(BackgroundColor(colour));
        transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, lift)));
    }
}

pub(super) fn sway(time: Res<Time<Real>>, mut afloat: Query<&mut UiTransform, With<Swaying>>) {
    let seconds = time.elapsed_secs_wrapped();
    for mut transform in &mut afloat {
        transform.translation = Val2::px(0.0, (seconds * 1.4).sin() * 5.0);
        transform.rotation = Rot2::degrees((seconds * 0.9).sin() * 1.2);
    }
}
