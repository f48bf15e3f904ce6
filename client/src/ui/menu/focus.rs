//! Moves the focus about the top page, and acts on the widget that has it.

use bevy::prelude::*;
use tugpond_shared::units::Direction;

use super::{Menus, Sheet, Slot};
use crate::base::messages::UiSound;
use crate::platform::input::{InputSystems, MenuPress};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (follow_mouse, act_on_press)
            .chain()
            .in_set(InputSystems::Menus),
    );
}

/// An arrow that the mouse can click to adjust the widget in its [`Slot`].
#[derive(Component)]
pub(super) struct StepArrow(pub(super) Direction);

/// The live widget nearest to `focus`, since a page may have changed under it.
pub(super) fn settle(sheet: &Sheet, focus: Option<Slot>) -> Option<Slot> {
    let live = sheet.widgets().filter(|(_, widget)| widget.is_live());
    let best = live.min_by_key(|(slot, widget)| match focus {
        Some(focus) => (
            slot.row.abs_diff(focus.row),
            slot.column.abs_diff(focus.column),
        ),
        None => (usize::from(!widget.focused_first), 0),
    });
    best.map(|(slot, _)| slot)
}

/// The place before or after this one on a map's path, if that is the way that `direction` points.
fn neighbour_on_path(sheet: &Sheet, from: Slot, direction: Direction) -> Option<Slot> {
    let start = sheet.widget(from)?.element.map_position()?;
    let heading = direction.vector() * Vec2::new(1.0, -1.0);
    let sides =
        [from.column.wrapping_sub(1), from.column + 1].map(|column| Slot { column, ..from });
    let ways = sides.into_iter().filter_map(|slot| {
        let end = sheet
            .widget(slot)
            .filter(|widget| widget.is_live())?
            .element
            .map_position()?;
        Some((slot, (end - start).normalize_or_zero().dot(heading)))
    });
    ways.filter(|(_, along)| *along > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(slot, _)| slot)
}

/// The next live widget in `direction`, wrapping round at the edges.
fn neighbour(sheet: &Sheet, from: Slot, direction: Direction) -> Option<Slot> {
    // Left and right go along a map's path in order, and up and down follow its bends.
    if matches!(direction, Direction::Up | Direction::Down)
        && let Some(next) = neighbour_on_path(sheet, from, direction)
    {
        return Some(next);
    }
    let ahead = |from: usize, to: usize, count: usize| match direction {
        Direction::Down | Direction::Right => (to + count - from) % count,
        Direction::Up | Direction::Left => (from + count - to) % count,
    };
    let across = |slot: Slot| (slot.column * 2 + 1) * 1000 / sheet.rows[slot.row].len();
    let live = sheet
        .widgets()
        .filter(|(slot, widget)| widget.is_live() && *slot != from)
        .map(|(slot, _)| slot);
    match direction {
        Direction::Left | Direction::Right => live
            .filter(|slot| slot.row == from.row)
            .min_by_key(|slot| ahead(from.column, slot.column, sheet.rows[from.row].len())),
        Direction::Up | Direction::Down => {
            live.filter(|slot| slot.row != from.row).min_by_key(|slot| {
                (
                    ahead(from.row, slot.row, sheet.rows.len()),
                    across(*slot).abs_diff(across(from)),
                )
            })
        }
    }
}

fn follow_mouse(
    mut moves: MessageReader<CursorMoved>,
    mouse: Res<ButtonInput<MouseButton>>,
    widgets: Query<(&Slot, &Interaction, Option<&StepArrow>)>,
    mut menus: ResMut<Menus>,
    mut press: ResMut<MenuPress>,
    mut sounds: MessageWriter<UiSound>,
) {
    let moved = moves.read().filter(|moved| moved.delta.is_some()).count() > 0;
    let clicked = mouse.just_pressed(MouseButton::Left);
    let Some(top) = menus.stack.last_mut() else {
        return;
    };
    if mouse.just_pressed(MouseButton::Right) {
        *press = MenuPress::Back;
    }
    let pointed = widgets.iter().find(|(slot, interaction, _)| {
        **interaction != Interaction::None && top.sheet.widget(**slot).is_some()
    });
    let Some((slot, _, arrow)) = pointed.filter(|_| moved || clicked) else {
        return;
    };
    if top.focus.replace(*slot) != Some(*slot) && !clicked {
        sounds.write(UiSound::Move);
    }
    if clicked {
        *press = arrow.map_or(MenuPress::Confirm, |arrow| MenuPress::Step(arrow.0));
    }
}

pub(super) fn act_on_press(world: &mut World) {
    let press = *world.resource::<MenuPress>();
    let Some(top) = world.resource::<Menus>().stack.last() else {
        return;
    };
    let focused = top.focus.and_then(|slot| top.sheet.widget(slot));
    let confirm = focused.and_then(|widget| widget.on_confirm.clone());
    let adjust = focused.and_then(|widget| widget.on_adjust.clone());
    let sound = match (press, confirm, adjust) {
        (MenuPress::Back | MenuPress::Escape, ..) => {
            match top.sheet.on_back.clone() {
                Some(callback) => callback(world),
                None => super::close(world),
            }
            UiSound::Back
        }
        (MenuPress::Confirm, Some(callback), _) => {
            callback(world);
            UiSound::Confirm
        }
        (
            MenuPress::Confirm | MenuPress::Step(Direction::Left | Direction::Right),
            _,
            Some(adjust),
        ) => {
            adjust(
                world,
                if press == MenuPress::Step(Direction::Left) {
                    -1
                } else {
                    1
                },
            );
            UiSound::Move
        }
        (MenuPress::Step(direction), ..)
            if let Some(next) = top
                .focus
                .and_then(|from| neighbour(&top.sheet, from, direction)) =>
        {
            if let Some(top) = world.resource_mut::<Menus>().stack.last_mut() {
                top.focus = Some(next);
            }
            UiSound::Move
        }
        _ => return,
    };
    world.write_message(sound);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::menu::{Element, PageStyle, back_button};

    fn sheet() -> Sheet {
        Sheet::new(PageStyle::Wide, "")
            .with(Element::Text("Choose".into()))
            .grid(3, (0..6).map(|_| back_button()))
            .with(back_button())
    }

    fn slot(row: usize, column: usize) -> Slot {
        Slot { row, column }
    }

    #[test]
    fn focus_skips_text_keeps_its_column_and_wraps() {
        let sheet = sheet();
        assert_eq!(settle(&sheet, None), Some(slot(1, 0)));
        assert_eq!(
            neighbour(&sheet, slot(1, 2), Direction::Down),
            Some(slot(2, 2))
        );
        assert_eq!(
            neighbour(&sheet, slot(1, 0), Direction::Left),
            Some(slot(1, 2))
        );
        assert_eq!(
            neighbour(&sheet, slot(1, 0), Direction::Up),
            Some(slot(3, 0))
        );
        assert_eq!(neighbour(&sheet, slot(3, 0), Direction::Left), None);
    }

    #[test]
    fn focus_on_a_widget_that_has_gone_moves_to_the_nearest() {
        assert_eq!(settle(&sheet(), Some(slot(9, 4))), Some(slot(3, 0)));
    }
}
